"""Checks that Postgres can store new data. A full disk or a read-only standby still answers queries."""

import asyncio
import math
import time

from ransen.infra.postgres.database import Database

# Anyone may ask for readiness, so a success is reused for this long.
REUSE_S = 1.0
# Only a new file is sure to need new space. This one takes about 70 kB, and its rows bypass the WAL.
WRITE_AND_DROP = """
    DO $$ DECLARE name text := 'readiness_probe_' || pg_backend_pid();
    BEGIN
        EXECUTE format('CREATE UNLOGGED TABLE public.%I AS SELECT generate_series(1, 2000)', name);
        EXECUTE format('DROP TABLE public.%I', name);
    END $$
"""


class WriteProbe:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._passed_at = -math.inf
        self._running: asyncio.Task[None] | None = None

    async def check(self) -> None:
        """Raises `Unavailable`. Callers that come together share one write."""
        if self._database.failed_at < self._passed_at and time.monotonic() < self._passed_at + REUSE_S:
            await self._database.execute("SELECT 1")
            return
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._write())
        await asyncio.shield(self._running)

    async def _write(self) -> None:
        started_at = time.monotonic()
        await self._database.execute(WRITE_AND_DROP)
        self._passed_at = started_at
