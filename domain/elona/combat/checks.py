"""The D100 check (E1 to E3)."""

from collections.abc import Hashable
from fractions import Fraction
from functools import partial
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Outcome
from ransen.domain.elona.model.stats import STATS, fighter_of, terms
from ransen.domain.kernel.abilities.effects import apply_effects
from ransen.domain.kernel.abilities.listeners import listening
from ransen.domain.kernel.abilities.moments import Interruptible, interrupt
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import Modifier, Modifiers, Plain, total
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.abilities.ability import Activity
from ransen.domain.kernel.model.abilities.effects import Effects
from ransen.domain.kernel.model.abilities.uses import Moment, Target, Use
from ransen.domain.kernel.model.abilities.when import On

SIDES = 100
# As the source of an effect. No combatant has the empty id.
NOBODY = ""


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


class Check(Plain, frozen=True):
    """One that is ready to roll, so that a preview and the roll read the same number."""

    combatant: str
    purpose: str
    skill: str
    modifiers: Modifiers

    @property
    def target_number(self) -> int:
        return total(self.modifiers)

    @property
    def chance(self) -> Fraction:
        return Fraction(min(max(self.target_number, 0), SIDES), SIDES)

    def roll(self, draft: ElonaDraft, rule: str, about: str | None = None) -> CheckRolled:
        """At once, with no moment for triggers. A step that allows them is a `Checking`."""
        return self.record(draft, draft.roll(self.purpose, self.combatant, 1, SIDES)[0], rule, about)

    def record(self, draft: ElonaDraft, face: int, rule: str, about: str | None = None) -> CheckRolled:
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


def check(scene: Scene, purpose: str, skill: str, extra: Modifiers = ()) -> Check:
    """E1: the skill, and what modifies that skill, every check, or checks for this purpose."""
    who = fighter_of(scene)
    modifiers: Modifiers = (Modifier(skill, who.sheet.skills.get(skill, 0)),)
    stats = ("skill:" + skill, "check", purpose) if purpose in STATS else ("skill:" + skill, "check")
    if who.gear.modifiers or scene.may_modify(*stats):
        scene = replace(scene, tags=(*scene.tags, f"roll:{purpose}"))
        for stat in stats:
            modifiers = terms(scene, stat, modifiers)
    return Check(who.id, purpose, skill, modifiers + extra)


class Roller(Struct, frozen=True, gc=False):
    """Who makes a check and in what situation, for what `purpose`, after which `chain` of triggers."""

    scene: Scene
    purpose: str
    chain: tuple[str, ...] = ()

    def moment(self, on: On, *tags: str) -> Moment:
        scene = self.scene
        other = None if scene.other is None else Target(scene.other.id)
        return Moment(
            on, Target(scene.who.id), other, (*scene.tags, f"roll:{self.purpose}", *tags), self.chain
        )


class Thrown(Plain, frozen=True):
    """A check whose die has fallen. `changes` are what triggers have since added to its target number."""

    check: Check
    face: int
    changes: Modifiers = ()

    @property
    def final(self) -> Check:
        return (
            replace(self.check, modifiers=self.check.modifiers + self.changes) if self.changes else self.check
        )

    @property
    def passed(self) -> bool:
        return self.face <= self.final.target_number

    def record(self, draft: ElonaDraft, rule: str, about: str | None = None) -> CheckRolled:
        return self.final.record(draft, self.face, rule, about)


class Checking(Interruptible[ElonaPlay], frozen=True, kw_only=True, omit_defaults=True):
    """A step that makes one check, with a moment for triggers before the roll and one after it.

    It is `primed` once the first is over, and holds what was `thrown` during the second.
    """

    primed: bool = False
    thrown: Thrown | None = None

    def roller(self, draft: ElonaDraft) -> Roller | None:
        """None if the check is no longer needed."""
        raise NotImplementedError

    def prepare(self, roller: Roller) -> Check:
        raise NotImplementedError

    def finish(self, draft: ElonaDraft, thrown: Thrown) -> None:
        raise NotImplementedError

    def verdict(self, target_number: int, face: int) -> Hashable:
        """All that `finish` makes of the die, as far as it bears on anyone's HP or conditions."""
        return judge(face, target_number)

    def after(self, moment: Moment) -> Self | None:
        if self.thrown is None:
            return self
        return replace(self, thrown=Thrown(self.thrown.check, moment.faces[0], moment.changes))

    def revised(self, moment: Moment) -> Moment:
        if self.thrown is None:
            return moment
        kept = [tag for tag in moment.tags if tag not in ("succeeded", "failed")]
        return replace(moment, tags=(*kept, "succeeded" if self.thrown.passed else "failed"))

    def result(self, draft: ElonaDraft) -> Hashable:
        return self if self.thrown is None else self.thrown.passed

    def run(self, draft: ElonaDraft) -> None:
        if (roller := self.roller(draft)) is None:
            return None
        if self.thrown is not None:
            return self.finish(draft, self.thrown)
        who = roller.scene.who
        waits = not self.primed and listening(draft.play, who, On.BEFORE_ROLL)
        if waits and interrupt(draft, roller.moment(On.BEFORE_ROLL), replace(self, primed=True)):
            return None
        needed = self.prepare(roller)
        if not listening(draft.play, who, On.AFTER_ROLL):
            verdict = partial(self.verdict, needed.target_number)
            (face,) = draft.roll(roller.purpose, who.id, 1, SIDES, verdict=verdict)
            return self.finish(draft, Thrown(needed, face))
        thrown = Thrown(needed, draft.roll(roller.purpose, who.id, 1, SIDES)[0])
        moment = roller.moment(On.AFTER_ROLL, "succeeded" if thrown.passed else "failed")
        moment = replace(moment, amount=thrown.face, faces=(thrown.face,), sides=SIDES)
        if interrupt(draft, moment, replace(self, thrown=thrown)):
            return None
        return self.finish(draft, thrown)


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
    if (entry := draft.play.content.section("fumbles").get(purpose)) is not None:
        suffer(draft, combatant_id, "fumble", entry.effects, "E2")


def suffer(draft: ElonaDraft, combatant_id: str, source: str, effects: Effects, rule: str) -> None:
    """Adds the steps of effects that are nobody's doing, such as a fumble's or a condition's."""
    if effects:
        use = Use(combatant_id, Activity(id=source, effects=effects), rule, source=NOBODY)
        apply_effects(draft, use, Target(combatant_id))
