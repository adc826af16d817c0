"""The names that one reader may see for the ids of a fight."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import astuple

from ransen.domain.kernel.base.glossary import Glossary, Language
from ransen.domain.kernel.model.content import Content, Entry
from ransen.domain.kernel.model.state import Fight, Play, Record
from ransen.domain.kernel.words import SHARED

if TYPE_CHECKING:
    from ransen.domain.kernel.engine.ruleset import Ruleset

# Fields that hold what someone typed, and so refer to nothing.
_FREE_TEXT = frozenset({"name", "said"})


@cache
def glossary_of(ruleset: "Ruleset") -> Glossary:
    """The shared words, with the ruleset's laid over them."""
    own = ruleset.glossary
    return Glossary(
        {**SHARED.rules, **own.rules},
        {**SHARED.terms, **own.terms},
        {**SHARED.phrases, **own.phrases},
        (*own.tallies, *SHARED.tallies),
    )


def entries_of(content: Content) -> Iterator[Entry]:
    return (entry for section in astuple(content) for entry in section)


def title_of(entry: Entry, language: Language) -> str:
    return (entry.name_ja if language is Language.JA else "") or entry.name or entry.name_ja or entry.id


def ids_in(value: object) -> Iterator[str]:
    """Every string that could be an id, in what `msgspec.to_builtins` gives."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield key
            if key not in _FREE_TEXT:
                yield from ids_in(inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from ids_in(inner)


@dataclass(frozen=True, slots=True)
class FightNames:
    """Turns ids into names. An id that has no name, or whose name is secret, is written as it is.

    Set `guarded` when the ids come from the reader, who could be guessing. A player is then told the name of
    the table's own content only if a combatant whose sheet they know refers to it.
    """

    ruleset: "Ruleset"
    play: Play | None = None
    record: Record | None = None
    for_gm: bool = False
    guarded: bool = True

    @property
    def fight(self) -> Fight | None:
        return None if self.play is None or self.record is None else Fight(self.record, self.play)

    def who(self, combatant_id: str) -> str:
        combatant = self.fight.play.combatants.get(combatant_id) if self.fight else None
        if combatant is None or (combatant.hidden and not self.for_gm):
            return combatant_id
        return combatant.name

    def term(self, word: str, language: Language, subjects: tuple[str, ...] = ()) -> str:
        """A word's translation from the glossary, or else its name on a sheet or in the content."""
        return self._in_glossary(word, language) or self._own_name(word, language, subjects) or word

    def name(self, thing_id: str, language: Language, subjects: tuple[str, ...] = ()) -> str:
        """Like `term`, but sheets and content win over the glossary, so a spell may have the id `heal`."""
        named = self._own_name(thing_id, language, subjects) or self._part_number(thing_id, subjects)
        return named or self._in_glossary(thing_id, language) or thing_id

    def _part_number(self, part_id: str, subjects: tuple[str, ...]) -> str | None:
        """A part whose name is concealed is shown by its number, as the browser page does."""
        if (fight := self.fight) is None or self.for_gm or self.guarded:
            return None
        for subject in subjects:
            if subject in fight.play.combatants and not fight.visibility.knows(subject):
                sheet = fight.play.combatants[subject].sheet
                parts = (getattr(sheet, "main_part", None), *getattr(sheet, "parts", ()))
                ids = [getattr(part, "id", None) for part in parts]
                if len(ids) > 1 and part_id in ids:
                    return str(ids.index(part_id) + 1)
        return None

    def _in_glossary(self, word: str, language: Language) -> str | None:
        terms = glossary_of(self.ruleset).terms
        if word in terms:
            return language.of(terms[word])
        prefix, colon, rest = word.partition(":")
        if rest and prefix + colon in terms:
            return f"{language.of(terms[prefix + colon]).rstrip(': ：')} ({self.term(rest, language)})"
        return None

    def _own_name(self, thing_id: str, language: Language, subjects: tuple[str, ...]) -> str | None:
        if name := self._on_sheets(thing_id, subjects):
            return name
        content = self.ruleset.starter
        if self.fight and (self.for_gm or not self.guarded or self._players_know_of(thing_id, self.fight)):
            content = self.fight.play.content
        named = (
            entry for entry in entries_of(content) if entry.id == thing_id and (entry.name or entry.name_ja)
        )
        return next((title_of(entry, language) for entry in named), None)

    @staticmethod
    def _players_know_of(thing_id: str, fight: Fight) -> bool:
        known = [each for each in fight.play.combatants.values() if fight.visibility.knows(each.id)]
        return thing_id in ids_in(msgspec.to_builtins(known))

    def _on_sheets(self, thing_id: str, subjects: tuple[str, ...]) -> str | None:
        if (fight := self.fight) is None:
            return None
        for subject in subjects:
            if subject not in fight.play.combatants or not (self.for_gm or fight.visibility.knows(subject)):
                continue
            for field in astuple(fight.play.combatants[subject].sheet):
                for thing in field if isinstance(field, tuple) else (field,):
                    if getattr(thing, "id", None) == thing_id:
                        return getattr(thing, "name", None)
        return None
