"""Distances: metres and cells (S8), the reach of a blow (S16), and range along a line (S17)."""

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.board.footprints import (
    Footprint,
    Line,
    Measure,
    best_line,
    gap,
    reaches,
)
from ransen.domain.kernel.board.grid import Map, distance
from ransen.domain.kernel.board.lines import line_length_cells

CELL_M = 3
_OPEN_GROUND = Map(1, 1)

NOT_ADJACENT = Refusal.declare(
    "out_of_range",
    "{cell} is not one of the neighbouring cells.",
    "{cell} は隣接するマスではありません。",
    rule="S16",
)
TOO_FAR = Refusal.declare(
    "out_of_range",
    "The line to {cell} passes {cells} cells, and the range is {range_cells}.",
    "{cell} までの線は{cells}マスを通りますが、射程は{range_cells}マスです。",
    rule="S17",
)
NO_LINE = Refusal.declare(
    "no_line",
    "A wall or a shut door stops the line to {cell}.",
    "{cell} への線は壁か閉じた扉に遮られています。",
    rule="S9",
)


def cells(metres: int) -> int:
    """S8: rounded up."""
    return -(-metres // CELL_M)


def adjacent(a: Footprint, b: Footprint) -> bool:
    return gap(a, b) <= 1


def _measure(range_m: int | None) -> tuple[int, Measure]:
    """The range in cells, and how cells are counted. With no range, it is the neighbouring cells."""
    return (1, distance) if range_m is None else (cells(range_m), line_length_cells)


def in_reach(grid: Map, user: Footprint, target: Footprint, range_m: int | None) -> bool:
    """In range, with no wall or shut door in the way."""
    return reaches(grid, user, target, *_measure(range_m))


def line_to(grid: Map, user: Footprint, target: Footprint) -> Line:
    """S17, S25: between large bodies, the line that passes the fewest cells and no wall."""
    return best_line(grid, user, target, line_length_cells)


def require_reach(grid: Map, user: Footprint, target: Footprint, range_m: int | None) -> None:
    if in_reach(grid, user, target, range_m):
        return
    range_cells, measure = _measure(range_m)
    start, end = best_line(_OPEN_GROUND, user, target, measure)
    if measure(start, end) <= range_cells:
        raise NO_LINE(cell=end)
    if range_m is None:
        raise NOT_ADJACENT(cell=end)
    raise TOO_FAR(cell=end, cells=measure(start, end), range_cells=range_cells)
