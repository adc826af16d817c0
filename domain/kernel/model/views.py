"""The views that clients read. A ruleset adds fields by subclassing `View` and `CombatantView`."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from msgspec import Struct

from ransen.domain.kernel.base.secrecy import OWNERS, Known, MaybeWho, Mentions, Public, Who
from ransen.domain.kernel.base.values import (
    Cell,
    CombatantState,
    DiceMode,
    FightStatus,
    Order,
    Pack,
    Plain,
    Side,
)
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.dice.fairness import SeedPair
from ransen.domain.kernel.model.abilities.ability import Usage
from ransen.domain.kernel.model.abilities.active import EffectSummary
from ransen.domain.kernel.model.combatant import Condition, Orders, Sheet, TimedModifier
from ransen.domain.kernel.model.state import Autoplay, Options, Prompt

OF_SHEET = Known("id")


class AbilityView(Plain, frozen=True):
    """An `optional` one takes a standing order. `ready_in_round` is set while it cools down."""

    id: str
    name: str
    name_ja: str
    part: str | None
    use: Usage
    optional: bool
    uses_left: int | None
    ready_in_round: int | None


class CounterView(Plain, frozen=True):
    id: str
    name: str
    name_ja: str
    value: int
    max: int | None


class CombatantView(Struct, frozen=True, gc=False, kw_only=True):
    id: Who = ""
    name: Public[str] = ""
    kind: Annotated[str, OF_SHEET] = ""
    portrait: Public[str | None] = None
    external_id: Public[str | None] = None
    side: Public[Side] = Side.NEUTRAL
    state: Public[CombatantState] = CombatantState.ACTIVE
    pc: Public[bool] = False
    seat: Public[str | None] = None
    autoplay: Public[Autoplay] = Autoplay.OFF
    hidden: Public[bool] = False
    known: Public[bool] = False
    position: Public[Cell] = (0, 0)
    size: Public[int] = 1
    moved_m: Public[int] = 0
    conditions: Public[tuple[Condition, ...]] = ()
    hp: Annotated[int, OF_SHEET] = 0
    max_hp: Annotated[int, OF_SHEET] = 0
    mp: Annotated[int, OF_SHEET] = 0
    max_mp: Annotated[int, OF_SHEET] = 0
    pack: Annotated[Pack, OF_SHEET] = ()
    modifiers: Annotated[tuple[TimedModifier, ...], OF_SHEET] = ()
    reactions: Annotated[Order, OF_SHEET] = Order.ALWAYS
    orders: Annotated[Orders, OF_SHEET] = {}
    ability_order: Annotated[Order, OF_SHEET] = Order.ASK
    effects: Public[tuple[EffectSummary, ...]] = ()
    abilities: Annotated[tuple[AbilityView, ...], OF_SHEET] = ()
    counters: Annotated[tuple[CounterView, ...], OF_SHEET] = ()
    sheet: Annotated[Sheet | None, OF_SHEET] = None


class TurnView(Struct, frozen=True, gc=False):
    """`actors` holds the turn if `begun`, and otherwise is everyone who may take it."""

    actors: Mentions = ()
    begun: Public[bool] = False


class Awaited(Struct, frozen=True, gc=False):
    """Someone whose command play waits for. A null `seat` is the GM, who may also answer for anyone.

    `input` is `turn`, the open prompt's kind, or `gm` where no combatant that the reader sees is awaited.
    """

    combatant: MaybeWho
    seat: Public[str | None]
    input: Public[str]


class View(Struct, frozen=True, kw_only=True):
    # The fields of a ruleset's view that its grid repeats.
    on_grid: ClassVar[tuple[str, ...]] = ()

    id: Public[str] = ""
    ruleset: Public[str] = ""
    name: Public[str] = ""
    version: Public[int] = 0
    hash: Public[str] = ""
    status: Public[FightStatus] = FightStatus.SETUP
    round: Public[int] = 0
    winner: Public[Side | None] = None
    turn: Public[TurnView] = TurnView()
    prompt: Public[Prompt | None] = None
    awaiting: Public[tuple[Awaited, ...]] = ()
    starting_cells: Public[tuple[Cell, ...]] = ()
    combatants: Public[tuple[CombatantView, ...]] = ()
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


class GridView(Struct, frozen=True, kw_only=True):
    """`sizes` lists only those that cover more than one cell."""

    version: int
    map: Map
    positions: Mapping[str, Cell]
    sizes: Mapping[str, int] = {}
