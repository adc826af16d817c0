"""What every sheet and every combatant has. A ruleset adds its own fields to both."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import NamesCombatants, Visibility, without_hidden
from ransen.domain.kernel.base.values import (
    Amount,
    Cell,
    CombatantState,
    ExternalId,
    Id,
    Name,
    Number,
    Order,
    Pack,
    Rounds,
    Side,
)
from ransen.domain.kernel.board.footprints import (
    Footprint,
    Size,
)
from ransen.domain.kernel.model.abilities.ability import Ability, AbilityRef, AbilityRefs
from ransen.domain.kernel.model.abilities.active import ActiveEffect, Temporary, UseCount
from ransen.domain.kernel.model.abilities.kit import NO_KIT, Kit
from ransen.domain.kernel.model.abilities.when import Tags
from ransen.domain.kernel.model.content import Content, StatModifiers

Orders = Annotated[Mapping[Id, Order], Meta(max_length=100)]

# The kind of prompt that offers an optional ability.
ABILITY = "ability"

# Reading a member from its enum is slow, and each command asks many times who is standing.
ACTIVE = CombatantState.ACTIVE


class Temperament(StrEnum):
    """How a combatant behaves when tactics play it."""

    NEAREST = "nearest"
    WEAKEST = "weakest"
    RANDOM = "at_random"
    HOLD = "hold_position"
    PROTECT = "protect"
    FLEE_WHEN_HURT = "flee_when_hurt"


class Sheet(NamesCombatants, frozen=True, kw_only=True, omit_defaults=True, gc=True, dict=True):
    """`reactions` is the standing order for every reaction, and `orders` has exceptions
    by prompt kind or ability.

    It covers a square of `size` cells a side, and `position` is the top left one. `portrait` names a
    picture of the table.
    """

    id: Id
    side: Side
    position: Cell
    hp: Number
    name: Name = ""
    kind: Name = ""
    pc: bool = False
    size: Size = 1
    portrait: Id | None = None
    external_id: ExternalId | None = None
    max_hp: Amount | None = None
    mp: Amount = 0
    max_mp: Amount | None = None
    state: CombatantState = CombatantState.ACTIVE
    conditions: Annotated[tuple[Id, ...], Meta(max_length=50)] = ()
    condition_rounds: Annotated[Mapping[Id, Rounds], Meta(max_length=50)] = {}
    modifiers: StatModifiers = ()
    pack: Pack = ()
    seat: Id | None = None
    hidden: bool = False
    reactions: Order | None = None
    orders: Orders = {}
    temperament: Temperament | None = None
    protects: Id | None = None
    abilities: AbilityRefs = ()
    tags: Tags = ()
    counters: Annotated[Mapping[Id, Amount], Meta(max_length=50)] = {}

    @cached_property
    def _last_kit(self) -> list[Any]:
        return [None, NO_KIT]

    def kit(self, content: Content) -> Kit:
        """Its abilities, sorted once for as long as the content stays the same."""
        last = self._last_kit
        if last[0] is not content:
            last[:] = (
                content,
                Kit(self.abilities, content.section("abilities") if content.ability_sections else {}),
            )
        kit: Kit = last[1]
        return kit

    @property
    def carried(self) -> tuple[Ability, ...]:
        """The abilities that it defines itself, for a table whose content lacks them."""
        return ()

    def without_carried(self) -> Self:
        return self

    def implied(self, content: Content) -> tuple[str | AbilityRef, ...]:
        """The entries of a table's content that it has without listing them."""
        return ()

    def without_hidden(self, visibility: Visibility) -> Self:
        if self.protects is None or visibility.sees(self.protects):
            return self
        return replace(self, temperament=None, protects=None)

    def for_copies(self) -> Self:
        """The sheet to make numbered copies of. They are of one kind, though their names will differ."""
        return self if self.kind else replace(self, kind=self.name or self.id)


class Condition(Temporary, frozen=True):
    """`failures` counts the failed tries to be rid of it. `source` is the ability that gave it."""

    id: str
    until_round: int | None = None
    failures: int = 0
    source: str | None = None

    def without_hidden(self, visibility: Visibility) -> Self:
        giver = None if self.ends is None else self.ends.by
        shown = super().without_hidden(visibility)
        return shown if giver is None or visibility.knows(giver) else replace(shown, source=None)


class TimedModifier(Temporary, frozen=True):
    source: str
    stat: str
    value: int
    until_round: int | None = None


class Combatant(NamesCombatants, frozen=True, kw_only=True):
    """A sheet in play. The sheet keeps the starting values; the current ones are the fields here.

    `ability_order` is the standing order for abilities, once someone has given one.
    """

    sheet: Sheet
    id: str = ""
    side: Side = Side.NEUTRAL
    state: CombatantState = CombatantState.ACTIVE
    position: Cell = (0, 0)
    hp: int = 0
    max_hp: int = 0
    mp: int = 0
    max_mp: int = 0
    pack: Pack = ()
    conditions: tuple[Condition, ...] = ()
    modifiers: tuple[TimedModifier, ...] = ()
    hidden: bool = False
    known: bool = False
    reactions: Order = Order.ALWAYS
    orders: Orders = {}
    ability_order: Order | None = None
    effects: tuple[ActiveEffect, ...] = ()
    counters: Mapping[str, int] = {}
    uses: tuple[UseCount, ...] = ()

    @property
    def name(self) -> str:
        return self.sheet.name or self.id

    @property
    def size(self) -> int:
        return self.sheet.size

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.position, self.sheet.size)

    @property
    def cells(self) -> list[Cell]:
        return [self.position] if self.sheet.size == 1 else self.footprint.cells

    @property
    def standing(self) -> bool:
        return self.state is ACTIVE

    def without_hidden(self, visibility: Visibility) -> Self:
        names = ("sheet", "conditions", "modifiers", "effects")
        shown = replace(self, **{name: without_hidden(getattr(self, name), visibility) for name in names})
        # What an effect does may be the secret of whoever left it.
        return (
            replace(shown, effects=tuple([each.summary for each in shown.effects])) if self.effects else shown
        )

    def disguised(self) -> Self:
        """Without the reactions and abilities by which a concealed sheet could step into another's action."""
        sheet = (
            replace(self.sheet, abilities=(), tags=())
            if self.sheet.abilities or self.sheet.tags
            else self.sheet
        )
        never = Order.NEVER
        return replace(self, sheet=sheet, effects=(), reactions=never, ability_order=never, orders={})

    def condition(self, condition_id: str) -> Condition | None:
        for condition in self.conditions:
            if condition.id == condition_id:
                return condition
        return None

    def order_for(self, kind: str) -> Order:
        """For one of the ruleset's own reactions, each of which could change the result."""
        order = self.orders.get(kind, self.reactions)
        return _PLAIN_ORDERS.get(order, order)

    def order_for_ability(self, ability_id: str) -> Order:
        """With no order given, a PC is asked, and anyone else uses what would change the result."""
        given = self.orders.get(ability_id) or self.orders.get(ABILITY) or self.ability_order
        return given or (Order.ASK if self.sheet.pc else Order.IF_DECISIVE)


_PLAIN_ORDERS = {Order.IF_DECISIVE: Order.ALWAYS, Order.ASK_IF_DECISIVE: Order.ASK}
