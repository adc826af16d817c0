"""What a board shows. A ruleset adds fields by subclassing `View` and `CombatantView`."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Struct

from domain.kernel.combatant import Condition, Orders, Sheet, TimedModifier
from domain.kernel.fairness import SeedPair
from domain.kernel.grid import Map
from domain.kernel.secrecy import OWNERS, Known, Mentions, Public, Who
from domain.kernel.state import Options, Prompt
from domain.kernel.values import Cell, DiceMode, Order, Pack, Plain, Side, State, Status

OF_SHEET = Known("id")


class CombatantView(Struct, frozen=True, gc=False, kw_only=True):
    id: Who = ""
    name: Public[str] = ""
    kind: Public[str] = ""
    side: Public[Side] = Side.NEUTRAL
    state: Public[State] = State.ACTIVE
    pc: Public[bool] = False
    seat: Public[str | None] = None
    hidden: Public[bool] = False
    known: Public[bool] = False
    position: Public[Cell] = (0, 0)
    conditions: Public[tuple[Condition, ...]] = ()
    hp: Annotated[int, OF_SHEET] = 0
    max_hp: Annotated[int, OF_SHEET] = 0
    mp: Annotated[int, OF_SHEET] = 0
    max_mp: Annotated[int, OF_SHEET] = 0
    pack: Annotated[Pack, OF_SHEET] = ()
    modifiers: Annotated[tuple[TimedModifier, ...], OF_SHEET] = ()
    reactions: Annotated[Order, OF_SHEET] = Order.ALWAYS
    orders: Annotated[Orders, OF_SHEET] = {}
    sheet: Annotated[Sheet | None, OF_SHEET] = None


class AreaView(Plain, frozen=True):
    id: str
    cells: tuple[Cell, ...]
    grows_at: int


class TurnView(Struct, frozen=True, gc=False):
    """`actors` holds the turn if `begun`, and otherwise is everyone who may take it."""

    actors: Mentions = ()
    begun: Public[bool] = False


class View(Struct, frozen=True, kw_only=True):
    id: Public[str] = ""
    ruleset: Public[str] = ""
    name: Public[str] = ""
    version: Public[int] = 0
    hash: Public[str] = ""
    status: Public[Status] = Status.SETUP
    round: Public[int] = 0
    winner: Public[Side | None] = None
    turn: Public[TurnView] = TurnView()
    prompt: Public[Prompt | None] = None
    combatants: Public[tuple[CombatantView, ...]] = ()
    melee_areas: Public[tuple[AreaView, ...]] = ()
    map: Public[Map] = Map(1, 1)
    dice: Public[DiceMode] = DiceMode.SERVER
    commitments: Public[SeedPair | None] = None
    options: Public[Options] = Options()
    open_disputes: Public[tuple[int, ...]] = ()
    disclosed: Public[bool] = False


class Turn(Struct, frozen=True, gc=False):
    combatant: Who
    count: Annotated[int | None, OWNERS]


class InitiativeView(Struct, frozen=True):
    version: Public[int]
    round: Public[int]
    order: Public[tuple[Turn, ...]]


class GridView(Struct, frozen=True):
    version: int
    map: Map
    positions: Mapping[str, Cell]
    melee_areas: tuple[AreaView, ...]
