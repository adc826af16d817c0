"""What a table supplies (E30): conditions, spells, abilities, skills, items, fumbles and loot tables."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Amount, Id, Name, Number, Pack, Plain
from ransen.domain.kernel.model.abilities.effects import (
    AddCondition,
    AddModifier,
    CureCondition,
    Damage,
    GrantRecovery,
    Heal,
)
from ransen.domain.kernel.model.content import ConditionRule, Content, Entry, StatModifiers, lookup

PHYSICAL = "physical"

Metres = Annotated[int, Meta(ge=0, le=256)]

NO_MILDER_CONDITION = Refusal.declare(
    "unknown_content",
    "content.conditions['{condition}'].improves_to: There is no other condition '{milder}'.",
    "状態異常「{condition}」の改善後に指定された「{milder}」は、ほかの状態異常の中にありません。",
)


AnyEffect = Damage | Heal | GrantRecovery | AddCondition | CureCondition | AddModifier
Effects = Annotated[tuple[AnyEffect, ...], Meta(max_length=20)]


class Affliction(ConditionRule, frozen=True, kw_only=True):
    """A condition. One with an `escape_skill` ends only by Escape; `recovery` false allows no check."""

    recovery: bool = True
    improves_to: Id | None = None
    escape_skill: Id | None = None
    ends_on_move: bool = False
    each_round: Effects = ()
    after_action: Effects = ()


class Power(Entry, frozen=True, kw_only=True):
    """A spell or the like. It reaches `range_m` (0: its user), and with `radius_m` covers a square.

    Its user must pass a check on the skill `check`, and a target that passes one on `resist` is spared.
    """

    mp: Amount = 0
    range_m: Metres = 0
    radius_m: Annotated[int, Meta(ge=0, le=30)] | None = None
    max_targets: Annotated[int, Meta(ge=1, le=500)] = 1
    rounds: Annotated[int, Meta(ge=1, le=100)] = 1
    check: Id | None = None
    check_modifier: Number = 0
    resist: Id | None = None
    resist_modifier: Number = 0
    curse: bool = False
    effects: Effects = ()

    @property
    def damaging(self) -> bool:
        return any(isinstance(effect, Damage) for effect in self.effects)

    @property
    def harmful(self) -> bool:
        return self.damaging or self.curse or self.resist is not None


class ItemKind(StrEnum):
    POTION = "potion"
    WAND = "wand"
    SCROLL = "scroll"
    TORCH = "torch"
    THING = "thing"


class Item(Power, frozen=True, kw_only=True):
    """`modifiers` apply while it is in a hand; a torch's only once it is lit."""

    kind: ItemKind = ItemKind.THING
    charges: Annotated[int, Meta(ge=1, le=1000)] | None = None
    modifiers: StatModifiers = ()

    def power(self) -> Power:
        """What it does, in the form that a prompt or a long action stores."""
        return Power(**{name: getattr(self, name) for name in Power.__struct_fields__})


class Fumble(Entry, frozen=True, kw_only=True):
    """What befalls whoever fumbles a check. Its id is the check's purpose."""

    id: Literal[
        "hit",
        "evade",
        "recovery",
        "escape",
        "tackle",
        "skill",
        "resist",
        "shaman",
        "stealth",
        "perception",
        "loot",
    ]
    effects: Effects = ()


class LootRow(Plain, frozen=True):
    min_degree: Amount
    items: Pack


class LootTable(Entry, frozen=True, kw_only=True):
    """For monsters of `min_level` and up; with `kind`, only for those of that kind."""

    min_level: Amount = 0
    kind: Name = ""
    rows: Annotated[tuple[LootRow, ...], Meta(max_length=50)] = ()


class ElonaContent(Content, frozen=True, kw_only=True):
    """An entry of `skills` says what a success with the skill of that id does."""

    kept_whole = ("fumbles", "loot_tables")

    conditions: tuple[Affliction, ...] = ()
    spells: tuple[Power, ...] = ()
    abilities: tuple[Power, ...] = ()
    skills: tuple[Power, ...] = ()
    items: tuple[Item, ...] = ()
    fumbles: tuple[Fumble, ...] = ()
    loot_tables: tuple[LootTable, ...] = ()

    def check(self) -> None:
        for condition in self.conditions:
            milder = condition.improves_to
            if milder is not None and (milder == condition.id or lookup(self.conditions, milder) is None):
                raise NO_MILDER_CONDITION(condition=condition.id, milder=milder)
