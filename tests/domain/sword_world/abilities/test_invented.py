"""Mechanics that no template has, each written as data alone."""

import pytest

from tests.domain.given import only
from tests.domain.sword_world.abilities.table import (
    EVADED,
    FOUR,
    STRUCK,
    accept,
    act,
    attack,
    cast,
    dealt,
    pass_phase,
    refusal,
    table,
    use,
)
from tests.domain.sword_world.board import HIT, MISS, added, event, next_round

MAGE = {"spells": ["flint-dart", "moth-hum", "reed-mantle"], "mp": 30, "magic_power": 5}


def holding(ability, board="A a", owner="A", **own):
    own[owner] = {"abilities": ["x"], **own.get(owner, {})}
    return table(board, {"id": "x", **ability}, **own)


def on(moment, *effects, **fields):
    return {"triggers": [{"on": moment, "effects": effects, **fields}]}


def bonus(stat, value, **when):
    return {"modifiers": [{"stat": stat, "value": value, **({"when": when} if when else {})}]}


def hurt(formula, **fields):
    return {"type": "damage", "formula": formula, **fields}


def leaves(lasting, range_m=9, **attach):
    return {"use": "minor", "range_m": range_m, "effects": [{"type": "attach", **attach}], "lasting": lasting}


def bitten(given, *faces):
    pass_phase(given)
    return attack(given, "a", "A", *faces)


def test_thorns_return_a_share_of_a_melee_blow():
    given = holding(on("damaged", hurt("{amount} / 2"), target="other", when={"tags": ["melee"]}))
    assert dealt(bitten(given, *STRUCK)) == [("A", 6), ("a", 3)]


@pytest.mark.parametrize(("hp", "amount"), [(10, 11), (11, 6)])
def test_fury_adds_damage_below_half_hp(hp, amount):
    given = holding(bonus("damage", 5, test="{hp} * 2 <= {max_hp}"), A={"hp": hp, "max_hp": 20})
    assert dealt(attack(given, "A", "a", *HIT, *FOUR)) == [("a", amount)]


def test_a_monster_bursts_as_it_falls():
    burst = on(
        "damaged",
        hurt(4),
        when={"not": {"self": ["standing"]}},
        radius_m=3,
        affects="others",
        limit={"uses": 1},
    )
    given = holding(burst, "A a b", "a", a={"hp": 6})
    assert dealt(attack(given, "A", "a", *HIT, *FOUR)) == [("a", 6), ("A", 4), ("b", 4)]


def test_an_aura_unnerves_whoever_begins_a_turn_beside_it():
    shaken = {"type": "modifier", "stat": "accuracy", "value": -2, "until": "turn_end"}
    given = holding(
        on("turn_start", shaken, whose="opponent", target="subject", shape="touch"), "A a . B", "a"
    )
    assert added(event(attack(given, "A", "a", *MISS, end_turn=True), "AccuracyChecked"))["x"] == -2
    act(given, "BeginTurn", "B")
    assert given["A"].modifiers == given["B"].modifiers == ()


def test_a_barrier_soaks_damage_until_it_is_spent():
    soaked = "-min({amount}, {counter:ward})"
    effects = [
        {"type": "change_amount", "by": soaked},
        {"type": "resource", "resource": "counter:ward", "by": soaked},
    ]
    given = holding({"counters": [{"id": "ward", "start": 8}], **on("before_damage", *effects)}, "b A a")
    assert dealt(bitten(given, *STRUCK)) == [("A", 0)]
    act(given, "EndTurn", "a")
    assert dealt(attack(given, "b", "A", *STRUCK)) == [("A", 4)]


@pytest.mark.parametrize(("faces", "asleep"), [([5, 5], False), ([*MISS, *MISS], True)])
def test_a_counterspell_that_beats_the_casting_total_protects_an_ally(faces, asleep):
    counter = on(
        "targeted",
        {"type": "cancel"},
        whose="side",
        optional=True,
        check="magic_power",
        cost_mp=2,
        when={"tags": ["spell"], "other": ["opponent"]},
    )
    given = holding(counter, "A B . a", A=MAGE, a=MAGE)
    pass_phase(given)
    cast(given, "a", "moth-hum", ["B"])
    accept(given, *faces)
    assert (bool(given["B"].conditions), given["A"].mp) == (asleep, 28)


def test_silence_bars_spells_and_nothing_else():
    given = holding(leaves(bonus("barred", 1, tags=["spell"]), rounds=1), a=MAGE)
    use(given, "A", "x", targets=["a"], end_turn=True)
    assert refusal(given, "CastSpell", "a", spell="moth-hum", targets=["A"]) == "barred"
    attack(given, "a", "A", *EVADED)


def test_a_charge_adds_damage_after_a_long_move():
    given = holding(bonus("damage", 3, self=["moved_far"]), "A . . . . a")
    act(given, "Move", "A", to=[4, 0])
    assert dealt(attack(given, "A", "a", *HIT, *FOUR)) == [("a", 9)]


def test_a_last_stand_leaves_one_hp_once():
    given = holding(
        on("would_fall", {"type": "change_amount", "by": "{hp} - 1 - {amount}"}, limit={"uses": 1}),
        "A a B",
        "a",
        a={"hp": 3},
    )
    assert dealt(attack(given, "A", "a", *HIT, *FOUR, end_turn=True)) == [("a", 2)]
    assert event(attack(given, "B", "a", *HIT, *FOUR), "FightEnded")["winner"] == "friendly"


def test_a_sneak_attack_adds_a_die_against_the_dazzled():
    sneak = on(
        "dealt_damage", hurt("1d6"), target="other", when={"tags": ["attack"], "other": ["condition:dazzled"]}
    )
    given = holding(sneak, a={"conditions": ["dazzled"]})
    assert dealt(attack(given, "A", "a", *HIT, *FOUR, 5)) == [("a", 6), ("a", 5)]


def test_each_hit_cracks_the_armour_further():
    crack = {
        **on("hit", {"type": "attach", "stacking": "additive"}, target="other"),
        "lasting": bonus("defense", -1),
    }
    given = holding(crack, A={"abilities": ["x", "extra_attack"]}, a={"defense": 4})
    assert [dealt(attack(given, "A", "a", *HIT, *FOUR)) for _ in range(2)] == [[("a", 3)], [("a", 4)]]


def test_a_lucky_charm_is_broken_for_a_reroll():
    charm = on(
        "after_roll",
        {"type": "change_dice", "how": "reroll"},
        optional=True,
        when={"tags": ["failed"]},
        cost=[{"resource": "item:charm"}],
    )
    given = holding(charm, A={"pack": [{"item": "charm"}]})
    attack(given, "A", "a", *MISS)
    assert dealt(accept(given, *HIT, *FOUR)) == [("a", 6)] and given["A"].pack == ()


def test_blood_pays_for_a_stronger_spell_but_not_with_the_last_hp():
    blood = {"declared_on": ["spell"], "cost": [{"resource": "hp", "amount": 10}], **bonus("spell_damage", 4)}
    given = holding(blood, "A . a", A=MAGE)
    assert (
        added(event(cast(given, "A", "flint-dart", ["a"], *HIT, *FOUR, feats=["x"]), "PowerRolled"))["x"] == 4
    )
    next_round(given)
    assert refusal(given, "CastSpell", "A", spell="flint-dart", targets=["a"], feats=["x"]) == "not_enough"


def test_a_seed_bursts_a_round_later_around_its_holder():
    given = holding(leaves(on("round_start", hurt(5), radius_m=3), uses=1), "A . . a b")
    use(given, "A", "x", targets=["a"], end_turn=True)
    assert dealt(pass_phase(given)) == [("a", 5), ("b", 5)] and given["a"].effects == ()


def test_the_sleepless_ignore_whatever_would_put_them_to_sleep():
    given = holding(
        on("targeted", {"type": "cancel"}, when={"tags": ["condition:drowsing"]}), owner="a", A=MAGE
    )
    assert only(cast(given, "A", "moth-hum", ["a"], 6, 6), "ConditionAdded", "ResistanceChecked") == []


def test_a_touch_steals_as_much_mp_as_there_is():
    steal = [{"type": "resource", "resource": "mp", "by": "min(5, {other.mp})", "to": "self"}]
    given = holding(
        {
            "triggers": [
                {"on": "hit", "effects": steal},
                {
                    "on": "hit",
                    "target": "other",
                    "effects": [{"type": "resource", "resource": "mp", "by": -5}],
                },
            ]
        },
        A={"max_mp": 9},
        a={"mp": 3},
    )
    attack(given, "A", "a", *HIT, *FOUR)
    assert (given["A"].mp, given["a"].mp) == (3, 0)


def test_a_mirror_turns_a_spell_on_its_caster():
    given = holding(
        on("targeted", {"type": "redirect"}, target="other", when={"tags": ["spell"]}), owner="a", A=MAGE
    )
    cast(given, "A", "moth-hum", ["a"], *HIT, *MISS)
    assert (bool(given["A"].conditions), given["a"].conditions) == (True, ())


def test_dispelling_ends_what_spells_left_and_nothing_else():
    given = holding(
        {"use": "minor", "range_m": 9, "effects": [{"type": "end_effect", "tagged": "spell"}]},
        A=MAGE,
        a={"conditions": ["mired"]},
    )
    given.send("SetModifier", combatant="A", stat="evasion", value=1, reason="x")
    cast(given, "A", "reed-mantle", ["A"], *HIT)
    next_round(given)
    cast(given, "A", "moth-hum", ["a"], *HIT)
    for each in "Aa":
        use(given, "A", "x", targets=[each])
    assert ([each.source for each in given["A"].modifiers], [each.id for each in given["a"].conditions]) == (
        ["gm"],
        ["mired"],
    )


def test_a_companion_follows_up_an_allys_hit():
    follow = on("hit", {"type": "attack"}, whose="ally", target="other", limit={"uses": 1, "per": "round"})
    given = holding(follow, "A a B", "B")
    assert dealt(attack(given, "A", "a", *HIT, *HIT, *FOUR, *FOUR)) == [("a", 6), ("a", 6)]


def test_felling_one_earns_a_blow_at_another():
    cleave = on(
        "dealt_damage",
        {"type": "grant", "tags": ["melee"]},
        when={"not": {"other": ["standing"]}},
        limit={"uses": 1, "per": "turn"},
    )
    given = holding(cleave, "b A a", a={"hp": 2})
    attack(given, "A", "a", *HIT, *FOUR)
    assert dealt(attack(given, "A", "b", *HIT, *FOUR)) == [("b", 6)]


def test_focus_is_spent_before_a_check_for_a_bonus_on_that_check_alone():
    focus = on(
        "before_roll",
        {"type": "modifier", "stat": "accuracy", "value": 4, "uses": 1},
        optional=True,
        when={"tags": ["roll:hit"]},
        cost_mp=1,
    )
    given = holding(focus, A={"mp": 1})
    attack(given, "A", "a")
    assert dealt(accept(given, *MISS, *FOUR)) == [("a", 6)] and given["A"].effects == ()


def test_a_condition_burns_at_each_rounds_end_and_the_dry_take_double():
    burning = {"id": "burning", **on("round_end", hurt(2, element="fire"))}
    dry = {"modifiers": [{"stat": "damage_taken", "percent": 200, "when": {"tags": ["element:fire"]}}]}
    given = holding(dry, owner="a", content={"conditions": [burning]}, a={"conditions": ["burning"]})
    pass_phase(given)
    assert dealt(pass_phase(given)) == [("a", 4)]


def test_a_grip_holds_until_the_claw_is_cut_off():
    grip = on("hit", {"type": "add_condition", "condition": "mired", "while_part": "claw"}, target="other")
    given = holding(grip, owner="a", a={"parts": [{"id": "claw", "hp": 3}]})
    bitten(given, *STRUCK)
    next_round(given)
    assert given["A"].conditions
    attack(given, "A", "a", *HIT, *FOUR, part="claw")
    assert given["A"].conditions == ()


@pytest.mark.parametrize(("target", "total"), [("A", 10), ("B", 7)])
def test_a_taunt_spoils_attacks_on_anyone_but_the_taunter(target, total):
    given = holding(leaves(bonus("accuracy", -3, **{"not": {"other": ["source"]}}), rounds=1), "A a B")
    use(given, "A", "x", targets=["a"])
    pass_phase(given)
    assert event(attack(given, "a", target, *EVADED), "AccuracyChecked")["total"] == total
