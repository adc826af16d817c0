"""One connection for an operator's command, with errors that say what to fix."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

import asyncpg
import structlog

from ransen.infra.embedded.binaries import OLDEST_POSTGRES
from ransen.infra.urls.parts import ENCODE_PASSWORD
from ransen.infra.urls.postgres import PostgresUrl

if TYPE_CHECKING:
    Connection = asyncpg.Connection[asyncpg.Record]
else:
    Connection = asyncpg.Connection

log = structlog.get_logger()

CONNECT_TIMEOUT_S = 10
IS_NOT_DURABLE = "SELECT 'off' IN (current_setting('fsync'), current_setting('synchronous_commit'))"


class MaintenanceError(RuntimeError):
    """The message gives the cause and how to fix it."""


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Connection]:
    try:
        arguments = PostgresUrl(url).for_asyncpg(CONNECT_TIMEOUT_S)
        connection = await asyncpg.connect(**arguments, statement_cache_size=0)
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
        cause = _cause(error, url)
        raise MaintenanceError(f"Cannot reach the database: {cause}. Check RANSEN_DATABASE_URL.") from None
    except ValueError:  # Its message may quote the password.
        raise MaintenanceError(f"RANSEN_DATABASE_URL: {ENCODE_PASSWORD}") from None
    try:
        yield connection
    finally:
        connection.terminate()


def _cause(error: Exception, url: str) -> str:
    if isinstance(error, asyncpg.TargetServerAttributeNotMatched):
        return "no host is of the kind that `target_session_attrs` asks for"
    # The error does not say which file it is.
    if isinstance(error, FileNotFoundError) and (name := PostgresUrl(url).missing_tls_file()):
        return f"the file that `{name}` names does not exist"
    return str(error) or "it did not answer"


async def check_database(url: str) -> None:
    """Raises `MaintenanceError` unless Ransen can run on this database."""
    async with connect(url) as connection:
        if (major := connection.get_server_version().major) < OLDEST_POSTGRES:
            raise MaintenanceError(
                f"The database is Postgres {major}. Ransen needs {OLDEST_POSTGRES} or later."
            )
        may_create = "SELECT has_schema_privilege('public', 'CREATE')"
        if not await connection.fetchval(may_create, timeout=CONNECT_TIMEOUT_S):
            raise MaintenanceError(
                "The user of RANSEN_DATABASE_URL may not create tables. Make it the owner."
            )
        if await connection.fetchval(IS_NOT_DURABLE, timeout=CONNECT_TIMEOUT_S):
            log.warning("database_not_durable", advice="Turn fsync and synchronous_commit on.")
