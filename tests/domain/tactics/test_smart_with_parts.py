"""Each part of a monster has its own action, MP and uses, also for what another part has too."""

import pytest

from tests.domain.sword_world.board import CLUB
from tests.domain.tactics.test_smart_in_sword_world import fight
from tests.domain.tactics.turns import commands, take_turn

BOLT = {"id": "bolt", "range_m": 20, "fixed_total": 14, "effects": [{"type": "damage", "formula": "2D6+6"}]}
HEADS = ("left", "right")
TOUGH = {"hp": 200}


def hound(left_mp=0, right_mp=0, **fields):
    parts = [{"id": "right", "hp": 16, "mp": right_mp}, {"id": "body", "hp": 30}]
    return {"main_part": {"id": "left"}, "parts": parts, "mp": left_mp, "weapons": []} | fields


def on_both_heads(entry="bolt"):
    return [{"id": entry, "part": each} for each in HEADS]


def lair(section="abilities", entry=BOLT, listed=None, board="A . . a", **fields):
    sheet = hound(**{section: listed or on_both_heads(entry["id"])}, **fields)
    return fight(board, monsters_act=True, content={section: [entry]}, A=TOUGH, a=sheet)


def parts_that_act(given):
    return [each["with_part"] for each in commands(given, "a") if "with_part" in each]


@pytest.mark.parametrize("section", ["abilities", "spells"])
@pytest.mark.parametrize("use", ["major", "minor"])
def test_both_heads_use_what_both_have(section, use):
    assert parts_that_act(lair(section, BOLT | {"use": use})) == ["left", "right"]


@pytest.mark.parametrize(("by_hand", "left_over"), [HEADS, HEADS[::-1]])
def test_it_plays_the_head_that_the_gm_has_not(by_hand, left_over):
    given = lair()
    given.send("UseAbility", actor="a", ability="bolt", targets=["A"], with_part=by_hand)
    assert parts_that_act(given) == [left_over]


@pytest.mark.parametrize(("fallen", "left_over"), [HEADS, HEADS[::-1]])
def test_the_head_that_has_not_fallen_acts(fallen, left_over):
    given = lair()
    given.send("SetPartHp", combatant="a", part=fallen, hp=0, reason="test")
    assert parts_that_act(given) == [left_over]


@pytest.mark.parametrize("section", ["abilities", "spells"])
@pytest.mark.parametrize(("mp", "casters"), [((0, 5), ["right"]), ((5, 0), ["left"]), ((5, 5), [*HEADS])])
def test_each_head_pays_with_its_own_mp(section, mp, casters):
    given = lair(section, BOLT | {"cost_mp": 5}, left_mp=mp[0], right_mp=mp[1])
    assert parts_that_act(given) == casters
    take_turn(given, "a")
    given.send("EndSideTurn")
    assert parts_that_act(given) == []


def test_each_head_has_its_own_uses():
    given = lair(entry=BOLT | {"limit": {"uses": 1, "per": "fight"}})
    given.send("UseAbility", actor="a", ability="bolt", targets=["A"], with_part="left")
    given.send("EndTurn", actor="a")
    given.send("EndSideTurn")
    assert parts_that_act(given) == ["right"]


def test_a_spell_of_the_whole_body_is_cast_once_by_a_part_that_can_pay():
    assert parts_that_act(lair("spells", BOLT | {"cost_mp": 5}, ["bolt"], right_mp=10)) == ["right"]


def test_an_ability_of_the_whole_body_takes_the_action_of_a_part_with_no_weapon():
    fangs = [CLUB | {"id": f"{each}-fang", "part": each} for each in HEADS]
    given = lair(listed=["bolt"], board="A a", weapons=fangs)
    used = [each.get("weapon") or each.get("with_part") for each in commands(given, "a")]
    assert sorted(filter(None, used)) == ["body", "left-fang", "right-fang"]


def test_a_long_list_of_spells_on_one_head_leaves_room_for_the_other():
    spells = [BOLT | {"id": f"bolt{number}"} for number in range(98)]
    listed = [{"id": each["id"], "part": "left"} for each in spells] + [{"id": "bolt0", "part": "right"}]
    given = fight("A . a", monsters_act=True, content={"spells": spells}, A=TOUGH, a=hound(spells=listed))
    assert sorted(parts_that_act(given)) == ["left", "right"]


def test_the_head_that_is_hurt_heals_itself():
    given = lair(entry={"id": "lick", "effects": [{"type": "heal", "formula": "6"}]})
    given.send("SetPartHp", combatant="a", part="right", hp=3, reason="test")
    assert parts_that_act(given) == ["right"]
