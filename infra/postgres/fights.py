"""Fights and their commits."""

from collections.abc import AsyncIterable, Collection
from datetime import datetime

from asyncpg import Record
from msgspec.structs import astuple

from ransen.domain.table.seats import Seat
from ransen.infra.postgres.appender import Appender, teach
from ransen.infra.postgres.batches import Batches
from ransen.infra.postgres.database import Connection, Database
from ransen.infra.postgres.newer_commits import Found, read_newer
from ransen.services.base.records import FightRecord, FirstUse, Head, Origin, Page, RequestKey, StoredCommit

# A long fork or import is one transaction.
CREATE_TIMEOUT_S = 900

COMMIT = "commits.version, commits.hash, full_bytes, public_bytes"
# Postgres knows a value's length without reading the value.
COMMIT_BYTES = "(octet_length(full_bytes) + octet_length(public_bytes))"


class PostgresFights:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.append = Appender(database).append
        self._newer = Batches(database, read_newer)

    async def create(
        self, fight: FightRecord, seat: Seat, request: RequestKey | None, pages: AsyncIterable[Page]
    ) -> bool:
        timeout_s = None if fight.origin is Origin.LIVE else CREATE_TIMEOUT_S
        async with self._database.transaction(timeout_s) as connection:
            if not await _insert_fight(connection, fight, seat, request):
                return False
            async for page in pages:
                await _insert_commits(connection, fight, page)
        return True

    async def created_with(self, seat_id: str, key: str) -> FirstUse | None:
        query = f"""
            SELECT fights.request_digest, fight_id, {COMMIT}
            FROM fights JOIN commits ON fight_id = id AND commits.version = first_version
            WHERE created_by = $1 AND fights.request_key = $2
        """
        return _first_use(await self._database.fetchrow(query, seat_id, key))

    async def appended_with(self, fight_id: str, seat_id: str, key: str) -> FirstUse | None:
        query = f"""
            SELECT request_digest, fight_id, {COMMIT} FROM commits
            WHERE fight_id = $1 AND seat_id = $2 AND request_key = $3
        """
        return _first_use(await self._database.fetchrow(query, fight_id, seat_id, key))

    async def find(self, fight_id: str) -> tuple[FightRecord, Head] | None:
        query = """
            SELECT table_id, play_session, ruleset, name, origin, parent, master_key, shared, external_id,
                   version, hash
            FROM fights WHERE id = $1
        """
        row = await self._database.fetchrow(query, fight_id)
        if row is None:
            return None
        table, play_session, ruleset, name, origin, parent, *rest, version, head_hash = row
        fight = FightRecord(fight_id, table, play_session, ruleset, name, Origin(origin), parent, *rest)
        return fight, Head(version, head_hash)

    async def share(self, fight_id: str) -> None:
        await self._database.execute("UPDATE fights SET shared = true WHERE id = $1 AND NOT shared", fight_id)

    async def heads(self, fight_ids: Collection[str]) -> dict[str, Head]:
        query = "SELECT id, version, hash FROM fights WHERE id = ANY($1)"
        rows = await self._database.fetch(query, list(fight_ids))
        return {row["id"]: Head(row["version"], row["hash"]) for row in rows}

    async def commits(
        self, fight_id: str, after: int, limit: int, max_bytes: int | None = None
    ) -> list[StoredCommit]:
        return [StoredCommit(*row) for row in await self._page(COMMIT, fight_id, after, limit, max_bytes)]

    async def fulls(
        self, fight_id: str, after: int, limit: int, max_bytes: int | None = None
    ) -> tuple[list[bytes], list[bytes]]:
        rows = await self._page("full_bytes, hash", fight_id, after, limit, max_bytes)
        return [row[0] for row in rows], [row[1] for row in rows]

    async def _page(
        self, columns: str, fight_id: str, after: int, limit: int, max_bytes: int | None
    ) -> list[Record]:
        wanted = "FROM commits WHERE fight_id = $1 AND version > $2 AND version <= $3::bigint"
        # A running total is slow, so it is worked out only for a page that has to be cut short.
        query = f"""
            SELECT {columns} {wanted} AND version <= CASE
                WHEN $4::bigint IS NULL OR (SELECT sum({COMMIT_BYTES}) {wanted}) < $4 THEN $3
                ELSE (
                    SELECT max(version) FROM (
                        SELECT version, sum({COMMIT_BYTES}) OVER (ORDER BY version) - {COMMIT_BYTES} AS before
                        {wanted}
                    ) AS sizes WHERE before < $4
                )
            END ORDER BY version
        """
        return await self._database.fetch(query, fight_id, after, after + limit, max_bytes)

    async def newer(self, fight_id: str, known: Head) -> Found:
        return await self._newer.submit((fight_id, known))

    async def overdue(self, now: datetime, limit: int) -> list[str]:
        query = "SELECT id FROM fights WHERE deadline <= $1 ORDER BY deadline LIMIT $2"
        return [row["id"] for row in await self._database.fetch(query, now, limit)]


async def _insert_fight(
    connection: Connection, fight: FightRecord, seat: Seat, request: RequestKey | None
) -> bool:
    query = """
        INSERT INTO fights (id, table_id, play_session, ruleset, name, origin, parent, master_key, shared,
                            external_id, created_by, request_key, request_digest, first_version, version,
                            hash)
        VALUES ($1, $2, $3, $4, $5, $6::text, $7, $8, $9, $10, $11, $12, $13, 0, 0, '')
        ON CONFLICT DO NOTHING RETURNING true
    """
    keyed = (request.key, request.digest) if request else (None, None)
    return bool(await connection.fetchval(query, *astuple(fight), seat.id, *keyed))


async def _insert_commits(connection: Connection, fight: FightRecord, page: Page) -> None:
    await connection.executemany(
        "INSERT INTO commits (fight_id, version, hash, full_bytes, public_bytes) VALUES ($1, $2, $3, $4, $5)",
        [(fight.id, *astuple(commit)) for commit in page.commits],
    )
    query = "UPDATE fights SET first_version = $2, version = $2, hash = $3, deadline = $4 WHERE id = $1"
    last = page.commits[-1]
    await connection.execute(query, fight.id, last.version, last.hash, page.deadline)
    await teach(connection, fight, page.lessons)


def _first_use(row: Record | None) -> FirstUse | None:
    if row is None:
        return None
    digest, fight_id, *commit = row
    return FirstUse(digest, fight_id, StoredCommit(*commit))
