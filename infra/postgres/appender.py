"""Group commit: whatever appends are waiting go to Postgres as one statement, with one flush."""

from collections.abc import Sequence

import asyncpg

from ransen.infra.postgres.batches import Batches
from ransen.infra.postgres.database import OUTAGES, Connection, Database
from ransen.services.base.records import Append, FightRecord, Lesson

APPEND = "SELECT array(SELECT append_commits($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11))"


class Appender:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches = Batches(database, _write)

    async def append(self, append: Append) -> bool:
        """A batch skips locked fights and can fail on one bad row, so what it misses is retried alone."""
        if not append.lessons and await self._batches.submit(append):
            return True
        return await self._alone(append)

    async def _alone(self, append: Append) -> bool:
        async with self._database.transaction() as connection:
            await connection.execute("SELECT FROM fights WHERE id = $1 FOR NO KEY UPDATE", append.fight.id)
            taken = bool(await connection.fetchval(APPEND, *_columns([append])))
            if taken:
                await teach(connection, append.fight, append.lessons)
        return taken


async def _write(connection: Connection, appends: Sequence[Append]) -> list[bool]:
    """No batch has two appends for one fight, since a process takes a fight's commands one at a time."""
    winners: set[str] = set()
    try:
        winners.update(await connection.fetchval(APPEND, *_columns(appends)))
    except OUTAGES:
        raise
    except asyncpg.PostgresError:
        pass  # Each is then tried alone.
    return [append.fight.id in winners for append in appends]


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
