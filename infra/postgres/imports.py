"""What a table remembers of its imports, in Postgres."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import msgspec

from ransen.infra.postgres.database import Database
from ransen.infra.postgres.tables import lock_table
from ransen.services.imports.keeping.memory import Imported
from ransen.services.imports.pack import MAX_ORIGINS

SAVE_TIMEOUT_S = 120


class PostgresImports:
    def __init__(self, database: Database) -> None:
        self._database = database

    @asynccontextmanager
    async def saving(self, table_id: str) -> AsyncIterator[None]:
        async with self._database.shared_transaction(SAVE_TIMEOUT_S) as connection:
            await lock_table(connection, table_id)
            yield

    async def answers(self, table_id: str) -> dict[str, dict[str, str]]:
        query = "SELECT origin, answers FROM import_answers WHERE table_id = $1 ORDER BY origin"
        return {
            origin: msgspec.json.decode(kept) for origin, kept in await self._database.fetch(query, table_id)
        }

    async def keep_answers(self, table_id: str, answers: Mapping[str, Mapping[str, str]]) -> None:
        """Past the limit, the origins that were imported longest ago are forgotten."""
        async with self._database.transaction() as connection:
            await lock_table(connection, table_id)
            await connection.executemany(
                "INSERT INTO import_answers (table_id, origin, answers) VALUES ($1, $2, $3)"
                " ON CONFLICT (table_id, origin) DO UPDATE SET answers = $3, kept_at = clock_timestamp()",
                [(table_id, origin, msgspec.json.encode(given)) for origin, given in answers.items()],
            )
            await connection.execute(
                "DELETE FROM import_answers WHERE table_id = $1 AND origin IN"
                " (SELECT origin FROM import_answers WHERE table_id = $1 ORDER BY kept_at DESC OFFSET $2)",
                table_id,
                MAX_ORIGINS,
            )

    async def imported(self, table_id: str) -> dict[str, Imported]:
        query = "SELECT origin, entry_id, sheet FROM imported_sheets WHERE table_id = $1"
        return {origin: Imported(*kept) for origin, *kept in await self._database.fetch(query, table_id)}

    async def keep_imported(self, table_id: str, origin: str, imported: Imported) -> None:
        async with self._database.transaction() as connection:
            await lock_table(connection, table_id)
            await connection.execute(
                "DELETE FROM imported_sheets WHERE table_id = $1 AND (origin = $2 OR entry_id = $3)",
                *(table_id, origin, imported.entry),
            )
            await connection.execute(
                "INSERT INTO imported_sheets (table_id, origin, entry_id, sheet)"
                " SELECT table_id, $2, id, $4 FROM library WHERE table_id = $1 AND id = $3",
                *(table_id, origin, imported.entry, imported.document),
            )
