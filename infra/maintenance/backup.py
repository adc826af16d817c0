"""Writes a backup with pg_dump, over TLS whenever the server's own connections use it."""

import asyncio
import os
import subprocess
import tempfile
from pathlib import Path

from ransen.infra.embedded.binaries import client_programs
from ransen.infra.maintenance.connection import MaintenanceError, connect
from ransen.infra.urls.postgres import PostgresUrl

MODES_THAT_MAY_SKIP_TLS = ("allow", "prefer")


def back_up(url: str, file: Path) -> None:
    """Write one consistent snapshot. It holds live seeds, so it is private. It appears only once complete."""
    major, uses_tls = asyncio.run(_inspect(url))
    pg_dump, database = _choose_pg_dump(major, uses_tls), PostgresUrl(url)
    mode = database.parameters.get("sslmode") or os.environ.get("PGSSLMODE", "prefer")
    verifies = database.parameters.get("sslrootcert") == "system"  # which implies verify-full
    overrides = (
        {"sslmode": "require"} if uses_tls and mode in MODES_THAT_MAY_SKIP_TLS and not verifies else {}
    )
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            staged = Path(scratch, "backup")
            staged.touch(mode=0o600)
            command = [pg_dump, "--no-password", "--format=custom", f"--file={staged}"]
            command.append(f"--dbname={database.for_libpq(**overrides)}")
            environment = os.environ | _password_variables(database, Path(scratch))
            result = subprocess.run(
                command, env=environment, capture_output=True, text=True, errors="replace"
            )
            if result.returncode:
                raise MaintenanceError(f"{result.stderr.strip()}\nNo backup was written.")
            staged.replace(file)
    except OSError as error:
        raise MaintenanceError(f"Cannot write {file}: {error.strerror}.") from None


async def _inspect(url: str) -> tuple[int, bool]:
    """The server's major version, and whether a connection to it uses TLS."""
    async with connect(url) as connection:
        # asyncpg has no public way to ask, and behind a pooler pg_stat_ssl describes another connection.
        transport: asyncio.Transport = connection._transport  # type: ignore[attr-defined]
        return connection.get_server_version().major, transport.get_extra_info("ssl_object") is not None


def _choose_pg_dump(server_major: int, needs_tls: bool) -> str:
    """The oldest one that the server allows, since more versions of pg_restore can read its files."""
    programs = client_programs("pg_dump", include_bundled=not needs_tls)
    if usable := [major for major in programs if major >= server_major]:
        return str(programs[min(usable)])
    reason = " The database uses TLS, which the bundled pg_dump lacks." if needs_tls else ""
    raise MaintenanceError(
        f"pg_dump {server_major} or later was not found.{reason} "
        f"Install it (on Debian, postgresql-client-{server_major})."
    )


def _password_variables(database: PostgresUrl, private_folder: Path) -> dict[str, str]:
    """Every local user can read a command line, so passwords go through the environment."""
    variables = {"PGPASSWORD": database.password} if database.password else {}
    if key_password := database.parameters.get("sslpassword"):  # libpq has no variable for this one.
        service_file = private_folder / "service.conf"
        service_file.write_text(f"[ransen]\nsslpassword={key_password}\n")
        variables |= {"PGSERVICEFILE": str(service_file), "PGSERVICE": "ransen"}
    return variables
