"""Universal VTT maps: where walls and doors land, what is asked, and what is reported."""

import codecs
import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ransen.domain.kernel.rulings.map_edits import check_map
from ransen.services.base.errors import TooLarge
from ransen.services.imports.reading import Unreadable
from tests.services.imports.samples import open_questions, read, report, uvtt

ROOM = {"walls": [[(4, 2), (4, 1), (1, 1), (1, 4), (4, 4), (4, 3)]], "doors": [[(4, 2), (4, 3)]]}


def picture_of(grid):
    """`#` is a wall, `D` a shut door and `d` an open one, between the dots that are cells."""
    marks = dict.fromkeys(grid.walls, "#") | {door.between: "D" if door.shut else "d" for door in grid.doors}
    rows = [[" "] * (2 * grid.width + 1) for _ in range(2 * grid.height + 1)]
    for x, y in grid.square((0, 0), 256):
        rows[2 * y + 1][2 * x + 1] = "."
    for (a, b), mark in marks.items():
        rows[a[1] + b[1] + 1][a[0] + b[0] + 1] = mark
    return ["".join(row) for row in rows]


def reachable(grid, start):
    board, reached, before = grid.bitboard(), grid.bitboard().bit(start), 0
    while reached != before:
        before, reached = reached, reached | board.spread(reached, diagonal=True)
    return set(board.cells(reached))


@pytest.mark.parametrize("origin", [(0, 0), (2, 2), (-3, 17.5)])
def test_a_room_blocks_the_same_moves_however_the_map_was_cropped(origin):
    grid = read(uvtt(**ROOM, size=(5, 5), origin=origin)).map
    assert picture_of(grid) == [
        "           ",
        " . . . . . ",
        "   # # #   ",
        " .#. . .#. ",
        "           ",
        " .#. . .D. ",
        "           ",
        " .#. . .#. ",
        "   # # #   ",
        " . . . . . ",
        "           ",
    ]
    assert reachable(grid, (2, 2)) == set(grid.square((2, 2), 1))


def test_a_slanted_wall_through_cell_centres_becomes_an_unbroken_stair():
    result = read(uvtt([[(0, 0), (3, 3)]], size=(3, 3)))
    assert picture_of(result.map) == [
        " #     ",
        " .#. . ",
        "   #   ",
        " . .#. ",
        "     # ",
        " . . .#",
        "       ",
    ]
    assert "moved to the nearest cell edges: 1" in report(result)


QUARTERS = st.integers(-8, 40).map(lambda quarters: quarters / 4)


@given(st.lists(st.tuples(QUARTERS, QUARTERS), min_size=3, max_size=7))
def test_any_closed_outline_walls_off_the_cells_whose_centres_it_holds(corners):
    outline = [*corners, corners[0]]
    grid = read(uvtt([outline], size=(8, 8))).map

    def inside(cell):
        x, y = cell[0] + 0.5 - 1e-4, cell[1] + 0.5 - 1e-8
        crossed = [(a, b) for a, b in pairwise(outline) if (a[1] > y) != (b[1] > y)]
        return sum(a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) > x for a, b in crossed) % 2

    check_map(grid)
    for x, y in grid.square((0, 0), 7):
        for other in ((x + 1, y), (x, y + 1)):
            assert inside((x, y)) == inside(other) or ((x, y), other) in grid.walls


@pytest.mark.parametrize(
    ("gap", "door_rows"), [((1.5, 2.5), [2]), ((1.62, 2.38), [2]), ((1.55, 1.95), [1]), ((1, 3), [1, 2])]
)
@pytest.mark.parametrize("wall_is_cut", [True, False])
def test_a_door_of_any_width_and_place_is_the_only_way_through_its_wall(gap, door_rows, wall_is_cut):
    top, bottom = (2, gap[0]), (2, gap[1])
    walls = [[(2, 0), top], [bottom, (2, 4)]] if wall_is_cut else [[(2, 0), (2, 4)]]
    grid = read(uvtt(walls, doors=[[top, bottom]], size=(4, 4))).map
    check_map(grid)
    assert [door.between for door in grid.doors] == [((1, row), (2, row)) for row in door_rows]
    assert grid.barriers == {((1, row), (2, row)) for row in range(4)}


def test_windows_and_furniture_are_asked_about_before_a_map_is_given():
    data = uvtt(windows=[[(1, 0), (1, 1)]], objects=[[(2, 0), (2, 1)]], size=(3, 1))
    asked = read(data)
    assert (open_questions(asked), asked.map) == (["objects", "windows"], None)
    assert picture_of(read(data, {"objects": "wall", "windows": "open_door"}).map)[1] == " .d.#. "
    assert picture_of(read(data, {"objects": "nothing", "windows": "wall"}).map)[1] == " .#. . "


def test_an_answer_that_is_no_choice_is_asked_again_and_a_stray_one_is_reported():
    data = uvtt(windows=[[(1, 0), (1, 1)]])
    [question] = read(data, {"windows": "glass"}).questions
    assert question.problem.en == "Choose one of “wall”, “open_door”."
    assert "nothing that was asked: “window”" in report(read(data, {"windows": "wall", "window": "x"}))


def test_what_cannot_be_carried_over_is_counted_in_the_report():
    far, tiny = [(50, 50), (60, 50)], [(1.1, 1.1), (1.2, 1.2)]
    result = read(uvtt([far, tiny], doors=[far], lights=[{}, {}], picture=b"<svg/>", size=(3.5, 3)))
    assert (result.map.width, result.map.walls, result.map.doors, result.map.picture) == (4, (), (), None)
    for words in ("too small to part two cells: 3", "Lights: 2", "holds no PNG", "3.5 × 3 was rounded up"):
        assert words in report(result)


def test_a_map_saved_again_on_windows_is_the_same_map():
    data = uvtt(**ROOM)
    assert read(codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n")).map == read(data).map


def test_the_largest_map_is_taken_and_a_wider_one_refused():
    assert read(uvtt(size=(256, 256))).map.width == 256
    with pytest.raises(TooLarge, match="257 × 1 cells"):
        read(uvtt(size=(257, 1)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (uvtt(**ROOM)[:-40], "ends too soon"),
        (uvtt(size=(0, 3)), "map_size"),
        (uvtt(size=("nan", 3)), "map_size"),
        (uvtt(line_of_sight=[[{"x": 1}]]), r"`y` - at `\$.line_of_sight\[0\]\[0\]`"),
        (uvtt().decode().encode("utf-16"), "UTF-8"),
        (b'{"a":' * 100_000, "recursion"),
        (b"https://example.invalid/sheet", "not its address"),
        (b"", "none of"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


def test_a_closed_door_on_its_open_frame_is_closed_whatever_the_order_of_the_files_lists():
    doors = [[(4, 2), (4, 3)], [(1, 0), (2, 0)]]
    document = json.loads(uvtt(ROOM["walls"], doors, windows=[[(4, 3), (4, 2)]]))
    backwards = document | {"portals": document["portals"][::-1]}
    first, second = (
        read(json.dumps(each).encode(), {"windows": "open_door"}).map for each in (document, backwards)
    )
    assert first == second
    assert [door.state for door in first.doors] == ["closed", "closed"]
