"""The names that the free-text fields of an Elona sheet or entry refer to."""

from collections.abc import Sequence

from ransen.domain.elona.model.content import ElonaContent
from ransen.domain.elona.model.sheet import ElonaSheet
from ransen.domain.elona.words.terms import SKILLS, TERMS
from ransen.domain.kernel.base.names import SIMILAR
from ransen.domain.kernel.base.vocabulary import Vocabulary, entries_only
from ransen.domain.kernel.engine.spelling import elements, names_of

_ELEMENTS = {each: (TERMS[each].ja,) for each in ("physical", "fire", "cold", "lightning", "irreducible")}
_ELEMENTS["poison"] = ("毒",)
_SKILLS = {skill: (words.ja,) for skill, words in SKILLS.items()}


def vocabularies(content: ElonaContent, sheets: Sequence[ElonaSheet]) -> tuple[Vocabulary, ...]:
    # What is in a hand is an `item` too, and may be a weapon.
    weapons = {weapon.id: () for sheet in sheets if sheet.hands for weapon in sheet.weapons}
    skills = {**names_of(content.skills), **_SKILLS}
    return (
        elements(("element",), _ELEMENTS, content),
        Vocabulary(("skills", "check", "resist", "escape_skill"), skills, prefixed=("stat", "skill:")),
        Vocabulary(("item", "ammunition"), {**weapons, **names_of(content.items)}),
        entries_only(("conditions", "condition", "condition_rounds"), names_of(content.conditions)),
        entries_only(("spells",), names_of(content.spells)),
        Vocabulary(("owner",), {sheet.id: (sheet.name,) for sheet in sheets}, similarity=SIMILAR),
    )
