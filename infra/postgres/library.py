"""A table's library of sheets, in Postgres."""

import hashlib
from collections.abc import Sequence

from asyncpg import Record
from msgspec import Raw

from ransen.infra.postgres.database import Database
from ransen.infra.postgres.tables import lock_table
from ransen.services.tables.library import LibraryEntry

SELECT = "SELECT id, ruleset, name, sheet, seat_id FROM library WHERE table_id = $1"


class PostgresLibrary:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, table_id: str, entries: Sequence[LibraryEntry], max_count: int) -> list[str] | None:
        async with self._database.transaction() as connection:
            await lock_table(connection, table_id)
            rows = await connection.fetch(
                "SELECT ruleset, digest, seat_id, id FROM library WHERE table_id = $1", table_id
            )
            kept = {(ruleset, digest, seat_id): entry_id for ruleset, digest, seat_id, entry_id in rows}
            ids = [
                kept.setdefault((e.ruleset, hashlib.sha256(e.sheet).digest(), e.seat), e.id) for e in entries
            ]
            new = [entry for entry, entry_id in zip(entries, ids, strict=True) if entry.id == entry_id]
            if len(rows) + len(new) > max_count:
                return None
            await connection.executemany(
                "INSERT INTO library (table_id, id, ruleset, name, sheet, seat_id)"
                " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
                [(*_columns(table_id, entry), entry.seat) for entry in new],
            )
        return ids

    async def entries(self, table_id: str, ruleset: str | None) -> list[LibraryEntry]:
        query = f"{SELECT} AND ruleset = coalesce($2, ruleset) ORDER BY name, id"
        return list(map(_entry, await self._database.fetch(query, table_id, ruleset)))

    async def find(self, table_id: str, entry_ids: Sequence[str]) -> list[LibraryEntry]:
        rows = await self._database.fetch(f"{SELECT} AND id = ANY($2)", table_id, entry_ids)
        return list(map(_entry, rows))

    async def replace(self, table_id: str, entry: LibraryEntry) -> bool:
        query = "UPDATE library SET ruleset = $3, name = $4, sheet = $5 WHERE table_id = $1 AND id = $2"
        return bool(await self._database.fetchval(f"{query} RETURNING true", *_columns(table_id, entry)))

    async def remove(self, table_id: str, entry_id: str) -> bool:
        query = "DELETE FROM library WHERE table_id = $1 AND id = $2 RETURNING true"
        return bool(await self._database.fetchval(query, table_id, entry_id))


def _columns(table_id: str, entry: LibraryEntry) -> tuple[str, str, str, str, bytes]:
    return table_id, entry.id, entry.ruleset, entry.name, bytes(entry.sheet)


def _entry(row: Record) -> LibraryEntry:
    return LibraryEntry(row["id"], row["ruleset"], row["name"], Raw(row["sheet"]), row["seat_id"])
