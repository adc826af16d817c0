"""Sets of cells as the bits of one integer, so that a path search moves its whole frontier at once."""

import re
from collections.abc import Iterable

from ransen.domain.kernel.base.values import Cell

_SET_BIT = re.compile("1")


class Bitboard:
    """The map for a mover of some `size`, each bit a place for its top left cell.

    It has a margin of one cell all round. A mover can step off the map onto it, but no further.
    """

    __slots__ = ("bits", "inside", "moves", "roomy", "size", "straight_moves", "stride")

    def __init__(self, width: int, height: int, barriers: Iterable[tuple[Cell, Cell]], size: int = 1) -> None:
        stride = self.stride = width + 2
        self.size = size
        self.bits = stride * (height + 2)
        row = (1 << width) - 1
        on_map = sum(row << (y * stride + 1) for y in range(1, height + 1))
        self.inside = on_map & ~self.touching(~on_map)
        east = self.mask(a for a, b in barriers if a[1] == b[1])
        south = self.mask(a for a, b in barriers if a[0] == b[0])
        # Where no wall runs through the mover's square.
        self.roomy = ~(self._covering(east, size - 1, size) | self._covering(south, size, size - 1))
        # E4, S9: a diagonal step is stopped by any of the four edges that meet at its corner.
        corner = east | south | east >> stride | south >> 1
        self.straight_moves = (self._open(1, east), self._open(stride, south))
        slanting = (self._open(stride + 1, corner), self._open(stride - 1, corner << 1))
        self.moves = self.straight_moves + slanting

    def _open(self, shift: int, stopped: int) -> tuple[int, int, int]:
        """A direction, and the places from which no cell of the mover is stopped: that way, and back."""
        return shift, self.inside & ~self.touching(stopped), self.inside & ~self.touching(stopped << shift)

    def touching(self, cells: int) -> int:
        """The places where the mover would cover any of these cells."""
        return cells if self.size == 1 else self._covering(cells, self.size, self.size)

    def _covering(self, cells: int, width: int, height: int) -> int:
        row = places = 0
        for across in range(width):
            row |= cells >> across
        for down in range(height):
            places |= row >> (down * self.stride)
        return places

    def bit(self, cell: Cell) -> int:
        x, y = cell[0] + 1, cell[1] + 1
        return 1 << (y * self.stride + x) if 0 <= x < self.stride and 0 <= y * self.stride < self.bits else 0

    def mask(self, cells: Iterable[Cell]) -> int:
        """The bits of these cells, which must be on the map or its margin."""
        bits = bytearray(self.bits // 8 + 1)
        stride = self.stride
        corner = stride + 1
        for x, y in cells:
            index = y * stride + x + corner
            bits[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(bits, "little")

    def cells(self, mask: int) -> list[Cell]:
        stride = self.stride
        indices = [found.start() for found in _SET_BIT.finditer(f"{mask:b}"[::-1])]
        return [(index % stride - 1, index // stride - 1) for index in indices]

    def spread(self, mask: int, diagonal: bool) -> int:
        """The cells that one step reaches from any of these."""
        reached = 0
        for shift, onward, back in self.moves if diagonal else self.straight_moves:
            reached |= (mask & onward) << shift | (mask & back) >> shift
        return reached & self.roomy
