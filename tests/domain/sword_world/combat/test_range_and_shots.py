"""S16 to S20: reach, lines, shots and areas of effect."""

import json
from itertools import product

import pytest

from ransen.domain.kernel.board.lines import line, line_length_cells
from tests.domain.given import PLAYER, marks, only, types
from tests.domain.sword_world.board import BOW, MISS, cell_set, event, fight, marked, miss, why


def in_reach(given, weapon):
    (offer,) = [each for each in given.actions("A") if each["command"].get("weapon") == weapon]
    return "".join(offer["targets"])


def struck(events):
    return [each["target"] for each in only(events, "AccuracyChecked")]


def shoot(given, target, *faces):
    return given.send("DeclareAttack", actor="A", target=target, weapon="bow", faces=faces)


def test_s16_melee_reaches_the_eight_neighbours():
    given = fight("""
        a b c x
        d A e y
        f g h z
    """)
    assert in_reach(given, "sword") == "abcdefgh"
    assert why(given.refused("DeclareAttack", actor="A", target="y")) == ("out_of_range", "S16")


def test_s17_range_is_the_count_of_cells_that_the_line_passes():
    board = """
        A . . a w
        . . b c .
        . . d x y
        . . . e .
    """
    given = fight(board, A={"weapons": [{**BOW, "range_m": 7}]})
    assert in_reach(given, "bow") == "abcde"
    assert [line_length_cells((0, 0), marks(board)[mark][0]) for mark in "abcdexy"] == [3, 3, 3, 2, 3, 5, 6]
    refusal = given.refused("DeclareAttack", actor="A", target="x")
    assert (refusal.rule, refusal.detail) == ("S17", "The line to [3, 2] passes 5 cells, and the range is 3.")


def test_s17_every_reference_line_holds_in_every_octant(shared_data):
    cases = [json.loads(text) for text in (shared_data / "lines.jsonl").read_text().splitlines()]
    assert cases
    for case, x_sign, y_sign, turn in product(cases, (1, -1), (1, -1), (1, -1)):
        start, end, *cells = [
            (20 + x_sign * cell[::turn][0], 20 + y_sign * cell[::turn][1])
            for cell in (case["from"], case["to"], *case["cells"])
        ]
        assert line(start, end) == cells
        assert line_length_cells(start, end) == len(cells)


BRAWL = """
    . . . . . b . .
    A . . . a B . .
    . . . . . . . .
    . . . . . . . c
"""


def brawl(**setting):
    given = fight(BRAWL, **setting)
    miss(given, "B", "a")
    return given


@pytest.mark.parametrize(("face", "victim"), [(1, "B"), (2, "a"), (3, "b")])
def test_s18_a_shot_into_a_melee_strikes_one_of_those_in_it_drawn_in_joining_order(face, victim):
    given = brawl()
    asked = given.refused("DeclareAttack", actor="A", target="a", weapon="bow").roll
    assert (asked.purpose, asked.combatant, asked.count, asked.sides) == ("stray", "A", 1, 3)
    events = shoot(given, "a", face, 1, 1)
    assert event(events, "ShotStrayed") == {
        "type": "ShotStrayed",
        "actor": "A",
        "area": "melee-1",
        "candidates": ["B", "a", "b"],
        "face": face,
        "struck": [victim],
        "rule": "S18",
    }
    assert struck(events) == [victim]


def test_s18_by_the_pages_letter_each_is_attacked_though_only_the_target_is_in_range():
    given = brawl(options={"stray_shots": "all"}, A={"weapons": [{**BOW, "range_m": 12}]})
    assert struck(shoot(given, "a", *[1, 1] * 3)) == ["B", "a", "b"]


@pytest.mark.parametrize(
    "setting",
    [{"b": {"state": "down"}}, {"b": {"hidden": True}}, {"walls": [[[4, 0], [5, 0]], [[5, 0], [5, 1]]]}],
)
def test_s18_the_fallen_the_hidden_and_the_walled_off_are_no_candidates(setting):
    assert event(shoot(brawl(**setting), "a", 1, 1, 1), "ShotStrayed")["candidates"] == ["B", "a"]


def test_s18_the_shooter_is_no_candidate_and_the_area_that_the_shot_forms_does_not_count():
    given = fight("B A a b")
    assert types(shoot(given, "a", *MISS))[1:4] == ["AttackDeclared", "MeleeAreaFormed", "AccuracyChecked"]
    given.send("EndSideTurn")
    given.send("EndSideTurn")
    assert event(shoot(given, "a", 2, *MISS), "ShotStrayed")["candidates"] == ["B", "a", "b"]


def test_s19_with_targeting_a_shot_does_not_stray_but_stops_at_the_first_on_the_line():
    assert struck(shoot(brawl(A={"feats": ["targeting"]}), "a", *MISS)) == ["a"]
    events = shoot(fight("A . B . a", A={"feats": ["targeting"]}), "a", 1, 1)
    assert (event(events, "ShotIntercepted")["first_on_line"], struck(events)) == ("B", ["B"])


def test_s19_with_hawk_eye_it_goes_to_whoever_is_picked():
    given = fight("A . B a b", A={"feats": ["hawk_eye"]})
    miss(given, "B", "a")
    assert struck(shoot(given, "b", *MISS)) == ["b"]


@pytest.mark.parametrize(
    ("between", "victim"), [({}, "b"), ({"state": "down"}, "a"), ({"hidden": True}, "a")]
)
def test_s19_with_no_feat_it_stops_at_the_first_too_but_not_at_the_fallen_or_the_hidden(between, victim):
    assert struck(shoot(fight("A . b . a", b=between), "a", *MISS)) == [victim]


def test_s19_a_shot_at_someone_behind_a_melee_strays_in_that_melee():
    given = fight("A . B b . . a")
    miss(given, "B", "b")
    forecast = given.preview("DeclareAttack", PLAYER, actor="A", target="a", weapon="bow")
    assert forecast["line"] == [[x, 0] for x in range(1, 7)]
    assert [(each["combatant"], each["chance"]) for each in forecast["targets"]] == [("B", 0.5), ("b", 0.5)]
    assert struck(shoot(given, "a", 2, *MISS)) == ["b"]


def test_s19_a_spell_that_is_a_shot_strays_and_one_from_a_point_does_not():
    caster = {"A": {"spells": ["flint-dart", "sucking-mud"], "mp": 9}}
    events = brawl(**caster).send("CastSpell", actor="A", spell="flint-dart", targets=["a"], faces=[3, 1, 1])
    assert event(events, "ShotStrayed")["struck"] == ["b"]
    events = brawl(**caster).send(
        "CastSpell", actor="A", spell="sucking-mud", targets=["B"], faces=[3, 3, 6, 6]
    )
    assert event(events, "ResistanceChecked")["combatant"] == "B"


CHANT = {
    "id": "chant",
    "radius_m": 9,
    "fixed_total": 0,
    "effects": [{"type": "modifier", "stat": "defense", "value": 1}],
}


def test_s20_a_radius_of_nine_metres_covers_seven_cells_by_seven():
    board = """
        . . . . . . . . .
        . a # # # # # # .
        . # # # # # # # .
        . # # # # # # # .
        A # # # B # # # b
        . # # # # # # # .
        . # # # # # # # .
        . # # # # # # C .
        . . . . . . . . .
    """
    given = fight(board, content={"spells": [CHANT]}, A={"spells": ["chant"]})
    forecast = given.preview("CastSpell", actor="A", spell="chant", targets=["B"])
    assert cell_set(forecast["cells"]) == marked(board) | {(1, 1), (4, 4), (7, 7)}
    events = given.send("CastSpell", actor="A", spell="chant", targets=["B"])
    assert event(events, "AreaCovered")["covered"] == ["B", "C", "a"]


@pytest.mark.parametrize(
    ("affects", "covered"), [("all", "ABa"), ("others", "Ba"), ("allies", "AB"), ("opponents", "a")]
)
def test_s20_an_area_stops_at_walls_and_takes_in_whom_it_says(affects, covered):
    content = {"spells": [{**CHANT, "affects": affects}]}
    given = fight("A B . a b", content=content, A={"spells": ["chant"]}, walls=[[[3, 0], [4, 0]]])
    events = given.send("CastSpell", actor="A", spell="chant", at=[2, 0])
    assert "".join(each["combatant"] for each in only(events, "ModifierAdded")) == covered
