"""A game table's terrain, as walls. Each terrain is a box, and a wall runs round its footprint."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.grid import Edge, Map
from ransen.services.base.errors import TooLarge
from ransen.services.imports.interview import Interview
from ransen.services.imports.piece import CELL_PIXELS
from ransen.services.imports.typed import one_line, quoted
from ransen.services.imports.uvtt.plan import MAX_EDGES
from ransen.services.imports.uvtt.tracing import UNIT, Point, trace

MAX_TERRAINS = 2000
MAX_EXTENT_CELLS = 10_000
MODES_WITH_WALLS = ("2", "3")

TOO_MUCH_TERRAIN = TooLarge.declare(
    "too_large",
    "The game table has over {terrains} terrains, or they make over {edges} walls. Remove some.",
    "ゲームテーブルの地形が {terrains} 個を超えているか、壁が {edges} 辺を超えます。地形を減らしてください。",
)


@dataclass(frozen=True)
class Box:
    """In cells. It is turned about its centre, clockwise on the screen."""

    centre: complex
    width: float
    depth: float
    turn: complex

    def corners(self) -> list[Point]:
        offsets = [
            complex(x * self.width, y * self.depth) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        turned = [self.centre + offset * self.turn for offset in offsets]
        return [(round(corner.real * UNIT), round(corner.imag * UNIT)) for corner in turned]

    def covers(self, cell: Cell) -> bool:
        offset = (complex(cell[0] + 0.5, cell[1] + 0.5) - self.centre) / self.turn
        return abs(offset.real) < self.width / 2 and abs(offset.imag) < self.depth / 2


def walls_of(table: Element, grid: Map, occupied: Iterable[Cell], interview: Interview) -> tuple[Edge, ...]:
    """`occupied` has the pieces' cells. Terrain that a piece stands on is a platform, and no obstacle."""
    terrains, cells = table.findall("terrain"), set(occupied)
    too_much = TOO_MUCH_TERRAIN(terrains=MAX_TERRAINS, edges=MAX_EDGES)
    if len(terrains) > MAX_TERRAINS:
        raise too_much
    walls: set[Edge] = set()
    walled, passable = [], []
    for terrain in terrains:
        box, name = _obstacle(terrain), one_line(_common(terrain, "name"))
        if box is None or any(map(box.covers, cells)):
            passable.append(name)
            continue
        walled.append(name)
        corners = box.corners()
        for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
            walls.update(trace(a, b, grid.width, grid.height))
        if len(walls) > MAX_EDGES:
            raise too_much
    if names := quoted(walled):
        interview.assumed(f"Terrain became walls: {names}.", f"壁にした地形: {names}")
    if names := quoted(passable):
        interview.left_out(
            f"Terrain that is flat, overhead or stood on: {names}.",
            f"平らな地形、頭上の地形、コマが乗っている地形: {names}",
        )
    return tuple(sorted(walls))


def _obstacle(terrain: Element) -> Box | None:
    width, depth, height = (_figure(_common(terrain, name), 1) for name in ("width", "depth", "height"))
    x, y, z = (_figure(terrain.get(name, "")) / CELL_PIXELS for name in ("location.x", "location.y", "posZ"))
    if terrain.get("mode", "3") not in MODES_WITH_WALLS or height <= 0 or z >= 1:
        return None
    width, depth = max(width, 0), max(depth, 0)
    angle = math.radians(_figure(terrain.get("rotate", "")))
    return Box(complex(x + width / 2, y + depth / 2), width, depth, complex(math.cos(angle), math.sin(angle)))


def _common(terrain: Element, name: str) -> str:
    return terrain.findtext(f"data[@name='terrain']/data[@name='common']/data[@name='{name}']", "")


def _figure(text: str, default: float = 0) -> float:
    try:
        figure = float(text)
    except ValueError:
        return default
    return figure if abs(figure) <= MAX_EXTENT_CELLS * CELL_PIXELS else default
