"""Reads the numbered fights of a table. A trigger writes them."""

from collections.abc import Collection

import msgspec

from ransen.infra.postgres.database import Database
from ransen.services.feeds.arrivals import Arrival

AFTER = """
    SELECT number, id, name, ruleset, play_session, origin, parent, shared, external_id, created_at,
           for_gm, for_players
    FROM arrivals JOIN fights ON id = fight_id
    WHERE arrivals.table_id = $1 AND number > $2 ORDER BY number LIMIT $3
"""


class PostgresArrivals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def counts(self, table_ids: Collection[str]) -> dict[str, int]:
        query = "SELECT id, fight_count FROM tables WHERE id = ANY($1)"
        return {row["id"]: row["fight_count"] for row in await self._database.fetch(query, list(table_ids))}

    async def after(self, table_id: str, number: int, limit: int, for_gm: bool) -> dict[int, Arrival | None]:
        rows = await self._database.fetch(AFTER, table_id, number, limit)
        audience = "for_gm" if for_gm else "for_players"
        return {row["number"]: msgspec.convert(dict(row), Arrival) if row[audience] else None for row in rows}
