"""Loads a pg_dump archive through our own connection.

pg_restore only turns the archive into SQL. So the newest one can be used, with or without TLS, and the
caller can change the loaded rows before anything is committed.
"""

import re
import subprocess
import tempfile
from collections.abc import AsyncIterator, Generator, Iterator
from contextlib import closing
from pathlib import Path

from ransen.infra.embedded.binaries import client_programs
from ransen.infra.maintenance.connection import Connection, MaintenanceError

ROWS_CHUNK_BYTES = 2**18
COPY = re.compile(rb'COPY "?(\w+)"?\."?(\w+)"? \((.*)\) FROM stdin;\r?\n')
END_OF_ROWS = b"\\."
# Commands for psql, and a setting that Postgres lacks before version 17.
SKIPPED = (b"\\restrict ", b"\\unrestrict ", b"SET transaction_timeout ")


async def load_archive(connection: Connection, file: Path) -> None:
    """Run this in a transaction: a damaged archive may be noticed only after much of it has been loaded."""
    with closing(_script_lines(file)) as script:
        await _run_script(connection, script)


def _script_lines(file: Path) -> Generator[bytes, None, None]:
    """The archive as SQL. Reading blocks, which keeps pg_restore from running ahead and filling memory."""
    programs = client_programs("pg_restore")
    if not programs:
        raise MaintenanceError("pg_restore was not found. Install Postgres's client programs.")
    command = [programs[max(programs)], "--no-owner", "--no-privileges", "--file=-", "--", file]
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=errors) as pg_restore:
            assert pg_restore.stdout is not None
            # A last line with no ending was cut off by a failure, which is reported below.
            yield from (line for line in pg_restore.stdout if line.endswith(b"\n"))
        if pg_restore.returncode:
            errors.seek(0)
            raise MaintenanceError(f"Cannot read {file}. {errors.read().decode(errors='replace').strip()}")


async def _run_script(connection: Connection, script: Iterator[bytes]) -> None:
    statements = bytearray()
    for line in script:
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


async def _rows(script: Iterator[bytes]) -> AsyncIterator[bytes]:
    chunk = bytearray()
    for line in script:
        if line.rstrip(b"\r\n") == END_OF_ROWS:
            break
        chunk += line
        if len(chunk) >= ROWS_CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
