"""The pictures of a table's maps."""

import asyncio

from msgspec import Struct

from ransen.api.server.http.call import Call
from ransen.api.server.http.replies import Download
from ransen.api.server.http.route import Access, route
from ransen.api.server.routes.files import BYTES
from ransen.services.imports.importer import Importer
from ransen.services.imports.reading import Unreadable
from ransen.services.tables.pictures import Pictures, PictureSummary, picture_of

PICTURES = "/v1/tables/{table}/pictures"
PICTURE = PICTURES + "/{picture}"


class PictureList(Struct):
    pictures: list[PictureSummary]


@route("POST", PICTURES, Access.GM, status=201, body=bytes, body_media=BYTES, answer=PictureSummary)
async def add_picture(call: Call) -> PictureSummary:
    """Keep a PNG, JPEG or WebP, for a map's `picture` to name."""
    async with call.services[Importer].receive(call.chunks(call.settings.max_file_bytes)) as data:
        picture = await asyncio.to_thread(picture_of, data)  # hashing lets other threads run
        if picture is None:
            raise Unreadable("The file is not a PNG, JPEG or WebP. Save it as one of those.")
        return await call.services[Pictures].add(call.seat.table, picture)


@route("GET", PICTURES, Access.GM, answer=PictureList)
async def list_pictures(call: Call) -> PictureList:
    """The table's pictures, oldest first."""
    return PictureList(await call.services[Pictures].summaries(call.seat.table))


@route("GET", PICTURE, Access.SEAT, answer=bytes, answer_media="image/*")
async def get_picture(call: Call) -> Download:
    """The picture that a map names. It covers the map's cells exactly."""
    pictures = call.services[Pictures]
    picture = await pictures.summary(call.seat.table, call.path["picture"])
    headers = [
        (b"content-length", b"%d" % picture.size_bytes),
        (b"content-security-policy", b"default-src 'none'; sandbox"),
    ]
    return Download(pictures.parts(call.seat.table, picture), picture.media_type, headers)


@route("DELETE", PICTURE, Access.GM, status=204)
async def delete_picture(call: Call) -> None:
    """Delete a picture. Maps that name it keep their walls and doors."""
    await call.services[Pictures].remove(call.seat.table, call.path["picture"])
