"""Each seat's request rate and open streams, added up over all workers and nodes."""

from collections.abc import Mapping

from ransen.infra.postgres.database import Database
from ransen.services.base.ids import new_id

# A worker that misses this many heartbeats is taken for dead, and its streams stop counting.
MISSED_HEARTBEATS = 3

# Rows are locked in the order of their seats, so two workers cannot deadlock.
CHARGE = """
    INSERT INTO seat_rates AS stored
    SELECT seat_id, now() + make_interval(secs => cost_s)
    FROM unnest($1::text[], $2::float8[]) AS charged (seat_id, cost_s)
    WHERE seat_id IN (SELECT id FROM seats) ORDER BY seat_id
    ON CONFLICT (seat_id) DO UPDATE SET paid_at = greatest(stored.paid_at, now()) + (excluded.paid_at - now())
    RETURNING seat_id, extract(epoch FROM paid_at - now())::float8
"""
# If the worker's row was lost, it comes back with `complete` false, and `heartbeat` reports the loss.
OPEN_STREAM = """
    WITH alive AS (
        INSERT INTO stream_workers AS stored VALUES ($1, now() + make_interval(secs => $4), false)
        ON CONFLICT (id) DO UPDATE SET alive_until = excluded.alive_until
    )
    INSERT INTO seat_streams AS stored VALUES ($2, $1, $3)
    ON CONFLICT (seat_id, worker) DO UPDATE SET open = greatest(stored.open, $3)
"""
ELSEWHERE = """
    SELECT coalesce(sum(open), 0) FROM seat_streams JOIN stream_workers ON id = worker
    WHERE seat_id = $2 AND worker <> $1 AND alive_until > now()
"""
SET_STREAMS = """
    WITH counts AS (SELECT * FROM unnest($2::text[], $3::integer[]) AS counts (seat_id, open)),
    closed AS (
        DELETE FROM seat_streams
        WHERE worker = $1 AND seat_id IN (SELECT seat_id FROM counts WHERE open = 0)
    )
    INSERT INTO seat_streams SELECT seat_id, $1, open FROM counts WHERE open > 0
    ON CONFLICT (seat_id, worker) DO UPDATE SET open = excluded.open
"""
HEARTBEAT = """
    WITH dead AS (DELETE FROM stream_workers WHERE alive_until < now() - interval '1 hour' AND id <> $1)
    INSERT INTO stream_workers VALUES ($1, now() + make_interval(secs => $2), true)
    ON CONFLICT (id) DO UPDATE SET alive_until = excluded.alive_until, complete = true
    RETURNING coalesce((SELECT complete FROM stream_workers WHERE id = $1), false)
"""


class PostgresUsage:
    def __init__(self, database: Database, heartbeat_s: float) -> None:
        self._database = database
        self._worker = new_id()
        self._alive_s = MISSED_HEARTBEATS * heartbeat_s

    async def charge(self, costs_s: Mapping[str, float]) -> dict[str, float]:
        rows = await self._database.fetch(CHARGE, list(costs_s), list(costs_s.values()))
        return {row[0]: row[1] for row in rows}

    async def streams_elsewhere(self, seat_id: str, here: int) -> int:
        async with self._database.connection() as connection:
            await connection.execute(OPEN_STREAM, self._worker, seat_id, here, self._alive_s)
            return int(await connection.fetchval(ELSEWHERE, self._worker, seat_id))

    async def set_streams(self, counts: Mapping[str, int]) -> None:
        if counts:
            await self._database.execute(SET_STREAMS, self._worker, list(counts), list(counts.values()))

    async def heartbeat(self) -> bool:
        return bool(await self._database.fetchval(HEARTBEAT, self._worker, self._alive_s))
