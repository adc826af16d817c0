"""S8 to S10 and S15: steps, paces, and leaving a melee."""

import pytest

from ransen.domain.sword_world.model.reach import cells
from tests.domain.given import PLAYER, types
from tests.domain.sword_world.board import added, cell_set, event, fell, fight, marked, miss, next_round, why

ROAD = "A . . . . . . . . . . . a"


def stops(given, actor, pace):
    offers = [each for each in given.actions(actor) if each["command"].get("pace") == pace]
    return {cell for each in offers for cell in cell_set(each["cells"]) if given.play.map.holds(cell)}


@pytest.mark.parametrize(("metres", "count"), [(0, 0), (1, 1), (3, 1), (9, 3), (10, 4), (30, 10), (31, 11)])
def test_s8_metres_are_rounded_up_to_cells(metres, count):
    assert cells(metres) == count


def test_s9_steps_are_straight_and_s10_a_limited_move_is_three_cells():
    board = """
        . . . # . . a
        . . # # # . .
        . # # # # # .
        # # # A # # #
        . # # # # # .
        . . # # # . .
        . . . # . . .
    """
    assert stops(fight(board), "A", "limited") == marked(board)


def test_s9_the_gm_may_allow_diagonals_and_s10_a_limited_move_of_one_cell():
    board = """
        # # # . a
        # A # . .
        # # # . .
    """
    given = fight(board, options={"diagonal_moves": True, "limited_move_m": 3})
    assert stops(given, "A", "limited") == marked(board)


def test_s9_one_passes_allies_but_not_enemies_and_stops_on_neither():
    board = """
        . a A B # # .
        . # # # # . .
    """
    given = fight(board)
    assert stops(given, "A", "limited") == marked(board) | {(0, 1)}
    assert why(given.refused("Move", actor="A", to=[3, 0])) == ("cell_taken", "S9")
    assert why(given.refused("Move", actor="A", path=[[1, 0], [0, 0]])) == ("bad_path", "S9")
    assert why(given.refused("Move", actor="A", path=[[3, 1]])) == ("bad_path", "S9")


def test_s9_the_fallen_hold_no_cell():
    given = fight("A a b")
    fell(given, "a")
    assert event(given.send("Move", actor="A", to=[1, 0]), "Moved")["position"] == [1, 0]


def test_s9_a_path_goes_round_a_wall_and_never_cuts_its_corner():
    given = fight("A . a \n . . .", walls=[[[0, 0], [1, 0]]], options={"diagonal_moves": True})
    assert given.refused("Move", actor="A", path=[[1, 1]]).code == "bad_path"
    assert given.preview("Move", actor="A", to=[1, 0])["path"] == [[0, 1], [1, 1], [1, 0]]


def test_s9_a_shut_door_stops_steps_and_blows_until_it_is_opened():
    given = fight("A a .", doors=[{"id": "door", "between": [[0, 0], [1, 0]]}])
    assert why(given.refused("DeclareAttack", actor="A", target="a")) == ("no_line", "S9")
    assert why(given.refused("DeclareAttack", actor="A", target="a", weapon="bow")) == ("no_line", "S9")
    given.send("SetDoor", door="door", state="open")
    assert not event(miss(given, "A", "a"), "AttackResolved")["hit"]


def test_s9_a_corner_between_two_walls_stops_a_blow_and_one_wall_does_not():
    walls = [[[0, 0], [1, 0]], [[0, 0], [0, 1]]]
    assert fight("A . \n . a", walls=walls).refused("DeclareAttack", actor="A", target="a").code == "no_line"
    assert "AttackDeclared" in types(miss(fight("A . \n . a", walls=walls[:1]), "A", "a"))


@pytest.mark.parametrize(("steps", "pace"), [(3, "limited"), (4, "normal"), (5, "full"), (10, "full")])
def test_s10_the_pace_is_the_slowest_that_reaches(steps, pace):
    moved = event(fight(ROAD).send("Move", actor="A", to=[steps, 0]), "Moved")
    assert (moved["pace"], moved["cost_m"]) == (pace, 3 * steps)
    assert moved["path"] == [[x, 0] for x in range(1, steps + 1)]


def test_s10_no_pace_goes_further_than_it_allows():
    assert fight(ROAD).refused("Move", actor="A", to=[11, 0]).code == "out_of_reach"
    assert fight(ROAD).refused("Move", actor="A", to=[4, 0], pace="limited").code == "out_of_reach"
    assert fight(ROAD, A={"full_move_m": 15}).refused("Move", actor="A", to=[6, 0]).code == "out_of_reach"


def test_s10_a_normal_move_allows_a_blow_but_no_shot_or_spell():
    given = fight("A . . . . a", A={"spells": ["knit"], "mp": 9})
    given.send("Move", actor="A", to=[4, 0])
    assert why(given.refused("DeclareAttack", actor="A", target="a", weapon="bow")) == (
        "moved_too_far",
        "S10",
    )
    assert why(given.refused("CastSpell", actor="A", spell="knit", targets=["A"])) == ("moved_too_far", "S10")
    assert "AttackDeclared" in types(miss(given, "A", "a"))


def test_s10_a_minor_spell_before_the_move_keeps_it_limited():
    spark = {"id": "spark", "shape": "self", "minor": True, "effects": [{"type": "wake"}]}
    given = fight(ROAD, A={"spells": ["spark"]}, content={"spells": [spark]})
    given.send("CastSpell", actor="A", spell="spark", faces=[3, 3])
    assert given.refused("Move", actor="A", to=[4, 0]).code == "out_of_reach"
    assert why(given.refused("Move", actor="A", to=[1, 0], pace="normal")) == ("moved_too_far", "S10")


def evasion_of_a(given):
    events = given.send("DeclareAttack", actor="a", target="A", faces=[6, 6], end_turn=True)
    return added(event(events, "EvasionChecked"))


@pytest.mark.parametrize("next_turn", [{"type": "EndTurn", "actor": "A"}, {"type": "EndSideTurn"}])
def test_s10_a_full_move_allows_no_major_action_and_costs_evasion_until_the_next_turn(next_turn):
    given = fight("A . . . . . a")
    given.send("Move", actor="A", to=[5, 0])
    assert why(given.refused("DeclareAttack", actor="A", target="a")) == ("moved_too_far", "S10")
    given.send("EndTurn", actor="A")
    assert evasion_of_a(given) == {"base": 3, "full_move": -4}
    given.send(**next_turn)
    assert evasion_of_a(given) == {"base": 3}


MELEE = """
    . . . . . . .
    . . A a . . B
    . . . . . . .
"""


def engaged(**options):
    given = fight(MELEE, options=options, B={"move_m": 30})
    miss(given, "A", "a")
    next_round(given)
    return given


def test_s15_without_preparing_one_moves_only_inside_the_area():
    given = engaged()
    assert why(given.refused("Move", actor="A", to=[0, 1])) == ("in_melee", "S15")
    assert stops(given, "A", "limited") == marked("""
        . # # # # . .
        . # A a . . B
        . # # # # . .
    """)


def test_s15_preparing_costs_the_major_action_and_evasion_and_frees_the_next_turn_alone():
    given = engaged()
    assert why(given.refused("PrepareWithdrawal", actor="B")) == ("not_in_melee", "S15")
    assert types(given.send("PrepareWithdrawal", actor="A")) == ["TurnStarted", "WithdrawalPrepared"]
    assert given.refused("DeclareAttack", actor="A", target="a").code == "major_action_spent"
    given.send("EndSideTurn")
    assert evasion_of_a(given) == {"base": 3, "withdrawal": -4}
    assert given.preview("Move", actor="A", to=[0, 1])["path"] == [[1, 1], [0, 1]]
    next_round(given)
    assert given.refused("Move", actor="A", to=[0, 1]).code == "in_melee"


def test_s15_a_path_that_enters_an_area_stays_in_it():
    given = engaged()
    assert why(given.refused("Move", actor="B", to=[0, 1])) == ("in_melee", "S15")
    assert event(given.send("Move", actor="B", to=[1, 1]), "Moved")["cost_m"] == 21


def test_s15_the_gm_may_lift_it():
    events = engaged(leaving_melee="free").send("Move", actor="A", to=[0, 1])
    assert types(events) == ["TurnStarted", "Moved", "MeleeAreaDissolved"]


def test_running_into_a_hidden_enemy_reveals_it_and_shortens_the_move():
    given = fight("A . b . . a", b={"hidden": True})
    assert given.preview("Move", PLAYER, actor="A", to=[3, 0])["path"] == [[1, 0], [2, 0], [3, 0]]
    events = given.send("Move", PLAYER, actor="A", to=[3, 0])
    assert types(events) == ["TurnStarted", "CombatantRevealed", "Moved"]
    assert given["A"].position == (1, 0)


def test_s10_a_move_in_steps_speeds_up_as_it_must_and_pays_for_a_full_move_once():
    given = fight("A . . . . . . . . . . . a")
    paces = [event(given.send("Move", actor="A", to=[x, 0]), "Moved")["pace"] for x in (3, 4, 5, 10)]
    assert paces == ["limited", "normal", "full", "full"]
    assert [each.value for each in given["A"].stance] == [-4]
    assert given.refused("Move", actor="A", to=[11, 0]).code == "already_moved"


def test_s15_a_withdrawal_in_steps_does_not_free_it_from_an_area_that_it_enters():
    given = fight("a A . . . . B b\n. . . . . . . .")
    miss(given, "A", "a")
    miss(given, "B", "b")
    next_round(given)
    given.send("PrepareWithdrawal", actor="A")
    next_round(given)
    given.send("Move", actor="A", to=[2, 0])
    given.send("Move", actor="A", to=[5, 0])
    assert given.refused("Move", actor="A", to=[4, 0]).code == "in_melee"
