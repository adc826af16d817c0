"""A table's pictures, in Postgres, where every node finds them."""

import re

from ransen.infra.postgres.database import Database
from ransen.infra.postgres.tables import lock_table
from ransen.services.tables.pictures import PICTURE_FIELDS, Picture, PictureSummary

UPLOAD_TIMEOUT_S = 60
SELECT = "SELECT id, media_type, octet_length(data) FROM pictures WHERE table_id = $1"
SEARCH_TIMEOUT_S = 60

# LIKE is far quicker than the regular expression, and leaves it only the few commits that name a picture.
NAMED_BY = f"""
    {SELECT} AND id IN (
        SELECT found[1] FROM commits, regexp_matches(convert_from(full_bytes, 'UTF8'), $4, 'g') AS found
        WHERE fight_id = $2 AND version <= $3 AND full_bytes LIKE ANY ($5::bytea[])
    )
    ORDER BY created_at
"""

SHEET_USING = """
    SELECT coalesce(nullif(name, ''), id) FROM library WHERE table_id = $1 AND sheet LIKE ANY ($2::bytea[])
    LIMIT 1
"""

FIGHT_USING = """
    SELECT coalesce(nullif(name, ''), id) FROM fights
    WHERE table_id = $1 AND (
        SELECT true FROM commits WHERE fight_id = fights.id AND full_bytes LIKE ANY ($2::bytea[]) LIMIT 1
    )
    LIMIT 1
"""


class PostgresPictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, table_id: str, picture: Picture, max_count: int, max_bytes: int) -> bool:
        async with self._database.transaction(UPLOAD_TIMEOUT_S) as connection:
            await lock_table(connection, table_id)
            sizes = {picture_id: size for picture_id, _, size in await connection.fetch(SELECT, table_id)}
            if picture.id in sizes:
                return True
            if len(sizes) >= max_count or sum(sizes.values()) + len(picture.data) > max_bytes:
                return False
            query = "INSERT INTO pictures (table_id, id, media_type, data) VALUES ($1, $2, $3, $4)"
            await connection.execute(query, table_id, picture.id, picture.media_type, picture.data)
        return True

    async def summary(self, table_id: str, picture_id: str) -> PictureSummary | None:
        row = await self._database.fetchrow(f"{SELECT} AND id = $2", table_id, picture_id)
        return None if row is None else PictureSummary(*row)

    async def summaries(self, table_id: str) -> list[PictureSummary]:
        rows = await self._database.fetch(f"{SELECT} ORDER BY created_at", table_id)
        return [PictureSummary(*row) for row in rows]

    async def part(self, table_id: str, picture_id: str, start: int, size_bytes: int) -> bytes | None:
        query = "SELECT substr(data, $3, $4) FROM pictures WHERE table_id = $1 AND id = $2"
        part: bytes | None = await self._database.fetchval(query, table_id, picture_id, start + 1, size_bytes)
        return part

    async def remove(self, table_id: str, picture_id: str) -> bool:
        query = "DELETE FROM pictures WHERE table_id = $1 AND id = $2 RETURNING true"
        return bool(await self._database.fetchval(query, table_id, picture_id))

    async def named_by(self, table_id: str, fight_id: str, upto: int) -> list[PictureSummary]:
        naming = f'"(?:{"|".join(PICTURE_FIELDS)})":"([^"]+)"'
        async with self._database.connection(SEARCH_TIMEOUT_S) as connection:
            rows = await connection.fetch(NAMED_BY, table_id, fight_id, upto, naming, _patterns("%"))
        return [PictureSummary(*row) for row in rows]

    async def sheet_using(self, table_id: str, picture_id: str) -> str | None:
        return await self._first_user(SHEET_USING, table_id, picture_id)

    async def fight_using(self, table_id: str, picture_id: str) -> str | None:
        return await self._first_user(FIGHT_USING, table_id, picture_id)

    async def _first_user(self, query: str, table_id: str, picture_id: str) -> str | None:
        # An id that was typed may hold LIKE's wildcards.
        literal = re.sub(r"[\\%_]", r"\\\g<0>", picture_id)
        async with self._database.connection(SEARCH_TIMEOUT_S) as connection:
            user: str | None = await connection.fetchval(query, table_id, _patterns(literal))
        return user


def _patterns(picture_id: str) -> list[bytes]:
    return [f'%"{field}":"{picture_id}"%'.encode() for field in PICTURE_FIELDS]
