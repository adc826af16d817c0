"""One ruleset's words in one language, with the names of a fight at one moment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from msgspec import Struct
from msgspec.structs import astuple

from ransen.domain.explain.shared_phrases import PHRASES, RULES, TALLIES
from ransen.domain.explain.shared_terms import TERMS
from ransen.domain.kernel.base.glossary import Basis, Glossary, Words
from ransen.domain.kernel.base.glossary import Language as Language
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.content import Entry
from ransen.domain.kernel.model.state import Fight


class CitedClause(Struct, frozen=True):
    basis: Basis
    basis_text: str
    gist: str


@cache
def glossary_of(ruleset: Ruleset) -> Glossary:
    """The shared words, with the ruleset's laid over them."""
    own = ruleset.glossary
    return Glossary(
        {**RULES, **own.rules}, {**TERMS, **own.terms}, {**PHRASES, **own.phrases}, (*own.tallies, *TALLIES)
    )


@dataclass(frozen=True, slots=True)
class Voice:
    """It names only what it is asked about, so it tells no more than the commit that is being read.

    `fights` are the moments after that commit and before it. `subjects` are those whom an event is about.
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

    def term(self, word: str) -> str:
        """A word that nobody has defined, such as one that the GM typed, stands as it is."""
        terms = self.glossary.terms
        if word in terms:
            return self.language.of(terms[word])
        prefix, colon, rest = word.partition(":")
        if rest and prefix + colon in terms:
            label = self.language.of(terms[prefix + colon]).rstrip(": ：")
            return f"{label} ({self.term(rest)})"
        titles = (self._title(entry) for entry in self._entries() if entry.id == word)
        return self._name_on_sheets(word) or next(titles, word)

    def terms(self) -> Mapping[str, str]:
        titles = {entry.id: self._title(entry) for entry in self._entries()}
        return titles | {word: self.language.of(words) for word, words in self.glossary.terms.items()}

    def clauses(self, rule: str) -> list[CitedClause]:
        return [
            CitedClause(clause.basis, self.term(f"basis_{clause.basis}"), self.language.of(clause.gist))
            for clause in self.glossary.rules.get(rule, ())
        ]

    def say(self, words: Words, **values: object) -> str:
        return self.language.of(words).format(**values)

    def _title(self, entry: Entry) -> str:
        return (entry.name_ja if self.language is Language.JA else "") or entry.name or entry.id

    def _entries(self) -> Iterable[Entry]:
        content = self.fights[0].play.content if self.fights else self.ruleset.starter
        return (entry for section in astuple(content) for entry in section)

    def _name_on_sheets(self, identity: str) -> str | None:
        """Of a weapon, a part or the like, on a subject's sheet that the reader may see."""
        for subject in self.subjects:
            fight = self.fights[0]
            if subject not in fight.play.combatants or not (self.for_gm or fight.visibility.knows(subject)):
                continue
            for field in astuple(fight.play.combatants[subject].sheet):
                for thing in field if isinstance(field, tuple) else (field,):
                    if getattr(thing, "id", None) == identity:
                        return getattr(thing, "name", None)
        return None
