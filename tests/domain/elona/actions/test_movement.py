import pytest

from tests.domain.elona.party import (
    BOW,
    SHIELD,
    ally,
    aria,
    conditions,
    fight,
    finish_round,
    goblin,
    one,
    rule,
    terms,
)
from tests.domain.given import PLAYER, only, types

CORRIDOR = {"width": 12, "height": 1}


def room(state="closed"):
    """A wall runs between columns 2 and 3, with a door in row 3."""
    walls = [[[2, y], [3, y]] for y in range(12) if y != 3]
    return {
        "width": 12,
        "height": 12,
        "walls": walls,
        "doors": [{"id": "door", "between": [[2, 3], [3, 3]], "state": state}],
    }


def test_e27_a_move_goes_half_the_speed_and_a_diagonal_step_costs_1_m():
    given = fight(aria(), goblin(position=[9, 0]))
    assert given.refused("Move", actor="aria", to=[7, 3]).code == "out_of_reach"
    assert given.send("Move", actor="aria", to=[6, 7])[1] == {
        "type": "Moved",
        "combatant": "aria",
        "path": [[3, 4], [4, 5], [5, 6], [6, 7]],
        "position": [6, 7],
        "cost_m": 4,
        "ran": False,
        "rule": "E27",
    }


def test_e27_a_run_goes_twice_the_speed():
    given = fight(aria(speed=4), goblin(position=[9, 0]))
    assert given.refused("Run", actor="aria", to=[11, 3]).code == "out_of_reach"
    assert one(given.send("Run", actor="aria", to=[10, 3]), "Moved")["cost_m"] == 8


def test_e27_for_the_rest_of_its_round_a_runner_has_no_dv_and_no_evade():
    given = fight(aria(feats=["evade"]), goblin(), counts=[20, 15])
    given.send("Run", actor="aria", to=[2, 2])
    events = given.send("DeclareAttack", actor="g1", target="aria", faces=[50, 1])
    assert terms(one(events, "AttackRolled")["dv"]) == [("sheet", 27), ("ran", -27)]
    assert one(events, "ReactionSettled")["why"] == "ran"
    finish_round(given, 2, 20)
    events = given.send("DeclareAttack", actor="g1", target="aria", faces=[48])
    assert (one(events, "AttackRolled")["target_number"], given.prompt.kind) == (48, "evade")


def test_e27_a_runner_keeps_shield_evade():
    given = fight(aria(feats=["evade", "shield_evade"], weapons=[SHIELD]), goblin(), counts=[20, 15])
    given.send("Run", actor="aria", to=[2, 2])
    given.send("DeclareAttack", actor="g1", target="aria", faces=[1])
    assert given.refused("Evade", actor="aria", prompt=given.prompt.id, shield=False).rule == "E18"
    assert one(given.answer("Evade", faces=[25]), "CheckRolled")["skill"] == "shield"


def test_e4_one_passes_through_its_own_side_only_and_stops_on_nobody_still_fighting():
    foes = goblin(position=[3, 0]), goblin("g2", position=[9, 0])
    given = fight(aria(position=[0, 0]), ally(position=[1, 0]), *foes, map=CORRIDOR)
    assert given.refused("Move", actor="aria", to=[1, 0]).code == "cell_taken"
    assert given.refused("Move", actor="aria", to=[4, 0]).code == "out_of_reach"
    rule(given, "SetState", combatant="g1", state="dead")
    assert one(given.send("Move", actor="aria", to=[3, 0]), "Moved")["path"] == [[1, 0], [2, 0], [3, 0]]


def test_e4_a_step_cannot_cut_the_corner_of_a_wall():
    given = fight(aria(), goblin(position=[9, 9]), map=room("open"))
    assert given.refused("Move", actor="aria", path=[[3, 4]]).code == "bad_path"
    assert one(given.send("Move", actor="aria", to=[3, 4]), "Moved")["path"] == [[3, 3], [3, 4]]


def test_e4_a_shut_door_stops_steps_blows_and_spells_until_it_is_opened():
    given = fight(aria(spells=["ember_dart"]), goblin(position=[4, 3]), map=room())
    assert given.refused("Move", actor="aria", to=[3, 3]).code == "out_of_reach"
    assert given.refused("DeclareAttack", actor="aria", target="g1").rule == "E4"
    assert given.refused("CastSpell", actor="aria", spell="ember_dart", targets=["g1"]).rule == "E4"
    assert given.send("OpenDoor", actor="aria", door="door")[1] == {
        "type": "DoorChanged",
        "door": "door",
        "state": "open",
        "rule": "E27",
    }
    assert one(given.send("DeclareAttack", actor="aria", target="g1", faces=[90]), "AttackRolled")


def test_e4_a_wall_shelters_from_an_area_and_a_combatant_from_nothing():
    given = fight(
        aria(position=[0, 5], weapons=[BOW], spells=["hailburst"]),
        ally(position=[1, 5]),
        goblin(position=[2, 5]),
        goblin("g2", position=[3, 5]),
        map=room(),
    )
    assert one(given.send("DeclareAttack", actor="aria", target="g1", faces=[90]), "AttackRolled")
    events = given.send(
        "CastSpell",
        actor="aria",
        spell="hailburst",
        at=[2, 5],
        modifiers=[{"stat": "check", "value": 50}],
        faces=[1, 1, 1, 2, 2],
    )
    assert [(each["target"], each["damage"]) for each in only(events, "DamageRolled")] == [
        ("ben", 2),
        ("g1", 4),
    ]


def test_e27_only_an_unlocked_door_opens_and_only_from_beside_it():
    assert (
        fight(aria(), goblin(), map=room("locked")).refused("OpenDoor", actor="aria", door="door").code
        == "door_locked"
    )
    far = fight(aria(position=[1, 3]), goblin(), map=room())
    assert far.refused("OpenDoor", actor="aria", door="door").code == "out_of_range"


@pytest.mark.parametrize(("roll", "state"), [(45, "broken"), (46, "locked")])
def test_e27_a_tackle_may_break_a_door(roll, state):
    given = fight(aria(), goblin(), map=room("locked"))
    assert (
        one(given.send("Tackle", actor="aria", door="door", faces=[roll]), "CheckRolled")["purpose"]
        == "tackle"
    )
    assert given.grid()["map"]["doors"][0]["state"] == state


def test_e27_a_tackle_gives_a_neighbour_a_recovery_check():
    given = fight(aria(), ally(conditions=["sleep"], skills={"endurance": 20}), goblin())
    assert given.refused("Tackle", actor="aria", target="g1").code == "nothing_to_cure"
    check = one(given.send("Tackle", actor="aria", target="ben", faces=[20]), "CheckRolled")
    assert (check["combatant"], check["rule"], conditions(given, "ben")) == ("ben", "E24", {})


def test_e27_the_entangled_cannot_move_until_they_escape_with_10_more_for_each_failure():
    given = fight(aria(conditions=["entangled"]), goblin())
    assert given.refused("Move", actor="aria", to=[2, 2]).code == "cannot_move"
    given.send("Escape", actor="aria", faces=[46])
    assert one(given.send("Escape", actor="aria", faces=[54]), "CheckRolled")["target_number"] == 55
    assert given.refused("Escape", actor="aria").code == "not_entangled"
    assert one(given.send("Move", actor="aria", to=[2, 2]), "Moved")


def test_e29_going_prone_is_free_and_lasts_until_a_move():
    given = fight(aria(), goblin())
    assert types(given.send("GoProne", actor="aria")) == ["ConditionAdded"]
    assert (
        one(given.send("DeclareAttack", actor="aria", target="g1", faces=[90]), "AttackRolled")[
            "target_number"
        ]
        == 44
    )
    assert one(given.send("Move", actor="aria", to=[2, 2]), "ConditionEnded")["why"] == "moved"


def test_a_listed_move_stays_on_the_map_unless_a_cell_off_it_is_chosen():
    move = next(each for each in fight(aria(), goblin()).actions("aria") if each["command"]["type"] == "Move")
    assert (move["command"]["to"], move["cells"][-1]) == ([0, 0], [-1, 7])


def test_running_into_the_hidden_shortens_the_move_and_reveals_it():
    given = fight(aria(position=[0, 0]), goblin(position=[3, 0], hidden=True), map=CORRIDOR)
    assert given.preview("Move", PLAYER, actor="aria", to=[4, 0])["cost_m"] == 4
    events = given.send("Move", PLAYER, actor="aria", to=[4, 0])
    assert (one(events, "CombatantRevealed")["combatant"], given["aria"].position) == ("g1", (2, 0))
