"""A table's own spells, items, conditions and the like, as JSON or from a ruleset's kinds of file."""

from typing import Annotated, Literal

from litestar.di import NamedDependency
from msgspec import Meta

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Limit, PerRuleset, Query, route
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.content import Content
from ransen.services.base.errors import Malformed, NotFound

CONTENT = "/v1/tables/{table}/content/{ruleset}"
FILE = CONTENT + "/{file}"
CODECS = {"utf-8": "utf-8-sig", "utf-16": "utf-16", "shift_jis": "cp932"}

NO_SUCH_READER = NotFound.declare(
    "not_found",
    "The files that {ruleset} reads are: {choices}.",
    "{ruleset} が読み込めるファイルは次のとおりです：{choices}。",
)
WRONG_ENCODING = Malformed.declare(
    "malformed",
    "The file is not in {encoding}. Save it so, or give its `encoding`: {choices}.",
    "ファイルの文字コードが {encoding} ではありません。その文字コードで保存し直すか、"
    "次から指定してください：{choices}。",
)


class ContentQuery(Query):
    starter: Annotated[bool, Meta(description="Include the starter set, as a new fight gets it.")] = False


class FileQuery(Query):
    encoding: Literal["utf-8", "utf-16", "shift_jis"] = "utf-8"


@route("GET", CONTENT, Access.GM, answer=PerRuleset.CONTENT)
async def get_content(request: ApiRequest, params: NamedDependency[ContentQuery]) -> Content:
    """The table's own entries."""
    revision = await request.services.contents.current(request.seat.table, request.ruleset())
    return revision.whole if params.starter else revision.own


@route("PUT", CONTENT, Access.GM, body=PerRuleset.CONTENT, answer=PerRuleset.CONTENT, limit=Limit.FIGHT)
async def replace_content(request: ApiRequest) -> Content:
    """Replace all of the table's own entries. A fight under way takes them up with `LoadContent`."""
    return await request.services.contents.replace(
        request.seat.table, request.ruleset(), await request.parse_content()
    )


@route("PATCH", CONTENT, Access.GM, body=PerRuleset.CONTENT, answer=PerRuleset.CONTENT, limit=Limit.FIGHT)
async def merge_content(request: ApiRequest) -> Content:
    """Add entries, in place of any with the same id. The answer is all of the table's own."""
    return await request.services.contents.merge(
        request.seat.table, request.ruleset(), await request.parse_content()
    )


@route(
    "PUT", FILE, Access.GM, body=bytes, body_media="text/csv", answer=PerRuleset.CONTENT, limit=Limit.FIGHT
)
async def replace_content_from_file(request: ApiRequest, params: NamedDependency[FileQuery]) -> Content:
    """Read a file, such as a power table, in place of the table's entries of that kind."""
    return await request.services.contents.replace_sections(
        request.seat.table, request.ruleset(), await _file(request, params)
    )


@route(
    "PATCH", FILE, Access.GM, body=bytes, body_media="text/csv", answer=PerRuleset.CONTENT, limit=Limit.FIGHT
)
async def merge_content_from_file(request: ApiRequest, params: NamedDependency[FileQuery]) -> Content:
    """Add a file's entries, in place of any with the same id."""
    return await request.services.contents.merge(
        request.seat.table, request.ruleset(), await _file(request, params)
    )


async def _file(request: ApiRequest, params: FileQuery) -> Content:
    ruleset = request.ruleset()
    read = ruleset.readers.get(request.path_params["file"])
    if read is None:
        raise NO_SUCH_READER(ruleset=ruleset.id, choices=tuple(ruleset.readers) or Words("none", "なし"))
    encoding = params.encoding
    try:
        text = (await request.body()).decode(CODECS[encoding])
    except UnicodeError:
        raise WRONG_ENCODING(encoding=encoding, choices=tuple(CODECS)) from None
    return await request.compute(lambda: read(text))
