"""Copies take the nearest place that has room, at a cost that does not grow with their size."""

from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ransen.domain.kernel.board.footprints import Footprint, astride_wall, on_map
from ransen.domain.kernel.board.grid import Map, ordered
from ransen.domain.kernel.model.combatant import Sheet
from ransen.services.base.errors import Unprocessable
from ransen.services.tables.placing import Floor, Pick, Taken

CELLS = st.tuples(st.integers(-2, 8), st.integers(-2, 7))
WALLS = st.builds(
    lambda cell, step: (cell, (cell[0] + step[0], cell[1] + step[1])),
    CELLS,
    st.sampled_from([(1, 0), (0, 1), (-1, 0), (0, -1), (2, 2)]),
)
BODIES = st.tuples(st.one_of(st.just((3, 3)), CELLS), st.integers(1, 3))


def nearest_by_trying_every_cell(grid, taken, near, size):
    seen, queue = {near}, deque(filter(grid.holds, [near]))
    while queue:
        x, y = here = queue.popleft()
        body = Footprint(here, size)
        if on_map(grid, body) and taken.isdisjoint(body.cells) and not astride_wall(grid, body):
            return here
        for there in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if grid.holds(there) and there not in seen and ordered((here, there)) not in grid.barriers:
                seen.add(there)
                queue.append(there)
    return None


@given(st.lists(WALLS, max_size=30), BODIES, st.lists(BODIES, max_size=20))
def test_each_body_takes_the_nearest_place_with_room(walls, present, bodies):
    grid = Map(7, 6, tuple(walls))
    floor, taken = Floor(grid, [Taken("present", *present)]), set(Footprint(*present).cells)
    for near, size in bodies:
        if (expected := nearest_by_trying_every_cell(grid, taken, near, size)) is None:
            with pytest.raises(Unprocessable):
                floor.take_cell(near, size)
        else:
            assert floor.take_cell(near, size) == expected
            taken.update(Footprint(expected, size).cells)


def test_only_the_place_that_is_taken_has_its_cells_listed(monkeypatch):
    listed, cells = [], Footprint.cells.fget
    monkeypatch.setattr(Footprint, "cells", property(lambda body: listed.append(body) or cells(body)))
    floor = Floor(Map(256, 256))
    for number in range(20):
        floor.take_cell((128 + number, 128), 16)
    assert len(listed) == 20


def test_hidden_copies_leave_no_gap_in_the_numbers_that_players_see():
    floor, rat = Floor(Map(9, 9)), Sheet(id="rat", name="Rat", side="hostile", position=(0, 0), hp=3)

    def added(count, hidden):
        return [(each.id, each.name) for each in floor.copies(rat, Pick("rat", count, hidden=hidden))]

    assert added(2, hidden=True) == [("rat-a", "Rat A"), ("rat-b", "Rat B")]
    assert added(2, hidden=False) == [("rat-1", "Rat 1"), ("rat-2", "Rat 2")]
    assert added(25, hidden=True)[-2:] == [("rat-z", "Rat Z"), ("rat-aa", "Rat AA")]
    assert added(1, hidden=False) == [("rat-3", "Rat 3")]
