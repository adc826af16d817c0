"""An area effect reaches just the cells that a line from its centre does."""

from random import Random

import pytest

from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.board.lines import burst, clear


@pytest.mark.parametrize("share_walled", [0.01, 0.05, 0.2, 0.5])
def test_a_burst_covers_the_cells_to_which_the_line_is_clear(share_walled):
    random = Random(1)
    for _ in range(60):
        width, height = random.randint(1, 20), random.randint(1, 20)
        cells = [(x, y) for x in range(-1, width) for y in range(-1, height)]
        edges = [((x, y), beyond) for x, y in cells for beyond in ((x + 1, y), (x, y + 1))]
        grid = Map(width, height, tuple(edge for edge in edges if random.random() < share_walled))
        centre, radius = (random.randrange(width), random.randrange(height)), random.randint(0, 20)
        expected = [cell for cell in grid.square(centre, radius) if clear(grid, centre, cell)]
        assert burst(grid, centre, radius) == expected
