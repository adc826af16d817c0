"""A modifier that the GM gives with a command is for that action, and not for what follows by itself."""

from tests.domain.elona.party import aria, dice, fight, goblin, one, rule, terms
from tests.domain.given import only

FASTER = [{"stat": "speed", "value": 10}]


def last_turn_of_the_round():
    given = fight(aria(speed=0), goblin(speed=2), counts=[5, 4])
    given.send("EndTurn", actor="aria")
    return given


def counts(events):
    return [each["count"] for each in only(events, "InitiativeRolled")]


def test_extra_speed_for_a_move_does_not_reach_the_next_rounds_initiative():
    given = last_turn_of_the_round()

    events = given.send("Move", actor="g1", to=[8, 3], modifiers=FASTER, faces=dice(5, 5))

    assert counts(events) == [5, 7]


def test_nor_does_it_when_a_redo_adds_it():
    given = last_turn_of_the_round()
    given.send("Move", actor="g1", to=[4, 3], faces=dice(5, 5))

    assert counts(rule(given, "Redo", version=given.version, modifiers=FASTER)) == [5, 7]


def test_a_modifier_that_the_action_did_not_read_waits_for_the_roll_that_does():
    given = last_turn_of_the_round()

    events = given.send("EndTurn", actor="g1", modifiers=FASTER, faces=dice(5, 5))

    assert counts(events) == [5, 17]


def test_a_penalty_on_an_attack_does_not_reach_the_next_recovery_check_across_a_prompt():
    foe = goblin(feats=["evade"], reactions="ask")
    given = fight(aria(conditions=["poison"]), foe, then=[90])
    given.send(
        "DeclareAttack", actor="aria", target="g1", modifiers=[{"stat": "check", "value": -20}], faces=[5]
    )

    events = given.answer("Decline", faces=[1, 1, 90])

    assert terms(one(events, "CheckRolled")["modifiers"]) == [("endurance", 45), ("earlier_failures", 10)]
