"""Reads the numbered fights of a table. A trigger writes them."""

from collections.abc import Collection

import msgspec

from ransen.infra.postgres.database import Database
from ransen.services.feeds.arrivals import Arrival

AFTER = """
    SELECT number, id, name, ruleset, play_session, origin, parent, created_at
    FROM arrivals JOIN fights ON id = fight_id
    WHERE arrivals.table_id = $1 AND number > $2 ORDER BY number LIMIT $3
"""


class PostgresArrivals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def counts(self, table_ids: Collection[str]) -> dict[str, int]:
        query = "SELECT id, fight_count FROM tables WHERE id = ANY($1)"
        return {row["id"]: row["fight_count"] for row in await self._database.fetch(query, list(table_ids))}

    async def after(self, table_id: str, number: int, limit: int) -> list[Arrival]:
        rows = await self._database.fetch(AFTER, table_id, number, limit)
        return [msgspec.convert(dict(row), Arrival) for row in rows]
