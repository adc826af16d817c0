"""Lays the walls and doors of a drawing on a grid."""

import math
from itertools import pairwise

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.board.grid import MAX_SIDE_CELLS, Door, DoorState, Edge, Map
from ransen.services.base.errors import TooLarge
from ransen.services.imports.reading import Unreadable
from ransen.services.imports.uvtt import tracing
from ransen.services.imports.uvtt.drawing import Point, Polyline, Portal, Resolution
from ransen.services.tables.pictures import Picture

MAX_LENGTH_CELLS = 500_000
# This many still fit in the request that creates a fight.
MAX_EDGES = 25_000

MAP_TOO_LARGE = TooLarge.declare(
    "too_large",
    "The map is {width} × {height} cells, and the limit is {limit} a side. Crop it when you export.",
    "マップが {width} × {height} マスあり、一辺 {limit} マスの上限を超えています。"
    "書き出すときに切り詰めてください。",
)
TOO_INTRICATE = TooLarge.declare(
    "too_large",
    "The map has more than {limit} {of}. Simplify or crop it, and export it again.",
    "マップが複雑すぎます（上限：{limit} {of}）。単純にするか切り詰めて、書き出し直してください。",
)
NO_SIZE = Unreadable.declare(
    "unreadable_file",
    "The map is damaged: `map_size` must be over 0 each way.",
    "マップが壊れています。`map_size` は縦横とも 0 より大きい必要があります。",
)


class Plan:
    """The map as it is being drawn."""

    def __init__(self, resolution: Resolution) -> None:
        size = resolution.map_size
        self.width, self.height = math.ceil(size.x), math.ceil(size.y)
        if min(self.width, self.height) < 1:
            raise NO_SIZE()
        if max(self.width, self.height) > MAX_SIDE_CELLS:
            raise MAP_TOO_LARGE(width=self.width, height=self.height, limit=MAX_SIDE_CELLS)
        self._origin = resolution.map_origin
        self._length_cells = 0
        self.walls: set[Edge] = set()
        self.doors: dict[Edge, Door] = {}
        self.moved = self.lost = 0

    def add_wall(self, polyline: Polyline) -> None:
        segments = list(pairwise(map(self._placed, polyline)))
        edges = [edge for a, b in segments for edge in self._trace(a, b)]
        self.walls.update(edges)
        self.lost += not edges
        self.moved += bool(edges) and not all(tracing.on_grid_line(a, b) for a, b in segments)

    def add_door(self, number: int, portal: Portal, state: DoorState) -> None:
        """Some tools draw the wall on through a door, so the door takes the wall's place."""
        edges = self._edges_of(portal)
        for leaf, edge in enumerate(edges, 1):
            door_id = f"door-{number}" if len(edges) == 1 else f"door-{number}-{leaf}"
            self.doors.setdefault(edge, Door(door_id, edge, state))

    def _edges_of(self, portal: Portal) -> list[Edge]:
        a, b = map(self._placed, portal.bounds)
        edges = self._trace(a, b)
        if not edges and self._holds(a) and self._holds(b):
            edges = [tracing.nearest_edge(a, b, self.walls)]
        edges = [edge for edge in edges if any(map(Map(self.width, self.height).holds, edge))]
        self.lost += not edges
        return edges

    def _holds(self, point: tracing.Point) -> bool:
        return 0 <= point[0] <= self.width * tracing.UNIT and 0 <= point[1] <= self.height * tracing.UNIT

    def _placed(self, point: Point) -> tracing.Point:
        # A cropped export keeps the coordinates of the whole drawing.
        x, y = point.x - self._origin.x, point.y - self._origin.y
        return round(round(x, 6) * tracing.UNIT), round(round(y, 6) * tracing.UNIT)

    def _trace(self, a: tracing.Point, b: tracing.Point) -> list[Edge]:
        length_cells = (abs(a[0] - b[0]) + abs(a[1] - b[1])) // tracing.UNIT
        self._length_cells += min(length_cells, self.width + self.height)
        if self._length_cells > MAX_LENGTH_CELLS:
            raise TOO_INTRICATE(limit=MAX_LENGTH_CELLS, of=Words("cells' length of lines", "マス分の線"))
        return list(tracing.trace(a, b, self.width, self.height))

    def map(self, picture: Picture | None) -> Map:
        walls = sorted(self.walls - self.doors.keys())
        if len(walls) + len(self.doors) > MAX_EDGES:
            raise TOO_INTRICATE(limit=MAX_EDGES, of=Words("cell edges with a wall or door", "辺の壁と扉"))
        picture_id = picture.id if picture else None
        return Map(self.width, self.height, tuple(walls), tuple(self.doors.values()), picture_id)
