"""Distances: metres and cells (S8), the reach of a blow (S16), and range along a line (S17)."""

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.grid import Map, distance
from ransen.domain.kernel.board.lines import clear, line_length_cells

CELL_M = 3


def cells(metres: int) -> int:
    """S8: rounded up."""
    return -(-metres // CELL_M)


def adjacent(a: Cell, b: Cell) -> bool:
    return distance(a, b) <= 1


def in_range(start: Cell, end: Cell, range_m: int | None) -> bool:
    """With no range, it reaches the 8 neighbouring cells."""
    if range_m is None:
        return adjacent(start, end)
    range_cells = cells(range_m)
    return distance(start, end) <= range_cells and line_length_cells(start, end) <= range_cells


def require_reach(grid: Map, start: Cell, end: Cell, range_m: int | None) -> None:
    if not in_range(start, end, range_m):
        if range_m is None:
            raise Refusal("out_of_range", f"{list(end)} is not one of the 8 neighbouring cells.", "S16")
        detail = f"The line to {list(end)} passes {line_length_cells(start, end)} cells"
        raise Refusal("out_of_range", f"{detail}, and the range is {cells(range_m)}.", "S17")
    if not clear(grid, start, end):
        raise Refusal("no_line", f"A wall or a shut door stops the line to {list(end)}.", "S9")
