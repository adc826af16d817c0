"""What an editor of abilities needs: their sentences, the words to choose from, and a trial on a dummy."""

from typing import Annotated, Any

import msgspec
from litestar.di import NamedDependency
from msgspec import Meta, Struct

from ransen.api.server.http.queries import InLanguage
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Limit, PerRuleset, Query, route
from ransen.domain.explain.abilities.describing import Descriptions, describe, descriptions
from ransen.domain.kernel.abilities.choices import AbilityChoices, ability_choices
from ransen.domain.kernel.base.causes import cause_of
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.values import Id
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.joining import NO_ABILITIES
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.selection import whole
from ransen.domain.local.dummy import Trial, try_on_dummy
from ransen.services.base.errors import Malformed
from ransen.services.tables.content import INVALID_CONTENT
from ransen.services.tables.content_check import checked_change
from ransen.services.tables.library import NO_SUCH_ENTRY, Library

ABILITIES = "/v1/tables/{table}/abilities/{ruleset}"

NOT_ONE_ABILITY = Malformed.declare(
    "malformed",
    "The body must hold just one entry, under one of: {sections}.",
    "本文には、次のどれかの項目を 1 つだけ入れてください：{sections}。",
)


class Readback(Struct):
    """`entry` is the entry with its template filled in."""

    section: str
    summary: str
    summary_ja: str
    entry: dict[str, Any]


class Readbacks(Struct):
    entries: list[Readback]


class TrialQuery(Query):
    user: Annotated[Id, Meta(description="The library entry that has the ability.")] | None = None
    dummy: Annotated[Id, Meta(description="The library entry that it is tried on.")] | None = None


@route("GET", f"{ABILITIES}/descriptions", Access.SEAT, answer=Descriptions)
async def describe_table_content(request: ApiRequest, params: NamedDependency[InLanguage]) -> Descriptions:
    """The table's abilities, spells, items and conditions in sentences. Players get the starter set's."""
    ruleset = request.ruleset()
    content = await _readable(request, ruleset)
    return await request.compute(lambda: descriptions(ruleset, content, params.lang))


@route("GET", f"{ABILITIES}/choices", Access.SEAT, answer=AbilityChoices)
async def list_ability_choices(request: ApiRequest) -> AbilityChoices:
    """The tags, numbers and other words that abilities are written with. Players get the starter set's."""
    ruleset = _with_abilities(request)
    content = await _readable(request, ruleset)
    return await request.compute(lambda: ability_choices(ruleset, content))


@route(
    "POST", f"{ABILITIES}/readback", Access.GM, body=PerRuleset.CONTENT, answer=Readbacks, limit=Limit.FIGHT
)
async def read_abilities_back(request: ApiRequest) -> Readbacks:
    """Check entries as saving them would, and give each in sentences of both languages. Stores nothing."""
    ruleset = _with_abilities(request)
    given, content = await _laid_over_the_table(request, ruleset)

    def read(section: str, entry_id: str) -> Readback:
        entry = whole(content, content.section(section)[entry_id])
        english, japanese = (describe(ruleset, content, entry, it) for it in (Language.EN, Language.JA))
        return Readback(section, english, japanese, msgspec.to_builtins(entry))

    return await request.compute(lambda: Readbacks([read(*each) for each in _abilities_in(given)]))


@route("POST", f"{ABILITIES}/trial", Access.GM, body=PerRuleset.CONTENT, answer=Trial)
async def try_ability(request: ApiRequest, params: NamedDependency[TrialQuery]) -> Trial:
    """The odds of the body's one ability on a dummy. By default both are sample sheets. Stores nothing."""
    ruleset = _with_abilities(request)
    given, content = await _laid_over_the_table(request, ruleset)
    if len(listed := _abilities_in(given)) != 1:
        raise NOT_ONE_ABILITY(sections=content.ability_sections)
    user, dummy = [await _kept_sheet(request, ruleset, each) for each in (params.user, params.dummy)]
    return await request.compute(lambda: try_on_dummy(ruleset, content, *listed[0], user, dummy))


async def _readable(request: ApiRequest, ruleset: Ruleset) -> Content:
    if not request.seat.is_gm:
        return ruleset.starter
    return (await request.services.contents.current(request.seat.table, ruleset)).whole


def _with_abilities(request: ApiRequest) -> Ruleset:
    if (ruleset := request.ruleset()).abilities is None:
        raise NO_ABILITIES(ruleset=ruleset.name)
    return ruleset


def _abilities_in(content: Content) -> list[tuple[str, str]]:
    return [
        (section, entry_id) for section in content.ability_sections for entry_id in content.section(section)
    ]


async def _laid_over_the_table(request: ApiRequest, ruleset: Ruleset) -> tuple[Content, Content]:
    """The body, and the table's whole content as it would be with the body saved."""
    given, table = await request.parse_content(), request.seat.table
    own = (await request.services.contents.current(table, ruleset)).own
    try:
        return given, await request.compute(lambda: checked_change(ruleset, own, own.overlaid(given)))
    except ValueError as error:
        raise INVALID_CONTENT(cause=cause_of(error)) from None


async def _kept_sheet(request: ApiRequest, ruleset: Ruleset, entry_id: str | None) -> Sheet | None:
    if entry_id is None:
        return None
    [entry] = await request.services[Library].find(request.seat.table, [entry_id])
    if entry.ruleset != ruleset.id:
        raise NO_SUCH_ENTRY(entry=entry_id)
    return await request.parse_sheet(ruleset, entry.sheet)
