"""S1 to S3: checks, monster knowledge and initiative."""

import pytest

from ransen.domain.sword_world.combat.checks import Check
from tests.domain.given import PLAYER, only, types
from tests.domain.sword_world.board import HIT, added, event, fight, set_up, sheet

IMP = {"kind": "imp", "fame": 8, "weakness_value": 11, "weakness": {"to": "physical", "bonus": 2}}
INITIATIVE = [3, 3]


def seen_hp(given, combatant):
    return next(each["hp"] for each in given.view(PLAYER)["combatants"] if each["id"] == combatant)


def test_s1_meeting_a_target_succeeds_and_doubles_overrule_totals():
    assert Check((3, 4), 10).meets(10) and not Check((3, 4), 10).meets(11)
    assert Check((6, 6), 12).meets(99) and not Check((1, 1), 50).meets(0)


def test_s1_the_passive_side_wins_a_tie_also_of_doubles():
    assert Check((3, 4), 11).beats(Check((5, 5), 10)) and not Check((3, 4), 10).beats(Check((5, 5), 10))
    assert not Check((6, 6), 30).beats(Check((6, 6), 12)) and not Check((1, 1), 30).beats(Check((1, 1), 2))
    assert Check((6, 6), 12).beats(Check((), 99)) and Check((1, 2), 3).beats(Check((1, 1), 99))


def test_s2_each_pc_checks_once_for_each_kind_and_then_comes_initiative():
    given = set_up("A B a b c", A={"lore": 2}, a=IMP, b=IMP, c={"kind": "eel", "fame": 12})
    events = given.send("StartFight", faces=[3, 3, 1, 2, 4, 4, 5, 6, *INITIATIVE * 2])
    assert types(events) == [
        *("FightStarted", "LoreChecked", "LoreChecked", "SheetRevealed", "SheetRevealed", "KindAssessed"),
        *("TableTaught", "LoreChecked", "LoreChecked", "KindAssessed", "TableTaught"),
        *("InitiativeRolled", "InitiativeRolled", "InitiativeDecided", "RoundStarted", "PhaseStarted"),
    ]
    assert [(e["combatant"], e["kind"], e["total"], e["level"]) for e in only(events, "LoreChecked")] == [
        ("A", "imp", 8, "identified"),
        ("B", "imp", 3, "unknown"),
        ("A", "eel", 10, "unknown"),
        ("B", "eel", 11, "unknown"),
    ]
    assert [seen_hp(given, each) for each in "abc"] == [16, 16, None]
    assert given.memory == {"imp": "identified", "eel": "unknown"}


@pytest.mark.parametrize(("faces", "amount"), [([5, 5], 7), ([5, 6], 9), ([6, 6], 9)])
def test_s2_a_weakness_counts_only_once_its_value_is_reached(faces, amount):
    given = set_up("A a", A={"sage": True}, a=IMP)
    given.send("StartFight", faces=[*faces, *INITIATIVE])
    events = given.send("DeclareAttack", actor="A", target="a", faces=[*HIT, 3, 4])
    assert event(events, "DamageDealt")["amount"] == amount


def test_s2_a_weakness_to_accuracy_is_a_named_modifier():
    given = fight("A a", a={**IMP, "weakness": {"to": "accuracy", "bonus": 1}}, memory={"imp": "weakness"})
    events = given.send("DeclareAttack", actor="A", target="a", faces=[1, 2])
    assert added(event(events, "AccuracyChecked")) == {"base": 4, "weakness": 1}


@pytest.mark.parametrize(("level", "hp"), [("unknown", None), ("identified", 16)])
def test_s2_a_kind_checked_this_session_keeps_its_result_and_is_not_rolled_again(level, hp):
    given = set_up("A a", a=IMP, memory={"imp": level})
    events = given.send("StartFight", faces=INITIATIVE)
    assessed = event(events, "KindAssessed")
    assert (assessed["level"], assessed["recalled"], seen_hp(given, "a")) == (level, True, hp)
    assert only(events, "LoreChecked", "TableTaught") == []


def test_s2_a_check_that_all_decline_is_still_open_in_the_next_fight():
    given = set_up("A B a", a=IMP)
    events = given.send("StartFight", skip_lore=["A", "B"], faces=INITIATIVE * 2)
    assert types(events)[:4] == ["FightStarted", "LoreDeclined", "LoreDeclined", "InitiativeRolled"]
    assert given.memory == {}


def test_s2_a_new_kind_is_checked_when_it_joins_and_a_known_one_is_shown():
    given = set_up("A a . .", a=IMP)
    given.send("StartFight", faces=[4, 4, *INITIATIVE])
    assert types(given.send("Join", combatant=sheet("b", [2, 0], **IMP))) == [
        "CombatantJoined",
        "SheetRevealed",
    ]
    events = given.send("Join", combatant=sheet("c", [3, 0], kind="eel", fame=9), faces=[4, 4])
    assert types(events) == ["CombatantJoined", "LoreChecked", "KindAssessed", "TableTaught"]


def test_s2_a_hidden_kind_is_checked_or_recalled_only_when_it_is_revealed():
    eel = {"kind": "eel", "fame": 9, "hidden": True}
    given = set_up("A a b c", b={**IMP, "hidden": True}, c=eel, memory={"imp": "identified"})
    assert only(given.send("StartFight", faces=INITIATIVE), "LoreChecked", "KindAssessed") == []
    assert event(given.send("Reveal", combatant="b"), "KindAssessed")["recalled"]
    assert event(given.send("Reveal", combatant="c", faces=[4, 5]), "KindAssessed")["level"] == "identified"


def test_s2_a_rewind_does_not_buy_a_second_check():
    given = set_up("A a", a=IMP)
    given.send("StartFight", faces=[1, 2, *INITIATIVE])
    given.send("Rewind", to_version=1, reason="again")
    assert event(given.send("StartFight", faces=INITIATIVE), "KindAssessed")["level"] == "unknown"


@pytest.mark.parametrize(
    ("faces", "best", "first"),
    [([1, 2, 5, 5], 14, "friendly"), ([1, 2, 4, 5], 13, "hostile"), ([6, 6, 1, 2], 12, "hostile")],
)
def test_s3_the_best_of_each_side_are_compared_the_pcs_win_a_tie_and_only_totals_count(faces, best, first):
    given = set_up("A B a b", B={"initiative": 4}, a={"initiative": 9}, b={"initiative": 14})
    assert event(given.send("StartFight", faces=faces), "InitiativeDecided") == {
        "type": "InitiativeDecided",
        "first_side": first,
        "friendly_best": best,
        "hostile_best": 14,
        "rule": "S3",
    }
    assert given.view()["turn"]["actors"] == (["A", "B"] if first == "friendly" else ["a", "b"])


def test_s3_a_companion_who_is_no_pc_does_not_count_for_the_party():
    given = set_up("A B a", B={"pc": False, "initiative": 30}, a={"initiative": 9})
    assert event(given.send("StartFight", faces=INITIATIVE), "InitiativeDecided")["first_side"] == "hostile"


def test_s2_a_kind_met_in_the_fight_keeps_its_result_through_a_rewind_but_a_redo_can_mend_it():
    given = set_up("A a b", b={**IMP, "hidden": True})
    given.send("StartFight", faces=INITIATIVE)
    given.send("Reveal", combatant="b", faces=[1, 2])
    events = given.send("Redo", version=3, changes=[{"roll": 0, "faces": [4, 4]}], reason="misread")
    assert event(events, "KindAssessed")["level"] == "identified"
    given.send("Rewind", to_version=2, reason="too soon")
    assessed = event(given.send("Reveal", combatant="b"), "KindAssessed")
    assert (assessed["level"], assessed["recalled"]) == ("identified", True)


@pytest.mark.parametrize(
    ("scholar", "level"),
    [({}, "identified"), ({"lore": 1}, "weakness"), ({"lore": 5, "sage": False}, "identified")],
)
def test_s2_only_a_sage_finds_a_weakness(scholar, level):
    given = set_up("A a", A=scholar, a=IMP)
    assert event(given.send("StartFight", faces=[6, 6, *INITIATIVE]), "KindAssessed")["level"] == level


def test_s2_players_learn_nothing_of_what_an_unrecognised_monster_is():
    parts = {"main_part": {"name": "Crested head"}, "parts": [{"id": "p2", "name": "Stone tail", "hp": 9}]}
    given = set_up("A a", a={"name": "Strange shape", "kind": "basilisk", "fame": 40, **parts})
    given.send("StartFight", faces=[3, 3, *INITIATIVE])
    seen = str([given.public, given.view(PLAYER), given.actions("A", PLAYER)])
    assert "Strange shape" in seen and "p2" in seen
    assert [word for word in ("basilisk", "Crested", "Stone") if word in seen] == []


def test_s3_double_ones_count_as_0():
    events = set_up("A a", A={"initiative": 20}, a={"initiative": 1}).send("StartFight", faces=[1, 1])
    assert event(events, "InitiativeRolled")["total"] == 0
    assert event(events, "InitiativeDecided")["first_side"] == "hostile"
