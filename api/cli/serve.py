"""`ransen serve`: start what is missing, say how to reach it, and serve until told to stop."""

import os
import signal
import socket
import sys
from urllib.parse import unquote, urlsplit

import click
from msgspec.structs import replace

from api.cli.options import data_dir_option, plain_errors, read_settings
from api.cli.token import admin_link, admin_token
from api.cli.workers import run_workers
from infra.embedded.folder import DataFolder
from infra.embedded.servers import started
from infra.logs import configure_logs
from infra.settings import Settings


@click.command()
@click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(1, 65535), help="Port to listen on.  [default: 8000]")
@data_dir_option
@click.option("--workers", type=click.IntRange(min=1), help="Number of server processes.  [default: 1]")
@click.option("--public-url", metavar="URL", help="The address that players use, for links and invitations.")
@click.option("--demo", is_flag=True, help="Add a table with sample fights, once, and print its links.")
def serve(demo: bool, **flags: str | int | None) -> None:
    """Run the server.

    Without RANSEN_DATABASE_URL and RANSEN_REDIS_URL, it runs a private Postgres and Redis of its own.
    """
    given = read_settings(**flags)
    configure_logs(given.log_level)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    with plain_errors(), _bind(given) as listener, started(given) as settings:
        token_lines = _describe_token(given)
        settings = replace(settings, admin_token=admin_token(given))
        if not settings.redis_url:
            settings = replace(settings, workers=1)
        listener.listen()
        lines = [
            f"Ransen is serving at {settings.base_url}",
            *_describe_servers(given, settings),
            *token_lines,
        ]
        click.echo("\n".join(lines))
        run_workers(settings, listener)


def _bind(settings: Settings) -> socket.socket:
    """Claim the port before anything slow is started. It refuses connections until the server is ready."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
    try:
        listener.bind((settings.host, settings.port))
    except OSError as error:
        listener.close()
        place = f"{settings.host}:{settings.port}"
        raise click.ClickException(
            f"Cannot listen on {place}: {error.strerror}. Choose another --host or --port."
        ) from None
    return listener


def _describe_servers(given: Settings, settings: Settings) -> list[str]:
    lines = []
    if not given.database_url:
        address = settings.database_url if os.name == "posix" else "<database_url in servers.json>"
        lines.append(f"  Data folder:  {DataFolder(given.data_dir).path}")
        lines.append(f"  Postgres:     psql '{address}'")
    if not settings.redis_url:
        lines.append(
            "  Redis:        none found, so serving from one process. Install it, or set RANSEN_REDIS_URL."
        )
    elif not given.redis_url:
        path = unquote(urlsplit(settings.redis_url).path)
        lines.append(f"  Redis:        redis-cli -s '{path}' PSUBSCRIBE 'ransen:fight:*'")
    return lines


def _describe_token(given: Settings) -> list[str]:
    """The token itself is shown once, and only to a terminal: redirected output ends up in logs."""
    if given.admin_token:
        return []
    file = DataFolder(given.data_dir).admin_token_file
    link = admin_link(given) if sys.stdout.isatty() and not file.exists() else "see `ransen token --link`"
    return [f"  Admin token:  in {file}", f"  New table:    {link}"]
