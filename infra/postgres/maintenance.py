"""Reaching a database as its operator: checking it, backing it up and restoring it."""

import asyncio
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import asyncpg
import structlog

from ransen.infra.embedded.binaries import OLDEST_POSTGRES, find_client

log = structlog.get_logger()

CONNECT_TIMEOUT_S = 10


class MaintenanceError(RuntimeError):
    """The message names the cause and the way out."""


async def check_database(url: str) -> None:
    """Raise unless the database is fit to serve from."""
    if (major := await _server_version(url)) < OLDEST_POSTGRES:
        raise MaintenanceError(f"The database is Postgres {major}. Ransen needs {OLDEST_POSTGRES} or later.")
    if not await _ask(url, "SELECT has_schema_privilege('public', 'CREATE')"):
        raise MaintenanceError("The user of RANSEN_DATABASE_URL may not create tables. Make it the owner.")
    if await _ask(url, "SELECT 'off' IN (current_setting('fsync'), current_setting('synchronous_commit'))"):
        log.warning("database_not_durable", advice="Turn fsync and synchronous_commit on.")


def back_up(url: str, file: Path) -> None:
    """One consistent snapshot. The file holds live seeds, so it is private. It appears only whole."""
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            staged = Path(scratch, file.name)
            staged.touch(mode=0o600)
            _run("pg_dump", url, "--format=custom", f"--file={staged}")
            staged.replace(file)
    except OSError as error:
        raise MaintenanceError(f"Cannot write {file}: {error.strerror}.") from None


def restore(url: str, file: Path) -> None:
    """All or nothing, and never over anything."""
    if asyncio.run(_ask(url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'")):
        raise MaintenanceError("The database is not empty. Restore into a new --data-dir or a new database.")
    _run("pg_restore", url, "--single-transaction", "--no-owner", "--no-privileges", str(file.resolve()))


def replace_master_keys(url: str) -> None:
    """Each fight commits to the seeds of its new key with its next command."""
    # Postgres draws a random UUID from its strong source, and three of them hold more than 256 bits.
    draws = " || ".join(["uuid_send(gen_random_uuid())"] * 3)
    asyncio.run(_ask(url, f"UPDATE fights SET master_key = sha256({draws})", timeout_s=None))


async def _server_version(url: str) -> int:
    return int(await _ask(url, "SHOW server_version_num")) // 10_000


async def _ask(url: str, query: str, timeout_s: float | None = CONNECT_TIMEOUT_S) -> Any:
    try:
        connection = await asyncpg.connect(url, timeout=CONNECT_TIMEOUT_S, statement_cache_size=0)
    except ValueError:  # whose message may quote the password
        raise MaintenanceError(
            "RANSEN_DATABASE_URL is not a Postgres URL. Percent-encode any special character of its password."
        ) from None
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        cause = str(error) or "it did not answer"
        raise MaintenanceError(f"Cannot reach the database: {cause}. Check RANSEN_DATABASE_URL.") from None
    try:
        return await connection.fetchval(query, timeout=timeout_s)
    finally:
        connection.terminate()


def _run(program: str, url: str, *arguments: str) -> None:
    binary = find_client(program, asyncio.run(_server_version(url)))
    environment = dict(os.environ)
    # Every local user can read a command line, so the password goes by the environment.
    if password := urlsplit(url).password:
        url = url.replace(f":{password}@", "@", 1)
        environment["PGPASSWORD"] = unquote(password)
    command = [str(binary), "--no-password", f"--dbname={url}", *arguments]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise MaintenanceError(f"{result.stderr.strip()}\nNothing was changed.")
