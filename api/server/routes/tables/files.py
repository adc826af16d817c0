"""Importing a sheet or a map from another tool."""

from typing import Annotated

import msgspec
from litestar.di import NamedDependency
from msgspec import Meta

from ransen.api.server.http.idempotency import once
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import BYTES, Access, Limit, Query, route
from ransen.domain.kernel.base.causes import cause_of
from ransen.services.base.errors import Malformed
from ransen.services.imports.formats import Answers, ImportedFile
from ransen.services.imports.keeping.importer import Importer

BAD_ANSWERS = Malformed.declare(
    "malformed",
    "`answers` must be a JSON object of strings: {cause}",
    "`answers` は文字列を値とする JSON オブジェクトにしてください：{cause}",
)


class ImportQuery(Query):
    ruleset: Annotated[str, Meta(description="The ruleset that the sheets are wanted for.")] | None = None
    answers: Annotated[str, Meta(description="A JSON object of strings, by question id.")] = "{}"
    save: Annotated[
        bool, Meta(description="Also keep the sheets in the library, and the entries in the content.")
    ] = False


@route(
    "POST",
    "/v1/tables/{table}/files",
    Access.SEAT,
    body=bytes,
    body_media=BYTES,
    answer=ImportedFile,
    limit=Limit.FILE,
    idempotent=True,
)
async def import_file(request: ApiRequest, params: NamedDependency[ImportQuery]) -> object:
    """Read a sheet, a piece, a room, a map, a spell, a spreadsheet or a pack. A map's picture is stored.

    A player may import their own character. With `save` it becomes a proposal, for the GM to accept.
    """
    importer = request.services[Importer]
    ruleset_id = request.ruleset(params.ruleset).id if params.ruleset else None
    try:
        answers = msgspec.json.decode(params.answers, type=Answers)
    except msgspec.DecodeError as error:
        raise BAD_ANSWERS(cause=cause_of(error)) from None

    async def take(data: bytes) -> ImportedFile:
        if not request.seat.is_gm:
            return await importer.take_from_player(request.seat, data, answers, ruleset_id, params.save)
        return await importer.take(request.seat.table, data, answers, ruleset_id, params.save)

    async with importer.receive(request.stream()) as data:
        return await once(request, lambda: take(data), data)
