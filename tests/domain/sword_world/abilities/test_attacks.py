"""More attacks, and changed attacks."""

import pytest

from ransen.domain.kernel.base.values import Modifier
from ransen.domain.sword_world.combat.power import RolledAmount
from tests.domain.given import PLAYER, only
from tests.domain.sword_world.abilities.table import (
    EVADED,
    FOUR,
    act,
    attack,
    cast,
    dealt,
    made,
    offer,
    refusal,
    table,
)
from tests.domain.sword_world.board import HIT, MISS, ROW, SWORD, added, event, next_round

SWEEP = made("sweep", "wide", targets=2, damage=-3)
HEAVE = made("power_attack", "heave", damage=4, evasion=-2)
CASTER = {"mp": 20, "magic_power": 5, "spells": ["knit"]}


def test_an_extra_attack_goes_to_the_same_target_once_and_needs_no_entry():
    given = table("b A a", A={"abilities": ["追加攻撃"]})
    attack(given, "A", "a", *MISS)
    assert offer(given, "A", "DeclareAttack")["targets"] == ["a"]
    elsewhere = given.refused("DeclareAttack", actor="A", target="b")
    assert elsewhere.code == "major_action_spent" and "must be aimed at a alone" in elsewhere.detail
    assert dealt(attack(given, "A", "a", *HIT, *FOUR)) == [("a", 6)]
    assert refusal(given, "DeclareAttack", "A", target="a") == "major_action_spent"


@pytest.mark.parametrize("feats", [["wide"], ["wide", "both"]])
def test_an_attack_that_follows_a_sweep_may_go_to_any_of_its_targets(feats):
    granting = "both" if "both" in feats else "extra_attack"
    own = {"abilities": ["wide", granting], "weapons": [SWORD, {**SWORD, "id": "dirk"}]}
    given = table("b A a\n. c .", SWEEP, made("two_weapons", "both", accuracy=-2), A=own)
    attack(given, "A", ["a", "b"], *MISS, feats=feats)
    assert sorted(offer(given, "A", "DeclareAttack")["targets"]) == ["a", "b"]
    elsewhere = given.refused("DeclareAttack", actor="A", target="c", weapon="dirk")
    assert "must be aimed at a, b alone" in elsewhere.detail
    attack(given, "A", "b", *MISS)
    assert refusal(given, "DeclareAttack", "A", target="a") == "major_action_spent"


def test_an_extra_attack_is_lost_with_the_turn():
    given = table("A a", A={"abilities": ["extra_attack"]})
    attack(given, "A", "a", *MISS, end_turn=True)
    assert given.play.this_turn.grants == ()


def test_a_weapon_in_each_hand_costs_accuracy_on_both_and_leaves_the_declaration():
    weapons = [SWORD, {**SWORD, "id": "dirk"}]
    own = {"abilities": ["both", "heave", "extra_attack"], "weapons": weapons}
    given = table("A a", made("two_weapons", "both", accuracy=-2), HEAVE, A=own)
    first = attack(given, "A", "a", *MISS, feats=["both"])
    second = attack(given, "A", "a", *MISS, feats=["heave"])
    assert [event(each, "AttackDeclared")["weapon"] for each in (first, second)] == ["sword", "dirk"]
    assert [added(event(each, "AccuracyChecked"))["both"] for each in (first, second)] == [-2, -2]
    attack(given, "A", "a", *MISS)
    assert refusal(given, "DeclareAttack", "A", target="a") == "major_action_spent"
    act(given, "EndTurn", "A")
    assert [each.source for each in given["A"].modifiers] == ["heave"]


def test_a_sweep_meets_several_with_one_check():
    given = table("b A a\n. c .", SWEEP, A={"abilities": ["wide"]}, c={"evasion": 9})
    assert refusal(given, "DeclareAttack", "A", targets=["a", "b"]) == "bad_target"
    assert refusal(given, "DeclareAttack", "A", targets=["a", "b", "c"], feats=["wide"]) == "bad_target"
    assert refusal(given, "DeclareAttack", "A", targets=["a", "a"], feats=["wide"]) == "bad_target"
    assert offer(given, "A", "DeclareAttack")["feats"] == [
        {"id": "wide", "label": "Sweep", "max_targets": 2, "ranks": 1}
    ]
    events = attack(given, "A", ["c", "a"], *HIT, *FOUR, feats=["wide"])
    assert len(only(events, "AccuracyChecked")) == 1
    assert [each["hit"] for each in only(events, "AttackResolved")] == [False, True]
    assert dealt(events) == [("a", 3)] and given["A"].effects == ()


def test_a_sweep_that_fumbles_misses_everyone():
    given = table("b A a", SWEEP, A={"abilities": ["wide"]})
    events = attack(given, "A", ["a", "b"], 1, 1, feats=["wide"])
    assert [(each["hit"], each["automatic"]) for each in only(events, "AttackResolved")] == [
        (False, True)
    ] * 2


def test_a_sweep_adds_a_bonus_only_against_the_target_that_it_is_for():
    bane = {"id": "bane", "modifiers": [{"stat": "accuracy", "value": 5, "when": {"other": ["undead"]}}]}
    given = table("b A a", SWEEP, bane, A={"abilities": ["wide", "bane"]}, a={"tags": ["undead"]})
    events = attack(given, "A", ["a", "b"], *MISS, *FOUR, feats=["wide"])
    assert [each["target_number"] for each in only(events, "EvasionChecked")] == [12, 7]


@pytest.mark.parametrize("spell_first", [False, True])
def test_multi_action_gives_an_attack_and_a_spell_in_either_order(spell_first):
    given = table("A a", A={**CASTER, "abilities": ["multi_action"]})
    moves = [
        lambda **feats: attack(given, "A", "a", *MISS, **feats),
        lambda **feats: cast(given, "A", "knit", ["A"], *HIT, *FOUR, **feats),
    ]
    first, second = moves[::-1] if spell_first else moves
    first(feats=["multi_action"])
    assert (offer(given, "A", "CastSpell") is None) is spell_first
    second()
    assert offer(given, "A", "CastSpell") is offer(given, "A", "DeclareAttack") is None


def test_fast_action_gives_one_more_major_action_in_round_one_only():
    given = table("A a", A={"abilities": ["fast_action", "extra_attack"]})
    for _ in range(4):
        attack(given, "A", "a", *MISS)
    assert refusal(given, "DeclareAttack", "A", target="a") == "major_action_spent"
    next_round(given)
    for _ in range(2):
        attack(given, "A", "a", *MISS)
    assert refusal(given, "DeclareAttack", "A", target="a") == "major_action_spent"


def test_a_throw_knocks_down_and_another_weapon_does_not():
    throw = made("knockdown", weapon="throw", condition="toppled", rounds=1)
    own = {"abilities": ["knockdown", "extra_attack"], "weapons": [SWORD, {**SWORD, "id": "throw"}]}
    given = table("A a", throw, A=own)
    attack(given, "A", "a", *HIT, *FOUR)
    assert given["a"].conditions == ()
    attack(given, "A", "a", *HIT, *FOUR, weapon="throw")
    assert [(each.id, each.source) for each in given["a"].conditions] == [("toppled", "knockdown")]


def test_a_power_attack_costs_evasion_until_the_next_turn_and_is_for_melee():
    given = table("A a", HEAVE, A={"abilities": ["heave"]})
    assert refusal(given, "DeclareAttack", "A", target="a", weapon="bow", feats=["heave"]) == "cannot_declare"
    assert dealt(attack(given, "A", "a", *HIT, *FOUR, feats=["heave"], end_turn=True)) == [("a", 10)]
    events = attack(given, "a", "A", *EVADED, end_turn=True)
    assert added(event(events, "EvasionChecked")) == {"base": 3, "heave": -2}
    assert dealt(attack(given, "A", "a", *HIT, *FOUR)) == [("a", 6)] and given["A"].modifiers == ()


def test_a_mana_strike_adds_magic_power_with_its_bonuses():
    abilities = (made("mana_strike", resistance=-2), made("bonus", stat="magic_power", value=1))
    given = table("A a", *abilities, A={**CASTER, "abilities": ["mana_strike", "bonus"]})
    events = attack(given, "A", "a", *HIT, *FOUR, feats=["mana_strike"])
    assert added(event(events, "PowerRolled")) == {"bonus": 2, "mana_strike": 6}


@pytest.mark.parametrize(("faces", "amount"), [(FOUR, 6 - 3), ([5, 5, *FOUR], 14)])
def test_armour_pierce_halves_defense_and_ignores_it_on_a_critical(faces, amount):
    given = table("A a", A={"abilities": ["armour_pierce"]}, a={"defense": 5})
    assert dealt(attack(given, "A", "a", *HIT, *faces, feats=["armour_pierce"])) == [("a", amount)]


def test_a_lethal_strike_adds_to_each_power_roll():
    given = table("A a", made("lethal_strike", bonus=1, evasion=-1), A={"abilities": ["lethal_strike"]})
    events = attack(given, "A", "a", *HIT, 4, 5, 6, 6, 1, 2, feats=["lethal_strike"])
    assert event(events, "PowerRolled")["values"] == [8, 10, 2]


def test_a_critical_ray_adds_to_the_first_roll_once():
    ray = made("critical_ray", bonus="pick({rank}, 1, 3)", range_m=9, card="gold")
    own = {"abilities": ["critical_ray", "extra_attack"], "pack": [{"item": "gold-2"}]}
    given = table("A a", ray, A=own)
    act(given, "UseAbility", "A", ability="critical_ray", targets=["A"], rank=2)
    assert event(attack(given, "A", "a", *HIT, 3, 4, 3, 4), "PowerRolled")["values"] == [8, 5]
    assert event(attack(given, "A", "a", *HIT, 3, 4), "PowerRolled")["values"] == [5]
    assert given["A"].pack == ()


@pytest.mark.parametrize(
    ("each", "first", "sums", "values"),
    [(1, 0, [2], [0]), (1, 0, [9, 12, 2], [8, 10, 0]), (0, -3, [4], [0]), (1, 2, [7, 8], [8, 7])],
)
def test_bonuses_to_the_dice_of_a_power_roll_keep_within_the_row_and_leave_double_ones(
    each, first, sums, values
):
    amount = RolledAmount(tuple(ROW), None, (), 10, (Modifier("x", each),), (Modifier("x", first),))
    scores = [amount.score(place == 0, pips) for place, pips in enumerate(sums)]
    assert scores == [(value, place < len(sums) - 1) for place, value in enumerate(values)]


@pytest.mark.parametrize(("more", "allowed"), [([], False), (["more_declarations"], True)])
def test_one_feat_is_declared_in_a_turn_unless_an_ability_allows_more(more, allowed):
    given = table("A a", HEAVE, SWEEP, A={"abilities": ["heave", "wide", "extra_attack", *more]})
    attack(given, "A", "a", *MISS, feats=["heave"])
    assert bool(offer(given, "A", "DeclareAttack")["feats"]) is allowed
    if allowed:
        attack(given, "A", "a", *MISS, feats=["wide"])
    else:
        assert refusal(given, "DeclareAttack", "A", target="a", feats=["wide"]) == "too_many_declarations"


@pytest.mark.parametrize(("weapon", "bonus"), [("sword", {"bonus": 2, "keen": 3}), ("bow", {})])
def test_a_bonus_for_melee_leaves_a_shot_alone(weapon, bonus):
    keen = made("bonus", "keen", stat="damage", value=3, only="melee")
    given = table("A a", keen, A={"abilities": ["keen"], "feats": ["targeting"]})
    assert added(event(attack(given, "A", "a", *HIT, *FOUR, weapon=weapon), "PowerRolled")) == bonus


@pytest.mark.parametrize(("written", "by", "critical"), [(10, -1, 9), (9, -3, 8), (7, -1, 7), (7, 2, 9)])
def test_s22_modifiers_lower_no_critical_value_below_eight(written, by, critical):
    feat = {"id": "edge", "attack": [{"stat": "critical", "value": by}]}
    given = table("A a", A={"weapons": [{**SWORD, "critical": written}], "declared_feats": [feat]})
    events = attack(given, "A", "a", *HIT, 1, 2, feats=["edge"])
    assert event(events, "PowerRolled")["critical_value"] == critical


def test_a_preview_counts_the_declared_feats_for_each_target():
    given = table("b A a", SWEEP, HEAVE, A={"abilities": ["wide", "heave"]}, options={"open_sheets": True})
    plain, heaved, swept = (
        [each["odds"] for each in given.preview("DeclareAttack", PLAYER, actor="A", **fields)["targets"]]
        for fields in (
            {"target": "a"},
            {"target": "a", "feats": ["heave"]},
            {"targets": ["a", "b"], "feats": ["wide"]},
        )
    )
    hit = plain[0]["hit"]
    assert heaved[0]["expected_damage"] == pytest.approx(plain[0]["expected_damage"] + 4 * hit * 35 / 36)
    assert [each["hit"] for each in swept] == [hit, hit] and swept[0].get("samples") is None
