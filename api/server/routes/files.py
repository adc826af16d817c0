"""Importing a sheet or a map from another tool."""

from typing import Annotated

import msgspec
from msgspec import Meta

from ransen.api.server.http.call import Call
from ransen.api.server.http.route import Access, Query, route
from ransen.api.server.routes.rulesets import ruleset_of
from ransen.services.base.errors import Malformed
from ransen.services.imports.formats import Answers, ImportedFile
from ransen.services.imports.importer import Importer

BYTES = "application/octet-stream"


class ImportQuery(Query):
    ruleset: Annotated[str, Meta(description="The ruleset that the sheets are wanted for.")] | None = None
    answers: Annotated[str, Meta(description="A JSON object of strings, by question id.")] = "{}"
    save: Annotated[bool, Meta(description="Also keep the sheets in the table's library.")] = False


@route(
    "POST",
    "/v1/tables/{table}/files",
    Access.GM,
    query=ImportQuery,
    body=bytes,
    body_media=BYTES,
    answer=ImportedFile,
)
async def import_file(call: Call) -> ImportedFile:
    """Read a ytsheet2 sheet, an Udonarium save or a Universal VTT map. A map's picture is stored."""
    query, importer = call.query(ImportQuery), call.services[Importer]
    ruleset_id = ruleset_of(call, query.ruleset).id if query.ruleset else None
    try:
        answers = msgspec.json.decode(query.answers, type=Answers)
    except msgspec.DecodeError as error:
        raise Malformed(f"`answers` must be a JSON object of strings: {error}") from None
    async with importer.receive(call.chunks(call.settings.max_file_bytes)) as data:
        return await importer.take(call.seat.table, data, answers, ruleset_id, query.save)
