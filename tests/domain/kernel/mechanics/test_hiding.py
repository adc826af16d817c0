import json

from tests.domain.given import PLAYER, only


def ambushed(system, position):
    fight = system.running()
    lurker = system.sheet("lurker", "hostile", position, hidden=True, hp=4242)
    fight.send("Join", combatant=lurker, faces=[1, 1] if system.id == "elona" else [])
    return fight


def test_a_hidden_combatant_joins_without_a_trace(system):
    fight = ambushed(system, [2, 4])

    seen = [fight.public, fight.view(PLAYER), fight.initiative(PLAYER), fight.grid(PLAYER)]

    assert (fight.public["events"], fight.public["rolls"], fight.public["command"]) == ([], [], None)
    assert "lurker" not in json.dumps([*seen, fight.actions("hero", PLAYER)])


def test_a_player_is_told_the_same_of_the_hidden_as_of_nobody(system):
    fight = ambushed(system, [2, 3])

    hidden, nobody = (
        fight.refused("DeclareAttack", PLAYER, actor="hero", target=id) for id in ("lurker", "x")
    )

    assert (hidden.code, hidden.detail.replace("lurker", "x")) == (nobody.code, nobody.detail)


def test_running_into_the_hidden_shortens_the_move_and_reveals_it_but_not_its_sheet(system):
    fight = ambushed(system, [2, 4])
    path = [[2, 3], [2, 4], [2, 5]]

    assert fight.preview("Move", PLAYER, actor="hero", path=path)["path"] == path
    fight.send("Move", PLAYER, actor="hero", path=path)

    (revealed,) = only(fight.public["events"], "CombatantRevealed")
    assert (fight["hero"].position, revealed["position"], revealed["entry"]) == ((2, 3), [2, 4], None)


def test_an_enemys_numbers_are_null_until_an_event_reveals_them(system):
    fight = system.given()
    assert fight.view(PLAYER)["combatants"][1]["hp"] is None

    fight.send("Reveal", combatant="foe", sheet=True)

    assert fight.public["events"][0]["entry"]["hp"] == fight.view(PLAYER)["combatants"][1]["hp"] == 30


def test_open_sheets_shows_an_enemys_numbers_from_the_start(system):
    assert system.given(options={"open_sheets": True}).view(PLAYER)["combatants"][1]["hp"] == 30


def test_players_are_told_who_vanishes_and_a_seated_combatant_cannot(system):
    fight = system.given()

    fight.send("Hide", combatant="foe")

    assert fight.public["events"] == [{"type": "CombatantHidden", "combatant": "foe"}]
    assert fight.refused("Hide", combatant="hero").code == "hidden_with_seat"
