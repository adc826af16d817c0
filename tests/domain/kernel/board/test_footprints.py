"""Large bodies, against searches that take one cell at a time."""

from itertools import product

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ransen.domain.kernel.board.footprints import Footprint, astride_wall, burst_around, gap, on_map, reaches
from ransen.domain.kernel.board.grid import Map, distance
from ransen.domain.kernel.board.paths import Terrain, nearest_free
from tests.domain.kernel.board.test_paths import may_step

cells = st.tuples(st.integers(0, 7), st.integers(0, 6))
sides = st.sampled_from([(1, 0), (0, 1), (-1, 0), (0, -1)])
walls = st.builds(lambda cell, side: (cell, (cell[0] + side[0], cell[1] + side[1])), cells, sides)
maps = st.builds(Map, st.just(8), st.just(7), st.lists(walls, max_size=6).map(tuple))
bodies = st.builds(Footprint, st.tuples(st.integers(0, 5), st.integers(0, 4)), st.integers(1, 3))


@given(bodies, bodies)
def test_the_gap_is_the_distance_between_the_nearest_cells(a, b):
    assert gap(a, b) == min(distance(*pair) for pair in product(a.cells, b.cells))


@given(maps, bodies, st.integers(0, 3))
@settings(max_examples=40)
def test_an_area_covers_the_cells_that_its_centre_reaches(grid, centre, radius):
    every_cell = [(x, y) for y in range(7) for x in range(8)]
    reached = [cell for cell in every_cell if reaches(grid, centre, Footprint(cell), radius)]
    assert burst_around(grid, centre, radius) == reached


def steps_from(grid, body, blocked, areas):
    for dx, dy in product((-1, 0, 1), repeat=2):
        moved = Footprint((body.position[0] + dx, body.position[1] + dy), body.size)
        each_cell_can = all(may_step(grid, *step) for step in zip(body.cells, moved.cells, strict=True))
        stays = all(area & set(moved.cells) for area in areas if area & set(body.cells))
        if each_cell_can and stays and not blocked & set(moved.cells) and not astride_wall(grid, moved):
            yield moved


@given(maps, bodies, st.sets(cells, max_size=3), st.lists(cells, max_size=2))
@settings(max_examples=100)
def test_a_large_mover_steps_with_all_its_cells_and_stays_in_every_area_that_it_touches(
    grid, body, blocked, centres
):
    blocked -= set(body.cells)
    squares = [set(grid.square(centre, 1)) for centre in centres]
    areas = squares[:1] + [square - squares[0] for square in squares[1:]]
    terrain = Terrain(grid, body.position, diagonal=True, blocked=blocked, areas=areas, size=body.size)

    reached = {body}
    for _ in range(3):
        reached |= {moved for each in reached for moved in steps_from(grid, each, blocked, areas)}
    assert set(terrain.reachable(3)) == {each.position for each in reached - {body}}


@given(maps, bodies, st.sets(cells, max_size=8))
def test_the_nearest_free_place_has_room_for_the_whole_body(grid, body, taken):
    found = nearest_free(grid, body.position, taken, body.size)
    assume(found is not None)
    placed = Footprint(found, body.size)
    assert on_map(grid, placed) and not astride_wall(grid, placed) and not taken & set(placed.cells)
