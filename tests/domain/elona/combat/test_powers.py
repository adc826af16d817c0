import pytest

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.base.refusal import Refusal
from tests.domain.elona.party import ally, aria, conditions, fight, goblin, one, rule, seen
from tests.domain.given import PLAYER, Given, only, types

QUAKE = {
    "id": "quake",
    "mp": 3,
    "check": "tactics",
    "resist": "endurance",
    "effects": [{"type": "damage", "formula": "2D6"}],
}


def mage(**sheet):
    return fight(
        aria(spells=["ember_dart", "lullaby", "tailwind"], skills={"casting": 60}, **sheet),
        goblin(),
        goblin("g2", position=[5, 5]),
    )


@pytest.mark.parametrize(("faces", "hp"), [([60, 2, 3], 6), ([61], 12)])
def test_e27_a_spell_spends_its_mp_whether_or_not_it_works(faces, hp):
    given = mage()
    events = given.send("CastSpell", actor="aria", spell="ember_dart", targets=["g1"], faces=faces)
    assert types(events)[:4] == ["ActionTaken", "PowerUsed", "MpChanged", "CheckRolled"]
    assert (given["aria"].mp, given["g1"].hp) == (8, hp)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"spell": "lullaby", "targets": ["g1"]}, "not_enough_mp"),
        ({"spell": "ember_dart"}, "target_needed"),
        ({"spell": "mend"}, "not_learnt"),
        ({"spell": "ember_dart", "targets": ["g1", "g2"]}, "too_many_targets"),
        ({"spell": "ember_dart", "at": [3, 3]}, "bad_target"),
    ],
)
def test_e27_a_spell_is_refused_by_cause(fields, code):
    assert mage(mp=3).refused("CastSpell", actor="aria", **fields).code == code


def test_harm_is_listed_against_a_foe_and_help_for_oneself():
    casts = [each["command"] for each in mage().actions("aria") if each["command"]["type"] == "CastSpell"]
    assert {each["spell"]: each["targets"] for each in casts} == {
        "ember_dart": ["g1"],
        "lullaby": ["g1"],
        "tailwind": ["aria"],
    }


def test_e30_each_target_resists_by_itself():
    given = mage()
    given.send("CastSpell", actor="aria", spell="lullaby", targets=["g1", "g2"], faces=[30, 31])
    assert (conditions(given, "g1"), conditions(given, "g2")) == ({}, {"sleep": 0})


def test_e12_a_spell_of_speed_moves_the_count_of_its_caster():
    assert one(mage().send("CastSpell", actor="aria", spell="tailwind"), "TurnEnded")["count"] == 24


def test_e27_an_ability_must_have_been_learnt():
    given = fight(aria(abilities=["brace"]), goblin())
    assert given.refused("UseAbility", actor="aria", ability="war_cry").code == "not_learnt"
    added = one(given.send("UseAbility", actor="aria", ability="brace"), "ModifierAdded")
    assert (added["until_round"], seen(given, "aria")["pv"]) == (2, 35)


def test_e27_e29_persuading_is_a_skill_check_that_only_the_gm_modifies():
    given = fight(aria(skills={"negotiation": 40}), goblin())
    plea = {
        "actor": "aria",
        "skill": "negotiation",
        "targets": ["g1"],
        "modifiers": [{"stat": "check", "value": -10}],
    }
    assert given.refused("UseSkill", PLAYER, **plea).code == "forbidden"
    assert given.refused("UseSkill", actor="aria", skill="cooking").code == "not_learnt"
    assert one(given.send("UseSkill", faces=[20], **plea), "TurnEnded")
    assert seen(given, "aria")["last_check"] == {"skill": "negotiation", "outcome": "success", "degree": 2}


def test_e27_a_skill_has_the_effects_of_its_content():
    given = fight(aria(skills={"first_aid": 50}), ally(hp=5, max_hp=20, conditions=["bleeding"]), goblin())
    given.send("UseSkill", actor="aria", skill="first_aid", targets=["ben"], faces=[50, 3])
    assert (given["ben"].hp, conditions(given, "ben")) == (8, {})


def test_an_improvised_action_needs_no_content_and_does_the_same_once_saved():
    improvised = fight(aria(), goblin())
    made_up = rule(improvised, "Improvise", actor="aria", action=QUAKE, targets=["g1"], faces=[1, 90, 3, 4])
    saved = fight(aria(abilities=["quake"]), goblin(), content={"abilities": [{**QUAKE, "range_m": 1}]})
    learnt = saved.send("UseAbility", actor="aria", ability="quake", targets=["g1"], faces=[1, 90, 3, 4])
    assert made_up[3:] == learnt[2:]
    assert (improvised["g1"].hp, improvised["aria"].mp) == (7, 7)


def test_a_free_improvised_action_needs_no_turn():
    given = Given(ELONA, [aria(), goblin()])
    trap = {"id": "trap", "effects": [{"type": "damage", "formula": "5"}]}
    assert (
        only(rule(given, "Improvise", actor="g1", action=trap, targets=["aria"], free=True), "ActionTaken")
        == []
    )
    assert given["aria"].hp == 20


def test_e30_a_table_replaces_an_entry_of_the_starter_set():
    mild = {"conditions": [{"id": "dazed", "modifiers": [{"stat": "hit", "value": -40}]}]}
    given = fight(aria(conditions=["dazed"]), goblin(), content=mild, then=[90])
    events = given.send("DeclareAttack", actor="aria", target="g1", keep_turn=True, faces=[90])
    assert one(events, "AttackRolled")["target_number"] == 24


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ({"conditions": [{"id": "coma", "improves_to": "nap"}]}, r"conditions\['coma'\].improves_to"),
        (
            {"spells": [{"id": "hex", "effects": [{"type": "add_condition", "condition": "nap"}]}]},
            r"spells\['hex'\].effects\[0\].condition",
        ),
    ],
)
def test_e30_content_that_names_nothing_is_refused_by_entry_and_field(content, said):
    with pytest.raises(Refusal, match=said):
        Given(ELONA, [], content=content)


def test_e30_a_sheet_with_an_unknown_spell_is_refused_by_name():
    with pytest.raises(Refusal, match="no spell 'wish'"):
        Given(ELONA, [aria(spells=["wish"])])
