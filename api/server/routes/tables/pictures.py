"""The pictures of a table's maps."""

import asyncio
from typing import Annotated

from litestar.di import NamedDependency
from litestar.params import FromPath
from litestar.response import Stream
from msgspec import Meta, Struct

from ransen.api.server.http.downloads import download
from ransen.api.server.http.idempotency import once
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import BYTES, Access, Limit, Query, route
from ransen.services.imports.keeping.importer import Importer
from ransen.services.imports.reading import Unreadable
from ransen.services.tables.pictures import Pictures, PictureSummary, picture_of

PICTURES = "/v1/tables/{table}/pictures"
PICTURE = PICTURES + "/{picture}"

NOT_A_PICTURE = Unreadable.declare(
    "unreadable_file",
    "The file is not a PNG, JPEG or WebP. Save it as one of those.",
    "画像は PNG、JPEG、WebP のどれかで保存してください。",
)


class DeletionQuery(Query):
    force: Annotated[bool, Meta(description="Delete it even if fights use it. They then show none.")] = False


class PictureList(Struct):
    pictures: list[PictureSummary]


@route(
    "POST",
    PICTURES,
    Access.GM,
    status=201,
    body=bytes,
    body_media=BYTES,
    answer=PictureSummary,
    limit=Limit.FILE,
    idempotent=True,
)
async def add_picture(request: ApiRequest) -> object:
    """Keep a PNG, JPEG or WebP, for a map's `picture` to name."""
    async with request.services[Importer].receive(request.stream()) as data:
        picture = await asyncio.to_thread(picture_of, data)  # hashing lets other threads run
        if picture is None:
            raise NOT_A_PICTURE()
        return await once(request, lambda: request.services[Pictures].add(request.seat.table, picture), data)


@route("GET", PICTURES, Access.GM, answer=PictureList)
async def list_pictures(request: ApiRequest) -> PictureList:
    """The table's pictures, oldest first."""
    return PictureList(await request.services[Pictures].summaries(request.seat.table))


@route("GET", PICTURE, Access.SEAT, answer=bytes, answer_media="image/*")
async def get_picture(request: ApiRequest, picture: FromPath[str]) -> Stream:
    """The picture that a map names. It covers the map's cells exactly."""
    pictures = request.services[Pictures]
    found = await pictures.summary(request.seat.table, picture)
    headers = {
        "content-length": str(found.size_bytes),
        "content-security-policy": "default-src 'none'; sandbox",
    }
    return download(request, pictures.parts(request.seat.table, found), found.media_type, headers)


@route("DELETE", PICTURE, Access.GM, status=204)
async def delete_picture(
    request: ApiRequest, picture: FromPath[str], params: NamedDependency[DeletionQuery]
) -> None:
    """Delete a picture, unless a sheet of the library uses it, or without `force` a fight at any version."""
    await request.services[Pictures].remove(request.seat.table, picture, params.force)
