"""What tactics ask of a ruleset, so that they can build a command without listing every legal action.

Nothing here is a rule. It may be optimistic, because `decide` judges every command that comes of it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from typing import Any, ClassVar, Protocol

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.footprints import Footprint, reaches
from ransen.domain.kernel.board.grid import Door, DoorState, Map
from ransen.domain.kernel.board.paths import Terrain
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.model.abilities.uses import Target

MAX_RANKS_TRIED = 4


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Tool:
    """A weapon, spell, item or ability, and how to aim it. Tactics find out its effect by trying it.

    `command` has no actor or target yet. With a `range_cells` of 0, it affects its user or the area around
    it.
    """

    id: str
    command: Command[Any]
    range_cells: int
    hostile: bool
    is_weapon: bool = False
    radius_cells: int | None = None
    aims_at_cell: bool = False
    max_targets: int = 1
    # It may strike others than its target, as `Playbook.struck` tells.
    strays: bool = False
    # It takes no action, so the turn goes on.
    is_free: bool = False
    # It can follow only a gait that is `steady`.
    needs_steady: bool = False
    # The part of its user that it belongs to.
    part: str | None = None
    # Its area can leave out those whom its command names in `spare`.
    spares: bool = False
    # The same tool with no feat declared on it.
    plain: "Tool | None" = None
    rank: int = 1

    def at_each_rank(self, ranks: int) -> Iterator["Tool"]:
        yield self
        for rank in range(2, min(ranks, MAX_RANKS_TRIED) + 1):
            yield changed(self, command=replace(self.command, rank=rank), rank=rank)


class Gait(Struct, frozen=True, gc=False):
    """A way to move. `command` has no `to` yet. One that `exposes` makes the mover much easier to hit."""

    command: Command[Any]
    steps: int
    leaves_action: bool = False
    steady: bool = False
    exposes: bool = False


class Weakpoint(Struct, frozen=True, gc=False):
    """A body, or a part of one. `hp` damage disables it, and ends that `share` of the threat."""

    part: str | None
    hp: int
    max_hp: int
    share: float = 1.0


class Ways(Protocol):
    """The kernel's `Walk`: the terrain for one mover, and where it can stop."""

    terrain: Terrain

    def places(self, max_steps: int) -> int: ...


class Playbook(ABC):
    """`Any` stands for the ruleset's own `Play` or `Combatant`."""

    # Whether any gait `leaves_action`.
    moves_and_acts: ClassVar[bool] = False

    @abstractmethod
    def tools(self, play: Any, who: Any) -> Iterable[Tool]:
        """Everything that the combatant could use in a fresh turn, even if it lacks the MP."""

    @abstractmethod
    def aim(self, tool: Tool, actor: str, targets: Sequence[Target], at: Cell | None) -> Command[Any]: ...

    @abstractmethod
    def gaits(self, draft: Draft[Any], who: Any) -> list[Gait]:
        """The ways in which the combatant can still move this turn, the slowest first."""

    @abstractmethod
    def walk(self, play: Any, who: Any, steps: int) -> Ways: ...

    @abstractmethod
    def end_turn(self, actor: str) -> Command[Any]: ...

    @abstractmethod
    def ends_turn(self, command: Any) -> bool: ...

    @abstractmethod
    def sparring(self, play: Any) -> Any:
        """Prepares a practice game of two combatants, so that its `holder` has a fresh turn."""

    def sparring_partner(self, who: Any) -> Any:
        """A copy of the combatant to try its tools on. The dice should decide a fight between the two."""
        return who

    def at_rest(self, who: Any) -> Any:
        """The combatant with the ruleset's passing state, such as wounds, reset, for trying its tools."""
        return who

    def wounded_all_over(self, who: Any) -> Any:
        """The combatant with each of its parts as low on HP as it is itself, for trying what heals."""
        return who

    def as_turn_begins(self, play: Any, who: Any) -> Any:
        """The game after the combatant has begun its turn, if that changes what it can do."""
        return play

    def is_busy(self, who: Any) -> bool:
        """Whether it has begun something that takes effect in a later round."""
        return False

    def preparations(self, play: Any, who: Any) -> Iterable[Command[Any]]:
        """What to send before anything else, such as readying a weapon."""
        return ()

    def may_use(self, play: Any, who: Any, tool: Tool) -> bool:
        """A quick test of whether the combatant may still use the tool this turn."""
        return True

    def ways_to_use(self, play: Any, who: Any, tool: Tool) -> Sequence[Tool]:
        """A tool that belongs to no part, as each part that is free would use it. The best comes first."""
        return (tool,)

    def closing_turn(self, play: Any, who: Any, command: Command[Any], tool: Tool | None) -> Command[Any]:
        """The command, made to end the turn too if that is possible and wastes no action."""
        return command

    def reaches(self, grid: Map, user: Footprint, target: Footprint, tool: Tool) -> bool:
        return reaches(grid, user, target, tool.range_cells)

    def struck(self, play: Any, user: Any, tool: Tool, target: Any) -> list[tuple[Any, float]]:
        """Whom a tool that `strays` may strike, each with its chance. `user` may be about to move there."""
        return [(target, 1.0)]

    def weakpoints(self, who: Any) -> list[Weakpoint]:
        return [Weakpoint(None, who.hp, who.max_hp)]

    def mp_for(self, who: Any, tool: Tool | None) -> int:
        """How much of its own MP the combatant can spend on the tool."""
        return int(who.mp)

    def mp_stores(self, play: Any, who: Any) -> list[tuple[int, str]]:
        """The items that a command can name in `pay_from`, as pairs of the MP held and the item's id."""
        return []

    def turns_per_round(self, play: Any, who: Any) -> float:
        return 1.0

    def melee_cells(self, play: Any) -> Iterable[Cell]:
        """Where a combatant is caught up in a melee."""
        return ()

    def doors_opened(self, has_player: bool) -> tuple[DoorState, ...]:
        """The shut doors that a combatant can get through. Any other is a wall to it."""
        return ()

    def open_door(self, play: Any, who: Any, door: Door) -> Command[Any] | None:
        """How to get through a shut door, if it stands at it."""
        return None

    def get_free(self, play: Any, who: Any) -> Iterable[Command[Any]]:
        """Commands to try when the combatant wants to move but a condition holds it in place."""
        return ()
