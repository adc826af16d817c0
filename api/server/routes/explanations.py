"""A fight in words and numbers: its log, explanations, transcript and statistics, and the glossary."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ransen.api.server.http.call import Call
from ransen.api.server.http.replies import Download
from ransen.api.server.http.route import Access, Query, route
from ransen.api.server.routes.copies import saved_as
from ransen.api.server.routes.history import Cursor
from ransen.api.server.routes.rulesets import ruleset_of
from ransen.domain.explain.explanation import Explanation
from ransen.domain.explain.voice import CitedClause, Language, Voice
from ransen.domain.kernel.base.values import Version
from ransen.services.audit.narrator import LogPage, Narrator
from ransen.services.audit.statistics import Statistics, statistics
from ransen.services.base.errors import Malformed

MARKDOWN = "text/markdown; charset=utf-8"


class InLanguage(Query):
    lang: Language = Language.EN


class LogQuery(InLanguage):
    after: Cursor = 0
    limit: Annotated[int, Meta(ge=1, le=500)] = 100


class RulesetGlossary(Struct):
    ruleset: str
    lang: Language
    terms: Mapping[str, str]
    rules: Mapping[str, list[CitedClause]]


@route(
    "GET",
    "/v1/fights/{fight}/commits/{version}/explanation",
    Access.SEAT,
    query=InLanguage,
    answer=Explanation,
)
async def explain_commit(call: Call) -> Explanation:
    """Why a commit came out as it did: each die, modifier and comparison, the rules, and what changed."""
    language = call.query(InLanguage).lang
    try:
        version: int = msgspec.convert(call.path["version"], Version, strict=False)
    except msgspec.ValidationError:
        raise Malformed("In the path: a commit's `version` is a whole number, from 1.") from None
    head = await call.fight()
    return await call.services[Narrator].explanation(head, version, language, head.opens_to(call.seat))


@route("GET", "/v1/fights/{fight}/log", Access.SEAT, query=LogQuery, answer=LogPage)
async def read_log(call: Call) -> LogPage:
    """A page of history in plain words, with an entry for each commit."""
    query = call.query(LogQuery)
    head = await call.fight()
    return await call.services[Narrator].log(
        head, query.after, query.limit, query.lang, head.opens_to(call.seat)
    )


@route(
    "GET",
    "/v1/fights/{fight}/transcript",
    Access.SEAT,
    query=InLanguage,
    answer=bytes,
    answer_media="text/markdown",
)
async def get_transcript(call: Call) -> Download:
    """The whole fight in Markdown, round by round."""
    language = call.query(InLanguage).lang
    head = await call.fight()
    chunks = call.services[Narrator].transcript(head, language, head.opens_to(call.seat))
    return Download(chunks, MARKDOWN, saved_as(head, "md"))


@route("GET", "/v1/fights/{fight}/statistics", Access.SEAT, query=InLanguage, answer=Statistics)
async def get_statistics(call: Call) -> Statistics:
    """Each seat's dice against expectation, and what each combatant did."""
    language, services = call.query(InLanguage).lang, call.services
    head = await call.fight()
    names = {seat.id: seat.name for seat in await services.tables.seats(call.seat.table)}
    undone = await services[Narrator].undone(head)
    return await statistics(services.fights, head, undone, names, language, head.opens_to(call.seat))


@route("GET", "/v1/rulesets/{ruleset}/glossary", Access.PUBLIC, query=InLanguage, answer=RulesetGlossary)
async def get_glossary(call: Call) -> RulesetGlossary:
    """The words for a ruleset's commands, stats and starter content, and the gist of each rule."""
    voice = Voice(ruleset_of(call), call.query(InLanguage).lang)
    rules = {rule: voice.clauses(rule) for rule in voice.glossary.rules}
    return RulesetGlossary(voice.ruleset.id, voice.language, voice.terms(), rules)
