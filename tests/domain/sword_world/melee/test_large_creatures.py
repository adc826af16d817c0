"""S25: a creature holds the cells of its size, and counts as one head. Its mark is its top left cell."""

from tests.domain.sword_world.board import MISS, assert_areas, event, fight, miss

ROOM = """
    . . . . . . .
    . a . . . . .
    . . . A . . .
    . . . . . . .
    . . . . . . .
"""


def test_a_melee_area_surrounds_the_whole_body_which_is_one_head():
    given = fight(ROOM, a={"size": 2})
    assert event(miss(given, "A", "a"), "MeleeAreaFormed")["baseline"] == 2
    assert_areas(
        given,
        """
        1 1 1 1 . . .
        1 1 1 1 1 . .
        1 1 1 1 1 . .
        1 1 1 1 1 . .
        . . . . . . .
        """,
    )


def test_any_cell_of_a_large_body_is_in_the_way_of_a_shot():
    given = fight(". . a . . .\nA . . . . b", a={"size": 2})
    events = given.send("DeclareAttack", actor="A", target="b", weapon="bow", faces=MISS)
    assert event(events, "ShotIntercepted")["first_on_line"] == "a"


def test_a_shot_finds_the_cell_that_a_wall_leaves_in_sight():
    given = fight("A . . a .\n. . . . .", a={"size": 2}, walls=[[[2, 0], [3, 0]]])
    assert given.preview("DeclareAttack", actor="A", target="a", weapon="bow")["line"][-1] == [3, 1]


def test_an_area_takes_in_a_creature_by_any_one_of_its_cells():
    given = fight("a . . . . . A\n. . . . . . .", a={"size": 2}, A={"spells": ["hail-ring"], "mp": 9})
    forecast = given.preview("CastSpell", actor="A", spell="hail-ring", at=[2, 1])
    assert [each["combatant"] for each in forecast["targets"]] == ["a"]
