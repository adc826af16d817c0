"""A name that refers to something is understood, or refused with a suggestion."""

import pytest

from ransen.domain.kernel.base.refusal import Refusal
from tests.domain.elona import party
from tests.domain.given import PLAYER, only
from tests.domain.sword_world import board


def suggestion(make):
    with pytest.raises(Refusal) as refusal:
        make()
    return refusal.value.params["meant"]


def pet(**changes):
    return party.ally("dog", feats=["lay_hands"], **changes)


@pytest.mark.parametrize("owner", ["Aria", "ａｒｉａ", "アリア"])
def test_an_owner_is_understood_by_any_spelling_even_if_it_is_listed_later(owner):
    fight = party.fight(pet(owner=owner), party.aria(name="アリア"), party.goblin())
    assert fight["dog"].sheet.owner == "aria"


def test_a_mistyped_owner_is_refused_also_when_the_owner_joins_later():
    assert suggestion(lambda: party.fight(party.aria(), pet(owner="arya"), party.goblin())) == "aria"
    fight = party.fight(pet(owner="Aria"), party.goblin())
    assert suggestion(lambda: fight.send("Join", combatant=party.aria())) == "aria"


@pytest.mark.parametrize(
    ("command", "fields", "meant"),
    [
        ("DeclareAttack", {"target": "g1", "weapon": "swrd"}, "sword"),
        ("ChangeEquipment", {"equip": "Sword"}, "sword"),
        ("CastSpell", {"spell": "Ember Dart", "targets": ["g1"]}, "ember_dart"),
        ("UseSkill", {"skill": "tactic"}, "tactics"),
        ("DrinkPotion", {"item": "healing_draugt"}, "healing_draught"),
    ],
)
def test_a_mistyped_name_in_an_elona_action_gets_a_suggestion(command, fields, meant):
    hero = party.aria(spells=["ember_dart"], pack=[{"item": "healing_draught"}])
    refusal = party.fight(hero, party.goblin()).refused(command, PLAYER, actor="aria", **fields)
    assert refusal.detail.endswith(f"Did you mean `{meant}`?")


def test_an_owner_that_differs_by_a_number_is_another_combatant():
    assert party.fight(pet(owner="orc-1"), party.goblin("orc-2"))["dog"].sheet.owner == "orc-1"


@pytest.mark.parametrize("element", ["Physical", "物理", "ＰＨＹＳＩＣＡＬ"])
def test_pv_counts_against_physical_damage_however_it_is_spelled(element):
    spell = {"id": "rock", "range_m": 5, "effects": [{"type": "damage", "formula": "5", "element": element}]}
    hero = party.aria(weapons=[party.SWORD | {"element": element}], spells=["rock"])
    fight = party.fight(hero, party.goblin(hp=99), content={"spells": [spell]})
    events = fight.send("DeclareAttack", actor="aria", target="g1", faces=[40, 3, 3])
    events += fight.send("CastSpell", actor="aria", spell="rock", targets=["g1"])
    assert [each["absorbed"] for each in only(events, "DamageRolled")] == [2, 2]


def test_a_mistyped_element_is_refused_and_one_of_the_tables_own_is_not():
    def wielding(element):
        return party.fight(party.aria(weapons=[party.SWORD | {"element": element}]), party.goblin())

    assert suggestion(lambda: wielding("physcal")) == "physical"
    assert suggestion(lambda: wielding("fier")) == "fire"
    for own in ("acid", "gold"):
        assert wielding(own)["aria"].sheet.weapons[0].element == own


def test_an_element_that_looks_like_a_slip_works_once_the_table_has_declared_it():
    spell = {"id": "rust", "effects": [{"type": "damage", "formula": 3, "element": "metal"}]}
    weak = {"weakness": {"to": "metal", "bonus": 2}}
    assert suggestion(lambda: board.set_up("A a", content={"spells": [spell]})) == "mental"
    given = board.set_up("A a", a=weak, content={"spells": [spell], "tags": [{"id": "element:metal"}]})
    assert given["a"].sheet.weakness.to == "metal"


def test_skills_are_understood_in_japanese_and_refused_when_mistyped_or_given_twice():
    def skilled(skills):
        return party.fight(party.aria(skills=skills), party.goblin())

    assert skilled({"戦術": 65, "crafting": 9})["aria"].sheet.skills == {"tactics": 65, "crafting": 9}
    assert suggestion(lambda: skilled({"tactic": 65})) == "tactics"
    assert suggestion(lambda: skilled({"tactics": 65, "戦術": 10})) == "tactics"


def test_a_modifier_on_a_skill_is_checked_as_the_skill_is():
    fight = party.fight(party.aria(), party.goblin())
    party.rule(fight, "SetModifier", combatant="aria", stat="skill:Tactics", value=5)
    assert fight["aria"].modifiers[0].stat == "skill:tactics"
    claims = [{"stat": "skill:tactic", "value": 5, "reason": "A feint"}]
    attack = {"actor": "aria", "target": "g1", "claims": claims}
    assert suggestion(lambda: fight.send("DeclareAttack", PLAYER, **attack)) == "tactics"


def test_ammunition_is_spelled_as_the_pack_has_it():
    hero = party.aria(weapons=[party.BOW | {"ammunition": "Bolt"}], pack=[{"item": "bolt"}])
    sheet = party.fight(hero, party.goblin())["aria"].sheet
    assert sheet.weapons[0].ammunition == sheet.pack[0].item


@pytest.mark.parametrize(("typed", "meant"), [("Physical", "physical"), ("物理", "physical"), ("炎", "fire")])
def test_a_weakness_is_understood(typed, meant):
    assert board.set_up("A a", a={"weakness": {"to": typed, "bonus": 2}})["a"].sheet.weakness.to == meant


def test_one_kind_in_two_spellings_gets_one_knowledge_check():
    given = board.set_up("A a b", a={"kind": "Marsh Imp"}, b={"kind": "marsh-imp"})
    assert len(only(given.send("StartFight", faces=[3, 3, 3, 3]), "LoreChecked")) == 1


def test_a_school_of_magic_is_spelled_as_its_spells_have_it():
    spell = {"id": "hum", "school": "Song", "effects": [{"type": "heal", "formula": "1"}]}
    caster = {"spells": ["hum"], "magic_power_by_school": {"song": 4}}
    assert board.set_up("A a", A=caster, content={"spells": [spell]})["A"].sheet.magic_power_by_school == {
        "Song": 4
    }


def test_an_item_is_understood_by_its_shown_name_and_refused_when_mistyped(system):
    fight = system.given()
    item = fight.ruleset.starter.items[0]

    def packed(name):
        fight.send("SetPack", combatant="hero", pack=[{"item": name}], reason="A gift")
        return fight["hero"].pack[0].item

    assert [packed(name) for name in (item.name, "old boot", item.name_ja)] == [item.id, "old boot", item.id]
    assert suggestion(lambda: packed(item.id + "s")) == item.id


def test_rounds_are_refused_for_a_condition_that_the_sheet_lacks(system):
    condition = system.given().ruleset.starter.conditions[0]
    hero = {"conditions": [condition.name_ja], "condition_rounds": {condition.id.upper(): 2}}
    assert system.given(hero=hero)["hero"].condition(condition.id).until_round == 2
    with pytest.raises(Refusal, match="not among its `conditions`"):
        system.given(hero={"condition_rounds": {condition.id: 2}})


def test_an_unknown_stat_condition_or_combatant_is_refused_with_a_suggestion(system):
    fight = system.given()
    condition = fight.ruleset.starter.conditions[0].id

    def ruled(type, **fields):
        return suggestion(lambda: fight.send(type, reason="A test", **fields))

    assert ruled("SetModifier", combatant="hero", stat="damge", value=1) == "damage"
    assert ruled("SetCondition", combatant="hero", condition=condition + "x") == condition
    assert ruled("SetHp", combatant="heor", hp=1) == "hero"


def test_a_mistyped_door_or_item_is_refused_with_a_suggestion():
    gate = {"id": "gate", "between": [[0, 0], [1, 0]]}
    given = board.fight("A a", A={"pack": [{"item": "nettle-salve"}]}, doors=[gate])
    assert suggestion(lambda: given.send("SetDoor", door="Gate", state="open")) == "gate"
    assert suggestion(lambda: given.send("UseItem", PLAYER, actor="A", item="netle-salve")) == "nettle-salve"
    assert suggestion(lambda: given.send("DeclareAttack", actor="A", target="a", weapon="Sword")) == "sword"
