"""Changing the map in the middle of a fight."""

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import Id
from ransen.domain.kernel.board.footprints import (
    astride_wall,
    on_map,
)
from ransen.domain.kernel.board.grid import DoorState, Map, ordered
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command, Event
from ransen.domain.kernel.engine.ruling import BY_GM
from ransen.domain.kernel.mechanics.vitals import NO_ROOM
from ransen.domain.kernel.model.state import Play

LEFT_OFF_THE_MAP = Refusal.declare(
    "off_the_map",
    "{combatant:who} would be off the map. Move or remove it first.",
    "{combatant:who}がマップの外に出てしまいます。先に動かすか、除外してください。",
)
NOT_AN_EDGE = Refusal.declare(
    "bad_map",
    "No wall or door can lie between {a} and {b}: they share no side on the map.",
    "{a} と {b} はマップ上で隣り合っていないため、間に壁や扉は置けません。",
)
DOOR_CLASHES = Refusal.declare(
    "bad_map",
    "Door '{door}' shares its id with a door, or its place with a wall or door.",
    "扉「{door}」は、ID がほかの扉と同じか、場所が壁やほかの扉と重なっています。",
)


class MapEdited(Event[Play], frozen=True, tag="MapEdited"):
    map: Public[Map]

    def evolve(self, play: Play) -> Play:
        return replace(play, map=self.map)


class DoorChanged(Event[Play], frozen=True, tag="DoorChanged"):
    door: Public[str]
    state: Public[DoorState]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        doors = (replace(each, state=self.state) if each.id == self.door else each for each in play.map.doors)
        return replace(play, map=replace(play.map, doors=tuple(doors)))


class EditMap(Command[Play], frozen=True, tag="EditMap"):
    """Replace the map: its size, walls and doors."""

    is_edit = True
    during_prompt = True

    map: Map

    def decide(self, draft: Draft[Play]) -> None:
        check_map(self.map)
        for combatant in draft.play.combatants.values():
            if not on_map(self.map, combatant.footprint):
                raise LEFT_OFF_THE_MAP(combatant=combatant.id)
        draft.emit(MapEdited(self.map))
        _require_room(draft.play)


class SetDoor(Command[Play], frozen=True, tag="SetDoor"):
    """Open, close, lock or break a door."""

    is_edit = True
    during_prompt = True

    door: Id
    state: DoorState

    def decide(self, draft: Draft[Play]) -> None:
        draft.play.map.require_door(self.door)
        draft.emit(DoorChanged(self.door, self.state, BY_GM))
        _require_room(draft.play)


def _require_room(play: Play) -> None:
    """Refuses a wall or a shut door through a large combatant."""
    for each in play.combatants.values():
        if each.standing and astride_wall(play.map, each.footprint):
            raise NO_ROOM(combatant=each.id, cell=each.position, size=each.size)


def check_map(grid: Map) -> None:
    for a, b in (*grid.walls, *(door.between for door in grid.doors)):
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1 or not (grid.holds(a) or grid.holds(b)):
            raise NOT_AN_EDGE(a=a, b=b)
    ids, edges = set(), set(map(ordered, grid.walls))
    for door in grid.doors:
        if door.id in ids or ordered(door.between) in edges:
            raise DOOR_CLASHES(door=door.id)
        ids.add(door.id)
        edges.add(ordered(door.between))
