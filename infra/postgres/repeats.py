"""The idempotency keys of calls that create something, with their first answers."""

from ransen.infra.postgres.database import Database
from ransen.services.access.repeats import KeyUse
from ransen.services.base.records import RequestKey

# The update changes nothing. It makes the statement return the earlier row, even one from a moment ago.
BEGIN = """
    INSERT INTO request_keys AS stored (caller, key, table_id, digest, seed) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (caller, key) DO UPDATE SET seed = stored.seed
    RETURNING digest, seed, answer
"""
FINISH = """
    UPDATE request_keys SET answer = coalesce(answer, $3) WHERE caller = $1 AND key = $2 RETURNING answer
"""


class PostgresRepeats:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def begin(self, caller: bytes, table_id: str | None, request: RequestKey, seed: bytes) -> KeyUse:
        [row] = await self._database.fetch(BEGIN, caller, request.key, table_id, request.digest, seed)
        return KeyUse(*row)

    async def finish(self, caller: bytes, key: str, answer: bytes) -> bytes | None:
        stored: bytes | None = await self._database.fetchval(FINISH, caller, key, answer)
        return stored

    async def release(self, caller: bytes, key: str) -> None:
        query = "DELETE FROM request_keys WHERE caller = $1 AND key = $2 AND answer IS NULL"
        await self._database.execute(query, caller, key)

    async def delete_older_than(self, days: int) -> None:
        query = "DELETE FROM request_keys WHERE created_at < now() - make_interval(days => $1)"
        await self._database.execute(query, days)
