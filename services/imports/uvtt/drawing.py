"""The fields of a Universal VTT file that are read."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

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
