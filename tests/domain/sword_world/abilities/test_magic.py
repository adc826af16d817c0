"""Enlarged spells, lines and areas, mana stones, waking, movement, and how long an effect lasts."""

import pytest

from tests.domain.given import PLAYER, types
from tests.domain.sword_world.abilities.table import (
    FOUR,
    STRUCK,
    act,
    attack,
    cast,
    dealt,
    made,
    offer,
    pass_phase,
    refusal,
    seen,
    table,
)
from tests.domain.sword_world.board import HIT, MISS, event, next_round

ZAP = made("attack_spell", "zap", power=10, range_m=6, cost_mp=3)
WARD = made("boon_spell", "ward", stat="defense", value=4, rounds=1, range_m=9, cost_mp=2)
SNAIL = made("hindering_spell", "snail", stat="move_m", value=-6, rounds=3, range_m=30, cost_mp=1)
WINGED = {"main_part": {"id": "body"}, "parts": [{"id": "wing", "hp": 30}, {"id": "tail", "hp": 30}]}
STRONG = [5, 6]


def mage(*spells, **own):
    return {"mp": 20, "magic_power": 2, "spells": spells, **own}


def test_more_targets_costs_the_mp_times_their_number():
    given = table("A a b\n. c .", spells=[ZAP], A=mage("zap", abilities=["魔法拡大／数"]))
    assert refusal(given, "CastSpell", "A", spell="zap", targets=["a", "b"]) == "bad_target"
    fields = {"spell": "zap", "targets": ["a", "b"], "feats": ["more_targets"]}
    assert given.preview("CastSpell", PLAYER, actor="A", **fields)["cost_mp"] == 6
    assert offer(given, "A", "CastSpell")["feats"][0]["max_targets"] == 500
    events = act(given, "CastSpell", "A", *STRONG, *FOUR, *FOUR, **fields)
    assert dealt(events) == [("a", 6), ("b", 6)] and given["A"].mp == 14


def test_more_range_and_more_targets_multiply_the_cost():
    own = mage("zap", abilities=["more_targets", "more_range", "more_declarations"])
    given = table("A . . a b", spells=[ZAP], A=own)
    assert refusal(given, "CastSpell", "A", spell="zap", targets=["b"]) == "out_of_range"
    far = {"id": "more_range", "rank": 3}
    assert (
        refusal(given, "CastSpell", "A", spell="zap", targets=["a", "b"], feats=[far, "more_targets"])
        == "not_enough_mp"
    )
    cast(given, "A", "zap", ["a", "b"], *STRONG, *FOUR, *FOUR, feats=["more_range", "more_targets"])
    assert given["A"].mp == 20 - 3 * 2 * 2


def test_a_spell_that_reaches_a_foe_only_with_more_range_is_offered_with_that_feat():
    given = table("A . . . a", spells=[ZAP], A=mage("zap", abilities=["more_range"]))
    [offer] = [each for each in given.actions("A") if each["command"]["type"] == "CastSpell"]
    assert (offer["command"]["feats"], offer["targets"]) == (["more_range"], ["a"])


def test_more_time_lengthens_a_spell_that_lasts_and_no_other():
    given = table("A a", spells=[ZAP, WARD], A=mage("zap", "ward", abilities=["more_time"]))
    assert (
        refusal(given, "CastSpell", "A", spell="zap", targets=["a"], feats=["more_time"]) == "condition_unmet"
    )
    cast(given, "A", "ward", ["A"], *HIT, feats=[{"id": "more_time", "rank": 2}])
    assert (given["A"].modifiers[0].until_round, given["A"].mp) == (4, 14)


def test_one_spell_strikes_two_chosen_parts():
    given = table("A a", spells=[ZAP], A=mage("zap", abilities=["more_targets"]), a=WINGED)
    assert offer(given, "A", "CastSpell")["parts"] == {"a": ["body", "wing", "tail"]}
    twice = [{"id": "a", "part": "body"}, "a"]
    assert (
        refusal(given, "CastSpell", "A", spell="zap", targets=twice, feats=["more_targets"]) == "bad_target"
    )
    parts = [{"id": "a", "part": "wing"}, {"id": "a", "part": "tail"}]
    events = cast(given, "A", "zap", parts, *STRONG, *FOUR, *FOUR, feats=["more_targets"])
    assert dealt(events) == [("wing", 6), ("tail", 6)]


@pytest.mark.parametrize(("faces", "until_round"), [(STRONG, 4), (MISS, 2)])
def test_a_resisted_effect_is_shortened_to_one_round(faces, until_round):
    given = table("A . a", spells=[SNAIL], A=mage("snail"))
    cast(given, "A", "snail", ["a"], *faces)
    assert given["a"].modifiers[0].until_round == until_round


def test_a_line_strikes_all_on_it_the_nearest_first():
    bolt = made("attack_spell", "bolt", power=10, range_m=30, cost_mp=3, shape="line")
    given = table("A c B a d\n. b . . .", spells=[bolt], A=mage("bolt"))
    preview = given.preview("CastSpell", PLAYER, actor="A", spell="bolt", at=[3, 0])
    assert preview["cells"] == [[1, 0], [2, 0], [3, 0]]
    events = cast(given, "A", "bolt", [], *STRONG, *FOUR, *MISS, *FOUR, *FOUR, at=[3, 0])
    assert (
        [each for each, _ in dealt(events)]
        == [each["combatant"] for each in preview["targets"]]
        == list("cBa")
    )


def test_an_area_with_a_cap_strikes_the_nearest_and_can_spare_an_ally():
    ball = made("attack_spell", "ball", power=10, range_m=30, cost_mp=3, radius_m=6, area_cap=2)
    given = table("A . . a B c b", spells=[ball], A=mage("ball", abilities=["spell_control"]))
    assert refusal(given, "CastSpell", "A", spell="ball", targets=["c"], spare=["B"]) == "cannot_spare"
    events = cast(given, "A", "ball", ["c"], *STRONG, *FOUR, *FOUR, spare=["B"], feats=["spell_control"])
    assert [each for each, _ in dealt(events)] == ["c", "b"]


def test_a_mana_stone_pays_until_it_is_empty_and_its_holder_pays_the_rest():
    own = mage("zap", mp=1, abilities=["fast_action"], pack=[{"item": "stone"}])
    given = table("A a", spells=[ZAP], items=[made("mana_stone", "stone", mp=5)], A=own)
    assert offer(given, "A", "CastSpell")["command"]["pay_from"] == "stone" and not offer(
        given, "A", "UseItem"
    )
    assert refusal(given, "CastSpell", "A", spell="zap", targets=["a"]) == "not_enough_mp"
    cast(given, "A", "zap", ["a"], 1, 1, pay_from="stone")
    assert (given["A"].mp, given["A"].pack[0].charges) == (1, 2)
    cast(given, "A", "zap", ["a"], 1, 1, pay_from="stone")
    assert (given["A"].mp, given["A"].pack) == (0, ())


def test_saving_mp_never_makes_a_spell_free():
    given = table("A a", made("mp_saving", amount=5), spells=[ZAP], A=mage("zap", abilities=["mp_saving"]))
    assert event(cast(given, "A", "zap", ["a"], 1, 1), "SpellCast")["cost_mp"] == 1


def test_s24_waking_raises_the_fallen_at_one_hp_and_it_then_acts():
    down = {"hp": -7, "max_hp": 20, "state": "down"}
    given = table("B A a", spells=[made("waking_spell", "rise", cost_mp=5)], A=mage("rise"))
    given.send(
        "Join", combatant={"id": "C", "side": "friendly", "pc": True, "position": [1, 0], "move_m": 9, **down}
    )
    given.send("Remove", combatant="B")
    cast(given, "A", "rise", ["C"], *HIT, end_turn=True)
    assert (given["C"].hp, given["C"].state, given.play.offered) == (1, "active", ("C",))


def test_s24_the_gm_raises_the_fallen_at_one_hp():
    given = table("B A a")
    given.send("SetHp", combatant="A", hp=-3, reason="x", faces=[5, 5])
    given.send("SetState", combatant="A", state="active", reason="x")
    assert (given["A"].hp, given["A"].state) == (1, "active")


@pytest.mark.parametrize(("value", "normal", "full"), [(-6, 2, 4), (5, 5, 15)])
def test_a_spell_makes_its_target_slower_or_faster(value, normal, full):
    spell = made("boon_spell", "pace", stat="move_m", value=value, rounds=1, range_m=9, cost_mp=1)
    given = table("A B" + " ." * 18 + "\na" + " ." * 19, spells=[spell], A=mage("pace"))
    cast(given, "A", "pace", ["B"], *HIT, end_turn=True)
    for pace, cells in (("normal", normal), ("full", full)):
        given.preview("Move", PLAYER, actor="B", to=[1 + cells, 0], pace=pace)
        assert refusal(given, "Move", "B", to=[2 + cells, 0], pace=pace) == "out_of_reach"


def test_s4_one_round_cast_by_the_side_that_acts_second_meets_the_other_sides_phase():
    given = table("A a", spells=[WARD], A=mage("ward"), a={"initiative": 30})
    pass_phase(given)
    cast(given, "A", "ward", ["A"], *HIT, end_turn=True)
    assert seen(given, "A")["modifiers"][0]["ends"] == {"at": "turn", "by": "A", "side": "friendly"}
    assert dealt(attack(given, "a", "A", *STRUCK, end_turn=True)) == [("A", 2)]
    assert types(act(given, "BeginTurn", "A"))[-1] == "ModifierEnded"


def test_s4_an_effect_whose_source_takes_no_turn_ends_with_its_sides_phase():
    given = table("A B a", spells=[WARD], A=mage("ward"))
    cast(given, "A", "ward", ["B"], *HIT, end_turn=True)
    given.send("Remove", combatant="A")
    next_round(given)
    assert given["B"].modifiers
    act(given, "EndTurn", "B")
    assert (given["B"].modifiers, given.play.round) == ((), 2)


def test_applying_a_condition_again_never_shortens_it():
    given = table("A a", A=mage("lantern-flare"), a={"conditions": ["dazzled"]})
    cast(given, "A", "lantern-flare", [], *STRONG)
    shorter = {"combatant": "a", "condition": "dazzled", "rounds": 1, "reason": "x"}
    assert given.refused("SetCondition", **shorter).code == "no_change"
    for _ in range(3):
        next_round(given)
    assert [(each.id, each.until_round) for each in given["a"].conditions] == [("dazzled", None)]


@pytest.mark.parametrize(("stacking", "value"), [("later_end", 1), ("highest", 3), ("additive", 4)])
def test_modifiers_with_one_key_stack_as_they_say_and_keep_the_later_end(stacking, value):
    def boost(identity, value, rounds):
        effect = {"type": "modifier", "stat": "damage", "value": value, "rounds": rounds}
        return {"id": identity, "use": "minor", "effects": [{**effect, "key": "might", "stacking": stacking}]}

    given = table("A a", boost("great", 3, 5), boost("small", 1, 1), A={"abilities": ["great", "small"]})
    for each in ("great", "small"):
        act(given, "UseAbility", "A", ability=each)
    assert [(each.value, each.until_round) for each in given["A"].modifiers] == [(value, 6)]


def test_s10_a_technique_an_item_and_a_monsters_power_allow_a_normal_move():
    dart = {"id": "dart", "shape": "shot", "effects": [{"type": "damage", "formula": 1}]}
    own = mage("held-breath", "knit", pack=[{"item": "dart"}])
    given = table("A . . . . . a", items=[dart], A=own)
    act(given, "Move", "A", to=[4, 0])
    assert refusal(given, "CastSpell", "A", spell="knit", targets=["A"]) == "moved_too_far"
    cast(given, "A", "held-breath", [])
    assert dealt(act(given, "UseItem", "A", item="dart", targets=["a"])) == [("a", 1)]
