"""The line between two cell centres (S17), which blows, shots and area effects follow in both systems."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from math import inf

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.grid import Edge, Map, ordered


@lru_cache(maxsize=2048)
def _offsets(dx: int, dy: int) -> tuple[Cell, ...]:
    across, down = abs(dx), abs(dy)
    x = y = 0
    cells = []
    while x < across or y < down:
        # Which grid line is met first; at an exact corner, both at once.
        lead = (1 + 2 * x) * down - (1 + 2 * y) * across
        x += lead <= 0
        y += lead >= 0
        cells.append((x if dx > 0 else -x, y if dy > 0 else -y))
    return tuple(cells)


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells that the line passes, in order, without `start`."""
    x, y = start
    return [(x + dx, y + dy) for dx, dy in _offsets(end[0] - x, end[1] - y)]


def line_length_cells(start: Cell, end: Cell) -> int:
    return len(_offsets(abs(end[0] - start[0]), abs(end[1] - start[1])))


def clear(grid: Map, start: Cell, end: Cell) -> bool:
    """Whether no wall or shut door stops the line."""
    walled = grid.walled_cells
    if not walled or start == end:
        return True
    x, y = here = start
    for dx, dy in _offsets(end[0] - x, end[1] - y):
        there = x + dx, y + dy
        if (here in walled or there in walled) and _stopped(grid.barriers, here, there):
            return False
        here = there
    return True


def _stopped(barriers: frozenset[Edge], here: Cell, there: Cell) -> bool:
    """Whether a wall lies between two neighbouring cells of a line. At a corner, both ways round must be."""
    if here[0] == there[0] or here[1] == there[1]:
        return ordered((here, there)) in barriers
    for by in ((here[0], there[1]), (there[0], here[1])):
        if ordered((here, by)) not in barriers and ordered((by, there)) not in barriers:
            return False
    return True


def burst(grid: Map, centre: Cell, radius_cells: int) -> list[Cell]:
    """The square that an area effect covers, less what is walled off from its centre."""
    square = grid.square(centre, radius_cells)
    if not grid.barriers or not square:
        return square
    (left, top), (right, bottom) = square[0], square[-1]
    x, y = centre
    lit: set[Cell] = set()
    for columns in (range(x, right + 1), range(x, left - 1, -1)):
        for rows in (range(y, bottom + 1), range(y, top - 1, -1)):
            lit.update(_lit(grid.barriers, columns, rows))
    return [cell for cell in square if cell in lit]


def _lit(barriers: frozenset[Edge], columns: range, rows: range) -> Iterator[Cell]:
    """The cells of a quarter of a burst that its centre can see. Each wall shades a range of slopes."""
    slopes = sorted({_slope(across, down) for across in range(len(columns)) for down in range(len(rows))})
    ranks = {slope: rank for rank, slope in enumerate(slopes)}
    unstopped = bytearray(b"\1" * len(slopes))

    def stop(first: int, end: int) -> None:
        unstopped[first:end] = bytes(max(end - first, 0))

    for steps in range(len(columns) + len(rows) - 1):
        places = range(max(steps - len(rows) + 1, 0), min(steps + 1, len(columns)))
        for across in places:
            if unstopped[ranks[_slope(across, steps - across)]]:
                yield columns[across], rows[steps - across]
        for across in places:
            x, y = here = columns[across], rows[steps - across]
            # The cell's far corner, in half cells from the centre.
            far_x, far_y = 2 * across + 1, 2 * (steps - across) + 1
            corner = far_y / far_x
            if _stopped(barriers, here, (x + columns.step, y)):
                stop(bisect_right(slopes, (far_y - 2) / far_x), bisect_left(slopes, corner))
            if _stopped(barriers, here, (x, y + rows.step)):
                end = bisect_left(slopes, far_y / (far_x - 2)) if across else len(slopes)
                stop(bisect_right(slopes, corner), end)
            if corner in ranks and _stopped(barriers, here, (x + columns.step, y + rows.step)):
                stop(ranks[corner], ranks[corner] + 1)
        if 1 not in unstopped:
            return


def _slope(across: int, down: int) -> float:
    """Division is correctly rounded, so equal fractions give the same float."""
    return down / across if across else inf
