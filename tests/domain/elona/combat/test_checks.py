import pytest

from ransen.domain.elona.ruleset import ELONA
from tests.domain.elona.party import ally, aria, conditions, dice, fight, finish_round, goblin, one, terms
from tests.domain.given import Given, only, types


def checked(roll, skill=55, **fields):
    given = fight(aria(skills={"lore": skill}), goblin())
    return one(given.send("UseSkill", actor="aria", skill="lore", faces=[roll], **fields), "CheckRolled")


@pytest.mark.parametrize(("roll", "outcome"), [(1, "success"), (57, "success"), (58, "failure")])
def test_e1_a_check_succeeds_at_or_under_skill_and_modifiers(roll, outcome):
    check = checked(roll, modifiers=[{"stat": "check", "value": 2, "source": "good light"}])
    assert (terms(check["modifiers"]), check["target_number"]) == ([("lore", 55), ("good light", 2)], 57)
    assert check["outcome"] == outcome


@pytest.mark.parametrize(
    ("roll", "skill", "outcome"),
    [
        (11, 55, "critical"),
        (55, 55, "critical"),
        (66, 55, "fumble"),
        (100, 99, "fumble"),
        (100, 100, "critical"),
        (10, 55, "success"),
    ],
)
def test_e2_doubles_are_a_critical_or_a_fumble(roll, skill, outcome):
    assert checked(roll, skill)["outcome"] == outcome


def test_e2_a_fumble_does_nothing_unless_the_content_says_so():
    plain = fight(aria(), goblin())
    events = plain.send("DeclareAttack", actor="aria", target="g1", keep_turn=True, faces=[88])
    assert (types(events), events[1]["outcome"]) == (["ActionTaken", "AttackRolled"], "fumble")
    slip = {"fumbles": [{"id": "hit", "effects": [{"type": "add_condition", "condition": "prone"}]}]}
    given = fight(aria(), goblin(), content=slip)
    given.send("DeclareAttack", actor="aria", target="g1", faces=[88])
    assert conditions(given, "aria") == {"prone": 0}


@pytest.mark.parametrize(("roll", "degree"), [(56, 0), (54, 1), (46, 1), (45, 2), (1, 6)])
def test_e3_the_degree_rises_with_each_full_ten(roll, degree):
    assert checked(roll)["degree"] == degree


def ambush():
    foes = goblin(), goblin("g2", position=[4, 4])
    return Given(
        ELONA, [aria(), ally(skills={"perception": 30}), *foes, ally("cat", side="neutral", position=[0, 0])]
    )


def test_e5_one_stealthy_ambusher_surprises_every_target_who_fails():
    given = ambush()
    events = given.send("StartFight", ambushers=["g1", "g2"], faces=[90, 40, 50, 31, *dice(20, 20, 2, 2, 2)])
    assert [
        (each["combatant"], each["purpose"], each["outcome"]) for each in only(events, "CheckRolled")
    ] == [
        ("g1", "stealth", "failure"),
        ("g2", "stealth", "success"),
        ("aria", "perception", "success"),
        ("ben", "perception", "failure"),
    ]
    assert one(events, "Surprised") == {"type": "Surprised", "combatant": "ben", "rule": "E6"}


def test_e5_nobody_is_surprised_if_every_ambusher_fails():
    events = ambush().send("StartFight", ambushers=["g1"], faces=[41, 98, 98, *dice(20, 2, 2, 2, 2)])
    assert only(events, "Surprised", "ConditionAdded") == []


def test_e5_ambushers_are_of_one_side_and_nobody_is_named_twice():
    assert ambush().refused("StartFight", ambushers=["g1", "aria"]).code == "bad_ambush"
    assert ambush().refused("StartFight", ambushers=["g1"], unaware=["g1"]).code == "bad_ambush"


def test_e6_the_surprised_are_dazed_and_lose_20_in_the_first_round_even_once_cured():
    given = Given(ELONA, [aria(), goblin()])
    events = given.send("StartFight", unaware=["aria"], faces=[*dice(20, 2), 45])
    rolled = only(events, "InitiativeRolled")[0]
    assert (terms(rolled["modifiers"]), rolled["count"]) == ([("speed", 9), ("surprised", -20)], 9)
    assert one(events, "ConditionAdded")["condition"] == one(events, "ConditionEnded")["condition"] == "dazed"
    assert given.play.counts["aria"] == 9
    assert only(finish_round(given, 20, 2), "InitiativeRolled")[0]["count"] == 29
