from tests.domain.elona.party import (
    ally,
    aria,
    conditions,
    dice,
    fight,
    finish_round,
    goblin,
    one,
    order,
    rule,
    terms,
)
from tests.domain.given import OTHER_PLAYER, PLAYER, only, types

HASTE = {"stat": "speed", "value": 5, "source": "haste"}


def test_e7_everyone_rolls_2d10_and_speed_and_modifiers_even_asleep():
    boots = {"id": "boots", "slot": "legs", "modifiers": [{"stat": "initiative", "value": 2}]}
    given = fight(aria(armour=[boots]), goblin(conditions=["sleep", "slow"], speed=3))
    first, second = only(given.full["events"], "InitiativeRolled")
    assert (first["faces"], terms(first["modifiers"]), first["count"]) == (
        [10, 10],
        [("speed", 9), ("boots", 2)],
        31,
    )
    assert (terms(second["modifiers"]), second["count"]) == (
        [("speed", 3), ("slow", -5), ("speed_floor", 2)],
        2,
    )


def test_e7_no_modifier_makes_a_round_endless():
    given = fight(aria(modifiers=[{"stat": "initiative", "value": 1_000_000}]), goblin())
    assert given.play.counts["aria"] == 999


def test_e8_the_example_of_the_page_comes_out_in_its_order():
    sheets = [ally(name, position=[x, 0], speed=4 * (name == "E")) for x, name in enumerate("ABCDE")]
    sheets[1]["side"] = "hostile"
    given = fight(*sheets, counts=[16, 11, 7, 5, 24])
    assert order(given) == "E24 A16 E14 B11 C7 A6 D5 E4 B1"
    began = only(given.full["events"], "TurnBegan")
    for _ in range(8):
        began += only(given.send("EndTurn", actor=given.play.holder), "TurnBegan")
    assert (
        " ".join(f"{each['combatant']}{each['count']}" for each in began) == "E24 A16 E14 B11 C7 A6 D5 E4 B1"
    )


def tied():
    cat = ally("cat", side="neutral", position=[0, 0])
    return fight(goblin(), cat, aria(), ally(), counts=[15, 15, 15, 15])


def test_e9_every_viewer_sees_ties_go_friendly_then_neutral_then_hostile():
    given = tied()
    for viewer in (PLAYER, OTHER_PLAYER):
        assert [each["combatant"] for each in given.initiative(viewer)["order"]] == [
            "aria",
            "ben",
            "cat",
            "g1",
        ] * 2
    assert order(given) == "aria15 ben15 cat15 g115 aria5 ben5 cat5 g15"
    assert given.view()["turn"] == {"actors": ["aria", "ben"], "begun": False}
    assert given.refused("EndTurn", actor="cat").code == "not_your_turn"


def test_e9_either_of_the_tied_may_go_first_and_the_other_then_begins_by_itself():
    for first, second in (("aria", "ben"), ("ben", "aria")):
        events = tied().send("EndTurn", actor=first)
        assert [(each["type"], each["combatant"]) for each in events] == [
            ("TurnBegan", first),
            ("TurnEnded", first),
            ("TurnBegan", second),
        ]


def test_e9_nobody_cuts_into_a_turn_that_was_taken():
    given = tied()
    given.send("BeginTurn", actor="ben")
    assert given.refused("BeginTurn", actor="aria").code == "not_your_turn"
    assert given.refused("BeginTurn", actor="ben").code == "turn_begun"


def test_e9_one_with_a_condition_must_begin_its_turn():
    given = fight(aria(conditions=["fear"]), ally(), goblin(), counts=[15, 15, 2])
    assert given.refused("DeclareAttack", actor="aria", target="g1").code == "begin_turn_first"
    assert types(given.send("BeginTurn", actor="aria", faces=[45])) == [
        "TurnBegan",
        "CheckRolled",
        "ConditionEnded",
    ]


def test_e9_the_tied_go_in_joining_order_when_none_can_act():
    asleep = {"conditions": ["sleep"], "orders": {"recovery": "never"}}
    given = fight(ally(**asleep), aria(**asleep), goblin(), counts=[15, 15, 12])
    assert [each["combatant"] for each in only(given.full["events"], "TurnBegan")] == ["ben", "aria", "g1"]


def test_e10_one_who_cannot_act_forfeits_and_once_able_acts_on_its_count():
    given = fight(aria(conditions=["paralysis"]), goblin(), counts=[25, 20], then=[90])
    ended = one(given.full["events"], "TurnEnded")
    assert ended == {
        "type": "TurnEnded",
        "combatant": "aria",
        "ending": "forfeited",
        "count": 15,
        "rule": "E10",
    }
    given.send("EndTurn", actor="g1", faces=[1])
    assert (given.play.holder, order(given)) == ("aria", "aria15 g110 aria5")


def test_e11_the_round_ends_with_its_effects_and_then_a_new_roll():
    given = fight(aria(), goblin(conditions=["poison"], orders={"recovery": "never"}))
    events = finish_round(given, 20, 2, before=[3])
    assert types(events) == [
        "TurnEnded",
        "RoundEnded",
        "DamageRolled",
        "HpChanged",
        "RoundStarted",
        "InitiativeRolled",
        "InitiativeRolled",
        "CountsSet",
        "TurnBegan",
    ]
    assert (given.play.round, given["g1"].hp) == (2, 9)


def test_e12_a_count_lifted_above_0_gets_a_turn_but_not_in_the_middle_of_one():
    given = fight(aria(speed=0), goblin(), counts=[8, 2])
    given.send("EndTurn", actor="aria")
    events = rule(given, "SetModifier", combatant="aria", **HASTE)
    assert one(events, "CountChanged") == {
        "type": "CountChanged",
        "combatant": "aria",
        "before": -2,
        "count": 3,
        "rule": "E12",
    }
    assert order(given) == "g12 aria3"
    assert one(given.send("EndTurn", actor="g1"), "TurnBegan")["combatant"] == "aria"


def test_e12_a_cure_lifts_the_count_by_the_speed_that_was_really_lost():
    given = fight(aria(), goblin(speed=3, conditions=["slow"]))
    rule(given, "SetCondition", combatant="g1", condition="slow", present=False)
    assert given.play.counts["g1"] == 5


def test_e12_an_effect_applied_again_only_refreshes_its_duration():
    given = fight(aria(conditions=["slow"]), goblin(), then=[90])
    rule(given, "SetModifier", combatant="aria", rounds=1, **HASTE)
    events = rule(given, "SetModifier", combatant="aria", rounds=3, **HASTE)
    shorter = {"combatant": "aria", "condition": "slow", "rounds": 2, "reason": "A test"}
    assert given.refused("SetCondition", **shorter).code == "no_change"
    assert only(events, "CountChanged") == []
    assert [(each.value, each.until_round) for each in given["aria"].modifiers] == [(5, 3)]
    assert conditions(given, "aria") == {"slow": 10}


def test_e13_waiting_postpones_the_turn_and_checks_only_new_conditions():
    given = fight(aria(conditions=["fear"]), goblin(), counts=[16, 13], then=[90])
    waited = given.send("Wait", actor="aria", amount=4)[0]
    assert waited == {
        "type": "Waited",
        "combatant": "aria",
        "amount": 4,
        "count": 12,
        "lost": False,
        "rule": "E13",
    }
    rule(given, "SetCondition", combatant="aria", condition="blind")
    assert one(given.send("EndTurn", actor="g1", faces=[90]), "CheckRolled")["about"] == "blind"
    assert one(given.send("Move", actor="aria", to=[2, 2]), "TurnEnded")["count"] == 2


def test_e13_waiting_needs_the_normal_action_and_down_to_0_loses_the_turn():
    given = fight(aria(speed=2), goblin(), counts=[5, 4])
    assert given.send("Wait", actor="aria", amount=5)[0]["lost"]
    assert order(given) == "g14"
    given.send("DeclareAttack", actor="g1", target="aria", keep_turn=True, faces=[90])
    assert given.refused("Wait", actor="g1", amount=1).code == "action_spent"


def test_e15_a_latecomer_rolls_on_joining():
    given = fight(aria(), goblin())
    events = given.send("Join", combatant=goblin("g2", position=[5, 5], speed=4), faces=[3, 4])
    assert (one(events, "InitiativeRolled")["rule"], order(given)) == (
        "E15",
        "aria29 aria19 g211 aria9 g12 g21",
    )


def test_e15_play_stops_after_a_round_in_which_nobody_could_act():
    asleep = {"conditions": ["sleep"], "orders": {"recovery": "never"}}
    given = fight(aria(**asleep), goblin(**asleep), then=dice(2, 2))
    assert (given.view()["paused"], given.play.round, given.view()["turn"]["actors"]) == (True, 2, [])
    rule(given, "SetCondition", combatant="aria", condition="sleep", present=False)
    assert types(given.send("Continue")) == ["PlayContinued", "TurnBegan"]
    assert given.refused("Continue").code == "not_paused"


def test_a_crowd_of_fast_sleepers_pauses_play_rather_than_make_one_command_endless():
    asleep = {"conditions": ["sleep"], "orders": {"recovery": "never"}, "speed": 900}
    given = fight(aria(), *(goblin(f"g{n}", position=[n % 12, 5 + n // 12], **asleep) for n in range(30)))
    assert (given.play.paused, given.play.round) == (True, 1)
    given.send("Continue")
    assert (given.play.paused, given.play.holder) == (False, "aria")


def test_removing_the_last_actor_in_its_turn_ends_one_round_and_rolls_one():
    given = fight(aria(speed=0), goblin(), goblin("g2", position=[5, 5]), counts=[9, 8, 2])
    given.send("EndTurn", actor="aria")
    given.send("EndTurn", actor="g1")
    events = given.send("Remove", combatant="g2", faces=dice(9, 8))
    assert types(events) == [
        "CombatantRemoved",
        "CountStruckOff",
        "RoundEnded",
        "RoundStarted",
        "InitiativeRolled",
        "InitiativeRolled",
        "CountsSet",
        "TurnBegan",
    ]
    assert (given.play.round, given.play.holder) == (2, "aria")


def test_a_faster_newcomer_and_a_changed_count_leave_the_turn_alone():
    given = fight(aria(conditions=["fear"]), goblin(), then=[90])
    events = given.send("Join", combatant=goblin("g2", position=[5, 5], speed=30), faces=[10, 10])
    events += rule(given, "SetCount", combatant="g1", count=60)
    assert only(events, "TurnBegan", "TurnEnded", "CheckRolled") == []
    assert (given.play.holder, conditions(given, "aria")) == ("aria", {"fear": 10})
    assert one(given.send("EndTurn", actor="aria"), "TurnBegan")["combatant"] == "g1"


def test_e26_one_normal_action_ends_the_turn_unless_it_is_kept():
    given = fight(aria(), goblin(), counts=[19, 10])
    assert types(given.send("Move", actor="aria", to=[2, 2], keep_turn=True)) == ["ActionTaken", "Moved"]
    assert given.refused("DeclareAttack", actor="aria", target="g1").rule == "E26"
    given.send("GoProne", actor="aria")
    assert types(given.send("EndTurn", actor="aria")) == ["TurnEnded", "TurnBegan"]
    assert types(given.send("DeclareAttack", actor="g1", target="aria", faces=[90]))[-2:] == [
        "TurnEnded",
        "TurnBegan",
    ]


def test_e29_a_free_action_can_end_the_turn():
    given = fight(aria(), goblin(), counts=[19, 10])
    events = given.send("GoProne", actor="aria", end_turn=True)
    assert types(events) == ["ConditionAdded", "TurnEnded", "TurnBegan"]
    assert given.play.holder == "g1"
