"""Each template, in play."""

import pytest

from tests.domain.elona.abilities.table import (
    FIST,
    HIGH,
    LOW,
    act,
    attack,
    cast,
    foe,
    hero,
    hp,
    made,
    offers,
    refusal,
    roll_for_the_gm,
    table,
    use,
)
from tests.domain.elona.party import ally, conditions, finish_round, one, rule, seen, terms
from tests.domain.given import PLAYER, only, types

FIRE = {"id": "brand", "damage": "9", "element": "fire"}


def mage(template, *others, content=None, **arguments):
    spells = [made(template, cost_mp=2, **arguments)]
    return table(hero(spells=[template]), *(others or [foe()]), spells=spells, **(content or {}))


@pytest.mark.parametrize(
    ("entry", "left"),
    [
        (made("resistance", "ward", element="fire", percent=50), 35),
        (made("resistance", "ward", element="fire", percent=200), 22),
        (made("resistance", "ward", element="cold", percent=50), 31),
        (made("immunity", "ward", element="fire"), 40),
    ],
)
def test_resistance_by_element(entry, left):
    given = table(hero(weapons=[FIRE]), foe(abilities=["ward"]), abilities=[entry])
    rolled = one(attack(given, "aria", "g1", LOW), "DamageRolled")
    assert (given["g1"].hp, rolled["damage"]) == (left, 40 - left)
    assert terms(rolled["adjustments"]) == ([("ward", 31 - left)] if left != 31 else [])


def test_a_summoned_creature_joins_the_round_under_its_summoner_s_seat():
    wolf = {"creatures": [{"id": "wolf", "sheet": {"hp": 5, "speed": 3}}]}
    given = mage("summon", content=wolf, creature="wolf", range_m=3)
    assert [4, 4] in offers(given, "CastSpell")[0]["cells"]
    cast(given, "summon", at=[4, 4])
    given.send("SupplyDice", PLAYER, prompt=given.prompt.id, faces=[1, 2])
    assert (given["wolf-1"].position, given["wolf-1"].side, given.play.counts["wolf-1"]) == (
        (4, 4),
        "friendly",
        6,
    )
    assert given.fight.record.seats["wolf-1"] == PLAYER.seat


def test_a_creature_that_is_summoned_for_a_round_leaves_as_it_ends():
    wolf = {"creatures": [{"id": "wolf", "sheet": {"hp": 5, "speed": 3}}]}
    given = mage("summon", content=wolf, creature="wolf", range_m=3, rounds=1)
    cast(given, "summon", at=[4, 4])
    given.send("SupplyDice", PLAYER, prompt=given.prompt.id, faces=[1, 2])
    while given["wolf-1"].state == "active":
        assert given.play.round == 1
        given.send("EndTurn", actor=given.play.holder or given.play.offered[0])
    assert given["wolf-1"].state == "fled"


def test_a_teleport_goes_where_the_die_says_and_a_blink_where_its_caster_does():
    given = mage("teleport", distance_m=1)
    cast(given, "teleport", 1)
    assert given["aria"].position == (1, 2)
    given = mage("blink", range_m=4)
    assert refusal(given, "CastSpell", spell="blink", at=[9, 9]) == "out_of_range"
    cast(given, "blink", at=[6, 6])
    assert given["aria"].position == (6, 6)


def test_restoring_mp_stops_at_the_maximum_and_then_cools_down():
    entry = made("restore_mp", formula="2D6", cooldown=1)
    given = table(hero(mp=2, max_mp=10, abilities=["restore_mp"]), foe(), abilities=[entry])
    use(given, "aria", "restore_mp", 6, 6)
    assert (given["aria"].mp, refusal(given, "UseAbility", ability="restore_mp")) == (10, "cooling_down")


def test_a_bolt_strikes_all_on_its_line():
    line = foe(), foe("g2", position=[5, 3]), foe("g3", position=[4, 5])
    given = mage("bolt", *line, formula="1D6", element="cold", range_m=6)
    preview = given.preview("CastSpell", actor="aria", spell="bolt", at=[6, 3])
    assert [(it["combatant"], it["odds"]["expected_damage"]) for it in preview["targets"]] == [
        ("g1", 3.5),
        ("g2", 3.5),
    ]
    cast(given, "bolt", 2, 5, at=[6, 3])
    assert hp(given, "aria", "g1", "g2", "g3") == [24, 38, 35, 40]


def test_dice_grow_with_the_level():
    given = mage("growing_dart", sides=4, levels=3, element="fire", range_m=5)
    assert one(cast(given, "growing_dart", 1, 2, 3, targets=["g1"]), "DamageRolled")["formula"] == "3D4"


def test_a_ball_spares_its_caster_and_nobody_else():
    given = mage("ball", ally(), foe(), formula="4", element="cold", radius_m=2)
    cast(given, "ball")
    assert hp(given, "aria", "ben", "g1") == [24, 16, 36]


@pytest.mark.parametrize(("roll", "left"), [(20, {}), (21, {"slow": 0})])
def test_a_save_against_an_effect_on_a_hit(roll, left):
    entry = made("on_hit", resist="endurance", total=10, condition="slow")
    given = table(hero(abilities=["on_hit"]), foe(), abilities=[entry])
    attack(given, "aria", "g1", LOW)
    roll_for_the_gm(given, roll)
    assert (conditions(given, "g1"), given["g1"].hp) == (left, 34)


@pytest.mark.parametrize(("pv", "left"), [(50, {"bleeding": 0}), (60, {})])
def test_an_effect_only_when_damage_is_dealt(pv, left):
    given = table(
        hero(abilities=["on_damage"]), foe(pv=pv), abilities=[made("on_damage", condition="bleeding")]
    )
    attack(given, "aria", "g1", LOW)
    assert conditions(given, "g1") == left


def test_a_sweep_judges_one_roll_against_each_dv():
    foes = foe(), foe("g2", position=[3, 4], dv=100), foe("g3", position=[3, 2])
    given = table(hero(abilities=["sweep"]), *foes, abilities=[made("sweep", targets=2, damage=-2)])
    assert offers(given, "DeclareAttack")[0]["feats"][0]["max_targets"] == 2
    assert refusal(given, "DeclareAttack", targets=["g1", "g2"]) == "bad_target"
    assert refusal(given, "DeclareAttack", targets=["g1", "g2", "g3"], feats=["sweep"]) == "bad_target"
    preview = given.preview("DeclareAttack", actor="aria", targets=["g1", "g2"], feats=["sweep"])
    assert [each["odds"]["hit"] for each in preview["targets"]] == [0.65, 0.55]
    attack(given, "aria", ["g1", "g2"], 60, feats=["sweep"])
    assert (hp(given, "g1", "g2"), given["aria"].effects) == ([36, 40], ())


def test_an_extra_attack_keeps_the_turn_open_for_one_more_on_the_same_target():
    given = table(hero(abilities=["extra_attack"]), foe(), foe("g2", position=[3, 4]))
    assert only(attack(given, "aria", "g1", LOW), "TurnEnded") == []
    assert [each["targets"] for each in offers(given, "DeclareAttack")] == [["g1"], ["g1"]]
    assert (offers(given, "Move"), refusal(given, "DeclareAttack", target="g2")) == ([], "action_spent")
    assert one(attack(given, "aria", "g1", LOW), "TurnEnded")["count"] == 10
    assert given["g1"].hp == 28


def test_an_extra_attack_on_the_dead_does_not_hold_the_turn():
    given = table(hero(abilities=["extra_attack"]), foe(hp=1), foe("g2", position=[3, 4]))
    assert one(attack(given, "aria", "g1", LOW), "TurnEnded")


def test_two_weapons_strike_once_each():
    both = {"weapons": [FIST, FIRE], "hands": [{"item": "fist"}, {"item": "brand"}]}
    given = table(hero(abilities=["two_weapons"], **both), foe())
    attack(given, "aria", "g1", LOW)
    assert one(attack(given, "aria", "g1", LOW), "AttackRolled")["weapon"] == "brand"


def test_a_guard_takes_the_blow_without_evading_as_often_as_it_says():
    guard = hero(abilities=["guard"], feats=["evade"])
    given = table(guard, ally(), foe(), abilities=[made("guard", times=1)])
    use(given, "aria", "guard", targets=["ben"])
    rule(given, "SetCount", combatant="g1", count=50)
    act(given, "EndTurn", "aria")
    attack(given, "g1", "ben", LOW)
    attack(given, "g1", "ben", LOW)
    assert hp(given, "aria", "ben") == [18, 14]


def test_regeneration_comes_at_the_end_of_each_round():
    given = table(
        hero(), foe(hp=10, max_hp=40, abilities=["regeneration"]), abilities=[made("regeneration", hp=3)]
    )
    finish_round(given, 20, 2)
    assert given["g1"].hp == 13


def test_venom_hurts_at_the_end_of_each_of_the_victim_s_turns():
    entry = made("venom", resist="endurance", total=0, damage=2, rounds=1)
    given = table(hero(abilities=["venom"]), foe(pv=30), abilities=[entry])
    attack(given, "aria", "g1", LOW)
    roll_for_the_gm(given, HIGH)
    finish_round(given, 20, 2)
    assert (given["g1"].hp, given["g1"].effects) == (35, ())


def test_a_breath_is_halved_if_resisted_and_cools_down():
    numbers = {"formula": 9, "element": "fire", "range_m": 5, "radius_m": 1, "cooldown": 1}
    entry = made("breath", resist="endurance", total=5, **numbers)
    given = table(hero(abilities=["breath"]), foe(), foe("g2", position=[4, 3]), abilities=[entry])
    use(given, "aria", "breath", at=[3, 3])
    roll_for_the_gm(given, 25, 26)
    assert hp(given, "aria", "g1", "g2") == [24, 36, 31]
    assert refusal(given, "UseAbility", ability="breath", at=[3, 3]) == "cooling_down"


def test_more_targets_multiplies_the_cost():
    given = table(hero(spells=["tailwind"], abilities=["more_targets"]), ally(), foe())
    cast(given, "tailwind", targets=["aria", "ben"], feats=["more_targets"])
    assert (given["aria"].mp, seen(given, "ben")["speed"]) == (4, 5)


def test_a_technique_is_a_free_action_and_never_shortens_itself():
    entry = made("technique", stat="pv", value=20, rounds=1, cost_mp=3)
    given = table(hero(abilities=["technique"]), foe(), abilities=[entry])
    rule(given, "SetModifier", combatant="aria", stat="pv", value=10, source="technique", rounds=4)
    assert only(use(given, "aria", "technique"), "ActionTaken") == []
    assert [(each.value, each.until_round) for each in given["aria"].modifiers] == [(20, 4)]


def test_the_die_is_turned_over_by_choice_and_the_odds_count_on_it():
    given = table(hero(abilities=["turn_dice"]), foe(), abilities=[made("turn_dice", uses=1)])
    assert given.preview("DeclareAttack", actor="aria", target="g1")["targets"][0]["odds"]["hit"] == 1
    attack(given, "aria", "g1", HIGH)
    assert (given.prompt.kind, given.prompt.ability) == ("ability", "turn_dice")
    assert one(given.answer("UseAbility", PLAYER), "AttackRolled")["roll"] == 3
    assert one(attack(given, "aria", "g1", HIGH, keep_turn=True), "AbilitySkipped")["why"] == "used_up"


@pytest.mark.parametrize(("face", "asked"), [(50, False), (51, True), (44, True)])
def test_turning_the_die_is_offered_only_if_it_lowers_it_or_undoes_a_fumble(face, asked):
    given = table(
        hero(abilities=["turn_dice"], skills={"tactics": 20}), foe(), abilities=[made("turn_dice", uses=1)]
    )
    attack(given, "aria", "g1", face)
    assert (given.prompt is not None) == asked


def test_a_reminder_comes_once_in_a_turn_that_is_put_off():
    given = table(hero(abilities=["remind"]), foe(), abilities=[made("remind", text="Pray")])
    assert one(given.full["events"], "Reminded")["text"] == "Pray"
    assert types(act(given, "Wait", "aria", amount=1)) == ["Waited", "TurnBegan"]
