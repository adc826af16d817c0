"""Simulations in Postgres. The worker that runs one reports every moment, and one that goes quiet is lost."""

import asyncpg
from msgspec.structs import astuple

from ransen.infra.postgres.database import Database
from ransen.infra.postgres.tables import lock_table
from ransen.services.simulation.jobs.records import Admission, JobKind, JobStatus, NewJob, StoredJob

LOST = "(status = 'running' AND heard_at < clock_timestamp() - interval '15 seconds')"
ALIVE = f"(status = 'running' AND NOT {LOST})"
SELECT = "SELECT id, kind, created_at, status, done, total, {outcome}, " + LOST + " FROM simulations"
PRUNE = f"""
    DELETE FROM simulations WHERE NOT {ALIVE} AND id IN (
        SELECT id FROM simulations WHERE table_id = $1 AND kind = $2 ORDER BY created_at DESC OFFSET $3
    )
"""


class PostgresSimulations:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, job: NewJob, most_running: int, most_kept: int) -> Admission:
        async with self._database.transaction() as connection:
            await lock_table(connection, job.table)
            if await connection.fetchval(
                f"SELECT status = 'done' OR {ALIVE} FROM simulations WHERE id = $1", job.id
            ):
                return Admission.EXISTS
            running = f"SELECT count(*) FROM simulations WHERE table_id = $1 AND {ALIVE}"
            if await connection.fetchval(running, job.table) >= most_running:
                return Admission.TABLE_BUSY
            await connection.execute("DELETE FROM simulations WHERE id = $1", job.id)
            await connection.execute(
                "INSERT INTO simulations (id, table_id, fight_id, kind, content, memory)"
                " VALUES ($1, $2, $3, $4, $5, $6)",
                *astuple(job),
            )
            await connection.execute(PRUNE, job.table, job.kind, most_kept)
        return Admission.ADDED

    async def find(self, fight_id: str, job_id: str) -> StoredJob | None:
        if "\0" in job_id:  # Postgres refuses it in text.
            return None
        query = SELECT.format(outcome="outcome") + " WHERE fight_id = $1 AND id = $2"
        row = await self._database.fetchrow(query, fight_id, job_id)
        return None if row is None else _job(row)

    async def of_fight(self, fight_id: str, kind: JobKind) -> list[StoredJob]:
        query = SELECT.format(outcome="CASE WHEN status = 'failed' THEN outcome END")
        query += " WHERE fight_id = $1 AND kind = $2 ORDER BY created_at DESC"
        return [_job(row) for row in await self._database.fetch(query, fight_id, kind)]

    async def table_read(self, job_id: str) -> tuple[bytes | None, bytes] | None:
        row = await self._database.fetchrow("SELECT content, memory FROM simulations WHERE id = $1", job_id)
        return None if row is None else (row[0], row[1])

    async def note_progress(self, job_id: str, done: int, total: int, early: bytes | None) -> bool:
        query = (
            "UPDATE simulations SET done = $2, total = $3, outcome = coalesce($4, outcome),"
            " heard_at = clock_timestamp()"
            f" WHERE id = $1 AND {ALIVE} RETURNING true"
        )
        return bool(await self._database.fetchval(query, job_id, done, total, early))

    async def finish(self, job_id: str, status: JobStatus, outcome: bytes | None) -> None:
        query = f"UPDATE simulations SET status = $2, outcome = $3 WHERE id = $1 AND {ALIVE}"
        await self._database.execute(query, job_id, status, outcome)


def _job(row: asyncpg.Record) -> StoredJob:
    job_id, kind, created_at, status, *rest = row
    return StoredJob(job_id, JobKind(kind), created_at, JobStatus(status), *rest)
