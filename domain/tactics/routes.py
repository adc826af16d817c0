"""Finding the way across the map, on its bitboard."""

from functools import cached_property, lru_cache

from msgspec.structs import replace

from ransen.domain.kernel.base.values import Cell, Side
from ransen.domain.kernel.board.bitboard import Bitboard
from ransen.domain.kernel.board.footprints import Footprint, gap
from ransen.domain.kernel.board.grid import DoorState, Map
from ransen.domain.kernel.engine.playbook import Gait, Playbook, Ways
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.model.combatant import ACTIVE, Combatant
from ransen.domain.kernel.model.state import Play

_OTHER_SIDE = {Side.FRIENDLY: Side.HOSTILE, Side.HOSTILE: Side.FRIENDLY}


def opponents_of(play: Play, me: Combatant) -> list[Combatant]:
    """Those who stand on the other side. A neutral has none, and is nobody's."""
    other = _OTHER_SIDE.get(me.side)
    return [each for each in play.combatants.values() if each.side is other and each.state is ACTIVE]


def nearest_to(board: Bitboard, goals: int, places: int, diagonal: bool) -> tuple[int, int]:
    """Those of `places` that are the fewest steps from a goal, and how many. None if walls part them all."""
    front = seen = goals & board.inside
    steps = 0
    while front and not front & places:
        front = board.spread(front, diagonal) & board.inside & ~seen
        seen |= front
        steps += 1
    return front & places, steps


def ring_round(board: Bitboard, target: Footprint, range_cells: int) -> int:
    """The places on the map from which the board's mover is within that distance of the target."""
    (x, y), stride = target.position, board.stride
    before, after = range_cells + board.size - 1, range_cells + target.size - 1
    left, right = max(x - before, 0), min(x + after, stride - 3)
    top, bottom = max(y - before, 0), min(y + after, board.bits // stride - 3)
    row = ((1 << (right - left + 1)) - 1) << (left + 1)
    return (row * _column(stride, bottom - top + 1)) << ((top + 1) * stride)


def ways_out(board: Bitboard) -> int:
    """The places from which one step leaves the map."""
    places = 0
    for shift, onward, back in board.straight_moves:
        places |= onward & ~(board.inside >> shift) | back & ~(board.inside << shift)
    return places


@lru_cache(maxsize=1024)
def _column(stride: int, height: int) -> int:
    return sum(1 << (row * stride) for row in range(height))


@lru_cache(maxsize=8)
def without_doors(grid: Map, states: tuple[DoorState, ...]) -> Map:
    return replace(grid, doors=tuple([each for each in grid.doors if each.state not in states]))


class Legs:
    """Where one combatant can go this turn. Each search is made only when it is first needed."""

    def __init__(
        self, playbook: Playbook, play: Play, me: Combatant, gaits: list[Gait], has_player: bool
    ) -> None:
        self.gaits = gaits
        self._doors_opened = playbook.doors_opened(has_player)
        self.board = play.map.bitboard(me.size)
        self._playbook, self._play, self._me = playbook, play, me
        self._places: dict[int, int] = {}

    @cached_property
    def _walk(self) -> Ways:
        return self._playbook.walk(self._play, self._me, self.gaits[-1].steps)

    def places(self, gait: Gait) -> int:
        """Where it can stop, off the map too."""
        if gait.steps not in self._places:
            self._places[gait.steps] = self._walk.places(gait.steps)
        return self._places[gait.steps]

    def move(self, gaits: list[Gait], cell: Cell) -> tuple[Gait, AnyCommand]:
        """By the slowest gait that gets there."""
        gait = next(each for each in gaits if self.places(each) & self.board.bit(cell))
        return gait, replace(gait.command, to=cell)

    def toward(self, goals: int, gaits: list[Gait]) -> tuple[Cell | None, int]:
        """The stop that is nearest a goal, and the steps left from it. None if no stop is any nearer."""
        grid, me = self._play.map, self._me
        board = self.board
        if any(door.state in self._doors_opened for door in grid.doors):
            board = without_doors(grid, self._doors_opened).bitboard(me.size)
        here = board.bit(me.position)
        stops = self.places(gaits[-1]) & board.inside
        best, steps = nearest_to(board, goals, stops | here, self._walk.terrain.diagonal)
        if not best or best & here:
            return None, steps if best else 0
        return min(board.cells(best), key=self.effort), steps

    def effort(self, cell: Cell) -> int:
        x, y = self._me.position
        return (cell[0] - x) ** 2 + (cell[1] - y) ** 2

    def door_toward(self, goals: int) -> AnyCommand | None:
        """Opens a door at hand, if its far side is nearer a goal."""
        grid, me = self._play.map, self._me
        for door in (each for each in grid.doors if each.state in self._doors_opened):
            if (command := self._playbook.open_door(self._play, me, door)) is not None:
                board = without_doors(grid, self._doors_opened).bitboard()
                far = max(
                    door.between, key=lambda cell: gap(me.footprint, Footprint(cell)) + self.effort(cell)
                )
                best, _ = nearest_to(board, goals, board.bit(far) | board.bit(me.position), diagonal=False)
                if best & board.bit(far):
                    return command
        return None
