"""What the commands that touch a server's data share: settings from flags and variables, and plain errors."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import click

from infra.embedded.process import EmbeddedError
from infra.settings import PREFIX, Settings, SettingsError

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False),
    help="Folder of the embedded database and the admin token.  [default: the user's data folder]",
)


def read_settings(**flags: str | int | None) -> Settings:
    """A flag that was given wins over its variable."""
    given = {PREFIX + name.upper(): str(value) for name, value in flags.items() if value is not None}
    with plain_errors():
        return Settings.from_environment({**os.environ, **given})


@contextmanager
def plain_errors() -> Iterator[None]:
    """What an operator can mend is a message, not a traceback."""
    try:
        yield
    except (SettingsError, EmbeddedError) as error:
        raise click.ClickException(str(error)) from None
