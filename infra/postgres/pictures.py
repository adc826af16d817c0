"""A table's pictures, in Postgres, where every node finds them."""

from ransen.infra.postgres.database import Database
from ransen.infra.postgres.tables import lock_table
from ransen.services.tables.pictures import Picture, PictureSummary

UPLOAD_TIMEOUT_S = 60
SELECT = "SELECT id, media_type, octet_length(data) FROM pictures WHERE table_id = $1"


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
