"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt): walls, doors and a picture in one JSON object."""

import base64
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from domain.kernel.glossary import Words
from domain.kernel.grid import MAX_SIDE_CELLS, Door, DoorState, Edge, Map
from services.errors import TooLarge
from services.imports import tracing
from services.imports.interview import Interview
from services.imports.reading import Findings, Reading
from services.pictures import Picture, picture_of

MAX_DRAWING_BYTES = 16 * 2**20
MAX_POINTS = 300_000
MAX_LENGTH_CELLS = 500_000
# So many fit the body that creates a fight.
MAX_EDGES = 25_000

WALL, OPEN_DOOR, NOTHING = "wall", "open_door", "nothing"
AS_WALL = Words("Walls: they stop steps and shots", "壁にする（移動も射線も遮る）")
AS_OPEN_DOOR = Words("Open doors", "開いた扉にする")
AS_NOTHING = Words("Leave them out", "取り込まない")

Cells = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Point(Struct, frozen=True, gc=False):
    x: Cells
    y: Cells


Polyline = tuple[Point, ...]


class Portal(Struct, gc=False):
    bounds: tuple[Point, Point]
    closed: bool = False


class Resolution(Struct):
    map_size: Point
    map_origin: Point = Point(0, 0)


class Drawing(Struct):
    resolution: Resolution
    line_of_sight: tuple[Polyline, ...] | None = None
    objects_line_of_sight: tuple[Polyline, ...] | None = None
    portals: tuple[Portal, ...] | None = None
    lights: tuple[Raw, ...] | None = None


class Image(Struct):
    image: Raw = Raw(b"null")


def read_uvtt(reading: Reading) -> Findings:
    interview = reading.interview
    image = msgspec.json.decode(reading.data, type=Image).image
    # Decoded points take many times the room of their text.
    if len(reading.data) - len(image) > MAX_DRAWING_BYTES:
        raise _too_intricate(f"{MAX_DRAWING_BYTES:,} bytes beside its picture")
    drawing = msgspec.json.decode(reading.data, type=Drawing, strict=False)
    plan = Plan(drawing.resolution)
    _draw(plan, drawing, interview)
    _report(plan, drawing, interview)
    picture = _picture(image, interview) if interview.complete else None
    return Findings(map=plan.map(picture), picture=picture)


class Plan:
    """The map as it is being drawn."""

    def __init__(self, resolution: Resolution) -> None:
        size = resolution.map_size
        self.width, self.height = math.ceil(size.x), math.ceil(size.y)
        if min(self.width, self.height) < 1:
            raise msgspec.ValidationError("`map_size` must be over 0 each way")
        if max(self.width, self.height) > MAX_SIDE_CELLS:
            raise TooLarge(
                f"The map is {self.width} × {self.height} cells, and the limit is {MAX_SIDE_CELLS} a side."
                " Crop it when you export."
            )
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
            raise _too_intricate(f"{MAX_LENGTH_CELLS:,} cells' length of lines")
        return list(tracing.trace(a, b, self.width, self.height))

    def map(self, picture: Picture | None) -> Map:
        walls = sorted(self.walls - self.doors.keys())
        if len(walls) + len(self.doors) > MAX_EDGES:
            raise _too_intricate(f"{MAX_EDGES:,} cell edges with a wall or door")
        picture_id = picture.id if picture else None
        return Map(self.width, self.height, tuple(walls), tuple(self.doors.values()), picture_id)


def _draw(plan: Plan, drawing: Drawing, interview: Interview) -> None:
    walls, objects = drawing.line_of_sight or (), drawing.objects_line_of_sight or ()
    portals = drawing.portals or ()
    if sum(len(line) or 1 for line in (*walls, *objects)) + 2 * len(portals) > MAX_POINTS:
        raise _too_intricate(f"{MAX_POINTS:,} points")
    if objects and _ask_of_objects(objects, interview) == WALL:
        walls += objects
    windows = [portal for portal in portals if not portal.closed]
    if windows and _ask_of_windows(windows, interview) == WALL:
        walls += tuple(window.bounds for window in windows)
        portals = tuple(portal for portal in portals if portal.closed)
    for polyline in walls:
        plan.add_wall(polyline)
    for number, portal in enumerate(portals, 1):
        plan.add_door(number, portal, DoorState.CLOSED if portal.closed else DoorState.OPEN)


def _ask_of_objects(objects: Sequence[Polyline], interview: Interview) -> str | None:
    text = Words(
        f"What should objects that cast shadows, such as furniture, become? ({len(objects)} here)",
        f"柱や家具など、影を落とす物体（{len(objects)}個）をどう扱いますか？",
    )
    return interview.choose("objects", text, {WALL: AS_WALL, NOTHING: AS_NOTHING}, suggestion=WALL)


def _ask_of_windows(windows: Sequence[Portal], interview: Interview) -> str | None:
    # The format writes a window and an open door alike.
    text = Words(
        f"What should openings that let light through, windows or open doors, become? ({len(windows)} here)",
        f"光を通す開口部（窓か開いた扉、{len(windows)}個）をどう扱いますか？",
    )
    return interview.choose("windows", text, {WALL: AS_WALL, OPEN_DOOR: AS_OPEN_DOOR}, suggestion=WALL)


def _report(plan: Plan, drawing: Drawing, interview: Interview) -> None:
    interview.assumed(
        "One square of the file is one cell, whatever its size in the rules.",
        "ファイルの1マスを、ルール上の大きさにかかわらず1マスとしました。",
    )
    size = drawing.resolution.map_size
    if (size.x, size.y) != (plan.width, plan.height):
        interview.assumed(
            f"The size {size.x:g} × {size.y:g} was rounded up, so the picture is stretched a little.",
            f"大きさ {size.x:g} × {size.y:g} を切り上げたため、画像が少し引き伸ばされます。",
        )
    if not drawing.line_of_sight:
        interview.assumed("The file lists no walls.", "ファイルに壁の情報がありません。")
    if plan.moved:
        interview.assumed(
            f"Walls off the grid were moved to the nearest cell edges: {plan.moved}. Check narrow passages.",
            f"グリッドに沿わない壁{plan.moved}本を最寄りのマスの辺に移しました。狭い通路を確認してください。",
        )
    if plan.lost:
        interview.left_out(
            f"Walls, objects or doors outside the map, or too small to part two cells: {plan.lost}.",
            f"マップの外にあるか、小さすぎてマスを隔てない壁・物体・扉: {plan.lost}個",
        )
    if drawing.lights:
        interview.left_out(f"Lights: {len(drawing.lights)}.", f"光源: {len(drawing.lights)}個")


def _picture(image: Raw, interview: Interview) -> Picture | None:
    text = msgspec.json.decode(image, type=str | None) or ""
    try:
        picture = picture_of(base64.b64decode(text.rpartition(",")[2]))  # some tools write a data: URL
    except ValueError:
        picture = None
    if picture is None:
        interview.left_out(
            "The picture: the file holds no PNG, JPEG or WebP.", "画像: PNG・JPEG・WebP が含まれていません。"
        )
    return picture


def _too_intricate(limit: str) -> TooLarge:
    return TooLarge(f"The map has more than {limit}. Simplify or crop it, and export it again.")
