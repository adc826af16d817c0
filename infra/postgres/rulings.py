"""The stored index of disputes, rulings and rewinds."""

from collections.abc import AsyncIterator, Collection, Sequence

import msgspec
from msgspec.structs import replace

from ransen.infra.postgres.database import Database
from ransen.infra.postgres.fights import COMMIT, COMMIT_BYTES
from ransen.infra.postgres.projections import CLEAR_TIMEOUT_S
from ransen.services.audit.rulings import Listing, Settlement, Wanted
from ransen.services.base.records import Span, StoredCommit

# Of each span, in one statement.
SEARCHED_COMMITS = 500
# A larger commit is fetched by itself, so that many of them are never in memory together.
SMALL_COMMIT_BYTES = 16 * 1024

# Few commits hold a ruling, so Postgres filters them and sends only those.
HOLDING = f"""
    SELECT span.fight_id, found.*
    FROM unnest($1::text[], $2::integer[], $3::integer[]) AS span (fight_id, after, upto),
    LATERAL (
        SELECT version, hash,
               CASE WHEN {COMMIT_BYTES} <= {SMALL_COMMIT_BYTES} THEN full_bytes END AS full_bytes,
               CASE WHEN {COMMIT_BYTES} <= {SMALL_COMMIT_BYTES} THEN public_bytes END AS public_bytes
        FROM commits
        WHERE fight_id = span.fight_id AND version > span.after AND version <= span.upto
          AND full_bytes LIKE ANY ($4::bytea[])
        ORDER BY version
    ) AS found
"""

ONE_COMMIT = f"SELECT {COMMIT} FROM commits WHERE fight_id = $1 AND version = $2"

ADD = """
    INSERT INTO rulings (fight_id, version, table_id, at, kind, secret, listing)
    SELECT id, $2, table_id, $3, $4, $5, $6 FROM fights WHERE id = $1 FOR KEY SHARE
    ON CONFLICT DO NOTHING
"""

PAGE = """
    SELECT listing, settlement, name FROM rulings JOIN fights ON id = fight_id
    WHERE rulings.table_id = $1 AND ($2 OR (shared AND NOT secret))
      AND ($4::text IS NOT NULL OR origin <> 'fork' OR rulings.version > first_version
           OR (convert_from(settlement, 'UTF8')::json ->> 'version')::integer > first_version)
      AND ($3::text IS NULL OR kind = $3) AND ($4::text IS NULL OR fight_id = $4)
      AND ($5::boolean IS NULL OR (kind = 'dispute' AND settlement IS NULL) = $5)
      AND ($6::text IS NULL OR (at, fight_id, rulings.version) < (
          SELECT at, fight_id, version FROM rulings
          WHERE table_id = $1 AND fight_id = $6 AND version = $7::bigint AND ($2 OR NOT secret)
      ))
    ORDER BY at DESC, fight_id DESC, rulings.version DESC LIMIT $8
"""


class PostgresRulings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def commits_holding(
        self, spans: Sequence[Span], marks: Sequence[bytes]
    ) -> AsyncIterator[tuple[str, StoredCommit]]:
        patterns = [b"%" + mark + b"%" for mark in marks]
        left = [(span.fight.id, span.after, span.upto) for span in spans]
        while left:
            parts = [(fight, after, min(upto, after + SEARCHED_COMMITS)) for fight, after, upto in left]
            for row in await self._database.fetch(HOLDING, *zip(*parts, strict=True), patterns):
                fight_id, *commit = row
                if row["full_bytes"] is not None:
                    yield fight_id, StoredCommit(*commit)
                elif large := await self._database.fetchrow(ONE_COMMIT, fight_id, row["version"]):
                    yield fight_id, StoredCommit(*large)
            left = [
                (fight, after + SEARCHED_COMMITS, upto)
                for fight, after, upto in left
                if after + SEARCHED_COMMITS < upto
            ]

    async def add(self, listing: Listing, secret: bool) -> None:
        keys = (listing.fight, listing.version, listing.at, listing.kind)
        await self._database.execute(ADD, *keys, secret, msgspec.json.encode(listing))

    async def settle(self, fight_id: str, dispute: int, settlement: Settlement | None) -> None:
        query = "UPDATE rulings SET settlement = $3 WHERE fight_id = $1 AND version = $2"
        await self._database.execute(query, fight_id, dispute, settlement and msgspec.json.encode(settlement))

    async def disclose(self, fight_id: str) -> None:
        await self._database.execute("UPDATE rulings SET secret = false WHERE fight_id = $1", fight_id)

    async def page(self, table_id: str, wanted: Wanted, limit: int) -> list[Listing]:
        filters = (wanted.for_gm, wanted.kind, wanted.fight, wanted.open, *(wanted.after or (None, None)))
        return [_listing(*row) for row in await self._database.fetch(PAGE, table_id, *filters, limit)]

    async def clear(self, rulesets: Collection[str]) -> None:
        async with self._database.connection(CLEAR_TIMEOUT_S) as connection:
            await connection.execute(
                "DELETE FROM rulings USING fights WHERE id = fight_id AND ruleset = ANY($1)", rulesets
            )


def _listing(listing: bytes, settlement: bytes | None, fight_name: str) -> Listing:
    settled = None if settlement is None else msgspec.json.decode(settlement, type=Settlement)
    return replace(msgspec.json.decode(listing, type=Listing), fight_name=fight_name, settlement=settled)
