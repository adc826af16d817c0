"""The line between two cell centres (S17), which blows, shots and area effects follow in both systems."""

from functools import lru_cache

from domain.kernel.grid import Map, ordered
from domain.kernel.values import Cell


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
    """Whether no wall or shut door stops the line. At a corner, both ways round must be walled to stop it."""
    barriers = grid.barriers
    if not barriers:
        return True

    def walled(a: Cell, b: Cell) -> bool:
        return ordered((a, b)) in barriers

    here = start
    for there in line(start, end):
        if here[0] == there[0] or here[1] == there[1]:
            if walled(here, there):
                return False
        else:
            ways_round = ((here[0], there[1]), (there[0], here[1]))
            if all(walled(here, by) or walled(by, there) for by in ways_round):
                return False
        here = there
    return True


def burst(grid: Map, centre: Cell, radius_cells: int) -> list[Cell]:
    """The square that an area effect covers, less what is walled off from its centre."""
    return [cell for cell in grid.square(centre, radius_cells) if clear(grid, centre, cell)]
