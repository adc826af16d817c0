"""Snaps drawn lines to cell edges: an edge is used if a line passes between the centres of its two cells."""

from collections.abc import Container, Iterator

from ransen.domain.kernel.board.grid import Edge

# Points are whole thousandths of a cell, so that lines which share an end agree exactly on where it is.
UNIT = 1000
HALF = UNIT // 2

Point = tuple[int, int]


def trace(a: Point, b: Point, width: int, height: int) -> Iterator[Edge]:
    """A line through a centre counts as passing a hair to its right, or failing that below it."""
    falling = (b[0] - a[0]) * (b[1] - a[1]) > 0
    for x, y in _crossings(a, b, width, height, tie_goes_back=False):
        yield (x - 1, y), (x, y)
    for y, x in _crossings((a[1], a[0]), (b[1], b[0]), height, width, tie_goes_back=falling):
        yield (x, y - 1), (x, y)


def _crossings(a: Point, b: Point, columns: int, rows: int, tie_goes_back: bool) -> Iterator[Point]:
    """For each row whose centres the line crosses: the nearest grid line there, and the row."""
    (x0, y0), (x1, y1) = (a, b) if a[1] <= b[1] else (b, a)
    rise = y1 - y0
    for row in range(max(_nearest(y0), 0), min(_nearest(y1), rows)):
        scaled_x = (x0 + HALF) * rise + (row * UNIT + HALF - y0) * (x1 - x0)
        column = (scaled_x - tie_goes_back) // (rise * UNIT)
        if 0 <= column <= columns:
            yield column, row


def _nearest(coordinate: int) -> int:
    return (coordinate + HALF) // UNIT


def nearest_edge(a: Point, b: Point, walls: Container[Edge]) -> Edge:
    """The edge for a door too narrow to separate two centres: in the wall around it, parallel if possible."""
    middle = (a[0] + b[0]) // 2, (a[1] + b[1]) // 2
    x, y = _nearest(middle[0]), _nearest(middle[1])
    upright = abs(b[1] - a[1]) > abs(b[0] - a[0])

    def badness(edge: Edge) -> tuple[bool, bool, int]:
        (x0, y0), (x1, y1) = edge
        away = abs((x0 + x1 + 1) * HALF - middle[0]) + abs((y0 + y1 + 1) * HALF - middle[1])
        return edge not in walls, (y0 == y1) != upright, away

    at_corner = [((x - 1, row), (x, row)) for row in (y, y - 1)]
    at_corner += [((column, y - 1), (column, y)) for column in (x, x - 1)]
    return min(at_corner, key=badness)


def on_grid_line(a: Point, b: Point) -> bool:
    return any(a[axis] == b[axis] and a[axis] % UNIT == 0 for axis in (0, 1))
