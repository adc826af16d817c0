"""What a table supplies (E30): conditions, spells, abilities, skills, items, fumbles and loot tables."""

from enum import StrEnum
from functools import cached_property
from importlib.resources import files
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Amount, Id, Name, Pack, Plain, StatModifier
from ransen.domain.kernel.model.abilities.ability import (
    OTHERS,
    Ability,
    Activity,
    Lasting,
    Shape,
    Usage,
    Whose,
)
from ransen.domain.kernel.model.abilities.effects import (
    Effects,
)
from ransen.domain.kernel.model.abilities.templates import read_templates
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.content import (
    AbilityContent,
    ConditionRule,
    Entry,
    StatModifiers,
)
from ransen.domain.kernel.model.selection import whole

PHYSICAL = "physical"
IRREDUCIBLE = "irreducible"
CURSE = "curse"
_DATA = files(__package__)
_TEMPLATE_FILES = sorted((_DATA / "templates").iterdir(), key=lambda file: file.name)

Metres = Annotated[int, Meta(ge=0, le=256)]
# What a check can be for.
Purpose = Literal[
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

NO_MILDER_CONDITION = Refusal.declare(
    "unknown_content",
    "content.conditions['{condition}'].improves_to: There is no other condition '{milder}'.",
    "状態異常「{condition}」の改善後に指定された「{milder}」は、ほかの状態異常の中にありません。",
)


ALWAYS_AN_ACTION = Refusal.declare(
    "bad_ability",
    "content.{section}['{entry}']: It is an action. Put a passive or a feat in `abilities`.",
    "`{section}` の「{entry}」は行動です。常時型や宣言型の能力は `abilities` に入れてください。",
)


class Affliction(ConditionRule, frozen=True, kw_only=True):
    """A condition. One with an `escape_skill` ends only by Escape; `recovery` false allows no check."""

    recovery: bool = True
    improves_to: Id | None = None
    escape_skill: Id | None = None
    ends_on_move: bool = False
    each_round: Effects = ()
    after_action: Effects = ()


class Power(Ability, frozen=True, kw_only=True):
    """An ability, a spell or the like. With no `range_m` it falls on its user. It takes `rounds` to complete.

    Its user must pass a check on the skill `check`, and each target may resist with the skill `resist`.
    `mp` is short for `cost_mp`, and `curse` for the tag of that name.
    """

    mp: Amount = 0
    rounds: Annotated[int, Meta(ge=1, le=100)] = 1
    curse: bool = False

    def validate(self) -> None:
        if self.mp and self.cost_mp:
            raise InvalidValue(
                "Give either `mp` or `cost_mp`",
                "`mp` か `cost_mp` のどちらか一方を指定してください",
                field="mp",
            )

    @property
    def usage(self) -> Usage:
        if self.use is None and not (self.declared_on or self.traits or self.counters):
            return Usage.MAJOR
        return super().usage

    @property
    def needs_effects(self) -> bool:
        """A bare check is an action too, and an item may be only something to carry."""
        return False

    @property
    def form(self) -> Shape:
        return self.shape or (Shape.POINT if self.range_m or self.max_targets > 1 else Shape.SELF)

    @cached_property
    def activity(self) -> Activity:
        plain = replace(super().activity, shape=self.form, cost_mp=self.mp or self.cost_mp)
        if self.shape is None:
            plain = replace(plain, range_m=None if self.form is Shape.SELF else self.range_m or 0)
        return replace(plain, tags=(*self.tags, CURSE)) if self.curse else plain


class Skill(Power, frozen=True, kw_only=True):
    """What a success with the skill of this id does."""

    @cached_property
    def activity(self) -> Activity:
        return replace(super().activity, check=self.id)


def harmful(activity: Activity) -> bool:
    return activity.hostile or CURSE in activity.tags


def is_area(activity: Activity) -> bool:
    """A `radius_m` of 0 covers one cell."""
    return activity.spreads or activity.radius_m is not None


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

    @property
    def usage(self) -> Usage:
        return self.use or Usage.MAJOR

    @cached_property
    def traits(self) -> Lasting | None:
        return Lasting(triggers=self.triggers, grants=self.grants) if self.triggers or self.grants else None

    @property
    def held_modifiers(self) -> StatModifiers:
        """Those that are a plain number. Saving content refuses any other."""
        plain = [each for each in self.modifiers if each.when is None and not each.stat.startswith(OTHERS)]
        return tuple([StatModifier(it.stat, it.value) for it in plain if isinstance(it.value, int)])


class Fumble(Entry, frozen=True, kw_only=True):
    """What befalls whoever fumbles a check. Its id is the check's purpose."""

    id: Purpose
    effects: Effects = ()


class LootRow(Plain, frozen=True):
    min_degree: Amount
    items: Pack


class LootTable(Entry, frozen=True, kw_only=True):
    """For monsters of `min_level` and up; with `kind`, only for those of that kind."""

    min_level: Amount = 0
    kind: Name = ""
    rows: Annotated[tuple[LootRow, ...], Meta(max_length=50)] = ()


# E28: what the feats Shield Bash, Shaman and Lay on Hands do.
FEAT_ABILITIES = {
    each.id: each for each in msgspec.json.decode((_DATA / "feats.json").read_bytes(), type=list[Power])
}


class ElonaContent(AbilityContent, frozen=True, kw_only=True):
    ability_sections = ("abilities", "spells", "items", "skills")
    kept_whole = ("fumbles", "loot_tables")
    templates = read_templates(*(file.read_bytes() for file in _TEMPLATE_FILES))

    conditions: tuple[Affliction, ...] = ()
    spells: tuple[Power, ...] = ()
    abilities: tuple[Power, ...] = ()
    skills: tuple[Skill, ...] = ()
    items: tuple[Item, ...] = ()
    fumbles: tuple[Fumble, ...] = ()
    loot_tables: tuple[LootTable, ...] = ()

    def any_ability(self, entry_id: str) -> Ability | None:
        return super().any_ability(entry_id) or FEAT_ABILITIES.get(entry_id)

    @property
    def sheet_abilities(self) -> tuple[Ability, ...]:
        """Any sheet may have a feat."""
        return (*self.abilities, *FEAT_ABILITIES.values())

    @cached_property
    def watched_by_abilities(self) -> frozenset[On]:
        return frozenset(
            it.on for each in self.abilities for it in each.triggers if it.whose is not Whose.SELF
        )

    def check(self) -> None:
        for condition in self.conditions:
            milder = condition.improves_to
            if milder is not None and (milder == condition.id or milder not in self.section("conditions")):
                raise NO_MILDER_CONDITION(condition=condition.id, milder=milder)
        for section in ("spells", "items", "skills"):
            for entry in getattr(self, section):
                if (power := whole(self, entry)).always_on or power.declared_on:
                    raise ALWAYS_AN_ACTION(section=section, entry=entry.id)
