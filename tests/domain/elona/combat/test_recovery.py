import pytest

from ransen.domain.elona.ruleset import ELONA
from tests.domain.elona.party import ally, aria, conditions, fight, goblin, one, rule, seen, terms
from tests.domain.given import PLAYER, Given, only, types


@pytest.mark.parametrize("condition", ["dazed", "sleep", "deep_sleep", "paralysis"])
def test_e21_these_conditions_forfeit_the_turn(condition):
    given = fight(aria(conditions=[condition]), goblin(), counts=[20, 15], then=[90])
    assert given.play.holder == "g1"


@pytest.mark.parametrize(("condition", "left"), [("sleep", {}), ("deep_sleep", {"deep_sleep": 0})])
def test_e21_damage_ends_sleep(condition, left):
    given = fight(aria(), goblin(conditions=[condition]))
    given.send("DeclareAttack", actor="aria", target="g1", faces=[1, 1, 1])
    assert conditions(given, "g1") == left


def test_e21_burden_slows_and_overload_hurts_after_each_normal_action_but_wait():
    assert seen(fight(aria(conditions=["burden"]), goblin()), "aria")["speed"] == 4
    given = fight(aria(speed=14, pv=99, conditions=["overload"]), goblin())
    assert (
        only(given.send("Wait", actor="aria", amount=1) + given.send("GoProne", actor="aria"), "DamageRolled")
        == []
    )
    assert one(given.send("Move", actor="aria", to=[0, 3], faces=[7]), "DamageRolled")["source"] == "overload"
    assert (given["aria"].hp, seen(given, "aria")["speed"]) == (17, 4)


def test_e22_each_condition_gets_one_endurance_check_and_a_cure_frees_the_same_turn():
    given = fight(aria(conditions=["dazed", "fear", "entangled", "burden"]), goblin(), then=[45, 46])
    checks = only(given.full["events"], "CheckRolled")
    assert [(each["about"], each["skill"], each["outcome"], each["rule"]) for each in checks] == [
        ("dazed", "endurance", "success", "E22"),
        ("fear", "endurance", "failure", "E22"),
    ]
    assert one(
        given.send("DeclareAttack", actor="aria", target="g1", keep_turn=True, faces=[90]), "AttackRolled"
    )


def test_e22_a_standing_order_turns_the_checks_off():
    given = fight(aria(conditions=["fear"], orders={"recovery": "never"}), goblin())
    assert only(given.full["events"], "CheckRolled") == []


def test_e23_failures_add_up_for_each_condition_by_itself():
    given = fight(aria(conditions=["fear"]), goblin(), then=[90])
    rule(given, "SetCondition", combatant="aria", condition="blind")
    given.send("EndTurn", actor="aria", faces=[90, 90])
    assert conditions(given, "aria") == {"fear": 20, "blind": 10}
    first, second = only(given.send("EndTurn", actor="aria", faces=[65, 56]), "CheckRolled")
    assert (terms(first["modifiers"]), second["target_number"]) == (
        [("endurance", 45), ("earlier_failures", 20)],
        55,
    )
    assert conditions(given, "aria") == {"blind": 20}


def test_e23_deep_sleep_eases_into_sleep_with_no_bonus_and_no_check_until_the_next_turn():
    given = fight(aria(speed=20, conditions=["deep_sleep"]), goblin(), counts=[40, 15], then=[90, 90, 65])
    assert (conditions(given, "aria"), given.play.holder) == ({"sleep": 0}, "g1")
    check = one(given.send("EndTurn", actor="g1", faces=[45]), "CheckRolled")
    assert (check["about"], check["target_number"]) == ("sleep", 45)


def test_e23_waiting_does_not_bring_forward_the_check_of_the_milder_condition():
    panic = {"conditions": [{"id": "panic", "improves_to": "fear"}]}
    given = fight(aria(conditions=["panic"]), goblin(), content=panic, then=[1])
    assert only(given.send("Wait", actor="aria", amount=1), "CheckRolled") == []
    assert one(given.send("EndTurn", actor="aria", faces=[1]), "CheckRolled")["about"] == "fear"


def test_e24_an_effect_grants_a_check_at_once_with_the_same_bonus():
    given = fight(aria(conditions=["fear"], spells=["mend"]), goblin(), then=[90])
    check = one(
        given.send("CastSpell", actor="aria", spell="mend", keep_turn=True, faces=[1, 1, 56]), "CheckRolled"
    )
    assert (check["rule"], check["target_number"], conditions(given, "aria")) == ("E24", 55, {"fear": 20})


@pytest.mark.parametrize(("speed", "allowed"), [(9, 2), (10, 3), (25, 4)])
def test_e25_out_of_combat_a_round_allows_2_and_a_tenth_of_speed_for_each_condition(speed, allowed):
    given = Given(ELONA, [aria(speed=speed, conditions=["fear", "blind"]), goblin()])
    for _ in range(allowed):
        assert (
            one(given.send("Recover", PLAYER, actor="aria", condition="fear", faces=[98]), "CheckRolled")[
                "rule"
            ]
            == "E25"
        )
    assert given.refused("Recover", actor="aria", condition="fear").code == "no_checks_left"
    events = given.send("PassRound", faces=[98] * allowed)
    assert [each["about"] for each in only(events, "CheckRolled")] == ["blind"] * allowed
    given.send("Recover", actor="aria", faces=[1, 98])
    assert conditions(given, "aria") == {"blind": 10 * allowed + 10}


def test_e25_rounds_after_the_fight_run_effects_and_durations():
    given = fight(aria(), ally(orders={"recovery": "never"}), goblin())
    assert given.refused("PassRound").code == "already_running"
    rule(given, "SetCondition", combatant="ben", condition="poison", rounds=2)
    rule(given, "SetHp", combatant="g1", hp=-1)
    assert types(given.send("PassRound", faces=[4])) == ["DamageRolled", "HpChanged", "RoundPassed"]
    assert one(given.send("PassRound", faces=[4]), "ConditionEnded")["why"] == "expired"
    assert given["ben"].hp == 12
