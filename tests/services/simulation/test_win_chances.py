"""The chance to win along a fight, and around a dispute."""

from tests.services.simulation.fights import SIMPLE, fight, hero, imp


def swung_by_a_ruling():
    """The imp is all but sure to win, until the GM takes away nearly all its HP."""
    played = fight(hero(hp=30, accuracy=6), imp(hp=90, accuracy=6))
    played.send({"type": "StartFight"})
    for _ in range(40):
        played.send({"type": "RollDice", "formula": "1d6"})
    ruling = played.send({"type": "SetHp", "combatant": "imp1", "hp": 1, "reason": "A rockfall"})["version"]
    for _ in range(31):
        played.send({"type": "RollDice", "formula": "1d6"})
    return played, ruling


def test_the_turning_point_is_the_commit_that_swung_the_fight():
    played, ruling = swung_by_a_ruling()
    end = played.send({"type": "SetHp", "combatant": "imp1", "hp": 0, "reason": "It bleeds"})["version"]
    played.send({"type": "CloseFight"})
    chances = played.win_chances(runs=8, tactics=SIMPLE)
    [turn] = chances["turning_points"]
    assert turn["version"] == ruling
    assert turn["before"]["value"] < 0.1 < 0.9 < turn["after"]["value"]
    last = chances["moments"][-1]
    assert (last["version"], last["runs"], last["chance"]) == (end, 0, {"value": 1, "low": 1, "high": 1})


def test_rewound_play_is_left_out():
    played, _ = swung_by_a_ruling()
    rewind = played.send({"type": "Rewind", "to_version": 3, "reason": "No"})["version"]
    chances = played.win_chances(runs=5, tactics=SIMPLE)
    assert [each["version"] for each in chances["moments"]] == [1, 2, 3, rewind]
    assert chances["turning_points"] == []


def test_a_dispute_weighs_the_contested_commit_and_its_correction():
    played, ruling = swung_by_a_ruling()
    dispute = played.send({"type": "RaiseDispute", "version": ruling, "comment": "Too kind"})["version"]
    assert played.win_chances(runs=5, tactics=SIMPLE, dispute=dispute)["correction"] is None
    correction = {"type": "Rewind", "to_version": ruling - 1, "reason": "Agreed"}
    verdict = {"type": "SettleDispute", "dispute": dispute, "verdict": "overturned", "reason": "Agreed"}
    settled = played.send(verdict | {"correction": correction})["version"]
    chances = played.win_chances(runs=5, tactics=SIMPLE, dispute=dispute)
    assert (chances["contested"]["version"], chances["correction"]["version"]) == (ruling, settled)
    assert chances["contested"]["change"]["low"] > 0.5
    assert chances["correction"]["change"]["high"] < -0.5
