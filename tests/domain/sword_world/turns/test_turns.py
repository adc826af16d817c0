"""S4 to S7: sides, turns, durations, the end and the loot."""

import pytest

from tests.domain.given import OTHER_PLAYER, PLAYER, only, types
from tests.domain.sword_world.board import HIT, MISS, event, fell, fight, miss, next_round, sheet, why

FIELD = """
    A B C . . .
    a b . . . .
"""


def order(given):
    return [turn["combatant"] for turn in given.initiative()["order"]]


def test_s4_a_side_acts_in_any_order_with_one_start_and_one_end_each():
    given = fight(FIELD)
    for round_, actors in enumerate(("CAB", "BCA"), 1):
        assert given.play.round == round_
        events = []
        for actor in actors:
            events += given.send("BeginTurn", actor=actor) + given.send("EndTurn", actor=actor)
        assert [(each["type"], each.get("combatant")) for each in events] == [
            *((kind, actor) for actor in actors for kind in ("TurnStarted", "TurnEnded")),
            ("PhaseStarted", None),
        ]
        assert types(given.send("EndSideTurn")) == [
            "TurnsPassed",
            "RoundEnded",
            "RoundStarted",
            "PhaseStarted",
        ]


def test_s4_a_second_go_cutting_in_and_the_other_side_are_refused():
    given = fight(FIELD)
    given.send("EndTurn", actor="C")
    assert "has had its turn" in given.refused("Move", actor="C", to=[3, 0]).detail
    assert "phase of the friendly" in given.refused("EndTurn", actor="a").detail
    given.send("BeginTurn", actor="A")
    assert why(given.refused("DeclareAttack", actor="B", target="b")) == ("not_your_turn", "S4")
    assert order(given) == ["A", "B", "a", "b"]


def test_s4_a_player_passes_for_the_side_only_if_all_who_are_left_are_that_seats():
    given = fight(FIELD, C={"seat": OTHER_PLAYER.seat})
    assert given.refused("EndSideTurn", PLAYER).code == "forbidden"
    given.send("EndTurn", OTHER_PLAYER, actor="C")
    assert event(given.send("EndSideTurn", PLAYER), "TurnsPassed")["combatants"] == ["A", "B"]
    assert given.refused("EndSideTurn", PLAYER).code == "forbidden"
    assert given.refused("EndSideTurn", side="friendly").code == "not_your_turn"


def test_s4_removing_the_last_actor_in_its_turn_ends_one_round():
    given = fight(FIELD)
    given.send("EndSideTurn")
    given.send("EndTurn", actor="a")
    given.send("BeginTurn", actor="b")
    events = given.send("Remove", combatant="b")
    assert types(events) == ["CombatantRemoved", "RoundEnded", "RoundStarted", "PhaseStarted"]


def test_s4_one_who_joins_waits_for_the_turn_in_hand_and_one_who_changes_side_does_not_act_twice():
    given = fight(FIELD)
    given.send("BeginTurn", actor="A")
    given.send("Join", combatant=sheet("D", [5, 0]))
    assert order(given) == ["A", "B", "C", "D", "a", "b"]
    given.send("EndTurn", actor="A")
    given.send("SetSide", combatant="A", side="hostile", reason="charmed")
    assert event(given.send("EndSideTurn"), "PhaseStarted")["actors"] == ["a", "b"]
    assert given.refused("SetSide", combatant="A", side="neutral", reason="x").code == "no_neutrals"


def test_s4_who_cannot_act_is_skipped_unless_nobody_can():
    given = fight("A a", a={"conditions": ["drowsing"]})
    given.send("EndTurn", actor="A")
    assert (given.play.round, given.play.offered) == (2, ("A",))
    given.send("SetCondition", combatant="A", condition="drowsing", reason="x")
    assert given.refused("Move", actor="A", to=[0, -1]).code == "cannot_act"
    given.send("EndTurn", actor="A")
    assert (given.play.round, given.play.offered) == (2, ("a",))


@pytest.mark.parametrize("last", [False, True])
def test_s4_an_effect_ends_as_its_sources_turn_begins_whichever_side_acts_first(last):
    spell = {
        "id": "ward",
        "shape": "self",
        "effects": [{"type": "modifier", "stat": "defense", "value": 1, "rounds": 2}],
    }
    caster = "a" if last else "A"
    given = fight("A a", content={"spells": [spell]}, **{caster: {"spells": ["ward"], "fixed": last}})
    if last:
        given.send("EndSideTurn")
    given.send("CastSpell", actor=caster, spell="ward", end_turn=True, faces=[] if last else [3, 3])
    for _ in range(3):
        given.send("EndSideTurn")
    assert given.play.round == 3 and given[caster].modifiers
    assert types(given.send("BeginTurn", actor=caster)) == ["TurnStarted", "ModifierEnded"]


def test_a_rewind_across_an_expiry_restores_all_and_it_expires_once_more():
    given = fight(FIELD)
    given.send("SetCondition", combatant="a", condition="dazzled", rounds=1, reason="x")
    given.send("Move", actor="C", to=[5, 0], pace="full", end_turn=True)
    version, before = given.version, given.play
    given.send("DeclareAttack", actor="A", target="a", faces=[*HIT, 3, 4])
    next_round(given)
    given.send("BeginTurn", actor="C")
    assert not (given["a"].conditions or given["C"].stance) and given.play.melee_areas
    given.send("Rewind", to_version=version, reason="wrong target")
    assert given.play == before
    events = [each for _ in range(4) for each in given.send("EndSideTurn")]
    assert len(only(events, "ConditionEnded")) == 1


def test_s5_minor_actions_go_anywhere_but_the_one_move_comes_before_the_one_major_action():
    given = fight(FIELD, C={"spells": ["held-breath"], "mp": 6})
    minor = {"actor": "C", "spell": "held-breath"}
    assert types(given.send("CastSpell", **minor)) == ["TurnStarted", "SpellCast", "ModifierAdded"]
    given.send("Move", actor="C", to=[2, 1])
    given.send("CastSpell", **minor)
    assert why(given.refused("Move", actor="C", to=[3, 1])) == ("already_moved", "S5")
    given.send("DeclareAttack", actor="C", target="b", faces=MISS)
    assert why(given.refused("DeclareAttack", actor="C", target="b")) == ("major_action_spent", "S5")
    assert types(given.send("CastSpell", **minor, end_turn=True))[-1] == "TurnEnded"
    given.send("DeclareAttack", actor="A", target="a", faces=MISS)
    assert why(given.refused("Move", actor="A", to=[2, 0])) == ("move_after_action", "S5")


def test_s6_the_fight_ends_when_none_of_a_side_stands():
    given = fight(FIELD, a={"hp": 1})
    given.send("EndSideTurn")
    assert types(given.send("Surrender", actor="b")) == ["TurnStarted", "StateChanged", "TurnEnded"]
    next_round(given)
    events = given.send("DeclareAttack", actor="A", target="a", faces=[*HIT, 3, 4])
    assert types(events)[-3:] == ["StateChanged", "MeleeAreaDissolved", "FightEnded"]
    assert events[-1] == {"type": "FightEnded", "winner": "friendly", "rule": "S6"}


@pytest.mark.parametrize(("death_check", "winner"), [([3, 4], None), ([6, 6], "friendly")])
def test_s6_the_end_is_tested_after_the_death_checks_and_both_sides_may_be_out(death_check, winner):
    given = fight("A a", A={"hp": 3, "pack": [{"item": "pitch-pot"}]}, a={"hp": 3})
    events = given.send("UseItem", actor="A", item="pitch-pot", at=[1, 0], faces=[1, *death_check, 1])
    assert event(events, "FightEnded")["winner"] == winner


def test_s6_one_flees_by_moving_off_the_map_but_not_out_of_a_melee():
    given = fight(FIELD)
    miss(given, "A", "a")
    assert why(given.refused("Move", actor="B", to=[1, -1])) == ("in_melee", "S15")
    given = fight(FIELD)
    assert given.preview("Move", actor="B", to=[1, -1])["flees"]
    assert types(given.send("Move", actor="B", to=[1, -1])) == [
        "TurnStarted",
        "Moved",
        "StateChanged",
        "TurnEnded",
    ]
    assert given["B"].state == "fled" and "B" not in given.grid()["positions"]


LOOT = [
    {"item": "hook"},
    {"item": "scale", "count": 2, "min_roll": 2, "max_roll": 8},
    {"item": "pearl", "min_roll": 9},
]


def won():
    given = fight("A a b c", A={"loot_bonus": 1}, **{each: {"loot": LOOT} for each in "abc"})
    assert given.refused("Loot", actor="A").code == "already_running"
    given.send("SetState", combatant="c", state="fled", reason="x")
    fell(given, "a")
    fell(given, "b")
    return given


def test_s7_each_enemy_gives_one_roll_on_its_own_rows_and_the_fled_give_none():
    given = won()
    rolls = only(given.send("Loot", PLAYER, actor="A", faces=[3, 4, 4, 4]), "LootRolled")
    assert [(each["target"], each["total"]) for each in rolls] == [("a", 8), ("b", 9)]
    assert [(each.item, each.count) for each in given["A"].pack] == [("hook", 2), ("scale", 2), ("pearl", 1)]
    assert {given.refused("Loot", actor="A", targets=each).code for each in (["a"], ["c"], [])} == {"no_loot"}


def test_s7_whether_time_passes_is_the_gms_choice_and_is_recorded():
    given = won()
    assert given.refused("Loot", PLAYER, actor="A", time_passes=False).code == "forbidden"
    events = given.send("Loot", actor="A", targets=["a", "a"], time_passes=True, faces=[3, 4])
    assert event(events, "LootRolled")["time_passes"]


def test_s7_there_is_no_loot_without_a_win():
    given = fight("A a b")
    fell(given, "a")
    given.send("EndFight", reason="truce")
    assert why(given.refused("Loot", actor="A", targets=["a"])) == ("no_loot", "S7")
