"""One ruleset's words in one language, with the names of a fight at one moment."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from ransen.domain.kernel.base.glossary import Basis, Glossary, Words
from ransen.domain.kernel.base.glossary import Language as Language
from ransen.domain.kernel.engine.names import FightNames, entries_of, title_of
from ransen.domain.kernel.engine.names import glossary_of as glossary_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.state import Fight

_WITH_PART = Words("{name} ({part})", "{name}（{part}）")
NUMBERED_PART = Words("part {number}", "部位{number}")


class CitedClause(Struct, frozen=True):
    basis: Basis
    basis_text: str
    gist: str


class Voice(Struct, frozen=True):
    """Turns the ids and terms of one commit into words. It looks up only ids that the reader's copy holds.

    `fights` are the states after the commit and before it; the second names a combatant that was removed.
    `subjects` are the combatants that the current event is about, whose sheets name its weapons and parts.
    """

    ruleset: Ruleset
    language: Language
    fights: tuple[Fight, ...] = ()
    for_gm: bool = False
    subjects: tuple[str, ...] = ()

    @property
    def glossary(self) -> Glossary:
        return glossary_of(self.ruleset)

    def about(self, subjects: Iterable[str]) -> "Voice":
        return Voice(self.ruleset, self.language, self.fights, self.for_gm, tuple(subjects))

    def name(self, combatant_id: str) -> str:
        for fight in self.fights:
            if (combatant := fight.play.combatants.get(combatant_id)) is not None:
                return combatant.name
        return combatant_id

    def name_with_part(self, combatant_id: str, part_id: str) -> str:
        """A part whose name is concealed goes by its number."""
        part = self.about([combatant_id]).thing(part_id)
        if part.isdecimal():
            part = self.say(NUMBERED_PART, number=part)
        return self.say(_WITH_PART, name=self.name(combatant_id), part=part)

    def term(self, word: str) -> str:
        """An unknown word, such as one that the GM typed, is returned unchanged."""
        return self._names.term(word, self.language, self.subjects)

    def thing(self, thing_id: str) -> str:
        """The name of a weapon, part, spell, item or condition."""
        return self._names.name(thing_id, self.language, self.subjects)

    def terms(self) -> Mapping[str, str]:
        """The glossary's, and the names of the starter content."""
        titles = {entry.id: title_of(entry, self.language) for entry in entries_of(self.ruleset.starter)}
        return titles | {word: self.language.of(words) for word, words in self.glossary.terms.items()}

    def clauses(self, rule: str) -> list[CitedClause]:
        return [
            CitedClause(clause.basis, self.term(f"basis_{clause.basis}"), self.language.of(clause.gist))
            for clause in self.glossary.rules.get(rule, ())
        ]

    def say(self, words: Words, **values: object) -> str:
        return self.language.of(words).format(**values)

    @property
    def _names(self) -> FightNames:
        if not self.fights:
            return FightNames(self.ruleset)
        now = self.fights[0]
        return FightNames(self.ruleset, now.play, now.record, self.for_gm, guarded=False)
