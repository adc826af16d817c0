"""Reads one map: asks what its objects and windows become, and reports what was moved or lost."""

import base64
from collections.abc import Sequence

import msgspec
from msgspec import Raw

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.board.grid import DoorState
from ransen.services.imports.interview import Interview
from ransen.services.imports.reading import Findings, Reading
from ransen.services.imports.uvtt.drawing import Drawing, Image, Polyline, Portal
from ransen.services.imports.uvtt.plan import TOO_INTRICATE, Plan
from ransen.services.tables.pictures import Picture, picture_of

MAX_DRAWING_BYTES = 16 * 2**20
MAX_POINTS = 300_000


WALL, OPEN_DOOR, NOTHING = "wall", "open_door", "nothing"
AS_WALL = Words("Walls: they stop steps and shots", "壁にする（移動も射線も遮る）")
AS_OPEN_DOOR = Words("Open doors", "開いた扉にする")
AS_NOTHING = Words("Leave them out", "取り込まない")


def read_uvtt(reading: Reading) -> Findings:
    interview = reading.interview
    image = msgspec.json.decode(reading.data, type=Image).image
    # Decoded points take many times the room of their text.
    if len(reading.data) - len(image) > MAX_DRAWING_BYTES:
        raise TOO_INTRICATE(
            limit=MAX_DRAWING_BYTES, of=Words("bytes beside its picture", "バイト（画像を除く）")
        )
    drawing = msgspec.json.decode(reading.data, type=Drawing, strict=False)
    plan = Plan(drawing.resolution)
    _draw(plan, drawing, interview)
    _report(plan, drawing, interview)
    picture = _picture(image, interview) if interview.complete else None
    return Findings(map=plan.map(picture), picture=picture)


def _draw(plan: Plan, drawing: Drawing, interview: Interview) -> None:
    walls, objects = drawing.line_of_sight or (), drawing.objects_line_of_sight or ()
    portals = drawing.portals or ()
    if sum(len(line) or 1 for line in (*walls, *objects)) + 2 * len(portals) > MAX_POINTS:
        raise TOO_INTRICATE(limit=MAX_POINTS, of=Words("points", "個の点"))
    if objects and _ask_of_objects(objects, interview) == WALL:
        walls += objects
    windows = [portal for portal in portals if not portal.closed]
    if windows and _ask_of_windows(windows, interview) == WALL:
        walls += tuple(window.bounds for window in windows)
        portals = tuple(portal for portal in portals if portal.closed)
    for polyline in walls:
        plan.add_wall(polyline)
    for number, portal in enumerate(sorted(portals, key=_precedence), 1):
        plan.add_door(number, portal, DoorState.CLOSED if portal.closed else DoorState.OPEN)


def _precedence(portal: Portal) -> tuple[bool, list[tuple[float, float]]]:
    """The first portal on an edge keeps it. A closed door beats its frame, whatever the file's order."""
    return not portal.closed, sorted((point.y, point.x) for point in portal.bounds)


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
