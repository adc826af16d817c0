"""The pictures that a fight names, such as its map and portraits, as the last lines of its export."""

from collections.abc import AsyncGenerator, Iterator, Sequence
from hashlib import sha256
from itertools import groupby
from operator import attrgetter

import msgspec

from ransen.services.audit.log_file import BadLog, LogFile, PicturePart, Unreadable
from ransen.services.tables.pictures import Picture, Pictures, PictureSummary, id_of, picture_of

_DAMAGED = "画像が壊れているか、欠けています。書き出し直してください。"


async def picture_lines(
    pictures: Pictures, table_id: str, named: Sequence[PictureSummary]
) -> AsyncGenerator[bytes, None]:
    for picture in named:
        async for part in pictures.parts(table_id, picture):
            yield msgspec.json.encode(PicturePart(picture.id, part)) + b"\n"


def check_pictures(log: LogFile) -> Iterator[None]:
    """Checks each picture against its id, which is its digest. It yields after each line. Raises `BadLog`."""
    found = 0
    for picture_id, parts in groupby(log.picture_parts(), attrgetter("picture")):
        digest = sha256()
        for part in parts:
            digest.update(part.data)
            yield
        if id_of(digest.hexdigest()) != picture_id:
            raise BadLog(
                f"Picture {picture_id} was changed or cut short. Export the fight again.", ja=_DAMAGED
            )
        found += 1
    if found != log.header.pictures:
        raise Unreadable(
            f"The file holds {found} of its {log.header.pictures} pictures. Export it again.", ja=_DAMAGED
        )


def pictures_in(log: LogFile, max_bytes: int) -> Iterator[Picture]:
    """One at a time, so that only one is in memory. Raises `Unreadable`."""
    for picture_id, parts in groupby(log.picture_parts(), attrgetter("picture")):
        data = bytearray()
        for part in parts:
            data += part.data
            if len(data) > max_bytes:
                raise Unreadable(
                    f"Picture {picture_id} is over this server's limit of {max_bytes:,} bytes.",
                    ja=f"画像がこのサーバーの上限（{max_bytes:,} バイト）を超えています。",
                )
        if (picture := picture_of(bytes(data))) is None:
            raise Unreadable(f"Picture {picture_id} is not a PNG, JPEG or WebP.", ja=_DAMAGED)
        yield picture
