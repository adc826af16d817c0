"""S11 to S14: melee areas form, last, grow and merge."""

import pytest

from ransen.domain.sword_world.melee.melee_areas import grows_at
from tests.domain.given import PLAYER, only, types
from tests.domain.sword_world.board import (
    assert_areas,
    event,
    fell,
    fight,
    miss,
    next_round,
    place,
    sheet,
    why,
)


def area_events(events):
    return [each.removeprefix("MeleeArea") for each in types(events) if each.startswith("MeleeArea")]


def test_s11_an_area_forms_on_declaring_round_the_target_and_the_attacker():
    given = fight("""
        . . . . . .
        . A . . . .
        . . a . . .
        . . . . . .
        . . . . . b
    """)
    events = miss(given, "A", "a")
    assert types(events)[:4] == ["TurnStarted", "AttackDeclared", "MeleeAreaFormed", "AccuracyChecked"]
    formed = event(events, "MeleeAreaFormed")
    assert (formed["members"], formed["baseline"], formed["grows_at"], formed["rule"]) == (
        ["A", "a"],
        2,
        6,
        "S11",
    )
    assert_areas(given, """
        1 1 1 . . .
        1 1 1 1 . .
        1 1 1 1 . .
        . 1 1 1 . .
        . . . . . .
    """)  # fmt: skip


def test_s11_whoever_is_inside_adds_their_cells_in_a_chain_clipped_to_the_map():
    given = fight("""
        A a . . . . . .
        . . B . . . . .
        . . . b . c . .
        . . . . . . . .
        . . . . . . . .
    """)
    miss(given, "A", "a")
    assert_areas(given, """
        1 1 1 1 . . . .
        1 1 1 1 1 . . .
        . 1 1 1 1 . . .
        . . 1 1 1 . . .
        . . . . . . . .
    """)  # fmt: skip


def test_s11_the_fallen_and_the_hidden_add_nothing():
    given = fight("c A a b . .", b={"hidden": True}, c={"state": "down"})
    assert event(miss(given, "A", "a"), "MeleeAreaFormed")["baseline"] == 2
    assert_areas(given, "1 1 1 1 . .")


def test_s11_standing_side_by_side_a_far_shot_a_blow_at_an_ally_and_a_kindness_form_nothing():
    given = fight(
        "A B C a . b", C={"spells": ["knit"], "mp": 3, "feats": ["hawk_eye"]}, B={"feats": ["hawk_eye"]}
    )
    given.send("DeclareAttack", actor="A", target="B", faces=[1, 1], end_turn=True)
    miss(given, "B", "b", weapon="bow")
    given.send("CastSpell", actor="C", spell="knit", targets=["a"], faces=[3, 3, 3, 3])
    assert given.play.melee_areas == ()


@pytest.mark.parametrize(
    "aim", [{"spell": "moth-hum", "targets": ["a"]}, {"spell": "hail-ring", "at": [2, 0]}]
)
def test_s11_a_hostile_spell_at_an_adjacent_opponent_forms_one_even_if_it_fails(aim):
    given = fight(". A a . .", A={"spells": ["moth-hum", "hail-ring"], "mp": 9})
    given.send("CastSpell", actor="A", faces=[1, 1], **aim)
    assert_areas(given, "1 1 1 1 .")


def test_s11_an_area_does_not_follow_and_two_inside_it_form_no_other():
    given = fight(". . A a . . \n . . . . . .")
    miss(given, "A", "a")
    next_round(given)
    given.send("Move", actor="A", to=[4, 1])
    assert area_events(miss(given, "A", "a")) == []
    assert_areas(given, ". 1 1 1 1 . \n . 1 1 1 1 .")


TWO_MELEES = ". A a . . B b . ."


def two_melees(board=TWO_MELEES, **setting):
    given = fight(board, **setting)
    miss(given, "A", "a")
    miss(given, "B", "b")
    return given


def test_s12_several_areas_exist_at_once_and_s14_touching_is_not_overlapping():
    assert_areas(two_melees(), "1 1 1 1 2 2 2 2 .")


def test_s12_an_area_lasts_until_none_of_one_side_stands_in_it():
    given = two_melees("c A a . . B b . .")
    assert area_events(fell(given, "a")) == []
    assert only(place(given, "c", 8, 0), "MeleeAreaDissolved") == [
        {"type": "MeleeAreaDissolved", "area": "melee-1", "rule": "S12"}
    ]
    assert_areas(given, ". . . . 2 2 2 2 .")


@pytest.mark.parametrize(("baseline", "threshold"), [(2, 6), (5, 6), (6, 11), (10, 11), (11, 16), (15, 16)])
def test_s13_the_threshold_is_the_next_multiple_of_five_plus_one(baseline, threshold):
    assert grows_at(baseline) == threshold


CROWD = """
    . . . . . . . . . c
    . . . . . . . . . d
    . . . A a . . . . e
    . . . . . . . . . f
    . . . . . . . . . .
"""


def five_inside(**setting):
    given = fight(CROWD, **setting)
    miss(given, "A", "a")
    for mark, x in zip("cde", (2, 3, 4), strict=True):
        assert area_events(place(given, mark, x, 1)) == []
    return given


def test_s13_the_sixth_head_grows_the_area_all_round_and_sets_a_new_baseline():
    given = five_inside()
    grew = event(given.send("Move", actor="f", to=[5, 3]), "MeleeAreaGrew")
    assert [grew[each] for each in ("heads", "threshold", "baseline", "grows_at", "rule")] == [
        6,
        6,
        6,
        11,
        "S13",
    ]
    assert_areas(given, ". 1 1 1 1 1 1 . . . \n" * 5)


def test_s13_departures_never_lower_the_baseline():
    given = five_inside()
    place(given, "f", 5, 3)
    for mark, y in zip("cde", range(3), strict=True):
        place(given, mark, 9, y)
    assert [area_events(place(given, mark, x, 1)) for mark, x in zip("cde", (2, 3, 4), strict=True)] == [
        []
    ] * 3
    assert given.grid()["melee_areas"][0]["grows_at"] == 11


def test_s13_a_hidden_sixth_head_counts_only_once_it_is_revealed():
    given = five_inside(f={"hidden": True})
    before = given.grid(PLAYER)["melee_areas"]
    place(given, "f", 5, 3)
    assert given.grid(PLAYER)["melee_areas"] == before and given.public["events"] == []
    assert area_events(given.send("Reveal", combatant="f")) == ["Grew"]


def test_s14_one_growth_never_sets_off_another():
    given = five_inside()
    for place_, mark in enumerate("ghijk"):
        given.send("Join", combatant=sheet(mark, [2 + place_, 0]))
    events = place(given, "f", 5, 3)
    assert area_events(events) == ["Grew"]
    assert (events[-1]["baseline"], events[-1]["grows_at"]) == (11, 16)


def test_s14_a_new_area_finishes_its_chain_merges_and_then_takes_its_baseline():
    given = fight(". A a . B b c . .")
    miss(given, "A", "a")
    events = miss(given, "B", "b")
    assert area_events(events) == ["Formed", "sMerged"]
    merged = event(events, "MeleeAreasMerged")
    assert (merged["area"], merged["absorbed"], merged["baseline"]) == ("melee-1", ["melee-2"], 5)
    assert_areas(given, "1 1 1 1 1 1 1 1 .")


def test_s14_a_blow_from_outside_an_area_adds_to_it():
    given = fight(". A a . . . B")
    miss(given, "A", "a")
    place(given, "a", 3, 0)
    place(given, "B", 4, 0)
    miss(given, "B", "a")
    assert_areas(given, "1 1 1 1 1 1 .")


def test_s14_growth_merges_with_the_area_that_it_reaches():
    given = two_melees("""
        . A a . . B b . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . c d e f
    """)
    events = [place(given, mark, x, 1) for x, mark in enumerate("cdef")][-1]
    assert area_events(events) == ["Grew", "sMerged"]
    assert (events[-1]["baseline"], events[-1]["grows_at"]) == (8, 11)
    assert_areas(given, """
        1 1 1 1 1 1 1 1 . .
        1 1 1 1 1 1 1 1 . .
        1 1 1 1 1 . . . . .
        . . . . . . . . . .
    """)  # fmt: skip


def test_s14_an_area_that_lacks_a_side_dissolves_before_another_grows_into_it():
    given = two_melees(". A a . . B b . . . \n . . . . . . . . . . \n . . . . . . . c d e")
    for x, mark in enumerate("cde"):
        place(given, mark, x, 1)
    assert area_events(place(given, "b", 3, 1)) == ["Dissolved", "Grew"]


def test_the_gm_draws_redraws_and_dissolves_areas_with_a_reason():
    given = fight(TWO_MELEES)
    draw = {"type": "SetMeleeArea", "reason": "a brawl"}
    assert why(given.refused(**draw, cells=[[0, 0], [1, 0]])) == ("one_side", "S12")
    assert given.refused(**draw, cells=[[1, 0], [2, 0], [9, 0]]).code == "off_the_map"
    assert given.refused(**draw, area="melee-1", cells=[]).code == "unknown_area"
    assert types(given.send(**draw, cells=[[1, 0], [2, 0]], baseline=6)) == ["RulingMade", "MeleeAreaSet"]
    given.send(**draw, cells=[[5, 0], [6, 0]])
    assert [area["grows_at"] for area in given.view()["melee_areas"]] == [11, 6]
    given.send(**draw, area="melee-2", cells=[[x, 0] for x in range(2, 7)])
    assert_areas(given, ". 1 1 1 1 1 1 . .")
    given.send(**draw, area="melee-1", cells=[])
    assert given.play.melee_areas == ()


def test_an_area_is_clipped_to_a_map_that_shrinks():
    given = two_melees()
    given.send("EditMap", map={"width": 7, "height": 1})
    assert_areas(given, "1 1 1 1 2 2 2")
