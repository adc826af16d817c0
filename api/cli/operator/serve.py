"""`ransen serve`: start any embedded servers, print how to connect, and serve until stopped."""

import errno
import os
import signal
import socket
import sys
import time
from contextlib import suppress
from urllib.parse import unquote, urlsplit

import click
import structlog
from msgspec.structs import replace

from ransen.api.cli.operator.options import (
    data_dir_option,
    plain_errors,
    public_url_option,
    read_settings,
    with_services,
)
from ransen.api.cli.operator.token import admin_link, admin_token
from ransen.api.cli.operator.workers import run_workers
from ransen.infra.embedded.folder import DataFolder
from ransen.infra.embedded.servers import running_servers
from ransen.infra.logs import configure_logs
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.demo import seed_demo

log = structlog.get_logger()

PORT_WAIT_S = 3


@click.command()
@click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(1, 65535), help="Port to listen on.  [default: 8000]")
@data_dir_option
@click.option("--workers", type=click.IntRange(min=1), help="Number of server processes.  [default: 1]")
@public_url_option
@click.option("--demo", is_flag=True, help="Add a table with sample fights, once, and print its links.")
def serve(demo: bool, **flags: str | int | None) -> None:
    """Run the server.

    Without RANSEN_DATABASE_URL and RANSEN_REDIS_URL, it runs a private Postgres and Redis of its own.
    """
    given = read_settings(**flags)
    configure_logs(given.log_level)
    _allow_many_connections()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    with plain_errors(), _bind(given) as listener, running_servers(given) as settings:
        demo_lines = with_services(settings, lambda services: _prepare(services, settings, demo))
        token_lines = _describe_token(given)
        settings = replace(settings, admin_token=admin_token(given))
        if not settings.redis_url:
            settings = replace(settings, workers=1)
        listener.listen()
        lines = [
            f"Ransen is serving at {settings.base_url}",
            *_describe_servers(given, settings),
            *token_lines,
            *demo_lines,
        ]
        click.echo("\n".join(lines))
        log.info("serving", port=settings.port, workers=settings.workers)
        try:
            run_workers(settings, listener)
        finally:
            log.info("stopped")


async def _prepare(services: Services, settings: Settings, demo: bool) -> list[str]:
    """Done once, before any worker starts. Opening the services has migrated the database."""
    links = await seed_demo(services, settings.base_url) if demo else []
    return [f"\n  {link.label}:\n    {link.url}" for link in links]


def _allow_many_connections() -> None:
    """Each stream is an open file, and the usual limit is only about a thousand."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # macOS can refuse the hard limit that it reports.
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _bind(settings: Settings) -> socket.socket:
    """Claim the port before anything slow is started. It refuses connections until the server is ready."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
    try:
        _bind_when_free(listener, (settings.host, settings.port))
    except OSError as error:
        listener.close()
        place = f"{settings.host}:{settings.port}"
        raise click.ClickException(
            f"Cannot listen on {place}: {error.strerror}. Choose another --host or --port."
        ) from None
    return listener


def _bind_when_free(listener: socket.socket, address: tuple[str, int]) -> None:
    """The workers of a server that was just killed can hold the port for a moment."""
    deadline = time.monotonic() + PORT_WAIT_S
    while True:
        try:
            return listener.bind(address)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() > deadline:
                raise
        time.sleep(0.05)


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
    """The admin token itself is never shown, since standard output is often kept."""
    if given.admin_token:
        return ["  New table:    see `ransen token --link`"]
    file = DataFolder(given.data_dir).admin_token_file
    return [f"  Admin token:  in {file}", f"  New table:    {admin_link(given)}"]
