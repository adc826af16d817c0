"""`ransen token`: the operator's admin token, and a link that creates a table in the browser."""

from datetime import UTC, datetime

import click

from ransen.api.cli.operator.options import data_dir_option, plain_errors, public_url_option, read_settings
from ransen.infra.embedded.folder import DataFolder
from ransen.infra.settings import Settings
from ransen.services.access.auth import link_token


@click.command()
@data_dir_option
@click.option("--link", is_flag=True, help="Print the link that creates a table in the browser.")
@public_url_option
def token(data_dir: str | None, link: bool, public_url: str | None) -> None:
    """Print the admin token, which creates tables and reads the metrics."""
    settings = read_settings(data_dir=data_dir, public_url=public_url)
    with plain_errors():
        click.echo(admin_link(settings) if link else admin_token(settings))


def admin_token(settings: Settings) -> str:
    folder = DataFolder(settings.data_dir)
    return settings.admin_token or folder.secret(folder.admin_token_file)


def admin_link(settings: Settings) -> str:
    # Browsers never send the fragment, so no proxy logs it.
    return f"{settings.base_url}/#admin={link_token(admin_token(settings), datetime.now(UTC).date())}"
