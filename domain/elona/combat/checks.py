"""The D100 check (E1 to E3)."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from msgspec import Struct

from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Outcome
from ransen.domain.elona.model.stats import STATS, terms
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import Modifier, Modifiers, total
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.content import lookup

SIDES = 100


class CheckRolled(Event[ElonaPlay], frozen=True, tag="CheckRolled"):
    """`modifiers`, the skill first, add up to `target_number`. `about` is a condition, door or power."""

    combatant: Who
    purpose: Public[str]
    about: Public[str | None]
    skill: Public[str]
    roll: Public[int]
    modifiers: Annotated[Modifiers, OWNERS]
    target_number: Annotated[int, OWNERS]
    outcome: Public[Outcome]
    degree: Annotated[int, OWNERS]
    rule: Public[str]


class Check(Struct, frozen=True, gc=False):
    """One that is ready to roll, so that a preview and the roll read the same number."""

    combatant: str
    purpose: str
    skill: str
    modifiers: Modifiers

    @property
    def target_number(self) -> int:
        return total(self.modifiers)

    def chance_of(self, *outcomes: Outcome) -> Fraction:
        faces = _faces_by_outcome(min(max(self.target_number, 0), SIDES))
        return Fraction(sum(faces.count(outcome) for outcome in outcomes), SIDES)

    @property
    def chance(self) -> Fraction:
        return self.chance_of(Outcome.SUCCESS, Outcome.CRITICAL)

    def roll(self, draft: ElonaDraft, rule: str, about: str | None = None) -> CheckRolled:
        (face,) = draft.roll(self.purpose, self.combatant, 1, SIDES)
        target = self.target_number
        outcome = judge(face, target)
        rolled = CheckRolled(
            combatant=self.combatant,
            purpose=self.purpose,
            about=about,
            skill=self.skill,
            roll=face,
            modifiers=self.modifiers,
            target_number=target,
            outcome=outcome,
            degree=degree(face, target),
            rule=rule,
        )
        draft.emit(rolled)
        if outcome is Outcome.FUMBLE:
            fumble(draft, self.combatant, self.purpose)
        return rolled


def check(draft: ElonaDraft, fighter: Fighter, purpose: str, skill: str, extra: Modifiers = ()) -> Check:
    """E1: the skill, and what modifies that skill, every check, or checks for this purpose."""
    modifiers: Modifiers = (Modifier(skill, fighter.sheet.skills.get(skill, 0)),)
    modifiers += terms(draft, fighter, "skill:" + skill) + terms(draft, fighter, "check")
    if purpose in STATS:
        modifiers += terms(draft, fighter, purpose)
    return Check(fighter.id, purpose, skill, modifiers + extra)


def judge(face: int, target_number: int) -> Outcome:
    """E1: the target number or less succeeds. E2: doubles make it a critical, or a failure a fumble."""
    doubles = face % 11 == 0 or face == SIDES
    if face <= target_number:
        return Outcome.CRITICAL if doubles else Outcome.SUCCESS
    return Outcome.FUMBLE if doubles else Outcome.FAILURE


def degree(face: int, target_number: int) -> int:
    """E3. A failure has none."""
    return 1 + (target_number - face) // 10 if face <= target_number else 0


def fumble(draft: ElonaDraft, combatant_id: str, purpose: str) -> None:
    """E2: what a fumble does is content, and by default nothing."""
    from ransen.domain.elona.combat.effects import affect  # An effect may call for a check in its turn.

    if (entry := lookup(draft.play.content.fumbles, purpose)) is not None:
        affect(draft, entry.effects, combatant_id, "fumble", None, "E2")


@lru_cache(maxsize=SIDES + 1)
def _faces_by_outcome(target_number: int) -> tuple[Outcome, ...]:
    return tuple(judge(face, target_number) for face in range(1, SIDES + 1))
