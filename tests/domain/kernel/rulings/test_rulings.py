import msgspec
import pytest

from ransen.domain.kernel.mechanics.carrying_over import carried_over
from tests.domain.given import OTHER_PLAYER, PLAYER, SPECTATOR, only, types

RULINGS = [
    ("SetHp", {"hp": 7}, "hp", 7),
    ("SetMp", {"mp": 2}, "mp", 2),
    ("SetPack", {"pack": [{"item": "rope"}]}, "pack", [{"item": "rope", "count": 1, "charges": None}]),
    ("SetSide", {"side": "hostile"}, "side", "hostile"),
    ("SetPosition", {"position": [9, 9]}, "position", [9, 9]),
    ("SetState", {"state": "surrendered"}, "state", "surrendered"),
]


@pytest.mark.parametrize(("ruling", "fields", "shown", "value"), RULINGS)
def test_a_ruling_changes_the_fight_and_logs_its_reason(system, ruling, fields, shown, value):
    fight = system.given(hero={"mp": 5})

    events = fight.send(ruling, combatant="hero", reason="As agreed", **fields)

    assert events[0] == {"type": "RulingMade", "ruling": ruling, "reason": "As agreed", "combatant": "hero"}
    assert fight.view()["combatants"][0][shown] == value
    assert fight.refused(ruling, PLAYER, combatant="hero", reason="Please", **fields).code == "forbidden"


def test_a_ruling_needs_a_reason(system):
    fight = system.given()

    assert fight.refused("SetHp", combatant="hero", hp=1, reason=" \n").code == "reason_needed"
    with pytest.raises(msgspec.ValidationError, match="reason"):
        fight.send("SetHp", combatant="hero", hp=1)


@pytest.mark.parametrize(
    ("ruling", "fields", "code"),
    [
        ("SetHp", {"hp": 31}, "over_maximum"),
        ("SetPosition", {"position": [3, 2]}, "cell_taken"),
        ("SetPosition", {"position": [12, 0]}, "off_the_map"),
        ("SetCondition", {"condition": "smitten"}, "unknown_content"),
        ("SetModifier", {"stat": "damgae", "value": 1}, "unknown_stat"),
    ],
)
def test_a_ruling_that_cannot_be_meant_is_refused(system, ruling, fields, code):
    assert system.given().refused(ruling, combatant="hero", reason="A slip", **fields).code == code


def test_a_modifier_from_one_source_is_replaced_rather_than_stacked(system):
    fight = system.prompted()
    for value in (5, 2):
        fight.send("SetModifier", combatant="hero", stat="damage", value=value, source="rage", reason="Rage")

    fight.answer("Decline", faces=[3, 4])

    assert fight["foe"].hp == 30 - 7 - 2


def test_a_situational_modifier_is_the_gms_and_lasts_through_the_prompt(system):
    fight = system.running(foe={"reactions": "ask"})
    attack = {"actor": "hero", "target": "foe", "faces": system.hit}
    high_ground = [{"stat": "damage", "value": 4, "source": "high ground"}]

    assert fight.refused("DeclareAttack", PLAYER, modifiers=high_ground, **attack).code == "forbidden"
    fight.send("DeclareAttack", modifiers=high_ground, **attack)
    fight.answer("Decline", faces=[3, 4])

    assert fight["foe"].hp == 30 - 7 - 4


def test_one_who_is_stood_up_takes_the_nearest_free_cell(system):
    fight = system.given()
    fight.send("SetState", combatant="hero", state="surrendered", reason="Yields")
    fight.send("SetPosition", combatant="foe", position=[2, 2], reason="Stands over her")

    fight.send("SetState", combatant="hero", state="active", reason="A feint")

    assert fight["hero"].position == (2, 1)


def test_ending_the_fight_closes_its_prompt(system):
    fight = system.prompted()

    events = fight.send("EndFight", reason="Parley")

    assert types(events)[:3] == ["RulingMade", "PromptClosed", "FightEnded"]
    assert [fight.view()[field] for field in ("status", "winner", "prompt")] == ["ended", None, None]


def test_a_combatant_is_commanded_by_the_seat_that_it_is_handed_to(system):
    fight = system.running()

    fight.send("AssignSeat", combatant="hero", seat=OTHER_PLAYER.seat)

    assert fight.refused("EndTurn", PLAYER, actor="hero").code == "forbidden"
    assert fight.refused("AssignSeat", combatant="hero", seat="nobody").code == "unknown_seat"
    assert fight.send("SetOrders", OTHER_PLAYER, actor="hero", reactions="never")[0]["reactions"] == "never"


def test_a_newcomer_with_an_old_id_does_not_inherit_its_seat(system):
    fight = system.given()
    fight.send("Remove", combatant="hero")

    fight.send("Join", combatant=system.sheet("hero", "hostile", [5, 5]))

    assert fight.view(PLAYER)["combatants"][1]["hp"] is None
    assert fight.refused("SetOrders", PLAYER, actor="hero", reactions="never").code == "forbidden"


def test_an_edited_sheet_keeps_what_the_fight_has_changed(system):
    fight = system.given()
    fight.send("SetHp", combatant="foe", hp=9, reason="Hurt")

    sheet = system.sheet("foe", "hostile", [0, 0], name="Ogre", hp=50)
    fight.send("EditCombatant", combatant="foe", sheet=sheet, reason="A typo")

    foe = fight["foe"]
    assert (foe.name, foe.hp, foe.max_hp, foe.position) == ("Ogre", 9, 50, (3, 2))


@pytest.mark.parametrize(
    ("grid", "code"),
    [
        ({"width": 3, "height": 3}, "off_the_map"),
        ({"width": 9, "height": 9, "walls": [[[0, 0], [1, 1]]]}, "bad_map"),
        ({"width": 9, "height": 9, "walls": [[[20, 20], [20, 21]]]}, "bad_map"),
    ],
)
def test_a_map_that_cannot_hold_the_fight_is_refused(system, grid, code):
    assert system.given().refused("EditMap", map=grid).code == code


def test_a_wall_drawn_in_the_fight_stops_a_blow(system):
    fight = system.running()

    fight.send("EditMap", map={"width": 12, "height": 12, "walls": [[[2, 2], [3, 2]]]})

    assert not [offer for offer in fight.actions("hero") if offer["command"]["type"] == "DeclareAttack"]


def test_a_free_roll_is_open_or_the_gms_secret(system):
    fight = system.given()

    assert fight.send("RollDice", PLAYER, formula="２Ｄ１０＋５", faces=[3, 9])[0]["total"] == 17
    assert fight.refused("RollDice", PLAYER, formula="1d6", secret=True).code == "forbidden"
    assert fight.refused("RollDice", SPECTATOR, formula="1d6").code == "forbidden"

    fight.send("RollDice", formula="1d100", label="Wandering", secret=True, faces=[77])

    assert fight.public["rolls"] == []
    assert set(fight.public["events"][0].values()) == {"DiceRolledInSecret", None}


def test_a_fight_takes_up_content_that_the_table_adds(system):
    fight = system.given()
    fight.load_content({"conditions": [{"id": "smitten", "cannot_move": True}]})

    fight.send("LoadContent")
    events = fight.send("SetCondition", combatant="hero", condition="smitten", rounds=2, reason="A glance")

    assert only(events, "ConditionAdded")[0]["until_round"] == 2
    assert fight.refused("LoadContent").code == "no_change"


def test_a_combatant_carries_its_wounds_and_what_is_left_of_a_condition(system):
    fight = system.given(content={"conditions": [{"id": "smitten"}]})
    fight.send("SetHp", combatant="hero", hp=11, reason="Hurt")
    fight.send("SetCondition", combatant="hero", condition="smitten", rounds=3, reason="A glance")

    sheet = carried_over(fight.ruleset, fight.fight, "hero", (0, 0))

    assert (sheet.hp, sheet.max_hp, sheet.seat, sheet.position) == (11, 30, PLAYER.seat, (0, 0))
    assert sheet.condition_rounds == {"smitten": 3}
