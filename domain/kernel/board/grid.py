"""The map: cells, and the walls and doors on their edges."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell, Id, Plain
from ransen.domain.kernel.board.bitboard import Bitboard

MAX_SIDE_CELLS = 256

Edge = tuple[Cell, Cell]
Extent = Annotated[int, Meta(ge=1, le=MAX_SIDE_CELLS)]

OFF_THE_MAP = Refusal.declare("off_the_map", "{cell} is not on the map.", "{cell} はマップの外です。")
UNKNOWN_DOOR = Refusal.declare(
    "unknown_door", "The map has no door '{door}'. {hint}", "マップに扉「{door}」はありません。{hint}"
)


class DoorState(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    LOCKED = "locked"
    BROKEN = "broken"


class Door(Plain, frozen=True):
    id: Id
    between: Edge
    state: DoorState = DoorState.CLOSED

    @property
    def shut(self) -> bool:
        return self.state in (DoorState.CLOSED, DoorState.LOCKED)


class Map(Plain, frozen=True, gc=True, dict=True):
    """A wall or door lies between two cells that share a side. `picture` names an image of the table."""

    width: Extent
    height: Extent
    walls: tuple[Edge, ...] = ()
    doors: tuple[Door, ...] = ()
    picture: Id | None = None

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def require_cell(self, cell: Cell) -> None:
        if not self.holds(cell):
            raise OFF_THE_MAP(cell=cell)

    def require_door(self, door_id: str) -> Door:
        if (door := self.door(door_id)) is None:
            raise UNKNOWN_DOOR(door=door_id, hint=did_you_mean(door_id, [each.id for each in self.doors]))
        return door

    def door(self, door_id: str) -> Door | None:
        return next((door for door in self.doors if door.id == door_id), None)

    @cached_property
    def barriers(self) -> frozenset[Edge]:
        """The edges that walls and shut doors block. Each is a pair of cells, in sorted order."""
        return frozenset(map(ordered, [*self.walls, *(door.between for door in self.doors if door.shut)]))

    @cached_property
    def walled_cells(self) -> frozenset[Cell]:
        """Those that have a barrier on some side."""
        return frozenset([cell for edge in self.barriers for cell in edge])

    @cached_property
    def _bitboards(self) -> dict[int, Bitboard]:
        return {}

    def bitboard(self, size: int = 1) -> Bitboard:
        if size not in self._bitboards:
            self._bitboards[size] = Bitboard(self.width, self.height, self.barriers, size)
        return self._bitboards[size]

    def square(self, centre: Cell, radius_cells: int) -> list[Cell]:
        """The cells within that many steps in any of 8 directions, clipped to the map."""
        x, y = centre
        columns = range(max(x - radius_cells, 0), min(x + radius_cells + 1, self.width))
        rows = range(max(y - radius_cells, 0), min(y + radius_cells + 1, self.height))
        return [(column, row) for row in rows for column in columns]

    def outward_from(self, centre: Cell) -> Iterator[Cell]:
        """Every cell of the map, the nearest first."""
        for radius in range(max(self.width, self.height) + 1):
            yield from sorted(filter(self.holds, _ring(centre, radius)), key=lambda c: _nearness(centre, c))


def _ring(centre: Cell, radius: int) -> Iterable[Cell]:
    x, y = centre
    span = range(-radius, radius + 1)
    rims = (-radius, radius)
    return {(x + a, y + b) for a in span for b in rims} | {(x + b, y + a) for a in span for b in rims}


def _nearness(centre: Cell, cell: Cell) -> tuple[int, int, int]:
    return abs(cell[0] - centre[0]) + abs(cell[1] - centre[1]), cell[1], cell[0]


def ordered(edge: Edge) -> Edge:
    return edge if edge[0] <= edge[1] else (edge[1], edge[0])


def distance(a: Cell, b: Cell) -> int:
    """The number of steps between two cells, where a diagonal step counts as one."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if across > down else down
