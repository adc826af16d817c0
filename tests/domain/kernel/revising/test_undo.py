"""Undo, and what a rewind does to seats and to verdicts."""

from tests.domain.given import OTHER_PLAYER, PLAYER, types
from tests.domain.kernel.revising.test_going_back import struck
from tests.services.audit.logs import export, verified


def test_undo_takes_back_a_mistaken_seat_and_leaves_the_attack_before_it(system):
    fight = struck(system)
    fight.send("AssignSeat", combatant="foe", seat=PLAYER.seat)

    fight.send("Undo")

    assert (fight["foe"].hp, fight.fight.record.seats) == (23, {"hero": PLAYER.seat})
    assert fight.view(PLAYER)["combatants"][1]["hp"] is None


def test_a_rewind_does_not_hand_over_an_enemy_whose_id_an_ally_has_taken(system):
    fight = system.given()
    fight.send("Remove", combatant="foe")
    fight.send("Join", combatant=system.sheet("foe", "friendly", [5, 5], seat=OTHER_PLAYER.seat))

    fight.send("Rewind", to_version=1, reason="Wrong one")

    foe = fight.view(OTHER_PLAYER)["combatants"][1]
    assert (foe["side"], foe["seat"], foe["sheet"]) == ("hostile", None, None)
    fight.send("Undo")
    assert fight.fight.record.seats["foe"] == OTHER_PLAYER.seat
    assert verified(export(fight)).rules.same == 5


def test_undo_takes_back_a_rewind_passes_over_what_is_beside_the_game_and_goes_further_each_time(system):
    fight = system.given()
    for hp in (20, 10):
        fight.send("SetHp", combatant="foe", hp=hp, reason="A trap")
    fight.send("Rewind", to_version=1, reason="Too far")
    fight.send("RollDice", formula="1D6", faces=[1])
    fight.send("RaiseDispute", PLAYER, version=2, comment="Why?")

    for expected in (10, 20, 30):
        fight.send("Undo")
        assert fight["foe"].hp == expected

    assert fight.refused("Undo").code == "nothing_to_undo"
    assert fight.refused("Undo", PLAYER).code == "forbidden"


def test_taking_back_a_verdicts_correction_reopens_the_dispute(system):
    fight = struck(system)
    fight.send("RaiseDispute", PLAYER, version=4, comment="I was blessed")
    redo = {
        "type": "Redo",
        "version": 4,
        "reason": "So you were",
        "modifiers": [{"stat": "damage", "value": 2}],
    }
    fight.send("SettleDispute", dispute=5, verdict="overturned", reason="Agreed", correction=redo)

    events = fight.send("Undo")

    assert types(events)[-1] == "DisputeReopened"
    assert (fight["foe"].hp, fight.view()["open_disputes"]) == (23, [5])


def test_a_rewind_does_not_store_a_map_that_has_not_changed(system):
    fight = system.given()
    fight.send("SetHp", combatant="foe", hp=1, reason="A trap")
    assert fight.send("Undo")[1]["play"]["map"]["width"] == 1 and fight.play.map.width == 12

    fight.send("EditMap", map={"width": 9, "height": 9})
    fight.send("Undo")

    assert fight.play.map.width == 12
