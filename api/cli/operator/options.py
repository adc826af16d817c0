"""Shared by the operator's commands: settings from flags and variables, and readable errors."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import click

from ransen.infra.embedded.process import EmbeddedError
from ransen.infra.embedded.servers import servers_for_command
from ransen.infra.logs import configure_logs
from ransen.infra.maintenance.connection import MaintenanceError, check_database
from ransen.infra.settings import PREFIX, Settings, SettingsError
from ransen.services.base.errors import Failure

if TYPE_CHECKING:
    from ransen.services.assembly import Services

T = TypeVar("T")

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False),
    help="Folder of the embedded database and the admin token.  [default: the user's data folder]",
)
public_url_option = click.option(
    "--public-url", metavar="URL", help="The address that players use, for links and invitations."
)


def read_settings(**flags: str | int | None) -> Settings:
    """A flag that was given wins over its variable."""
    given = {PREFIX + name.upper(): str(value) for name, value in flags.items() if value is not None}
    with plain_errors():
        return Settings.from_environment({**os.environ, **given})


@contextmanager
def plain_errors() -> Iterator[None]:
    """Shows errors that an operator can fix as a message, with no traceback."""
    try:
        yield
    except (SettingsError, EmbeddedError, MaintenanceError, Failure) as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def database(create: bool = False, **flags: str | int | None) -> Iterator[Settings]:
    """Settings that reach the server's database, whether or not the server is running."""
    configure_logs("error")
    with plain_errors(), servers_for_command(read_settings(**flags), create) as settings:
        yield settings


def with_services(settings: Settings, work: Callable[["Services"], Awaitable[T]]) -> T:
    """Do one piece of work on the migrated database."""
    from ransen.api.wiring import open_services

    async def run() -> T:
        await check_database(settings.database_url)
        async with open_services(settings) as services:
            return await work(services)

    return asyncio.run(run())
