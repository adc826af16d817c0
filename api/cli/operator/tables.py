"""`ransen tables`: what only the operator can do for a table."""

import click

from ransen.api.cli.operator.options import data_dir_option, database, with_services
from ransen.domain.table.seats import Seat
from ransen.domain.table.table import Table
from ransen.services.assembly import Services


@click.group()
def tables() -> None:
    """List tables, recover a lost GM token, or delete a table."""


@tables.command("list")
@data_dir_option
def list_tables(data_dir: str | None) -> None:
    """Print each table's id and name, oldest first."""
    with database(data_dir=data_dir) as settings:
        for table in with_services(settings, lambda services: services.tables.all()):
            click.echo(f"{table.id}  {printable(table.name)}")


@tables.command()
@click.argument("table_id", metavar="TABLE")
@click.option("--seat", "seat_id", metavar="SEAT", help="Which GM seat, where the table has several.")
@data_dir_option
def recover(table_id: str, seat_id: str | None, data_dir: str | None) -> None:
    """Print a new token for a table's GM. The old one stops working."""

    async def reissue(services: Services) -> str:
        await _find(services, table_id)
        gm = _choose_gm(await services.tables.seats(table_id), seat_id)
        return await services.tables.reissue_token(table_id, gm.id)

    with database(data_dir=data_dir) as settings:
        click.echo(with_services(settings, reissue))


@tables.command()
@click.argument("table_id", metavar="TABLE")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@data_dir_option
def delete(table_id: str, yes: bool, data_dir: str | None) -> None:
    """Erase a table with its seats and all its fights, for good."""
    with database(data_dir=data_dir) as settings:
        name = printable(with_services(settings, lambda services: _find(services, table_id)).name)
        if not yes:
            click.confirm(f'Erase "{name}" and all its fights, for good?', abort=True)
        with_services(settings, lambda services: services.tables.delete(table_id))
    click.echo(f'Erased "{name}".')


async def _find(services: Services, table_id: str) -> Table:
    table = await services.ports.tables.table(table_id)
    if table is None:
        raise click.ClickException(f"There is no table {table_id}. `ransen tables list` prints their ids.")
    return table


def _choose_gm(seats: list[Seat], seat_id: str | None) -> Seat:
    gms = [seat for seat in seats if seat.is_gm]
    chosen = [gm for gm in gms if seat_id in (None, gm.id)]
    if len(chosen) != 1:
        lines = [f"  {gm.id}  {printable(gm.name)}" for gm in gms]
        raise click.ClickException("\n".join(["Name one of the table's GM seats with --seat:", *lines]))
    return chosen[0]


def printable(name: str) -> str:
    """Replaces control characters, so that a user's text cannot send commands to the terminal."""
    return "".join(letter if letter.isprintable() or letter == "\u3000" else "\ufffd" for letter in name)
