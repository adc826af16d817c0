"""What every sheet and every combatant has. A ruleset adds its own fields to both."""

from collections.abc import Mapping
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import NamesCombatants, Visibility
from ransen.domain.kernel.base.values import (
    Amount,
    Cell,
    CombatantState,
    Id,
    Name,
    Number,
    Order,
    Pack,
    Plain,
    Rounds,
    Side,
)
from ransen.domain.kernel.board.footprints import (
    Footprint,
    Size,
)
from ransen.domain.kernel.model.content import StatModifiers

Orders = Annotated[Mapping[Id, Order], Meta(max_length=20)]


class Sheet(NamesCombatants, frozen=True, kw_only=True, omit_defaults=True):
    """`reactions` is the standing order for every reaction, and `orders` has exceptions by prompt kind.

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

    def for_copies(self) -> Self:
        """The sheet to make numbered copies of. They are of one kind, though their names will differ."""
        return self if self.kind else replace(self, kind=self.name or self.id)


class Condition(Plain, frozen=True):
    """`failures` counts the failed tries to be rid of it."""

    id: str
    until_round: int | None = None
    failures: int = 0


class TimedModifier(Plain, frozen=True):
    source: str
    stat: str
    value: int
    until_round: int | None = None


class Combatant(NamesCombatants, frozen=True, kw_only=True):
    """A sheet in play. The sheet keeps the starting values; the current ones are the fields here."""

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
    def standing(self) -> bool:
        return self.state is CombatantState.ACTIVE

    def without_hidden(self, visibility: Visibility) -> Self:
        return replace(self, sheet=self.sheet.without_hidden(visibility))

    def disguised(self) -> Self:
        """Without the reactions by which a concealed sheet could step into somebody else's action."""
        return replace(self, reactions=Order.NEVER, orders={})

    def condition(self, condition_id: str) -> Condition | None:
        for condition in self.conditions:
            if condition.id == condition_id:
                return condition
        return None

    def order_for(self, kind: str) -> Order:
        return self.orders.get(kind, self.reactions)
