"""Pathfinding. Finding, checking and listing paths all use the same rule for one step."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.grid import Map

# Two sets of places: those reached without leaving the starting area, and all the others.
Front = tuple[int, int]

_NEIGHBOURS = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))


class Terrain:
    """The map for one mover. A path that enters one of `areas` stays in it (S15).

    It also stays in the one that it starts in, unless `may_leave`. A mover of several cells goes by its
    top left cell, and is in an area while any of its cells is.
    """

    def __init__(
        self,
        grid: Map,
        start: Cell,
        *,
        diagonal: bool,
        blocked: Iterable[Cell] = (),
        areas: Iterable[Iterable[Cell]] = (),
        may_leave: bool = False,
        size: int = 1,
    ) -> None:
        board = self.board = grid.bitboard(size)
        self.start = start
        self.diagonal = diagonal
        self.passable = ~board.touching(board.mask(blocked))
        masks = [board.touching(board.mask(area)) for area in areas]
        self.zones = [(mask, mask) for mask in masks] if size == 1 else _zones(masks)
        origin = board.bit(start)
        self.home = next((bounds for places, bounds in self.zones if places & origin), 0) if may_leave else 0
        self.origin: Front = (origin, 0) if self.home else (0, origin)

    def _step(self, front: Front) -> Front:
        at_home, roaming = front
        spread, diagonal = self.board.spread, self.diagonal
        reached = 0
        for places, bounds in self.zones:
            if held := roaming & places:
                reached |= spread(held, diagonal) & bounds
                roaming ^= held
        if roaming:
            reached |= spread(roaming, diagonal)
        if at_home:
            onward = spread(at_home, diagonal)
            at_home = onward & self.home
            reached |= onward ^ at_home
        return at_home & self.passable, reached & self.passable

    def _fronts(self, max_steps: int) -> Iterator[Front]:
        """The cells that are first reached after 0, 1, 2 … steps."""
        seen_at_home, seen_roaming = front = self.origin
        yield front
        for _ in range(max_steps):
            at_home, roaming = self._step(front)
            front = (at_home & ~seen_at_home, roaming & ~seen_roaming)
            if front == (0, 0):
                return
            yield front
            seen_at_home |= at_home
            seen_roaming |= roaming

    def reachable(self, max_steps: int) -> list[Cell]:
        """Every cell that can be reached.

        It leaves out the start, and includes cells one step off the map.
        """
        return self.board.cells(self.places(max_steps))

    def places(self, max_steps: int) -> int:
        """The same cells, as bits."""
        reached = 0
        for at_home, roaming in self._fronts(max_steps):
            reached |= at_home | roaming
        return reached & ~self.board.bit(self.start)

    def allows(self, path: Sequence[Cell]) -> bool:
        front = self.origin
        for cell in path:
            bit = self.board.bit(cell)
            at_home, roaming = self._step(front)
            front = (at_home & bit, roaming & bit)
            if front == (0, 0):
                return False
        return True

    def shortest(self, goal: Cell, max_steps: int) -> tuple[Cell, ...] | None:
        """The cells entered, in order."""
        bit = self.board.bit(goal)
        fronts: list[Front] = []
        for front in self._fronts(max_steps):
            if (front[0] | front[1]) & bit:
                return self._trace(goal, (front[0] & bit, front[1] & bit), fronts)
            fronts.append(front)
        return None

    def _trace(self, cell: Cell, standing: Front, fronts: list[Front]) -> tuple[Cell, ...]:
        path = []
        for front in reversed(fronts):
            path.append(cell)
            cell, standing = self._step_back(cell, standing, front)
        return tuple(reversed(path))

    def _step_back(self, cell: Cell, standing: Front, front: Front) -> tuple[Cell, Front]:
        x, y = cell
        for dx, dy in _straightest_first(x - self.start[0], y - self.start[1], self.diagonal):
            before = x + dx, y + dy
            bit = self.board.bit(before)
            stood = (front[0] & bit, front[1] & bit)
            if stood != (0, 0):
                at_home, roaming = self._step(stood)
                if at_home & standing[0] or roaming & standing[1]:
                    return before, stood
        raise AssertionError("Every cell of a front was reached from the one before.")


@lru_cache(maxsize=2048)
def _straightest_first(across: int, down: int, diagonal: bool) -> list[Cell]:
    """The steps from a cell that lies so far from the start. Those that end nearest the start come first."""
    steps = _NEIGHBOURS[: 8 if diagonal else 4]
    return sorted(steps, key=lambda step: (across + step[0]) ** 2 + (down + step[1]) ** 2)


def _zones(areas: list[int]) -> list[tuple[int, int]]:
    """A large mover can be in several areas at once. Pairs each set of places with where it must stay."""
    zones = [(-1, -1)]
    for area in areas:
        inside = [(places & area, bounds & area) for places, bounds in zones]
        outside = [(places & ~area, bounds) for places, bounds in zones]
        zones = [zone for zone in inside + outside if zone[0]]
    return [zone for zone in zones if zone[1] != -1]


def nearest_free(grid: Map, start: Cell, taken: Iterable[Cell], size: int = 1) -> Cell | None:
    """The free place that is the fewest steps away. It is beyond a wall only if the room is full."""
    board = grid.bitboard(size)
    free = board.inside & board.roomy & ~board.touching(board.mask(taken))
    front = seen = board.bit(start) & board.inside
    while front and not front & free:
        front = board.spread(front, diagonal=True) & board.inside & ~seen
        seen |= front
    nearest = set(board.cells(front & free or free))
    return next((cell for cell in grid.outward_from(start) if cell in nearest), None) if nearest else None
