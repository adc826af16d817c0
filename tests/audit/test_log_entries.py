"""The log has words for every commit."""

import json

import pytest

from domain.rulesets import RULESETS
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
