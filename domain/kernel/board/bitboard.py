"""Sets of cells as the bits of one integer, so that a whole frontier takes its next step at once."""

import re
from collections.abc import Iterable

from ransen.domain.kernel.base.values import Cell

_SET_BIT = re.compile("1")


class Bitboard:
    """It has a margin of one cell all round, which can be stepped onto but not from."""

    __slots__ = ("inside", "moves", "size", "straight_moves", "stride")

    def __init__(self, width: int, height: int, barriers: Iterable[tuple[Cell, Cell]]) -> None:
        stride = self.stride = width + 2
        self.size = stride * (height + 2)
        row = (1 << width) - 1
        self.inside = sum(row << (y * stride + 1) for y in range(1, height + 1))
        east = self.mask(a for a, b in barriers if a[1] == b[1])
        south = self.mask(a for a, b in barriers if a[0] == b[0])
        # E4, S9: a diagonal step is stopped by any of the four edges that meet at its corner.
        corner = east | south | east >> stride | south >> 1
        stopped = {1: east, -1: east << 1, stride: south, -stride: south << stride}
        self.straight_moves = tuple((shift, self.inside & ~cells) for shift, cells in stopped.items())
        stopped[stride + 1] = corner
        stopped[stride - 1] = corner << 1
        stopped[1 - stride] = corner << stride
        stopped[-1 - stride] = corner << (stride + 1)
        self.moves = tuple((shift, self.inside & ~cells) for shift, cells in stopped.items())

    def bit(self, cell: Cell) -> int:
        x, y = cell[0] + 1, cell[1] + 1
        return 1 << (y * self.stride + x) if 0 <= x < self.stride and 0 <= y * self.stride < self.size else 0

    def mask(self, cells: Iterable[Cell]) -> int:
        """Of cells on the map or its margin."""
        bits = bytearray(self.size // 8 + 1)
        stride = self.stride
        for x, y in cells:
            index = (y + 1) * stride + x + 1
            bits[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(bits, "little")

    def cells(self, mask: int) -> list[Cell]:
        stride = self.stride
        indices = [found.start() for found in _SET_BIT.finditer(f"{mask:b}"[::-1])]
        return [(index % stride - 1, index // stride - 1) for index in indices]

    def spread(self, mask: int, diagonal: bool) -> int:
        """Where one step leads from any of these cells."""
        reached = 0
        for shift, open_cells in self.moves if diagonal else self.straight_moves:
            movers = mask & open_cells
            reached |= movers << shift if shift > 0 else movers >> -shift
        return reached
