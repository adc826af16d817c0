"""Copies of a sheet for one fight, each with an id of its own and a free cell."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, product
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.kernel.base.values import MAX_COMBATANTS, Cell, Id, Plain, Side
from ransen.domain.kernel.board.footprints import Footprint, Size
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.model.combatant import Sheet
from ransen.services.base.errors import Unprocessable
from ransen.services.tables.free_places import FreePlaces

# An id or a name this long still has room for a copy's number.
STEM_ID_CHARS = 58
STEM_NAME_CHARS = 194

NO_ROOM = Unprocessable.declare(
    "no_room",
    "No free cell of the map can be reached from {near}. Choose another place.",
    "{near} から行ける空きマスがありません。別の場所を選んでください。",
)


class Pick(Plain, frozen=True):
    """`near` defaults to the middle of the map; `side` and `hidden`, to the sheet's."""

    entry: Id
    count: Annotated[int, Meta(ge=1, le=MAX_COMBATANTS)] = 1
    near: Cell | None = None
    side: Side | None = None
    hidden: bool | None = None


class Taken(Plain, frozen=True):
    id: Id
    position: Cell
    size: Size = 1


class Floor:
    """A map, and the ids and cells that are in use on it."""

    def __init__(self, grid: Map, taken: Iterable[Taken] = ()) -> None:
        self._grid = grid
        self._ids: set[str] = set()
        self._places = FreePlaces(grid)
        for each in taken:
            self._ids.add(each.id)
            self._places.take(Footprint(each.position, each.size))

    def copies(self, sheet: Sheet, pick: Pick) -> Iterator[Sheet]:
        near = pick.near or (self._grid.width // 2, self._grid.height // 2)
        hidden = sheet.hidden if pick.hidden is None else pick.hidden
        sheet = replace(sheet, side=pick.side or sheet.side, hidden=hidden)
        original = sheet.for_copies()
        free_marks = (mark for mark in copy_marks(hidden) if _marked_id(sheet, mark) not in self._ids)
        for _ in range(pick.count):
            copy = sheet
            if pick.count > 1 or self._knows(sheet):
                copy = _marked(original, next(free_marks))
            self._ids.add(copy.id)
            take = self.take_cell if pick.near else self.take_any_cell
            yield replace(copy, position=take(near, sheet.size))

    def _knows(self, sheet: Sheet) -> bool:
        return sheet.id in self._ids or _marked_id(sheet, next(copy_marks(sheet.hidden))) in self._ids

    def take_cell(self, near: Cell, size: int = 1) -> Cell:
        """The free place that is fewest steps from `near`, never beyond a wall or a shut door."""
        if (cell := self._places.nearest(near, size)) is None:
            raise NO_ROOM(near=near)
        self._places.take(Footprint(cell, size))
        return cell

    def take_any_cell(self, near: Cell, size: int = 1) -> Cell:
        """Like `take_cell`, but where `near` is walled in, as a pillar is, it looks beyond the walls."""
        with suppress(Unprocessable):
            return self.take_cell(near, size)
        free = (each for each in self._grid.outward_from(near) if self.has_room(Footprint(each, size)))
        return self.take_cell(next(free, near), size)

    def has_room(self, body: Footprint) -> bool:
        return self._places.has_room(body)


def copy_marks(hidden: bool) -> Iterator[str]:
    """What tells copies apart. Hidden ones get letters, since a gap in the numbers would give them away."""
    if not hidden:
        return map(str, count(1))
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))


def _marked_id(sheet: Sheet, mark: str) -> str:
    return f"{sheet.id[:STEM_ID_CHARS]}-{mark.lower()}"


def _marked(sheet: Sheet, mark: str) -> Sheet:
    name = sheet.name and f"{sheet.name[:STEM_NAME_CHARS]} {mark}"
    return replace(sheet, id=_marked_id(sheet, mark), name=name, external_id=None)
