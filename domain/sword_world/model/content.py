"""What a table supplies as data: spells, items, conditions and the power table (S22, S23)."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from ransen.domain.kernel.base.values import MAX_COMBATANTS, Amount, Id, Number, Plain
from ransen.domain.kernel.dice.formula import FormulaText
from ransen.domain.kernel.mechanics.effects import AddCondition, AddModifier, CureCondition
from ransen.domain.kernel.model.content import Content, Entry
from ransen.domain.sword_world.model.sheet import Critical, Metres, PowerNumber, PowerRow, check_amount


class Rolled(Plain, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    """An effect that rolls. A spell adds its caster's magic power to a power roll, but not to a formula."""

    power_row: PowerRow | None = None
    power: PowerNumber | None = None
    formula: FormulaText | None = None
    bonus: Number = 0

    def validate(self) -> None:
        check_amount(self.power_row, self.power, self.formula, "formula")


class Damage(Rolled, frozen=True, kw_only=True, tag="damage"):
    critical: Critical = 10
    physical: bool = False
    element: Id | None = None


class Heal(Rolled, frozen=True, tag="heal"):
    """It never crits, and does not wake the fallen."""


class RestoreMp(Rolled, frozen=True, tag="restore_mp"):
    """Like healing, for MP."""


class Wake(Plain, frozen=True, tag_field="type", tag="wake"):
    """S24: it raises one who is down and has at least 1 HP."""


AnyEffect = Damage | Heal | RestoreMp | Wake | AddCondition | CureCondition | AddModifier


class Shape(StrEnum):
    """`point` starts at a chosen place (起点指定); `shot` flies there, and may stray (S18, S19)."""

    SELF = "self"
    TOUCH = "touch"
    POINT = "point"
    SHOT = "shot"


class Affects(StrEnum):
    """Whom an area takes in."""

    ALL = "all"
    OTHERS = "others"
    ALLIES = "allies"
    OPPONENTS = "opponents"


class Resistance(StrEnum):
    WILLPOWER = "willpower"
    FORTITUDE = "fortitude"


class Resisted(StrEnum):
    NEGATED = "negated"
    HALVED = "halved"


class Usable(Entry, frozen=True, kw_only=True):
    """With `radius_m` it covers a square (S20). A point or shot with no `range_m` goes any distance.

    A `minor` one does not take the major action.
    """

    effects: Annotated[tuple[AnyEffect, ...], Meta(min_length=1, max_length=10)]
    shape: Shape = Shape.POINT
    range_m: Metres | None = None
    radius_m: Metres = 0
    max_targets: Annotated[int, Meta(ge=1, le=MAX_COMBATANTS)] = 1
    affects: Affects = Affects.ALL
    minor: bool = False

    def validate(self) -> None:
        if self.range_m is not None and self.shape in (Shape.SELF, Shape.TOUCH):
            raise ValueError(f"{self.id!r}: `range_m` needs the `shape` point or shot")
        if self.max_targets > 1 and (self.radius_m or self.shape in (Shape.SELF, Shape.SHOT)):
            raise ValueError(f"{self.id!r}: an area, a shot or a `self` shape has no `max_targets`")
        if any(isinstance(effect, Rolled) for effect in self.effects[1:]):
            raise ValueError(f"{self.id!r}: only the first of `effects` may be damage, heal or restore_mp")

    @property
    def hostile(self) -> bool:
        return isinstance(self.effects[0], Damage)


class Item(Usable, frozen=True, kw_only=True):
    """It takes no check and allows no resistance. One is used up each time, unless it is `reusable`."""

    shape: Shape = Shape.TOUCH
    reusable: bool = False


class Spell(Usable, frozen=True, kw_only=True):
    """Or a monster's power. With `fixed_total` nothing is rolled to cast it, and no magic power is added."""

    cost_mp: Amount = 0
    school: Id | None = None
    resist: Resistance | None = None
    resisted: Resisted = Resisted.NEGATED
    fixed_total: Number | None = None

    @property
    def hostile(self) -> bool:
        return self.resist is not None or super().hostile


class PowerEntry(Entry, frozen=True, kw_only=True):
    """A row of the power table. Its id is the power, such as `20`."""

    id: Annotated[str, Meta(pattern=r"^(0|[1-9][0-9]{0,2}|1000)$(?!\n)")]
    row: PowerRow


class SwordContent(Content, frozen=True, kw_only=True):
    spells: tuple[Spell, ...] = ()
    items: tuple[Item, ...] = ()
    power_table: tuple[PowerEntry, ...] = ()
