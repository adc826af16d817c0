"""The sheets that players have sent to their GM, in Postgres."""

from ransen.infra.postgres.database import Database
from ransen.infra.postgres.tables import lock_table
from ransen.services.tables.proposals import StoredProposal


class PostgresProposals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(
        self, table_id: str, proposal: StoredProposal, portrait: bytes | None, max_per_seat: int
    ) -> bool:
        character = proposal.seat, proposal.ruleset, proposal.sheet_id
        async with self._database.transaction() as connection:
            await lock_table(connection, table_id)
            others = await connection.fetchval(
                "SELECT count(*) FROM proposals WHERE seat_id = $1 AND (ruleset, sheet_id) <> ($2, $3)",
                *character,
            )
            if others >= max_per_seat:
                return False
            await connection.execute(
                """
                INSERT INTO proposals (seat_id, ruleset, sheet_id, table_id, id, sheet, portrait)
                VALUES ($1, $2, $3, $4, $5, $6, $7)
                ON CONFLICT (seat_id, ruleset, sheet_id) DO UPDATE
                SET id = excluded.id, sheet = excluded.sheet, declined = NULL,
                    portrait = coalesce(excluded.portrait, proposals.portrait)
                """,
                *character,
                table_id,
                proposal.id,
                proposal.document,
                portrait,
            )
        return True

    async def of_table(self, table_id: str) -> list[StoredProposal]:
        rows = await self._database.fetch(
            "SELECT id, seat_id, ruleset, sheet_id, sheet, coalesce(portrait <> '', false), declined,"
            " coalesce(portrait = '', false) FROM proposals WHERE table_id = $1 ORDER BY created_at",
            table_id,
        )
        return [StoredProposal(*row) for row in rows]

    async def portrait(self, table_id: str, proposal_id: str) -> bytes | None:
        query = "SELECT portrait FROM proposals WHERE table_id = $1 AND id = $2"
        portrait: bytes | None = await self._database.fetchval(query, table_id, proposal_id)
        return portrait

    async def decline(self, table_id: str, proposal_id: str, reason: str) -> None:
        query = "UPDATE proposals SET declined = $3 WHERE table_id = $1 AND id = $2"
        await self._database.fetchval(query, table_id, proposal_id, reason)

    async def remove(self, table_id: str, proposal_id: str) -> None:
        query = "DELETE FROM proposals WHERE table_id = $1 AND id = $2"
        await self._database.fetchval(query, table_id, proposal_id)
