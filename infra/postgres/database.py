"""The connection pool. It keeps no session state, so it also works through a transaction pooler."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import asyncpg
import structlog
from pogo_core.util import migrate

from ransen.infra.settings import Settings
from ransen.services.base.errors import Unavailable, overloaded

if TYPE_CHECKING:
    Connection = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection

log = structlog.get_logger()

MIGRATIONS = Path(__file__).parent / "migrations"
MIGRATION_LOCK = int.from_bytes(b"ransen")
MIGRATION_TIMEOUT_S = 3600

# What says that the database is away or overloaded, rather than that a statement is wrong.
OUTAGES = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    # Postgres is up, but does not let us in.
    asyncpg.ObjectNotInPrerequisiteStateError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
)

DATABASE_DOWN = Unavailable.declare(
    "unavailable",
    "The database did not answer. Try again in a moment.",
    "データベースが応答しません。少し待ってからどうぞ。",
)


class Database:
    """Every call is bounded in time and in waiting callers, and an outage comes out as `Unavailable`."""

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", settings: Settings) -> None:
        self._pool = pool
        self._timeout_s = settings.database_timeout_s
        self._max_callers = settings.max_pending_commands
        self._callers = 0

    async def fetch(self, query: str, *arguments: object) -> list[asyncpg.Record]:
        async with self.connection() as connection:
            return await connection.fetch(query, *arguments)

    async def fetchrow(self, query: str, *arguments: object) -> asyncpg.Record | None:
        async with self.connection() as connection:
            return await connection.fetchrow(query, *arguments)

    async def fetchval(self, query: str, *arguments: object) -> Any:
        async with self.connection() as connection:
            return await connection.fetchval(query, *arguments)

    async def execute(self, query: str, *arguments: object) -> None:
        async with self.connection() as connection:
            await connection.execute(query, *arguments)

    @asynccontextmanager
    async def transaction(self, timeout_s: float | None = None) -> AsyncIterator[Connection]:
        async with self.connection(timeout_s) as connection:
            transaction = connection.transaction()
            await transaction.start()
            # A node that freezes or is cut off here would otherwise keep its locks from all the others.
            idle_ms = math.ceil((timeout_s or self._timeout_s) * 1000)
            await connection.execute(f"SET LOCAL idle_in_transaction_session_timeout = {idle_ms}")
            yield connection
            await transaction.commit()

    @asynccontextmanager
    async def connection(self, timeout_s: float | None = None) -> AsyncIterator[Connection]:
        """A connection for `timeout_s` in all. One that is left in mid-work is closed, which rolls back."""
        if self._callers >= self._max_callers:
            raise overloaded()
        self._callers += 1
        try:
            async with asyncio.timeout(timeout_s or self._timeout_s):
                connection = await self._pool.acquire()
                try:
                    yield connection
                except BaseException:
                    _discard(connection)
                    raise
                await self._pool.release(connection)
        except OUTAGES as error:
            log.warning("database_unavailable", cause=type(error).__name__)
            raise DATABASE_DOWN() from error
        finally:
            self._callers -= 1


def _discard(connection: Connection) -> None:
    # Releasing would wait for the server to confirm a cancellation, which a frozen one never does.
    with suppress(asyncpg.InterfaceError):  # raised when the pool has already dropped it
        connection.terminate()


async def _keep_session(connection: object) -> None:
    """Nothing sets session state, so the pool's round trip to reset it is spared."""


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    """Connect, and bring the schema up to date."""
    pool = await asyncpg.create_pool(
        settings.database_url,
        min_size=1,
        max_size=settings.database_pool_size,
        timeout=settings.database_timeout_s,
        statement_cache_size=100 if settings.database_statement_cache else 0,
        reset=_keep_session,
    )
    try:
        database = Database(pool, settings)
        async with database.transaction(MIGRATION_TIMEOUT_S) as connection:
            await connection.execute("SELECT pg_advisory_xact_lock($1)", MIGRATION_LOCK)
            await migrate.apply(connection, MIGRATIONS, schema_name="public")  # type: ignore[arg-type]
        yield database
    finally:
        pool.terminate()
