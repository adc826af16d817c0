"""The bitboard search, against a search that takes one cell at a time."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ransen.domain.kernel.board.grid import Door, DoorState, Map, ordered
from ransen.domain.kernel.board.lines import burst, clear
from ransen.domain.kernel.board.paths import Terrain

cells = st.tuples(st.integers(0, 5), st.integers(0, 4))
sides = st.sampled_from([(1, 0), (0, 1), (-1, 0), (0, -1)])
walls = st.builds(lambda cell, side: (cell, (cell[0] + side[0], cell[1] + side[1])), cells, sides)
maps = st.builds(Map, st.just(6), st.just(5), st.lists(walls, max_size=20).map(tuple))


def may_step(grid, a, b):
    corners = {(a[0], b[1]), (b[0], a[1])} - {a, b}
    edges = [(end, corner) for end in (a, b) for corner in corners] or [(a, b)]
    return grid.holds(a) and not any(ordered(edge) in grid.barriers for edge in edges)


def steps_to_each_cell(grid, start, diagonal, blocked, areas, may_leave, max_steps):
    def area_of(cell):
        return next((area for area in areas if cell in area), None)

    steps = {}
    front = {(start, may_leave)}
    for step in range(1, max_steps + 1):
        front = {
            (there, free and area_of(here) is not None and area_of(there) is area_of(here))
            for here, free in front
            for there in [(here[0] + dx, here[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            if there != here and there not in blocked and may_step(grid, here, there)
            if diagonal or there[0] == here[0] or there[1] == here[1]
            if free or area_of(here) is None or there in area_of(here)
        }
        steps = {cell: step for cell, _ in front if cell != start} | steps
    return steps


@given(maps, cells, st.booleans(), st.sets(cells, max_size=6), st.lists(cells, max_size=2), st.booleans())
@settings(max_examples=200)
def test_the_search_finds_every_shortest_legal_way(grid, start, diagonal, blocked, centres, may_leave):
    blocked -= {start}
    squares = [set(grid.square(centre, 1)) for centre in centres]
    areas = squares[:1] + [square - squares[0] for square in squares[1:]]
    terrain = Terrain(grid, start, diagonal=diagonal, blocked=blocked, areas=areas, may_leave=may_leave)

    expected = steps_to_each_cell(grid, start, diagonal, blocked, areas, may_leave, 6)

    assert set(terrain.reachable(6)) == set(expected)
    for goal, steps in expected.items():
        path = terrain.shortest(goal, 6)
        assert (len(path), path[-1], terrain.allows(path)) == (steps, goal, True)
        assert all(may_step(grid, a, b) for a, b in zip((start, *path), path, strict=False))


@given(maps, cells, cells)
@settings(max_examples=200)
def test_a_line_is_clear_both_ways_or_neither(grid, a, b):
    assert clear(grid, a, b) == clear(grid, b, a)


def test_a_path_that_jumps_or_wraps_round_the_edge_is_not_allowed():
    terrain = Terrain(Map(3, 3), (2, 0), diagonal=True)

    assert not terrain.allows([(0, 0)])
    assert not terrain.allows([(3, 0), (-1, 1)])
    assert terrain.shortest((8, 0), 9) is None


def test_one_wall_at_a_corner_stops_a_step_but_it_takes_two_to_stop_a_line():
    one = Map(2, 2, (((0, 0), (1, 0)),))
    two = Map(2, 2, (((0, 0), (1, 0)), ((0, 0), (0, 1))))

    assert not Terrain(one, (0, 0), diagonal=True).allows([(1, 1)])
    assert clear(one, (0, 0), (1, 1))
    assert not clear(two, (0, 0), (1, 1))


def test_only_a_shut_door_stops_an_area_effect():
    def covered(state):
        return burst(Map(2, 1, doors=(Door("gate", ((0, 0), (1, 0)), state),)), (0, 0), 1)

    assert covered(DoorState.CLOSED) == covered(DoorState.LOCKED) == [(0, 0)]
    assert covered(DoorState.OPEN) == covered(DoorState.BROKEN) == [(0, 0), (1, 0)]
