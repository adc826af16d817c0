"""`ransen backup` and `ransen restore`: every table of a server, in one file."""

import asyncio
from pathlib import Path

import click

from ransen.api.cli.operator.options import data_dir_option, database, public_url_option, with_services
from ransen.api.cli.operator.tables import printable
from ransen.infra.maintenance import restore as restoring
from ransen.infra.maintenance.backup import back_up
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.reseeding import reveal_live_seeds


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: str | None) -> None:
    """Write the whole database to a new FILE. The server may be running."""
    if file.exists():
        raise click.ClickException(f"{file} already exists. Choose another name.")
    with database(data_dir=data_dir) as settings:
        back_up(settings.database_url, file)
    click.echo(f"Wrote {file} ({file.stat().st_size:,} bytes). It holds the GMs' secrets: keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
@public_url_option
@click.option(
    "--keep-tokens", is_flag=True, help="Keep the backup's tokens. Any that were revoked since work again."
)
@click.option(
    "--reveal-seeds",
    is_flag=True,
    help="Reveal the open fights' seeds, so that their dice so far can be checked. "
    "Use it only if the original server will never run again.",
)
def restore(file: Path, keep_tokens: bool, reveal_seeds: bool, **flags: str | None) -> None:
    """Load a backup into a new data folder or an empty database.

    Open fights get new seeds, every token is replaced, and each GM's new link is printed.
    """
    with database(create=True, **flags) as settings:
        url = settings.database_url
        asyncio.run(restoring.restore(url, file, keep_tokens=keep_tokens, keep_master_keys=reveal_seeds))
        if reveal_seeds:
            try:
                with_services(settings, reveal_live_seeds)
            finally:
                asyncio.run(restoring.replace_master_keys(url))
        links = [] if keep_tokens else with_services(settings, lambda each: _new_gm_links(each, settings))
    click.echo(f"Restored {file}. Webhooks are paused until their GMs resume them.")
    if reveal_seeds:
        click.echo("Open fights have revealed their seeds, and go on with new ones.")
    else:
        click.echo("Open fights go on with new seeds. The old ones stay secret, so their dice are unchecked.")
    if keep_tokens:
        click.echo("Every seat has its token from the time of the backup. Revoke again any that was lost.")
    else:
        click.echo("Every token is replaced. Send each GM their link; they can then invite their players.")
    for link in links:
        click.echo(link)


async def _new_gm_links(services: Services, settings: Settings) -> list[str]:
    lines = []
    for table in await services.tables.all():
        for seat in await services.tables.seats(table.id):
            if seat.is_gm:
                token = await services.tables.reissue_token(table.id, seat.id)
                label = f"{printable(table.name)} ({table.id}), {printable(seat.name)}"
                lines.append(f"\n  {label}:\n    {settings.base_url}/#token={token}")
    return lines
