"""Group commit: whatever appends are waiting go to Postgres as one statement, with one flush."""

import asyncio
from collections.abc import Sequence

import asyncpg

from ransen.infra.postgres.database import OUTAGES, Connection, Database
from ransen.services.base.records import Append, FightRecord, Lesson

MIN_SPLIT = 20
MAX_BATCH = 256
# A connection has one timeout for all its batches, so it is not kept for long.
HOLD_S = 0.1
APPEND = "SELECT array(SELECT append_commits($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11))"

Waiting = tuple[Append, asyncio.Future[bool]]


class Appender:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    async def append(self, append: Append) -> bool:
        """A batch skips locked fights and can fail on one bad row, so what it misses is retried alone."""
        if not append.lessons and await self._in_batch(append):
            return True
        return await self._alone(append)

    def _in_batch(self, append: Append) -> asyncio.Future[bool]:
        loop = asyncio.get_running_loop()
        taken: asyncio.Future[bool] = loop.create_future()
        self._waiting.append((append, taken))
        if self._writer is None:
            self._writer = loop.create_task(self._write_batches())
        return taken

    async def _write_batches(self) -> None:
        """What arrives while one batch is being flushed makes up the next."""
        clock = asyncio.get_running_loop().time
        # A long queue is split, so that the first half is answered while the second is stored.
        size = min(max(len(self._waiting) // 2, MIN_SPLIT), MAX_BATCH)
        try:
            while self._waiting:
                async with self._database.connection() as connection:
                    held_until = clock() + HOLD_S
                    while self._waiting and clock() < held_until:
                        batch, size = self._waiting[:size], MAX_BATCH
                        await _write(connection, batch)
                        del self._waiting[: len(batch)]
        except Exception as error:
            # Fail the queued appends too, so that they do not each wait for a timeout.
            for _, taken in self._waiting:
                if not taken.done():
                    taken.set_exception(error)
            self._waiting.clear()
        finally:
            self._writer = None

    async def _alone(self, append: Append) -> bool:
        async with self._database.transaction() as connection:
            await connection.execute("SELECT FROM fights WHERE id = $1 FOR NO KEY UPDATE", append.fight.id)
            taken = bool(await connection.fetchval(APPEND, *_columns([append])))
            if taken:
                await teach(connection, append.fight, append.lessons)
        return taken


async def _write(connection: Connection, batch: Sequence[Waiting]) -> None:
    winners: set[str] = set()
    # A cancelled append is dropped, so no batch has two for one fight.
    if appends := [append for append, taken in batch if not taken.done()]:
        try:
            winners.update(await connection.fetchval(APPEND, *_columns(appends)))
        except OUTAGES:
            raise
        except asyncpg.PostgresError:
            pass  # Each is then tried alone.
    for append, taken in batch:
        if not taken.done():
            taken.set_result(append.fight.id in winners)


async def teach(connection: Connection, fight: FightRecord, lessons: Sequence[Lesson]) -> None:
    """Stores what the party learnt, keeping a session's first result. Sorting avoids deadlocks."""
    if lessons:
        ordered = sorted(lessons, key=lambda lesson: lesson.topic)
        await connection.executemany(
            "INSERT INTO table_memory VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
            [(fight.play_session, lesson.topic, lesson.level) for lesson in ordered],
        )


def _columns(appends: Sequence[Append]) -> list[tuple[object, ...]]:
    rows = [
        (
            append.fight.id,
            append.commit.version,
            append.previous_hash,
            append.commit.hash,
            append.commit.full,
            append.commit.public,
            append.deadline,
            append.token_hash,
            append.seat_id,
            append.request and append.request.key,
            append.request and append.request.digest,
        )
        for append in appends
    ]
    return list(zip(*rows, strict=True))
