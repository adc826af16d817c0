"""When something applies: the moments that set off a trigger, and the conditions that must hold."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from ransen.domain.kernel.base.values import ONE_LINE, Id, Plain
from ransen.domain.kernel.model.abilities.quantities import QuantityText

# Longer than an id, since one may be a prefix and an id, as in `weapon:sword`.
Tag = Annotated[str, Meta(min_length=1, max_length=80, pattern=ONE_LINE)]
Tags = Annotated[tuple[Tag, ...], Meta(max_length=20)]


class On(StrEnum):
    """A moment. Each happens to one combatant, its subject, and most involve one other.

    `hit`, `missed` and `dealt_damage` happen to the attacker. `was_hit`, `evaded` and `attacked` (hit or
    miss, once it is over) happen to the target.
    """

    FIGHT_START = "fight_start"
    ROUND_START = "round_start"
    ROUND_END = "round_end"
    TURN_START = "turn_start"
    TURN_END = "turn_end"
    TARGETED = "targeted"
    BEFORE_ROLL = "before_roll"
    AFTER_ROLL = "after_roll"
    HIT = "hit"
    MISSED = "missed"
    WAS_HIT = "was_hit"
    EVADED = "evaded"
    ATTACKED = "attacked"
    BEFORE_DAMAGE = "before_damage"
    DAMAGED = "damaged"
    DEALT_DAMAGE = "dealt_damage"
    BEFORE_HEAL = "before_heal"
    WOULD_FALL = "would_fall"
    ACTION_DONE = "action_done"


class When(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """It holds if everything that it gives holds.

    `tags` are those of the action, weapon, roll or damage. `self` are tags of the ability's owner, `other`
    of whoever it is dealing with, `subject` of the one to whom a trigger's moment happens, and `source`
    of whoever left a lasting effect. `test` compares two quantities, as in `{hp} * 2 <= {max_hp}`.
    """

    tags: Tags = ()
    own: Tags = field(default=(), name="self")
    other: Tags = ()
    subject: Tags = ()
    source: Tags = ()
    parts_alive: Annotated[tuple[Id, ...], Meta(max_length=31)] = ()
    test: QuantityText | None = None
    all_of: Annotated[tuple["When", ...], Meta(max_length=10)] = field(default=(), name="all")
    any_of: Annotated[tuple["When", ...], Meta(max_length=10)] = field(default=(), name="any")
    unless: "When | None" = field(default=None, name="not")

    @property
    def reads_other(self) -> bool:
        return (
            bool(self.other) or "other." in (self.test or "") or any(each.reads_other for each in self.inner)
        )

    @property
    def inner(self) -> tuple["When", ...]:
        return (*self.all_of, *self.any_of, *filter(None, [self.unless]))
