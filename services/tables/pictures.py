"""The pictures that a table keeps for its maps and portraits. A fight's log holds only a picture's id."""

import hashlib
import re
from collections.abc import AsyncGenerator
from typing import Protocol

from msgspec import Struct

from ransen.services.base.errors import InUse, NotFound, Unprocessable

MAX_TABLE_BYTES = 2**30
MAX_TABLE_PICTURES = 500
PART_BYTES = 2**20
# The fields that hold a picture's id, wherever they stand in a commit or a sheet.
PICTURE_FIELDS = ("picture", "portrait")

# Formats that a browser can only draw. SVG is not among them: it can hold a script.
SIGNATURES = {
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}

TOO_MANY_PICTURES = Unprocessable.declare(
    "too_many_pictures",
    "A table keeps {limit} pictures, of {limit_bytes} bytes in all. Delete one first, under Pictures.",
    "卓に置ける画像は {limit} 枚、合計 {limit_bytes} バイトまでです。"
    "「画像」タブで不要なものを削除してください。",
)
ON_A_SHEET = InUse.declare(
    "picture_in_use",
    "The library's sheet “{user}” uses the picture. Remove its portrait first.",
    "この画像はライブラリのシート「{user}」で使われています。先にシートから外してください。",
)
IN_A_FIGHT = InUse.declare(
    "picture_in_use",
    "The fight “{user}” uses the picture, or once did. To delete it anyway, add `force=true`.",
    "この画像は戦闘「{user}」で使われています。それでも削除するには `force=true` を付けてください。",
)
NO_SUCH_PICTURE = NotFound.declare(
    "not_found", "The table has no such picture.", "その画像は、この卓にありません。"
)


class Picture(Struct, frozen=True):
    """The id is a digest of the bytes, so a map that is imported twice is kept once."""

    id: str
    media_type: str
    data: bytes


class PictureSummary(Struct, frozen=True):
    id: str
    media_type: str
    size_bytes: int


class PictureStore(Protocol):
    async def add(self, table_id: str, picture: Picture, max_count: int, max_bytes: int) -> bool:
        """False, with nothing stored, if the table would then pass a maximum."""

    async def summary(self, table_id: str, picture_id: str) -> PictureSummary | None: ...
    async def summaries(self, table_id: str) -> list[PictureSummary]: ...
    async def part(self, table_id: str, picture_id: str, start: int, size_bytes: int) -> bytes | None: ...
    async def remove(self, table_id: str, picture_id: str) -> bool: ...

    async def named_by(self, table_id: str, fight_id: str, upto: int) -> list[PictureSummary]:
        """The table's pictures that the fight's commits name, up to a version."""

    async def sheet_using(self, table_id: str, picture_id: str) -> str | None:
        """The name of a library sheet that names the picture."""

    async def fight_using(self, table_id: str, picture_id: str) -> str | None:
        """The name of a fight that names the picture, at any version."""


def id_of(sha256_hex: str) -> str:
    return sha256_hex[:32]


def picture_of(data: bytes) -> Picture | None:
    for media_type, signature in SIGNATURES.items():
        if signature.match(data):
            return Picture(id_of(hashlib.sha256(data).hexdigest()), media_type, data)
    return None


class Pictures:
    def __init__(self, store: PictureStore) -> None:
        self._store = store

    async def add(self, table_id: str, picture: Picture) -> PictureSummary:
        if not await self._store.add(table_id, picture, MAX_TABLE_PICTURES, MAX_TABLE_BYTES):
            raise TOO_MANY_PICTURES(limit=MAX_TABLE_PICTURES, limit_bytes=MAX_TABLE_BYTES)
        return PictureSummary(picture.id, picture.media_type, len(picture.data))

    async def summaries(self, table_id: str) -> list[PictureSummary]:
        return await self._store.summaries(table_id)

    async def summary(self, table_id: str, picture_id: str) -> PictureSummary:
        if (summary := await self._store.summary(table_id, picture_id)) is None:
            raise _no_such_picture()
        return summary

    async def parts(self, table_id: str, picture: PictureSummary) -> AsyncGenerator[bytes, None]:
        """A part at a time, so that a whole table opening a large map takes little memory."""
        for start in range(0, picture.size_bytes, PART_BYTES):
            if (part := await self._store.part(table_id, picture.id, start, PART_BYTES)) is None:
                raise _no_such_picture()
            yield part

    async def named_by(self, table_id: str, fight_id: str, upto: int) -> list[PictureSummary]:
        return await self._store.named_by(table_id, fight_id, upto)

    async def is_in_a_fight(self, table_id: str, picture_id: str) -> bool:
        return await self._store.fight_using(table_id, picture_id) is not None

    async def remove(self, table_id: str, picture_id: str, force: bool) -> None:
        """A fight's past cannot be edited, so `force` overrides its use: it is then shown with no picture."""
        await self.summary(table_id, picture_id)
        if (sheet := await self._store.sheet_using(table_id, picture_id)) is not None:
            raise ON_A_SHEET(user=sheet)
        if not force and (fight := await self._store.fight_using(table_id, picture_id)) is not None:
            raise IN_A_FIGHT(user=fight)
        if not await self._store.remove(table_id, picture_id):
            raise _no_such_picture()


def _no_such_picture() -> NotFound:
    return NO_SUCH_PICTURE()
