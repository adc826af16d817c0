"""The stored projections. A row's `version` is its fight's checkpoint."""

from collections.abc import Collection, Sequence

from msgspec.structs import astuple

from ransen.infra.postgres.database import Database
from ransen.services.base.records import Board, FightSearch, FightSummary, Origin, Projected

CLEAR_TIMEOUT_S = 3600

SAVE = """
    INSERT INTO fight_projections AS stored
    SELECT * FROM unnest($1::text[], $2::integer[], $3::text[], $4::integer[], $5::text[],
                         $6::bytea[], $7::bytea[], $8::bytea[], $9::bytea[]) AS fresh (fight_id)
    WHERE (SELECT true FROM fights WHERE id = fight_id) ORDER BY fight_id
    ON CONFLICT (fight_id) DO UPDATE
    SET version = excluded.version, status = excluded.status, round = excluded.round,
        winner = excluded.winner, gm_initiative = excluded.gm_initiative, gm_grid = excluded.gm_grid,
        public_initiative = excluded.public_initiative, public_grid = excluded.public_grid
    WHERE stored.version < excluded.version
"""

# This is separate from SAVE, which can wait on one fight's row while these locks would block other appends.
# A fight that is locked is being appended to, and so stays unprojected anyway.
MARK = """
    UPDATE fights SET unprojected = false WHERE id = ANY(array(
        SELECT id FROM fights JOIN fight_projections AS stored ON id = fight_id
        WHERE id = ANY($1) AND unprojected AND fights.version = stored.version
        FOR NO KEY UPDATE OF fights SKIP LOCKED
    ))
"""

SUMMARIES = """
    SELECT id, name, ruleset, play_session, origin, parent, shared, external_id, created_at,
           fight_projections.version, status, round, winner
    FROM fights JOIN fight_projections ON fight_id = id
    WHERE table_id = $1 AND (shared OR $4)
      AND ($5::text IS NULL OR status = $5) AND ($6::text IS NULL OR external_id = $6)
      AND ($2::text IS NULL OR (created_at, id) {beyond} (SELECT created_at, id FROM fights WHERE id = $2))
    ORDER BY created_at {direction}, id {direction} LIMIT $3
"""


class PostgresProjections:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, projections: Sequence[Projected]) -> None:
        rows = [
            (p.fight_id, p.version, p.status, p.round, p.winner, *astuple(p.gm), *astuple(p.public))
            for p in projections
        ]
        await self._database.execute(SAVE, *zip(*rows, strict=True))
        await self._database.execute(MARK, [projected.fight_id for projected in projections])

    async def checkpoints(self, fight_ids: Collection[str]) -> dict[str, int]:
        query = "SELECT fight_id, version FROM fight_projections WHERE fight_id = ANY($1)"
        return {row["fight_id"]: row["version"] for row in await self._database.fetch(query, list(fight_ids))}

    async def board(self, fight_id: str, version: int, for_gm: bool) -> Board | None:
        columns = "gm_initiative, gm_grid" if for_gm else "public_initiative, public_grid"
        query = f"SELECT {columns} FROM fight_projections WHERE fight_id = $1 AND version = $2"
        row = await self._database.fetchrow(query, fight_id, version)
        return None if row is None else Board(*row)

    async def summaries(self, table_id: str, search: FightSearch) -> list[FightSummary]:
        beyond, direction = ("<", "DESC") if search.newest_first else (">", "ASC")
        query = SUMMARIES.format(beyond=beyond, direction=direction)
        rows = await self._database.fetch(
            query, table_id, search.after, search.limit, search.for_gm, search.status, search.external_id
        )
        return [FightSummary(**{**row, "origin": Origin(row["origin"])}) for row in rows]

    async def behind(self, quiet_s: float, after: str, limit: int) -> list[str]:
        query = """
            SELECT id FROM fights
            WHERE unprojected AND id > $2 AND changed_at <= now() - make_interval(secs => $1)
            ORDER BY id LIMIT $3
        """
        return [row["id"] for row in await self._database.fetch(query, quiet_s, after, limit)]

    async def fight_ids(self, after: str, limit: int) -> list[str]:
        query = "SELECT id FROM fights WHERE id > $1 ORDER BY id LIMIT $2"
        return [row["id"] for row in await self._database.fetch(query, after, limit)]

    async def behind_at(self, table_id: str) -> list[str]:
        query = "SELECT id FROM fights WHERE unprojected AND table_id = $1"
        return [row["id"] for row in await self._database.fetch(query, table_id)]

    async def clear(self, rulesets: Collection[str]) -> None:
        async with self._database.transaction(CLEAR_TIMEOUT_S) as connection:
            await connection.execute(
                "DELETE FROM fight_projections USING fights WHERE id = fight_id AND ruleset = ANY($1)",
                rulesets,
            )
            await connection.execute(
                "UPDATE fights SET unprojected = true WHERE NOT unprojected AND ruleset = ANY($1)", rulesets
            )
