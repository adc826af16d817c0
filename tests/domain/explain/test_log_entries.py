"""The log has words for every commit."""

import json

import pytest

from ransen.domain.rulesets import RULESETS
from tests.support.client import Fight, ok


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_commit_that_holds_only_details_is_not_blank(table, ruleset):
    fight = Fight(
        ok(table.gm.post(f"{table.path}/fights", json.loads(ruleset.demo.creation)))["id"], table.gm
    )
    first = fight.read()["combatants"][0]
    fight.do("AssignSeat", combatant=first["id"], seat=table.seat().id)
    ok(table.gm.put(f"{table.path}/content/{ruleset.id}", {"conditions": [{"id": "soaked"}]}))
    fight.do("LoadContent")
    fight.do("RotateSeed")
    entries = fight.read("/log")["entries"]
    assert entries[1]["lines"] == [f"{first['name']} is handed to a player."]
    assert [entry["headline"] for entry in entries if not entry["lines"]] == []


def test_a_player_reads_who_attacks_whom_though_the_attackers_sheet_is_concealed(table):
    sheet = {"hp": 99, "speed": 10}
    hero = sheet | {"id": "hero", "name": "Hero", "side": "friendly", "position": [1, 1]}
    imp = sheet | {"id": "imp", "name": "Imp", "side": "hostile", "position": [2, 1]}
    fight = table.fight("elona", [hero, imp], dice="supplied")
    fight.do("StartFight", faces=[1, 1, 9, 9])
    fight.do("DeclareAttack", actor="imp", target="hero", faces=[78])
    assert fight.read("/log", table.seat())["entries"][-1]["lines"][0] == "Imp attacks Hero: 78. A miss."
