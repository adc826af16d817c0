"""S1: a check is 2D6 + base. Double sixes always succeed, and double ones always fail."""

from enum import StrEnum
from math import inf

from ransen.domain.kernel.base.values import Modifier, Modifiers, Plain, total
from ransen.domain.kernel.mechanics.modifiers import modifiers, timed_on
from ransen.domain.sword_world.model.sheet import SIDES
from ransen.domain.sword_world.model.state import Fighter, SwordDraft

FIXED_ROLL = 7
DOUBLE_ONES = (1, 1)
DOUBLE_SIXES = (6, 6)


class Stat(StrEnum):
    """What a modifier can apply to."""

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


def on_stat(draft: SwordDraft, who: Fighter, stat: str) -> Modifiers:
    found = modifiers(draft, who, stat)
    if who.stance:
        found += timed_on(stat, who.stance)
    return found


def with_base(draft: SwordDraft, who: Fighter, stat: str, base: int) -> Modifiers:
    return (Modifier("base", base), *on_stat(draft, who, stat))


def roll_check(draft: SwordDraft, purpose: str, who: Fighter, added: Modifiers) -> tuple[Check, Modifiers]:
    """The check, and every term of its total but the dice."""
    if who.sheet.fixed:
        added = (Modifier("fixed", FIXED_ROLL), *added)
        return Check((), total(added)), added
    faces = draft.roll(purpose, who.id, 2, SIDES)
    return Check(faces, sum(faces) + total(added)), added
