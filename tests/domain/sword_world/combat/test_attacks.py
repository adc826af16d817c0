"""S21, S22, S24 and S25: hitting, the power roll, falling, and monsters with parts."""

import json

import msgspec
import pytest

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import SERVER
from ransen.domain.kernel.mechanics.carrying_over import carried_over
from ransen.domain.sword_world.combat.damage import half
from ransen.domain.sword_world.combat.power import RolledAmount
from ransen.domain.sword_world.model.power_table import read_power_table
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import OTHER_PLAYER, PLAYER, only, plain, types
from tests.domain.sword_world.board import (
    CLUB,
    HIT,
    MISS,
    ROW,
    SWORD,
    added,
    event,
    fight,
    next_round,
    place,
    set_up,
    sheet,
    why,
)


def attack(given, *faces, **fields):
    return given.send("DeclareAttack", **{"actor": "A", "target": "a", "faces": faces, **fields})


def monsters_turn(board="A a", **setting):
    given = fight(board, **setting)
    given.send("EndSideTurn")
    return given


def test_s21_a_hit_from_declaration_to_damage():
    events = attack(fight("A a", a={"defense": 2}), *HIT, 4, 4)
    del events[2]
    base = {"actor": "A", "target": "a"}
    assert events == [
        {"type": "TurnStarted", "combatant": "A", "rule": "S5"},
        {"type": "AttackDeclared", **base, "part": None, "with_part": None, "ranged": False}
        | {"weapon": "sword", "feats": [], "stance": [], "rule": "S16", "others": [], "granted": False},
        {"type": "AccuracyChecked", **base, "faces": [3, 4], "modifiers": [{"source": "base", "value": 4}]}
        | {"total": 11, "rule": "S21"},
        {"type": "ReactionSettled", "combatant": "a", "kind": "evade", "taken": True}
        | {"why": "order_always", "rule": "S21"},
        {"type": "EvasionChecked", "combatant": "a", "actor": "A", "faces": []}
        | {"modifiers": [{"source": "fixed", "value": 7}, {"source": "base", "value": 3}]}
        | {"total": 10, "target_number": 11, "evaded": False, "rule": "S21"},
        {"type": "AttackResolved", **base, "part": None, "hit": True, "automatic": False, "rule": "S21"},
        {"type": "PowerRolled", **base, "purpose": "damage", "faces": [4, 4], "row": ROW, "values": [6]}
        | {"critical_value": 10, "criticals": 0, "fumbled": False}
        | {"modifiers": [{"source": "bonus", "value": 2}], "total": 8, "rule": "S22"}
        | {"each_roll": [], "first_roll": []},
        {"type": "DamageDealt", **base, "part": None, "rolled": 8, "halved": False, "weakness": 0}
        | {"defense": [{"source": "base", "value": 2}], "amount": 6, "before": 16, "hp": 10, "rule": "S22"}
        | {"adjustments": []},
    ]


@pytest.mark.parametrize(
    ("evasion", "faces", "hit", "rule"),
    [(3, [3, 3], False, "S21"), (50, [6, 6, 1, 1], True, "S1"), (-50, [1, 1], False, "S1")],
)
def test_s21_a_tie_misses_and_doubles_decide_whatever_the_totals(evasion, faces, hit, rule):
    resolved = event(attack(fight("A a", a={"evasion": evasion}), *faces), "AttackResolved")
    assert (resolved["hit"], resolved["rule"]) == (hit, rule)


def test_s21_a_target_that_asks_is_prompted_and_its_hp_waits_for_the_answer():
    given = monsters_turn(A={"reactions": "ask"})
    assert types(given.send("DeclareAttack", actor="a", target="A", end_turn=True))[-1] == "PromptOpened"
    assert (given.prompt.options, given["A"].hp) == (("Evade", "Decline"), 20)
    assert given.refused("Evade", OTHER_PLAYER, actor="A", prompt=given.prompt.id).code == "forbidden"
    assert types(given.answer("Evade", PLAYER, faces=[1, 2]))[1:] == [
        "EvasionChecked",
        "AttackResolved",
        "PromptOpened",
    ]
    events = given.send("SupplyDice", prompt=given.prompt.id, faces=[2, 2])
    assert types(events)[1:4] == ["FormulaRolled", "DamageDealt", "TurnEnded"] and given["A"].hp == 14


def test_s21_one_who_declines_or_cannot_act_is_hit():
    given = monsters_turn(A={"reactions": "ask"})
    given.send("DeclareAttack", actor="a", target="A")
    assert event(given.answer("Decline", faces=[2, 2]), "AttackResolved")["hit"]
    events = attack(fight("A a", a={"conditions": ["drowsing"]}), *MISS, 3, 3)
    assert event(events, "ReactionSettled")["why"] == "cannot_act"
    assert event(events, "ConditionEnded")["why"] == "damaged"


@pytest.mark.parametrize("gone", ["a", "A"])
def test_s21_an_attack_lapses_if_either_is_removed_while_the_target_is_asked(gone):
    given = monsters_turn("A a B b", A={"reactions": "ask"})
    given.send("DeclareAttack", actor="a", target="A")
    events = given.send("Remove", combatant=gone)
    assert event(events, "PromptClosed")["ending"] == "lapsed" and only(events, "AttackResolved") == []


def test_a_declared_feat_changes_the_attack_and_costs_until_the_next_turn():
    feat = {"id": "heave", "attack": [{"stat": "damage", "value": 4}, {"stat": "critical", "value": -1}]}
    feat["until_next_turn"] = [{"stat": "evasion", "value": -2}]
    given = fight("A a", A={"declared_feats": [feat]}, a={"hp": 99})
    assert given.refused("DeclareAttack", actor="A", target="a", feats=["other"]).code == "no_feat"
    rolled = event(attack(given, *HIT, 4, 5, 1, 2, feats=["heave"], end_turn=True), "PowerRolled")
    assert (added(rolled), rolled["total"]) == ({"bonus": 2, "heave": 4}, 14)
    events = attack(given, 6, 6, actor="a", target="A", end_turn=True)
    assert added(event(events, "EvasionChecked")) == {"base": 3, "heave": -2}
    assert added(event(attack(given, *HIT, 3, 3), "PowerRolled")) == {"bonus": 2} and not given["A"].stance


def test_a_declared_feat_can_put_its_user_out_of_reach():
    feat = {"id": "leap", "until_next_turn": [{"stat": "out_of_reach", "value": 1}]}
    given = fight("A a", A={"declared_feats": [feat]}, a={"hp": 99})
    attack(given, 1, 1, feats=["leap"], end_turn=True)
    assert given.refused("DeclareAttack", actor="a", target="A").code == "out_of_reach"


@pytest.mark.parametrize(
    ("faces", "values", "amount"),
    [([5, 5, 6, 6, 1, 2], [8, 10, 1], 18), ([5, 5, 1, 1], [8, 0], 7), ([1, 2], [1], 0), ([4, 5], [7], 6)],
)
def test_s22_a_critical_rolls_again_the_bonus_comes_once_and_defense_stops_at_zero(faces, values, amount):
    events = attack(fight("A a", a={"hp": 99, "defense": 3}), *HIT, *faces)
    assert (event(events, "PowerRolled")["values"], event(events, "DamageDealt")["amount"]) == (
        values,
        amount,
    )


def test_s22_double_ones_on_the_first_roll_do_nothing_at_all():
    imp = {"kind": "imp", "weakness": {"to": "physical", "bonus": 5}}
    events = attack(fight("A a", a=imp, memory={"imp": "weakness"}), *HIT, 1, 1)
    assert events[-1]["type"] == "PowerRolled" and events[-1]["fumbled"]


def test_s22_every_reference_power_roll_comes_out_right(shared_data):

    rows = {
        int(each.id): each.row
        for each in read_power_table((shared_data / "power-table.csv").read_text()).power_table
    }
    cases = [json.loads(text) for text in (shared_data / "power-rolls.jsonl").read_text().splitlines()]
    assert len(cases) == 131
    for case in cases:
        amount = RolledAmount(rows[case["power"]], critical=case["critical"])
        sums = [a + b for a, b in zip(case["faces"][::2], case["faces"][1::2], strict=True)]
        values, again = zip(*(amount.score(place == 0, pips) for place, pips in enumerate(sums)), strict=True)
        total = None if sums == [2] else sum(values) + case["bonus"]
        if total is not None and case["halved"]:
            total = half(total)
        assert (list(again), total) == ([True] * (len(sums) - 1) + [False], case["total"]), case


def test_s22_a_power_is_looked_up_when_its_owner_joins_and_a_missing_row_is_refused_by_name():
    armed = {"weapons": [{"id": "axe", "accuracy": 4, "power": 20}]}
    with pytest.raises(Refusal, match="axe needs the row for power 20"):
        set_up("A a", A=armed)
    given = fight("A a", A=armed, content={"power_table": [{"id": "20", "row": ROW}]})
    given.load_content({"power_table": [{"id": "20", "row": [9] * 10}]})
    given.send("LoadContent")
    assert event(attack(given, *HIT, 3, 3), "PowerRolled")["row"] == ROW


@pytest.mark.parametrize(
    ("weapon", "message"),
    [
        ({**SWORD, "critical": 2}, r">= 3 - at `.*weapons\[0\].critical`"),
        ({**SWORD, "power_row": ROW[1:]}, "length >= 10"),
        ({**SWORD, "damage": "2D6"}, "either `damage`"),
        ({**SWORD, "kind": "ranged"}, "range_m"),
        ({**SWORD, "part": "tail"}, "'tail'"),
        ({**CLUB, "damage": "2D6+x"}, "not a dice formula"),
    ],
)
def test_s22_a_faulty_weapon_is_refused_with_its_cause(weapon, message):
    with pytest.raises(msgspec.ValidationError, match=message):
        set_up("A a", A={"weapons": [weapon]})


@pytest.mark.parametrize("typed", ["2d+3", "２Ｄ６＋３", "2d6 + 3"])
def test_s22_a_monster_rolls_a_plain_formula_however_it_was_typed(typed):
    given = monsters_turn(a={"name": "Ｇｏｂ ｺﾞﾌﾞ", "weapons": [{**CLUB, "damage": typed}]})
    rolled = event(attack(given, 1, 2, 6, 6, actor="a", target="A"), "FormulaRolled")
    assert (rolled["formula"], rolled["total"], given["a"].name) == ("2D6+3", 15, "Ｇｏｂ ｺﾞﾌﾞ")


def struck_down(*death_check):
    given = monsters_turn(
        "B A a b", A={"hp": 4, "max_hp": 20, "fortitude": 2}, B={"spells": ["knit", "morning-bell"], "mp": 20}
    )
    return given, attack(given, 1, 2, 6, 6, *death_check, actor="a", target="A", end_turn=True)


@pytest.mark.parametrize(
    ("faces", "state", "hp"), [([4, 4], "down", -10), ([3, 4], "dead", -10), ([6, 6], "active", 1)]
)
def test_s24_a_fallen_pc_checks_fortitude_against_the_hp_below_zero(faces, state, hp):
    given, events = struck_down(*faces)
    assert event(events, "DeathChecked")["target_number"] == 10
    assert (given["A"].state, given["A"].hp) == (state, hp)


def test_s24_a_monster_falls_at_zero_with_no_check():
    events = attack(fight("A a b", a={"hp": 7}), *HIT, 3, 4)
    assert events[-1] == {"type": "StateChanged", "combatant": "a", "state": "down", "rule": "S24"}


def test_s24_more_damage_forces_another_check():
    given, _ = struck_down(4, 4)
    place(given, "b", 1, 0)
    events = attack(given, 1, 1, 5, 6, actor="b", target="A")
    assert (event(events, "DeathChecked")["target_number"], given["A"].state) == (14, "dead")


def test_s24_healing_does_not_wake_but_a_wake_effect_does_on_the_nearest_free_cell():
    given, _ = struck_down(4, 4)
    given.send("SetHp", combatant="A", hp=-1, reason="x")
    given.send("Move", actor="b", path=[[2, 0], [1, 0]], end_turn=True)
    given.send("CastSpell", actor="B", spell="knit", targets=["A"], faces=[3, 3, 6, 6], end_turn=True)
    assert (given["A"].hp, given["A"].state) == (4, "down")
    next_round(given)
    events = given.send("CastSpell", actor="B", spell="morning-bell", targets=["A"], faces=[3, 3, 1, 1])
    assert types(events)[-3:] == ["Placed", "StateChanged", "ReadinessChanged"]
    assert (given["A"].position, given.play.offered) == ((3, 0), ("A",))


def crab(core):
    return {
        "main_part": {"id": "shell", "core": core},
        "parts": [{"id": "claw", "hp": 5, "evasion": 1, "defense": 1}],
        "weapons": [CLUB, {**CLUB, "id": "pinch", "part": "claw"}],
    }


def test_s25_each_part_has_its_own_evasion_defense_and_hp():
    given = fight("A a", a=crab(True))
    assert why(given.refused("DeclareAttack", actor="A", target="a", part="wing")) == ("unknown_part", "S25")
    dealt = event(attack(given, 2, 3, 3, 4, part="claw"), "DamageDealt")
    assert (dealt["part"], dealt["amount"], dealt["hp"], given["a"].hp) == ("claw", 6, -1, 16)
    parts = given.view(PLAYER)["combatants"][1]["parts"]
    assert [(each["id"], each["disabled"], each["hp"]) for each in parts] == [
        ("shell", False, None),
        ("claw", True, None),
    ]


@pytest.mark.parametrize("core", [True, False])
def test_s25_it_falls_with_a_core_part_or_else_with_all(core):
    given = fight("A a b", a=crab(core))
    given.send("SetPartHp", combatant="a", part="shell", hp=0, reason="x")
    assert given["a"].standing is not core
    given.send("SetPartHp", combatant="a", part="claw", hp=0, reason="x")
    assert given["a"].state == "down"


def test_s25_each_part_that_has_hp_has_a_major_action_and_it_counts_as_one_head():
    given = monsters_turn(a=crab(True))
    blow = {"actor": "a", "target": "A"}
    assert event(attack(given, 6, 6, **blow), "MeleeAreaFormed")["baseline"] == 2
    assert why(given.refused("DeclareAttack", **blow, weapon="club")) == ("major_action_spent", "S25")
    assert event(attack(given, 6, 6, **blow), "AttackDeclared")["weapon"] == "pinch"
    assert given.refused("DeclareAttack", **blow).code == "major_action_spent"
    next_round(given)
    given.send("SetPartHp", combatant="a", part="claw", hp=0, reason="x")
    given.send("EndSideTurn")
    assert given.refused("DeclareAttack", **blow, weapon="pinch").rule == "S25"


def test_s25_an_area_hits_each_part_and_the_wounds_carry_over():
    given = fight("A . . a", a=crab(True), A={"pack": [{"item": "pitch-pot"}]})
    events = given.send("UseItem", actor="A", item="pitch-pot", targets=["a"], faces=[1, 2])
    assert [(each["part"], each["hp"]) for each in only(events, "DamageDealt")] == [
        ("shell", 13),
        ("claw", 1),
    ]
    carried = plain(carried_over(SWORD_WORLD, given.fight, "a", (1, 0)))
    again = set_up("A .")
    again.send("Join", combatant=carried)
    assert [(each["hp"], each["max_hp"]) for each in again.view()["combatants"][1]["parts"]] == [
        (13, 16),
        (1, 5),
    ]


def test_a_sheet_that_cannot_be_played_is_refused_as_it_joins():
    given = set_up("A .")
    faults = {
        "no_neutrals": {"side": "neutral"},
        "unknown_content": {"spells": ["nothing"]},
        "unknown_stat": {"declared_feats": [{"id": "x", "attack": [{"stat": "evasion", "value": 1}]}]},
    }
    for code, own in faults.items():
        assert given.refused("Join", combatant=sheet("a", [1, 0], **own)).code == code


def test_s21_a_prompt_that_expires_takes_the_evasion_check():
    given = monsters_turn(A={"reactions": "ask"}, dice="server", options={"prompt_deadline_s": 5})
    given.send("DeclareAttack", actor="a", target="A")
    events = given.send("ExpirePrompt", SERVER, prompt=given.prompt.id)
    assert types(events)[:3] == ["PromptClosed", "EvasionChecked", "AttackResolved"]


def test_the_listed_attack_is_on_a_standing_enemy_before_a_fallen_one():
    given = fight("a A b")
    given.send("SetState", combatant="a", state="down", reason="test")
    attack = next(each for each in given.actions("A") if each["command"]["type"] == "DeclareAttack")
    assert (attack["command"]["target"], attack["targets"]) == ("b", ["b", "a"])
