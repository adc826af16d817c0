"""The connection pool. It keeps no session state, so it also works through a transaction pooler."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any

import asyncpg
from pogo_core.util import migrate

from ransen.infra.logs import OutageLog
from ransen.infra.settings import Settings
from ransen.infra.urls.postgres import PostgresUrl
from ransen.services.base.errors import Unavailable, overloaded
from ransen.services.base.fair_work import skipping_the_queue

if TYPE_CHECKING:
    Connection = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection

MIGRATIONS = Path(__file__).parent / "migrations"
MIGRATION_LOCK = int.from_bytes(b"ransen")
MIGRATION_TIMEOUT_S = 3600

# Errors that mean that the database is down or overloaded, not that a statement is wrong.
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
DISK_FULL = Unavailable.declare(
    "unavailable",
    "The database's disk is full. Ask the server's operator to free some space.",
    "データベースのディスクが満杯です。サーバーの管理者に空きを作ってもらってください。",
)

# The connection of the `Database.shared_transaction` that the current task is in.
_SHARED: ContextVar["Connection | None"] = ContextVar("shared_connection", default=None)


class Database:
    """Limits each call's time and the number of waiting calls. An outage raises `Unavailable`."""

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", settings: Settings) -> None:
        self._pool = pool
        self._timeout_s = settings.database_timeout_s
        self._max_callers = settings.max_pending_commands
        self._callers = 0
        self._outages = OutageLog("database_unavailable")
        # When a call last failed because of an outage, by `time.monotonic`.
        self.failed_at = -math.inf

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
    async def shared_transaction(self, timeout_s: float) -> AsyncIterator[Connection]:
        """Every call that this task makes inside it joins it. Start no other task there."""
        async with self.transaction(timeout_s) as connection:
            token = _SHARED.set(connection)
            try:
                yield connection
            finally:
                _SHARED.reset(token)

    @asynccontextmanager
    async def transaction(self, timeout_s: float | None = None) -> AsyncIterator[Connection]:
        if (shared := _SHARED.get()) is not None:
            yield shared
            return
        async with self.connection(timeout_s) as connection:
            transaction = connection.transaction()
            await transaction.start()
            # A node that freezes or is cut off here would otherwise keep its locks from all the others.
            idle_ms = math.ceil((timeout_s or self._timeout_s) * 1000)
            await connection.execute(f"SET LOCAL idle_in_transaction_session_timeout = {idle_ms}")
            with skipping_the_queue():
                yield connection
            await transaction.commit()

    @asynccontextmanager
    async def connection(self, timeout_s: float | None = None) -> AsyncIterator[Connection]:
        """A connection to use within `timeout_s`. On any error it is closed, which rolls back its work."""
        if (shared := _SHARED.get()) is not None:
            yield shared
            return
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
            self.failed_at = time.monotonic()
            self._outages.report(error)
            raise (DISK_FULL() if isinstance(error, asyncpg.DiskFullError) else DATABASE_DOWN()) from error
        finally:
            self._callers -= 1


def _discard(connection: Connection) -> None:
    # Releasing would wait for the server to confirm a cancellation, which a frozen one never does.
    with suppress(asyncpg.InterfaceError):  # raised when the pool has already dropped it
        connection.terminate()


async def _keep_session(connection: object) -> None:
    """Replaces the pool's reset, which costs a round trip. Nothing here sets session state."""


async def apply_migrations(connection: "Connection | asyncpg.Connection[asyncpg.Record]") -> None:
    """Call this in a transaction. Nodes that start together take turns."""
    await connection.execute("SELECT pg_advisory_xact_lock($1)", MIGRATION_LOCK)
    await migrate.apply(connection, MIGRATIONS, schema_name="public")  # type: ignore[arg-type]


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    """Connect, and bring the schema up to date."""
    pool = await asyncpg.create_pool(
        **PostgresUrl(settings.database_url).for_asyncpg(settings.database_timeout_s),
        min_size=1,
        max_size=settings.database_pool_size,
        statement_cache_size=100 if settings.database_statement_cache else 0,
        reset=_keep_session,
    )
    try:
        database = Database(pool, settings)
        async with database.transaction(MIGRATION_TIMEOUT_S) as connection:
            await apply_migrations(connection)
        yield database
    finally:
        pool.terminate()
