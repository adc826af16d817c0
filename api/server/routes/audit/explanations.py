"""A fight in words and numbers: its log, explanations, transcript and statistics."""

from typing import Annotated

from litestar.di import NamedDependency
from litestar.params import PathParameter
from litestar.response import Stream
from msgspec import Meta

from ransen.api.server.http.downloads import download, saved_as
from ransen.api.server.http.queries import Cursor, InLanguage
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, route
from ransen.domain.explain.explanation import Explanation
from ransen.domain.kernel.base.values import MAX_VERSION
from ransen.services.audit.narrator import LogPage, Narrator
from ransen.services.audit.statistics.counting import Statistician, Statistics

MARKDOWN = "text/markdown"


class LogQuery(InLanguage):
    after: Cursor = 0
    limit: Annotated[int, Meta(ge=1, le=500)] = 100


@route(
    "GET",
    "/v1/fights/{fight}/commits/{version}/explanation",
    Access.SEAT,
    answer=Explanation,
)
async def explain_commit(
    request: ApiRequest,
    version: Annotated[int, PathParameter(ge=1, le=MAX_VERSION)],
    params: NamedDependency[InLanguage],
) -> Explanation:
    """Why a commit came out as it did: each die, modifier and comparison, the rules, and what changed."""
    language = params.lang
    head = await request.fight()
    return await request.services[Narrator].explanation(head, version, language, head.opens_to(request.seat))


@route("GET", "/v1/fights/{fight}/log", Access.SEAT, answer=LogPage)
async def read_log(request: ApiRequest, params: NamedDependency[LogQuery]) -> LogPage:
    """A page of history in plain words, with an entry for each commit."""
    head = await request.fight()
    return await request.services[Narrator].log(
        head, params.after, params.limit, params.lang, head.opens_to(request.seat)
    )


@route(
    "GET",
    "/v1/fights/{fight}/transcript",
    Access.SEAT,
    answer=bytes,
    answer_media=MARKDOWN,
)
async def get_transcript(request: ApiRequest, params: NamedDependency[InLanguage]) -> Stream:
    """The whole fight in Markdown, round by round."""
    language = params.lang
    head = await request.fight()
    chunks = request.services[Narrator].transcript(head, language, head.opens_to(request.seat))
    return download(request, chunks, MARKDOWN, saved_as(head, "md"))


@route("GET", "/v1/fights/{fight}/statistics", Access.SEAT, answer=Statistics)
async def get_statistics(request: ApiRequest, params: NamedDependency[InLanguage]) -> Statistics:
    """Each seat's dice against expectation, and what each combatant did."""
    language, services = params.lang, request.services
    head = await request.fight()
    names = {seat.id: seat.name for seat in await services.tables.seats(request.seat.table)}
    return await services[Statistician].statistics(head, names, language, head.opens_to(request.seat))
