"""The catalogue of words: game terms, the names of content, and the sentences of the page."""

from collections.abc import Mapping

import msgspec
from litestar.di import NamedDependency
from msgspec import Struct

from ransen.api.server.http.queries import AtQuery, InLanguage
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, route
from ransen.api.words import sentences
from ransen.domain.explain.voice import CitedClause, Voice
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.names import entries_of, ids_in, title_of
from ransen.domain.kernel.views.projections import view
from ransen.domain.kernel.words import SHARED


class SharedWords(Struct):
    """`sentences` are those of Ransen's own page, by their English. They may change in any release."""

    lang: Language
    terms: Mapping[str, str]
    sentences: Mapping[str, str]


class RulesetGlossary(Struct):
    ruleset: str
    lang: Language
    terms: Mapping[str, str]
    rules: Mapping[str, list[CitedClause]]


class NamesQuery(AtQuery):
    lang: Language = Language.EN


class ContentNames(Struct):
    lang: Language
    names: Mapping[str, str]


@route("GET", "/v1/words", Access.PUBLIC, answer=SharedWords)
async def get_words(request: ApiRequest, params: NamedDependency[InLanguage]) -> SharedWords:
    """The terms that every ruleset has, such as sides, states and roles."""
    language = params.lang
    terms = {word: language.of(words) for word, words in SHARED.terms.items()}
    translated = {
        words.en: text for words in sentences().values() if (text := language.of(words)) != words.en
    }
    return SharedWords(language, terms, translated)


@route("GET", "/v1/rulesets/{ruleset}/glossary", Access.PUBLIC, answer=RulesetGlossary)
async def get_glossary(request: ApiRequest, params: NamedDependency[InLanguage]) -> RulesetGlossary:
    """The words for a ruleset's commands, stats and starter content, and the gist of each rule."""
    voice = Voice(request.ruleset(), params.lang)
    rules = {rule: voice.clauses(rule) for rule in voice.glossary.rules}
    return RulesetGlossary(voice.ruleset.id, voice.language, voice.terms(), rules)


@route("GET", "/v1/fights/{fight}/names", Access.SEAT, answer=ContentNames)
async def get_names(request: ApiRequest, params: NamedDependency[NamesQuery]) -> ContentNames:
    """The names of the spells, items and conditions, by id. Players get those that their view holds."""
    head = await request.fight()
    fight = (await request.services.fights.at(head, params.at or head.version)).state
    for_gm = head.opens_to(request.seat)

    def names() -> dict[str, str]:
        entries = [entry for entry in entries_of(fight.play.content) if entry.name or entry.name_ja]
        if not for_gm:
            shown = set(ids_in(msgspec.to_builtins(view(head.ruleset, "", fight, False))))
            entries = [entry for entry in entries if entry.id in shown]
        return {entry.id: title_of(entry, params.lang) for entry in entries}

    return ContentNames(params.lang, await request.services.fights.compute(head, names))
