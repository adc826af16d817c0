import pytest
from msgspec import ValidationError

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.mechanics.carrying_over import carried_over
from tests.domain.elona.party import (
    BOW,
    SHIELD,
    SWORD,
    aria,
    fight,
    goblin,
    ground,
    hands,
    one,
    pack,
    rule,
    seen,
)
from tests.domain.given import Given, plain, types

HELM = {"id": "helm", "slot": "head", "modifiers": [{"stat": "pv", "value": 10}]}
HOOD = {"id": "hood", "slot": "head", "worn": False, "modifiers": [{"stat": "initiative", "value": 2}]}
MAIL = {"id": "mail", "slot": "body"}


def carrying(*items, **sheet):
    return fight(aria(pack=[{"item": item} for item in items], speed=60, **sheet), goblin(hp=50))


def test_e27_changing_weapons_takes_the_action_and_e29_readying_is_free():
    given = carrying(weapons=[SWORD, BOW, SHIELD])
    assert hands(given) == ["sword", "buckler"]
    assert given.refused("DeclareAttack", actor="aria", target="g1", weapon="bow").code == "not_in_hand"
    assert types(given.send("ChangeEquipment", actor="aria", equip="bow"))[:3] == [
        "ActionTaken",
        "GearChanged",
        "TurnEnded",
    ]
    assert hands(given) == ["bow", "buckler"]
    assert given.refused("DeclareAttack", actor="aria", target="g1").code == "not_ready"
    assert types(given.send("ReadyWeapon", actor="aria")) == ["GearChanged"]
    assert (
        one(given.send("DeclareAttack", actor="aria", target="g1", faces=[90]), "AttackRolled")["weapon"]
        == "bow"
    )


def test_e27_going_from_one_hand_to_two_is_a_change_of_its_own():
    given = carrying(weapons=[{**SWORD, "two_handed_damage": "3D6"}, SHIELD])
    assert given.refused("ChangeEquipment", actor="aria", equip="sword", two_handed=True).code == "hands_full"
    assert (
        given.refused("ChangeEquipment", actor="aria", equip="sword", two_handed=True, remove="buckler").code
        == "one_piece"
    )
    given.send("ChangeEquipment", actor="aria", remove="buckler")
    given.send("ChangeEquipment", actor="aria", equip="sword", two_handed=True)
    assert (
        one(given.send("DeclareAttack", actor="aria", target="g1", faces=[1, 1, 1, 1]), "DamageRolled")[
            "formula"
        ]
        == "3D6"
    )


def test_e27_armour_changes_one_slot_at_a_time_and_never_on_the_body():
    given = carrying(armour=[HELM, HOOD, MAIL])
    assert given.refused("ChangeEquipment", actor="aria", remove="mail").code == "body_armour"
    assert given.refused("ChangeEquipment", actor="aria", equip="hood", remove="sword").code == "one_piece"
    assert seen(given, "aria")["pv"] == 25
    assert one(given.send("ChangeEquipment", actor="aria", equip="hood"), "CountChanged")["count"] == 82
    assert (seen(given, "aria")["worn"], seen(given, "aria")["pv"]) == (["mail", "hood"], 15)


def test_e27_a_potion_is_drunk_from_the_pack_and_heals_up_to_the_maximum():
    given = carrying("healing_draught", hp=20, max_hp=24)
    events = given.send("DrinkPotion", actor="aria", item="healing_draught", keep_turn=True, faces=[4, 4])
    assert types(events) == ["ActionTaken", "PowerUsed", "PackChanged", "HealingRolled", "HpChanged"]
    assert (given["aria"].hp, pack(given)) == (24, {})


def test_e27_a_wand_loses_a_charge_and_then_the_next_is_used():
    given = fight(aria(speed=60, pack=[{"item": "spark_wand", "count": 2}]), goblin())
    left = []
    for _ in range(4):
        given.send("WaveWand", actor="aria", item="spark_wand", targets=["g1"], faces=[1])
        left += [(stack.count, stack.charges) for stack in given["aria"].pack]
    assert (left, given["g1"].hp) == ([(2, 2), (2, 1), (1, None), (1, 2)], 4)


def test_e27_a_scroll_is_read_once():
    given = carrying("warding_scroll")
    assert given.refused("DrinkPotion", actor="aria", item="warding_scroll").code == "wrong_item"
    given.send("ReadScroll", actor="aria", item="warding_scroll")
    assert seen(given, "aria")["dv"] == 127
    assert given.refused("ReadScroll", actor="aria", item="warding_scroll").code == "not_in_pack"


@pytest.mark.parametrize(
    ("item", "faces", "hp"),
    [("fire_flask", [39, 3, 4], 43), ("fire_flask", [40], 50), ("stone", [39, 3], 49)],
)
def test_e27_a_thrown_item_must_hit_and_is_used_up(item, faces, hp):
    given = carrying(item)
    assert (
        one(given.send("ThrowItem", actor="aria", item=item, target="g1", faces=faces), "AttackRolled")[
            "target_number"
        ]
        == 39
    )
    assert (given["g1"].hp, pack(given)) == (hp, {})


def test_e27_an_item_is_taken_out_into_a_free_hand_and_keeps_its_charges():
    given = carrying("spark_wand", "rope")
    given.send("TakeOutItem", actor="aria", item="spark_wand")
    assert (hands(given), pack(given)) == (["sword", "spark_wand"], {"rope": 1})
    assert given.refused("TakeOutItem", actor="aria", item="rope").code == "hands_full"
    given.send("WaveWand", actor="aria", item="spark_wand", targets=["g1"], faces=[1])
    given.send("Drop", actor="aria", item="spark_wand")
    given.send("PickUp", actor="aria", item="spark_wand")
    assert plain(given["aria"].pack)[1] == {"item": "spark_wand", "count": 1, "charges": 2}


def test_e27_a_torch_needs_a_hand_and_helps_once_lit():
    given = carrying("torch", weapons=[SWORD, SHIELD])
    assert given.refused("LightTorch", actor="aria").code == "hands_full"
    given.send("Drop", actor="aria", item="buckler")
    given.send("LightTorch", actor="aria")
    assert (seen(given, "aria")["hands"][1], pack(given)) == ({"item": "torch", "lit": True}, {})
    assert (
        one(given.send("UseSkill", actor="aria", skill="perception", faces=[1]), "CheckRolled")[
            "target_number"
        ]
        == 60
    )


def test_e29_what_is_dropped_lies_on_the_ground_and_e27_anyone_beside_it_picks_it_up():
    given = fight(aria(), goblin(weapons=[{"id": "sword", "damage": "1D4"}]), counts=[20, 15])
    assert types(given.send("Drop", actor="aria", item="sword")) == ["GearChanged", "ItemLanded"]
    assert (hands(given), ground(given)) == ([], [("sword", [2, 3])])
    given.send("EndTurn", actor="aria")
    given.send("PickUp", actor="g1", item="sword")
    assert [(each.id, each.damage) for each in given["g1"].gear.weapons] == [
        ("sword", "1D4"),
        ("sword-2", "2D6+1"),
    ]
    assert (hands(given, "g1"), ground(given)) == (["sword", "sword-2"], [])


def test_e27_picking_up_reaches_one_cell():
    given = carrying()
    rule(given, "PlaceItem", position=[0, 3], stack={"item": "anvil", "count": 3})
    assert given.refused("PickUp", actor="aria", item="anvil").code == "nothing_there"
    given.send("Move", actor="aria", to=[1, 2])
    given.send("PickUp", actor="aria", item="anvil")
    assert pack(given) == {"anvil": 3}


def test_e29_a_few_words_are_free_but_only_in_the_turn_of_the_speaker():
    given = carrying()
    assert given.send("Say", actor="aria", words="待て！") == [
        {"type": "Spoke", "combatant": "aria", "words": "待て！", "rule": "E29"}
    ]
    assert (seen(given, "aria")["said"], seen(given, "aria")["acted"]) == ("待て！", False)
    assert given.refused("Say", actor="g1", words="No").code == "not_your_turn"


def test_an_edited_sheet_corrects_a_weapon_and_brings_back_none_that_was_dropped():
    given = carrying(weapons=[SWORD, SHIELD])
    given.send("Drop", actor="aria", item="buckler")
    rule(
        given,
        "EditCombatant",
        combatant="aria",
        sheet=aria(speed=60, weapons=[{**SWORD, "damage": "3D6"}, SHIELD, BOW]),
    )
    assert [(each.id, each.damage) for each in given["aria"].gear.weapons] == [
        ("sword", "3D6"),
        ("bow", "1D8+1D4"),
    ]
    assert hands(given) == ["sword"]


def test_equipment_carries_over_to_the_next_fight_as_it_ended():
    given = carrying("torch", weapons=[SWORD, BOW], armour=[HELM, HOOD])
    given.send("Drop", actor="aria", item="sword")
    given.send("LightTorch", actor="aria")
    given.send("ChangeEquipment", actor="aria", equip="hood")
    following = Given(ELONA, [plain(carried_over(ELONA, given.fight, "aria", (0, 0)))])
    assert (seen(following, "aria")["weapons"], seen(following, "aria")["worn"]) == ([BOW], ["hood"])
    assert (hands(following), pack(following)) == ([], {"torch": 1})


def test_a_thrown_flask_waits_behind_an_evade_and_a_cursed_wand_behind_a_shaman():
    hex_wand = {"id": "hex", "kind": "wand", "range_m": 5, "curse": True}
    foe = goblin(feats=["evade", "shaman"], reactions="ask")
    given = fight(aria(pack=[{"item": "fire_flask"}, {"item": "hex"}]), foe, content={"items": [hex_wand]})
    given.send("ThrowItem", actor="aria", item="fire_flask", target="g1", faces=[1])
    assert one(given.answer("Decline", faces=[1, 2]), "DamageRolled")["damage"] == 3
    given.send("WaveWand", actor="aria", item="hex", targets=["g1"])
    assert one(given.answer("Decline"), "TurnEnded")


def test_a_misspelt_skill_or_thing_in_hand_is_refused_rather_than_ignored():
    with pytest.raises(ValidationError, match="Write it as 'tactics'"):
        Given(ELONA, [aria(skills={"Ｔactics": 60})])
    with pytest.raises(Refusal, match="lists 'swrod'"):
        Given(ELONA, [aria(hands=[{"item": "swrod"}])])
