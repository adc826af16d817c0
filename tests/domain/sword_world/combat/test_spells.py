"""S23: spells, items, improvised actions, and the content that they come from."""

import msgspec
import pytest

from ransen.domain.kernel.base.refusal import Refusal
from tests.domain.given import PLAYER, only, types
from tests.domain.sword_world.board import ROW, added, event, fell, fight, set_up, why

BOLT = {
    "id": "bolt",
    "cost_mp": 4,
    "range_m": 9,
    "max_targets": 2,
    "resist": "willpower",
    "resisted": "halved",
    "effects": [
        {"type": "damage", "power_row": ROW, "element": "fire"},
        {"type": "add_condition", "condition": "dazzled"},
    ],
}
CASTER = {"spells": ["bolt", "knit"], "mp": 7, "magic_power": 3, "hp": 5, "max_hp": 20}
FOES = {"a": {"willpower": 2, "defense": 9, "hp": 40}, "b": {"willpower": 3, "hp": 40}}


def casting(spell=BOLT, **own):
    return fight("A . a b c", content={"spells": [spell]}, **{"A": CASTER, **FOES, **own})


def cast(given, targets, *faces):
    return given.send("CastSpell", actor="A", spell="bolt", targets=list(targets), faces=faces)


def test_s23_one_check_meets_each_resistance_and_a_tie_halves_with_no_critical():
    given = casting()
    events = cast(given, "ab", 3, 4, 5, 5, 1, 2, 5, 5)
    assert types(events) == [
        *("TurnStarted", "SpellCast", "CastingChecked"),
        *("ResistanceChecked", "PowerRolled", "DamageDealt", "ConditionAdded"),
        *("ResistanceChecked", "PowerRolled", "DamageDealt"),
    ]
    assert [(each["total"], each["resisted"]) for each in only(events, "ResistanceChecked")] == [
        (9, False),
        (10, True),
    ]
    assert [(each["rolled"], each["amount"]) for each in only(events, "DamageDealt")] == [(12, 12), (11, 6)]
    assert given["A"].mp == 3


def test_s23_a_negated_spell_does_nothing_and_fortitude_may_be_what_resists():
    given = casting({**BOLT, "resist": "fortitude", "resisted": "negated"}, a={"fortitude": 9})
    last = cast(given, "a", 5, 6)[-1]
    assert (last["type"], last["stat"], last["resisted"]) == ("ResistanceChecked", "fortitude", True)


def test_s22_weakness_is_added_after_halving():
    imp = {"kind": "imp", "willpower": 9, "weakness": {"to": "fire", "bonus": 3}}
    given = casting(a=imp, memory={"imp": "weakness"})
    assert event(cast(given, "a", 3, 4, 3, 3), "DamageDealt")["amount"] == 4 + 3


def test_s23_double_ones_spend_the_mp_for_nothing():
    given = casting()
    assert cast(given, "a", 1, 1)[-1]["fumbled"] and given["A"].mp == 3


def test_s23_a_school_has_its_own_magic_power():
    given = casting({**BOLT, "school": "hearth"}, A={**CASTER, "magic_power_by_school": {"hearth": 8}})
    assert added(event(cast(given, "a", 1, 1), "CastingChecked")) == {"base": 8}


@pytest.mark.parametrize(
    ("own", "fields", "code"),
    [
        ({"mp": 3}, {"targets": ["a"]}, "not_enough_mp"),
        ({"spells": []}, {"targets": ["a"]}, "unknown_spell"),
        ({}, {"targets": ["c"]}, "out_of_range"),
        ({}, {"targets": ["a", "a"]}, "bad_target"),
        ({}, {"targets": ["A", "a", "b"]}, "bad_target"),
        ({}, {"at": [1, 0]}, "bad_target"),
        ({}, {"targets": ["z"]}, "unknown_combatant"),
    ],
)
def test_s23_a_spell_that_cannot_be_cast_is_refused(own, fields, code):
    assert casting(A={**CASTER, **own}).refused("CastSpell", actor="A", spell="bolt", **fields).code == code


@pytest.mark.parametrize(("max_hp", "hp"), [(20, 13), (9, 9)])
def test_s23_healing_never_crits_and_stops_at_the_maximum(max_hp, hp):
    given = casting(A={**CASTER, "max_hp": max_hp})
    given.send("CastSpell", actor="A", spell="knit", targets=["A"], faces=[3, 3, 6, 6])
    assert given["A"].hp == hp


def test_s23_an_item_takes_no_check_and_is_used_up():
    given = casting(A={**CASTER, "mp": 0, "max_mp": 9, "pack": [{"item": "bitter-tea"}]})
    events = given.send("UseItem", actor="A", item="bitter-tea", faces=[4])
    assert types(events) == ["TurnStarted", "ItemUsed", "PackChanged", "FormulaRolled", "MpChanged"]
    assert (given["A"].mp, given["A"].pack) == (5, ())
    assert given.refused("UseItem", actor="A", item="bitter-tea").code == "not_in_pack"


def test_s23_after_the_fight_the_party_may_heal_but_not_harm():
    given = casting()
    for each in "abc":
        fell(given, each)
    assert why(given.refused("CastSpell", actor="A", spell="bolt", targets=["a"])) == ("fight_ended", "S6")
    for _ in range(2):
        given.send("CastSpell", PLAYER, actor="A", spell="knit", targets=["A"], faces=[3, 3, 3, 4])
    assert (given["A"].hp, given["A"].mp) == (17, 1)


def test_an_improvised_action_does_what_the_same_entry_does_as_content():
    saved = cast(casting(), "a", 3, 4, 3, 3)
    given = fight("A . a b c", A={**CASTER, "spells": []}, **FOES)
    events = given.send(
        "Improvise", actor="A", action=BOLT, targets=["a"], reason="a scroll", faces=[3, 4, 3, 3]
    )
    assert types(events)[:3] == ["RulingMade", "TurnStarted", "ActionImprovised"] and events[3:] == saved[2:]
    assert given.refused("DeclareAttack", actor="A", target="a", weapon="bow").code == "major_action_spent"


def test_a_free_improvised_action_needs_no_turn_or_range_and_keeps_its_maker_hidden():
    trap = {
        "id": "trap",
        "range_m": 3,
        "fixed_total": 9,
        "resist": "fortitude",
        "effects": [{"type": "damage", "formula": "3"}],
    }
    given = casting(c={"hidden": True})
    given.send("Improvise", actor="c", action=trap, targets=["A"], free=True, reason="a pit", faces=[4, 4])
    assert (given["A"].hp, given["c"].hidden, given.play.holder) == (2, True, None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"resisted": "negated", "effects": [{"type": "add_condition", "condition": "x"}]},
            r"spells\['bolt'\].effects\[0\].condition",
        ),
        (
            {"resisted": "negated", "effects": [{"type": "modifier", "stat": "luck", "value": 1}]},
            r"spells\['bolt'\].effects\[0\].stat",
        ),
        ({"effects": [{"type": "heal"}]}, r"either `formula`.*spells\[0\].effects\[0\]"),
        ({"shape": "touch"}, "'bolt'.: `range_m`"),
        ({"radius_m": 3}, "'bolt'.*`max_targets`"),
    ],
)
def test_faulty_content_is_refused_by_entry_and_field(change, message):
    with pytest.raises((Refusal, msgspec.ValidationError), match=message):
        set_up("A a", content={"spells": [{**BOLT, **change}]})
