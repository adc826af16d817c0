"""The square of cells that a creature covers, and the distances, lines and areas measured from it."""

from collections.abc import Callable
from itertools import product
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.grid import Door, Map, distance
from ransen.domain.kernel.board.lines import burst, clear

MAX_SIZE_CELLS = 16

Size = Annotated[int, Meta(ge=1, le=MAX_SIZE_CELLS, description="The side of its square, in cells.")]
# How a ruleset counts the cells from one to another. It never gives less than `distance`.
Measure = Callable[[Cell, Cell], int]


class Footprint(Struct, frozen=True, gc=False):
    """`position` is the top left cell. `Footprint(cell)` stands for a bare cell, such as a point aimed at."""

    position: Cell
    size: int = 1

    @property
    def bottom_right(self) -> Cell:
        return self.position[0] + self.size - 1, self.position[1] + self.size - 1

    @property
    def cells(self) -> list[Cell]:
        if self.size == 1:
            return [self.position]
        left, top = self.position
        return [(x, y) for y in range(top, top + self.size) for x in range(left, left + self.size)]

    @property
    def rim(self) -> list[Cell]:
        """The outermost cells, where lines start and end."""
        (left, top), (right, bottom) = self.position, self.bottom_right
        return [(x, y) for x, y in self.cells if x in (left, right) or y in (top, bottom)]

    def covers(self, cell: Cell) -> bool:
        left, top = self.position
        return 0 <= cell[0] - left < self.size and 0 <= cell[1] - top < self.size


class Line(NamedTuple):
    start: Cell
    end: Cell


def gap(a: Footprint, b: Footprint) -> int:
    """The distance between their nearest cells: 1 if they touch, even at a corner, and 0 if they overlap."""
    ax, ay = a.position
    bx, by = b.position
    across = bx - ax - a.size if ax < bx else ax - bx - b.size
    down = by - ay - a.size if ay < by else ay - by - b.size
    between = across if across > down else down
    return between + 1 if between >= 0 else 0


def best_line(grid: Map, a: Footprint, b: Footprint, measure: Measure = distance) -> Line:
    """The shortest line from `a` to `b` that no wall stops, or else the shortest of all."""
    if a.size == 1 == b.size:
        return Line(a.position, b.position)
    nearest = _nearest(a, b)
    if measure(*nearest) == gap(a, b) and clear(grid, *nearest):
        return nearest
    lines = _lines(a, b, measure)
    return next((each for each in lines if clear(grid, *each)), lines[0])


def reaches(grid: Map, a: Footprint, b: Footprint, range_cells: int, measure: Measure = distance) -> bool:
    """Whether some cell of `b` is in range of some cell of `a`, with no wall or shut door between them."""
    if a.size == 1 == b.size:
        start, end = a.position, b.position
    elif gap(a, b) > range_cells:
        return False
    else:
        start, end = best_line(grid, a, b, measure)
    return measure(start, end) <= range_cells and clear(grid, start, end)


def _nearest(a: Footprint, b: Footprint) -> Line:
    """Between their nearest cells, walls aside. Where they overlap, it starts and ends on a shared cell."""
    start = _clamped(b.position, a)
    return Line(start, _clamped(start, b))


def _clamped(cell: Cell, footprint: Footprint) -> Cell:
    (left, top), (right, bottom) = footprint.position, footprint.bottom_right
    return min(max(cell[0], left), right), min(max(cell[1], top), bottom)


def _lines(a: Footprint, b: Footprint, measure: Measure) -> list[Line]:
    """The shortest first, and of equally short ones the straightest."""

    def length(line: Line) -> tuple[int, int]:
        (x, y), (to_x, to_y) = line
        return measure(*line), (to_x - x) ** 2 + (to_y - y) ** 2

    return sorted(map(Line._make, product(a.rim, b.rim)), key=length)


def around(grid: Map, footprint: Footprint, radius_cells: int) -> list[Cell]:
    """The cells of the map within that distance of it, its own included, whatever walls there are."""
    (left, top), (right, bottom) = footprint.position, footprint.bottom_right
    columns = range(max(left - radius_cells, 0), min(right + radius_cells + 1, grid.width))
    rows = range(max(top - radius_cells, 0), min(bottom + radius_cells + 1, grid.height))
    return [(x, y) for y in rows for x in columns]


def burst_around(grid: Map, footprint: Footprint, radius_cells: int) -> list[Cell]:
    """The cells that an area effect covers when it spreads from the whole footprint."""
    if footprint.size == 1:
        return burst(grid, footprint.position, radius_cells)
    square = around(grid, footprint, radius_cells)
    if not grid.barriers:
        return square
    lit = set(footprint.cells).union(*(burst(grid, cell, radius_cells) for cell in footprint.rim))
    return [cell for cell in square if cell in lit]


def on_map(grid: Map, footprint: Footprint) -> bool:
    x, y = footprint.position
    return 0 <= x <= grid.width - footprint.size and 0 <= y <= grid.height - footprint.size


def astride_wall(grid: Map, footprint: Footprint) -> bool:
    """Whether a wall or a shut door runs between two of its cells."""
    if footprint.size == 1 or not grid.barriers:
        return False
    edges = (((x, y), beside) for x, y in footprint.cells for beside in ((x + 1, y), (x, y + 1)))
    return any(footprint.covers(edge[1]) and edge in grid.barriers for edge in edges)


def at_door(grid: Map, body: Footprint, door: Door) -> bool:
    """On either side of it, or one cell along the wall."""
    sides = [Footprint(cell) for cell in door.between]
    return all(gap(body, side) <= 1 for side in sides) and any(reaches(grid, body, side, 1) for side in sides)
