"""A ruleset's words, in English and Japanese, from which results are explained."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from ransen.domain.kernel.base.values import Plain


class Words(Plain, frozen=True):
    """One text in each language. Where the Japanese is left out, the English stands in."""

    en: str
    ja: str = ""


class Language(StrEnum):
    EN = "en"
    JA = "ja"

    def of(self, words: Words) -> str:
        return words.en if self is Language.EN else words.ja or words.en

    def listed(self, items: Iterable[str]) -> str:
        return (", " if self is Language.EN else "、").join(items)

    def prose(self, sentences: Iterable[str]) -> str:
        return (" " if self is Language.EN else "").join(sentences)


class Basis(StrEnum):
    """Where a rule comes from. `unconfirmed` is probably in the book, and `ruling` is Ransen's own choice."""

    PAGE = "page"
    WIKI = "wiki"
    BOOK = "book"
    UNCONFIRMED = "unconfirmed"
    RULING = "ruling"
    GM = "gm"


class Clause(Plain, frozen=True):
    basis: Basis
    gist: Words


class Tally(Plain, frozen=True):
    """A column of a fight's statistics: each `event` adds to the combatant in its field `whose`.

    It adds its field `amount`, or 1; and with `when`, a condition as in a phrase, only if that holds.
    """

    term: str
    event: str
    whose: str
    amount: str | None = None
    when: str = ""


class Glossary(Plain, frozen=True):
    """`rules` is by rule id, and `terms` by the words that events hold: purposes, stats, reasons, commands.

    `phrases` has the sentences of each event type. One is left out where a field in it is null or empty.

    `{field}`, `{field.inner}`   by its type: a combatant's name, an enum's term, modifiers, faces, a cell
    `{field:term}`               a word in `terms`
    `{field:name}`               the name of a weapon or part on a sheet, or of a spell, item or condition
    `{field:number}`             the number in an id that was counted out: `melee-2` is written 2
    `{field:who}`                a combatant's name, from a field that is not marked as one
    `{field:reason}`             the GM's reason, which is translated only if the page filled it in
    `{field/part}`               a combatant's name, and in brackets its part, if the field `part` has one
    `{field:changes}`            the modifiers that are not 0
    `{field:orders}`             standing orders, each with the reaction or ability that it is for
    `{inferred.field}`           what the fight shows of the event: see `Inferred`, in `explain`
    `{field:signed}`, `:count`   +3; the number of items
    `{?field}`, `{!field}`       write nothing, and keep the sentence only if the field is true, or false
    `{?field=a}`, `{!field=a}`   likewise, if it is `a`, or is not. `{!field=null}` asks if it is there
    `{*field}`                   the sentence once for each struct in the field, whose fields it may name
    `{~}`                        a detail: in an explanation, but not in the log, chat or transcript
    """

    rules: Mapping[str, tuple[Clause, ...]] = {}
    terms: Mapping[str, Words] = {}
    phrases: Mapping[str, tuple[Words, ...]] = {}
    tallies: tuple[Tally, ...] = ()


def gather(package: str) -> Glossary:
    """The `RULES`, `TERMS`, `PHRASES` and `TALLIES` of every module in a package. No key may come twice."""
    children = iter_modules(import_module(package).__path__)
    modules = [import_module(f"{package}.{child.name}") for child in children]

    def merged(section: str) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for module in modules:
            own = getattr(module, section, {})
            if repeated := sorted(entries.keys() & own.keys()):
                raise ValueError(f"{module.__name__}.{section} repeats {', '.join(repeated)}")
            entries |= own
        return entries

    tallies = tuple(tally for module in modules for tally in getattr(module, "TALLIES", ()))
    rules = dict(sorted(merged("RULES").items(), key=lambda rule: (len(rule[0]), rule[0])))  # E9, then E10
    return Glossary(rules, merged("TERMS"), merged("PHRASES"), tallies)
