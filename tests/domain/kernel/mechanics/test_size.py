"""Creatures of several cells, in both rulesets. The hero is at [2, 2], and the foe at [3, 2]."""

import pytest

from tests.domain.given import PLAYER, only


def ruled(fight, type, **fields):
    return fight.send(type, reason="A test", **fields)


def test_any_cell_of_a_large_creature_can_be_struck(system):
    fight = system.running(hero={"position": [7, 3]}, foe={"position": [4, 2], "size": 3})
    attacks = [each for each in fight.actions("hero", PLAYER) if each["command"]["type"] == "DeclareAttack"]
    assert attacks[0]["targets"] == ["foe"]
    fight.send("DeclareAttack", PLAYER, actor="hero", target="foe", faces=system.hit)
    assert fight.prompt.combatant == "foe"


def test_players_see_the_size_of_a_concealed_creature(system):
    fight = system.given(foe={"size": 3})
    assert (fight.view(PLAYER)["combatants"][1]["size"], fight.grid(PLAYER)["sizes"]) == (3, {"foe": 3})
    assert only(fight.public["events"], "CombatantJoined")[1]["size"] == 3


@pytest.mark.parametrize(
    ("position", "code"), [([1, 1], "cell_taken"), ([11, 5], "off_the_map"), ([6, 6], "no_room")]
)
def test_a_large_creature_is_placed_only_where_all_of_it_fits(system, position, code):
    fight = system.given(foe={"size": 2}, map={"width": 12, "height": 12, "walls": [[[6, 7], [7, 7]]]})
    assert fight.refused("SetPosition", combatant="foe", position=position, reason="A test").code == code


def test_a_creature_cannot_grow_over_another_nor_have_a_door_shut_through_it(system):
    door = {"id": "gate", "between": [[3, 2], [4, 2]], "state": "open"}
    fight = system.given(foe={"size": 2}, map={"width": 12, "height": 12, "doors": [door]})
    grown = system.sheet("hero", "friendly", [2, 2], size=2)
    assert fight.refused("EditCombatant", combatant="hero", sheet=grown, reason="Grow").code == "cell_taken"
    assert fight.refused("SetDoor", door="gate", state="closed").code == "no_room"


def test_nobody_walks_through_any_cell_of_a_large_foe(system):
    fight = system.running(foe={"size": 2})
    assert fight.refused("Move", actor="hero", path=[[2, 3], [3, 3], [3, 4]]).code == "bad_path"


def test_a_large_mover_runs_into_the_hidden_with_any_of_its_cells(system):
    fight = system.running(hero={"position": [0, 2], "size": 2})
    fight.send("Join", combatant=system.sheet("rat", "hostile", [1, 5], hidden=True), faces=system.latecomer)
    fight.send("Move", PLAYER, actor="hero", path=[[0, 3], [0, 4], [0, 5]])
    assert (fight["hero"].position, fight["rat"].hidden) == ((0, 3), False)


def test_a_large_mover_flees_once_any_of_its_cells_leaves_the_map(system):
    fight = system.running(hero={"position": [9, 5], "size": 2})
    assert not fight.preview("Move", actor="hero", to=[10, 5])["flees"]
    fight.send("Move", actor="hero", to=[11, 5])
    assert (fight["hero"].state, fight["hero"].position) == ("fled", (10, 5))


def test_a_large_creature_rises_where_all_of_it_has_room(system):
    fight = system.given(foe={"size": 2, "state": "down"}, hero={"position": [4, 3]})
    ruled(fight, "SetState", combatant="foe", state="active")
    assert fight["foe"].position == (3, 1)


@pytest.mark.parametrize(("hp", "max_hp"), [(12, 30), (-3, 30), (40, 40)])
def test_an_edited_sheet_with_no_maximum_never_lowers_it(system, hp, max_hp):
    fight = system.given(hero={"mp": 9})
    ruled(fight, "EditCombatant", combatant="hero", sheet=system.sheet("hero", "friendly", [2, 2], hp=hp))
    hero = fight["hero"]
    assert (hero.hp, hero.max_hp, hero.mp, hero.max_mp) == (30, max_hp, 9, 9)


def test_a_negative_hp_cannot_stand_for_the_maximum(system):
    joining = system.sheet("ghost", "hostile", [5, 5], hp=-3)
    assert system.given().refused("Join", combatant=joining).code == "maximum_needed"
