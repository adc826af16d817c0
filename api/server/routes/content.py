"""A table's own spells, items, conditions and the like, as JSON or from a ruleset's kinds of file."""

from typing import Annotated, Literal

from msgspec import Meta

from ransen.api.server.http.call import Call
from ransen.api.server.http.route import Access, PerRuleset, Query, route
from ransen.api.server.routes.rulesets import ruleset_of
from ransen.domain.kernel.model.content import Content
from ransen.services.base.errors import Malformed, NotFound
from ransen.services.base.requests import decoding

CONTENT = "/v1/tables/{table}/content/{ruleset}"
FILE = CONTENT + "/{file}"
CODECS = {"utf-8": "utf-8-sig", "utf-16": "utf-16", "shift_jis": "cp932"}


class ContentQuery(Query):
    starter: Annotated[bool, Meta(description="Include the starter set, as a new fight gets it.")] = False


class FileQuery(Query):
    encoding: Literal["utf-8", "utf-16", "shift_jis"] = "utf-8"


@route("GET", CONTENT, Access.GM, query=ContentQuery, answer=PerRuleset.CONTENT)
async def get_content(call: Call) -> Content:
    """The table's own entries."""
    revision = await call.services.contents.current(call.seat.table, ruleset_of(call))
    return revision.whole if call.query(ContentQuery).starter else revision.own


@route("PUT", CONTENT, Access.GM, body=PerRuleset.CONTENT, answer=PerRuleset.CONTENT)
async def replace_content(call: Call) -> Content:
    """Replace all of the table's own entries. A fight under way takes them up with `LoadContent`."""
    return await call.services.contents.replace(call.seat.table, ruleset_of(call), await _json(call))


@route("PATCH", CONTENT, Access.GM, body=PerRuleset.CONTENT, answer=PerRuleset.CONTENT)
async def merge_content(call: Call) -> Content:
    """Add entries, in place of any with the same id. The answer is all of the table's own."""
    return await call.services.contents.merge(call.seat.table, ruleset_of(call), await _json(call))


@route("PUT", FILE, Access.GM, query=FileQuery, body=bytes, body_media="text/csv", answer=PerRuleset.CONTENT)
async def replace_content_from_file(call: Call) -> Content:
    """Read a file, such as a power table, in place of the table's entries of that kind."""
    return await call.services.contents.replace_sections(call.seat.table, ruleset_of(call), await _file(call))


@route(
    "PATCH", FILE, Access.GM, query=FileQuery, body=bytes, body_media="text/csv", answer=PerRuleset.CONTENT
)
async def merge_content_from_file(call: Call) -> Content:
    """Add a file's entries, in place of any with the same id."""
    return await call.services.contents.merge(call.seat.table, ruleset_of(call), await _file(call))


async def _json(call: Call) -> Content:
    body = await call.body(call.settings.max_fight_bytes)
    ruleset = ruleset_of(call)
    with decoding(ruleset.types.content, body):
        return ruleset.codec.content(body)


async def _file(call: Call) -> Content:
    ruleset = ruleset_of(call)
    read = ruleset.readers.get(call.path["file"])
    if read is None:
        raise NotFound(f"The files that {ruleset.id} reads are: {', '.join(ruleset.readers) or 'none'}.")
    encoding = call.query(FileQuery).encoding
    try:
        text = (await call.body(call.settings.max_fight_bytes)).decode(CODECS[encoding])
    except UnicodeError:
        detail = f"The file is not in {encoding}. Save it so, or give its `encoding`: {', '.join(CODECS)}."
        raise Malformed(detail) from None
    return read(text)
