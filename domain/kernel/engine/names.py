"""The names that one reader may see for the ids of a fight."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec.structs import astuple

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.model.state import Fight, Play, Record

if TYPE_CHECKING:
    from ransen.domain.kernel.engine.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class FightNames:
    """An id that has no name, or whose name is secret, is written as it is."""

    ruleset: "Ruleset"
    play: Play
    record: Record
    for_gm: bool

    def who(self, combatant_id: str) -> str:
        combatant = self.play.combatants.get(combatant_id)
        if combatant is None or (combatant.hidden and not self.for_gm):
            return combatant_id
        return combatant.name

    def term(self, word: str, language: Language, subjects: tuple[str, ...] = ()) -> str:
        """Looks on the sheets of `subjects`, then in the fight's content, then among the game's terms."""
        if name := self._on_sheets(word, subjects):
            return name
        for section in astuple(self.play.content):
            for entry in section:
                if entry.id == word:
                    return str((entry.name_ja if language is Language.JA else "") or entry.name or word)
        terms = self.ruleset.glossary.terms
        return language.of(terms[word]) if word in terms else word

    def _on_sheets(self, word: str, subjects: tuple[str, ...]) -> str | None:
        visibility = Fight(self.record, self.play).visibility
        for subject in subjects:
            if subject not in self.play.combatants or not (self.for_gm or visibility.knows(subject)):
                continue
            for field in astuple(self.play.combatants[subject].sheet):
                for thing in field if isinstance(field, tuple) else (field,):
                    if getattr(thing, "id", None) == word:
                        return getattr(thing, "name", None)
        return None
