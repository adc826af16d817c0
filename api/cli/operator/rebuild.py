"""`ransen rebuild`: rebuild the projections from the stored events."""

import click

from ransen.api.cli.operator.options import data_dir_option, database, with_services


@click.command()
@data_dir_option
def rebuild(data_dir: str | None) -> None:
    """Remake every projection from the events. The server may be running."""
    with database(data_dir=data_dir) as settings:
        count = with_services(settings, lambda services: services.projector.rebuild())
    click.echo(f"Rebuilt the projections of {count:,} fight{'' if count == 1 else 's'}.")
