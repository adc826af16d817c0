"""S1: a check is 2D6 + base. Double sixes always succeed, and double ones always fail."""

from collections.abc import Hashable
from enum import StrEnum
from functools import partial
from math import inf
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.abilities.listeners import listening
from ransen.domain.kernel.abilities.moments import Interruptible, interrupt
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.values import Modifier, Modifiers, Plain, total
from ransen.domain.kernel.mechanics.modifiers import timed_on
from ransen.domain.kernel.model.abilities.uses import Moment, Target
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.sword_world.model.sheet import SIDES
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

FIXED_ROLL = 7
DOUBLE_ONES = (1, 1)
DOUBLE_SIXES = (6, 6)


class Stat(StrEnum):
    """What a modifier can apply to, besides the stats that every ability has.

    `power_roll` is added to each 2D6 of a power roll, and `first_power_roll` to the first alone.
    `craft` is added to the check of a craft. A part cannot be aimed at while `out_of_reach` is above 0.
    """

    ACCURACY = "accuracy"
    EVASION = "evasion"
    DAMAGE = "damage"
    CRITICAL = "critical"
    DEFENSE = "defense"
    MAGIC_POWER = "magic_power"
    SPELL_DAMAGE = "spell_damage"
    FORTITUDE = "fortitude"
    WILLPOWER = "willpower"
    INITIATIVE = "initiative"
    LORE = "lore"
    LOOT = "loot"
    POWER_ROLL = "power_roll"
    FIRST_POWER_ROLL = "first_power_roll"
    CRAFT = "craft"
    MOVE = "move_m"
    OUT_OF_REACH = "out_of_reach"


class Check(Plain, frozen=True):
    """`faces` is empty for a fixed value."""

    faces: tuple[int, ...]
    total: int

    @property
    def fumbled(self) -> bool:
        return self.faces == DOUBLE_ONES

    @property
    def automatic(self) -> bool:
        return self.faces in (DOUBLE_ONES, DOUBLE_SIXES)

    @property
    def rank(self) -> float:
        if self.faces == DOUBLE_SIXES:
            return inf
        return -inf if self.faces == DOUBLE_ONES else self.total

    def meets(self, target_number: float) -> bool:
        return self.rank >= target_number

    def beats(self, passive: "Check") -> bool:
        """A draw goes to `passive`."""
        return self.rank > passive.rank


def on_stat(scene: Scene, stat: str, base: Modifiers = ()) -> Modifiers:
    who = scene.who
    assert isinstance(who, Fighter)
    return scene.stat(stat, base + timed_on(stat, who.stance, scene.part) if who.stance else base)


def with_base(scene: Scene, stat: str, base: int) -> Modifiers:
    return on_stat(scene, stat, (Modifier("base", base),))


def roll_check(
    draft: SwordDraft, purpose: str, who: Fighter, added: Modifiers, against: Check | None = None
) -> tuple[Check, Modifiers]:
    """The check, and every term of its total but the dice.

    Give the check that it is made `against` if all that will matter is whether that one beats it.
    """
    if who.sheet.fixed:
        added = (Modifier("fixed", FIXED_ROLL), *added)
        return Check((), total(added)), added
    bonus = total(added)
    verdict = None if against is None else partial(_is_beaten, against, bonus)
    faces = draft.roll(purpose, who.id, 2, SIDES, verdict=verdict)
    return Check(faces, sum(faces) + bonus), added


def _is_beaten(against: Check, bonus: int, pips: int) -> bool:
    return against.beats(Check((pips // 2, pips - pips // 2), pips + bonus))


def may_change_checks(play: SwordPlay, *combatant_ids: str) -> bool:
    """A quick test, which is false where no trigger could follow a roll of theirs."""
    for each in combatant_ids:
        if (who := play.combatants.get(each)) is not None and listening(play, who, On.AFTER_ROLL):
            return True
    return False


class Roller(Struct, frozen=True, gc=False):
    """Who makes a check, for what `purpose`, and against whom."""

    who: Target
    purpose: str
    other: Target | None = None
    tags: tuple[str, ...] = ()
    chain: tuple[str, ...] = ()

    def moment(self, on: On, *tags: str) -> Moment:
        return Moment(on, self.who, self.other, (*self.tags, f"roll:{self.purpose}", *tags), self.chain)


class Rolling(Interruptible[SwordPlay], frozen=True, kw_only=True, omit_defaults=True):
    """A step that makes a check. It is `primed` once the triggers before the roll have had their turn."""

    primed: bool = False

    def after(self, moment: Moment) -> Self | None:
        return self

    def waits_to_roll(self, draft: SwordDraft, who: Fighter) -> bool:
        """True if triggers come first, and this step again after them."""
        if self.primed or not listening(draft.play, who, On.BEFORE_ROLL):
            return False
        return interrupt(draft, self.roller().moment(On.BEFORE_ROLL), replace(self, primed=True))

    def roller(self) -> Roller:
        raise NotImplementedError


class Contest(Interruptible[SwordPlay], frozen=True, kw_only=True, omit_defaults=True):
    """Checks that have been rolled, and that abilities may still change: the loser's first, then the other's.

    A target number is an `active` check with no faces. `added` are the terms of the passive check.
    `asked` lists the sides that have had their moment, with true for the active one.
    """

    active: Check
    passive: Check | None = None
    added: Modifiers = ()
    asked: tuple[bool, ...] = ()

    def roller(self, active: bool) -> Roller:
        """Asked only of a side that has rolled."""
        raise NotImplementedError

    def finish(self, draft: SwordDraft) -> None:
        raise NotImplementedError

    @property
    def won(self) -> bool:
        """By the active side. Unopposed, it fails only on double ones."""
        return not self.active.fumbled if self.passive is None else self.active.beats(self.passive)

    @property
    def automatic(self) -> bool:
        return (
            self.active.fumbled if self.passive is None else self.active.automatic or self.passive.automatic
        )

    def may_change(self, play: SwordPlay) -> bool:
        """A contest that is common says here, quickly, when neither side has a trigger."""
        return True

    def result(self, draft: SwordDraft) -> Hashable:
        return self.won

    def after(self, moment: Moment) -> Self:
        check = Check(moment.faces, moment.amount)
        if self.asked[-1]:
            return replace(self, active=check)
        return replace(self, passive=check, added=self.added + moment.changes)

    def revised(self, moment: Moment) -> Moment:
        tags = [each for each in moment.tags if each not in ("failed", "succeeded")]
        return replace(moment, tags=(*tags, "failed" if self.asked[-1] != self.won else "succeeded"))

    def moment(self, roller: Roller, check: Check, failed: bool) -> Moment:
        moment = roller.moment(On.AFTER_ROLL, "failed" if failed else "succeeded")
        return replace(moment, amount=check.total, faces=check.faces, sides=SIDES)

    def run(self, draft: SwordDraft) -> None:
        play = draft.play
        if not self.may_change(play):
            return self.finish(draft)
        won = self.won
        for active in (not won, won):
            check = self.active if active else self.passive
            if check is None or not check.faces or active in self.asked:
                continue
            roller = self.roller(active)
            who = play.combatants.get(roller.who.id)
            if who is not None and listening(play, who, On.AFTER_ROLL):
                moment = self.moment(roller, check, failed=active != won)
                if interrupt(draft, moment, replace(self, asked=(*self.asked, active))):
                    return None
        return self.finish(draft)
