"""`ransen backup` and `ransen restore`: every table of a server, in one file."""

from pathlib import Path

import click

from ransen.api.cli.operator.options import data_dir_option, database, with_services
from ransen.infra.postgres import maintenance
from ransen.services.reseeding import reveal_live_seeds


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: str | None) -> None:
    """Write the whole database to a new FILE. The server may be running."""
    if file.exists():
        raise click.ClickException(f"{file} already exists. Choose another name.")
    with database(data_dir=data_dir) as settings:
        maintenance.back_up(settings.database_url, file)
    click.echo(f"Wrote {file} ({file.stat().st_size:,} bytes). It holds the GMs' secrets: keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
def restore(file: Path, data_dir: str | None) -> None:
    """Load a backup into a new data folder or an empty database."""
    with database(create=True, data_dir=data_dir) as settings:
        maintenance.restore(settings.database_url, file)
        try:
            with_services(settings, reveal_live_seeds)
        finally:
            maintenance.replace_master_keys(settings.database_url)
    click.echo(f"Restored {file}. Every seat has the token that it had at the time of the backup.")
