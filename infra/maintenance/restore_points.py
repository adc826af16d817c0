"""Records where each feed stood in a restored backup, and reads that back when a feed resumes."""

from ransen.infra.postgres.database import Database

# A table's feed skips ahead to a number taken from the clock. No lost history can have reached it,
# not even that of an earlier restore of the same backup.
MARK_RESTORE_POINTS = """
    UPDATE fights SET restore_points = restore_points || version;
    UPDATE tables SET fight_count = greatest(fight_count + 1, extract(epoch FROM now() - '2026-01-01Z'));
    UPDATE tables SET restore_points = restore_points || fight_count;
"""
HAS_ISSUED = """
    SELECT $2 = ANY(restore_points) OR EXISTS (SELECT FROM arrivals WHERE table_id = $1 AND number = $2)
    FROM tables WHERE id = $1
"""


class PostgresRestorePoints:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_fight(self, fight_id: str) -> list[int]:
        return (
            await self._database.fetchval("SELECT restore_points FROM fights WHERE id = $1", fight_id) or []
        )

    async def has_issued(self, table_id: str, number: int) -> bool:
        return bool(await self._database.fetchval(HAS_ISSUED, table_id, number))
