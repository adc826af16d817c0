"""Where on a map a creature of some size has room, and which such place is the fewest steps away."""

from collections import deque
from collections.abc import Iterator

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.bitboard import Bitboard
from ransen.domain.kernel.board.footprints import Footprint
from ransen.domain.kernel.board.grid import Map


class FreePlaces:
    """A cell is known by its place in a `Bitboard`, so a test for room costs the same at every size."""

    def __init__(self, grid: Map) -> None:
        self._grid = grid
        # A request's map has not been checked, so a wall may be off it, or join cells that do not touch.
        self._barriers = [
            (a, b) for a, b in grid.barriers if grid.holds(a) and b in ((a[0] + 1, a[1]), (a[0], a[1] + 1))
        ]
        board = self._board = Bitboard(grid.width, grid.height, self._barriers)
        self._boards = {1: board}
        (_, east, west), (stride, south, north) = board.straight_moves
        # Each direction, with the cells that it can be taken from. Of two places as near, the earlier wins.
        directions = ((1, east), (stride, south), (-1, west), (-stride, north))
        self._steps = [(step, self._flags(cells)) for step, cells in directions]
        self._taken = 0
        self._room_by_size: dict[int, str] = {}
        self._last_search: tuple[Cell, int, Iterator[int]] | None = None

    def take(self, body: Footprint) -> None:
        self._taken |= self._board.mask(filter(self._grid.holds, body.cells))
        self._room_by_size.clear()

    def has_room(self, body: Footprint) -> bool:
        return self._grid.holds(body.position) and self._room(body.size)[self._index(body.position)] == "1"

    def nearest(self, start: Cell, size: int) -> Cell | None:
        """It looks past no wall or shut door. The caller must take the place, since the search goes on."""
        if self._last_search is None or self._last_search[:2] != (start, size):
            self._last_search = start, size, self._walk_from(start)
        room, stride = self._room(size), self._board.stride
        found = next((index for index in self._last_search[2] if room[index] == "1"), None)
        return None if found is None else (found % stride - 1, found // stride - 1)

    def _room(self, size: int) -> str:
        if size not in self._boards:
            self._boards[size] = Bitboard(self._grid.width, self._grid.height, self._barriers, size)
        if size not in self._room_by_size:
            board = self._boards[size]
            self._room_by_size[size] = self._flags(board.inside & board.roomy & ~board.touching(self._taken))
        return self._room_by_size[size]

    def _walk_from(self, start: Cell) -> Iterator[int]:
        if not self._grid.holds(start):
            return
        seen, queue = bytearray(self._board.bits), deque([self._index(start)])
        seen[queue[0]] = True
        while queue:
            yield (here := queue.popleft())
            for step, is_open in self._steps:
                if is_open[here] == "1" and not seen[here + step]:
                    seen[here + step] = True
                    queue.append(here + step)

    def _index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self._board.stride + cell[0] + 1

    def _flags(self, cells: int) -> str:
        """A "0" or a "1" for each place. Reading one bit of a large integer would take far longer."""
        return f"{cells:0{self._board.bits}b}"[::-1]
