"""Loads a pg_dump archive through our own connection.

pg_restore only turns the archive into SQL. So the newest one can be used, with or without TLS, and the
caller can change the loaded rows before anything is committed.
"""

import asyncio
import re
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from ransen.infra.embedded.binaries import client_programs
from ransen.infra.maintenance.connection import Connection, MaintenanceError

# One row is one line, and a Postgres value can reach 1 GB, which doubles as hex.
MAX_LINE_BYTES = 2**31
ROWS_CHUNK_BYTES = 2**18
COPY = re.compile(rb'COPY "?(\w+)"?\."?(\w+)"? \((.*)\) FROM stdin;\r?\n')
END_OF_ROWS = b"\\."
# Commands for psql, and a setting that Postgres lacks before version 17.
SKIPPED = (b"\\restrict ", b"\\unrestrict ", b"SET transaction_timeout ")


async def load_archive(connection: Connection, file: Path) -> None:
    """Run this in a transaction: a damaged archive may be noticed only after much of it has been loaded."""
    programs = client_programs("pg_restore")
    if not programs:
        raise MaintenanceError("pg_restore was not found. Install Postgres's client programs.")
    with tempfile.TemporaryFile() as errors:
        pg_restore = await asyncio.create_subprocess_exec(
            *(programs[max(programs)], "--no-owner", "--no-privileges", "--file=-", "--", file),
            stdout=asyncio.subprocess.PIPE,
            stderr=errors,
            limit=MAX_LINE_BYTES,
        )
        assert pg_restore.stdout is not None
        try:
            await _run_script(connection, pg_restore.stdout)
        except BaseException:
            if not pg_restore.stdout.at_eof():
                pg_restore.kill()
                await pg_restore.communicate()
                raise
            if not await pg_restore.wait():
                raise
            # Otherwise the script broke off because pg_restore failed, and its message is the useful one.
        if await pg_restore.wait():
            errors.seek(0)
            raise MaintenanceError(f"Cannot read {file}. {errors.read().decode(errors='replace').strip()}")


async def _run_script(connection: Connection, script: asyncio.StreamReader) -> None:
    statements = bytearray()
    async for line in script:
        if copy := COPY.fullmatch(line):
            await _execute(connection, statements)
            statements.clear()
            schema, table, columns = (part.decode() for part in copy.groups())
            names = [name.strip('"') for name in columns.split(", ")]
            await connection.copy_to_table(table, schema_name=schema, columns=names, source=_rows(script))
        elif not line.startswith(SKIPPED):
            statements += line
    # The script empties the search path, among other settings.
    await _execute(connection, statements + b"RESET ALL;")


async def _execute(connection: Connection, statements: bytearray) -> None:
    # asyncpg fails on a script that holds nothing but comments.
    await connection.execute(f"{statements.decode()}\nSELECT")


async def _rows(script: asyncio.StreamReader) -> AsyncIterator[bytes]:
    chunk = bytearray()
    async for line in script:
        if line.rstrip(b"\r\n") == END_OF_ROWS:
            break
        chunk += line
        if len(chunk) >= ROWS_CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
