"""A ruleset from another package gets all that the built-in ones have, with nothing patched."""

import json
import subprocess
import sys

import jsonschema_rs
import pytest

from ransen.domain.rulesets import BadRuleset, InstalledRulesets
from tests.support.client import Fight, Table, ok
from tests.support.sample_fights import play_on
from tests.support.server import ransen

SHEETS = [
    {"id": "ann", "name": "Ann", "side": "friendly", "position": [1, 1], "hp": 20, "strength": 30},
    {"id": "ogre", "name": "Ogre", "side": "hostile", "position": [2, 1], "hp": 24, "strength": 4},
]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_it_passes_the_test_kit_and_plays_as_a_library(installed):
    result = python(
        "import json, ransen_brawl, ransen, ransen.testing\n"
        "ransen.testing.check_ruleset(ransen_brawl.BRAWL)\n"
        "print(ransen.Fight(ransen_brawl.TAVERN).send({'type': 'StartFight'})['events'][-1]['combatant'])"
    )
    assert result.stdout == "ann\n", result.stderr


def test_a_view_of_its_own_is_described_with_its_own_sheet_options_and_combatants(installed):
    result = python(
        "import json, msgspec, ransen, ransen_brawl\n"
        "class Rules(ransen.Options, frozen=True): rowdy: bool = False\n"
        "class Room(ransen.View, frozen=True): noise: ransen.Public[int] = 0\n"
        "class Brawler(ransen.CombatantView, frozen=True): drinks: ransen.Public[int] = 0\n"
        "own = dict(sheet=ransen_brawl.BrawlSheet, options=Rules, view=Room, combatant_view=Brawler)\n"
        "print(json.dumps(msgspec.json.schema(ransen.types_of('ransen_brawl', **own).view)))"
    )
    assert result.returncode == 0, result.stderr
    shapes = json.loads(result.stdout)["$defs"]
    own = {"Room": "noise", "Brawler": "drinks", "Rules": "rowdy", "BrawlSheet": "strength"}
    assert all(field in shapes[name]["properties"] for name, field in own.items())


def test_it_is_served_described_explained_and_verified_and_its_fights_say_when_it_is_gone(
    installed, start_server, monkeypatch, tmp_path
):
    server = start_server("--demo", rate_limit=0)
    table = Table(server)
    player = table.seat()
    assert [each["id"] for each in ok(server.http.get("/v1/rulesets"))["rulesets"]][-1] == "brawl"
    fight = table.fight("brawl", [SHEETS[0] | {"seat": player.id}, SHEETS[1]])
    fight.do("StartFight")

    refused = fight.send({"type": "Punch", "actor": "ogre", "target": "ann"})
    assert (refused.status_code, refused.json()["detail"]) == (422, "It is not the turn of Ogre.")
    (offer,) = fight.read("/actions", player, actor="ann")["actions"]
    receipt = ok(fight.send(offer["command"], player))
    assert fight.read(by=player)["winner"] == "friendly"
    assert fight.read(by=player)["combatants"][1]["sheet"] is None

    for shape, value in (("commit", receipt), ("view", fight.read()), ("grid", fight.read("/grid"))):
        jsonschema_rs.validate(ok(server.http.get(f"/v1/rulesets/brawl/schemas/{shape}")), value)
    document = ok(server.http.get("/openapi.json"))
    assert "strength" in document["components"]["schemas"]["BrawlSheet"]["properties"]
    assert "no_foe" in json.dumps(document)

    face = receipt["rolls"][0]["faces"][0]
    for lang in ("en", "ja"):
        told = fight.read(f"/commits/{receipt['version']}/explanation", player, lang=lang)
        assert f"Ann punches Ogre, rolling {face}." in [step["text"] for step in told["steps"]]
    assert fight.read("/statistics")["seats"]

    fight.do("Rewind", to_version=2, reason="Again")
    play_on(fight, 1)
    export = tmp_path / "fight.jsonl"
    export.write_bytes(table.gm.get(f"{fight.path}/export").content)
    assert "5 commands, decided again with the same result" in ransen("verify", export).stdout
    assert "Ann punches Ogre" in ransen("replay", export).stdout

    ok(table.gm.get(f"{table.path}/rulings"))
    monkeypatch.delenv("PYTHONPATH")
    server.restart()
    gone = Fight(fight.id, table.gm)
    for answer in (table.gm.get(gone.path), gone.send({"type": "RollDice", "formula": "1D6"})):
        assert (answer.status_code, answer.json()["code"]) == (422, "ruleset_not_installed")
        assert "brawl" in answer.json()["detail"]
    assert "no ruleset 'brawl'" in ransen("verify", export).stdout
    assert ransen("rebuild", database_url=server.database_url).returncode == 0
    assert [each["id"] for each in ok(table.gm.get(f"{table.path}/fights"))["fights"]] == [fight.id]
    assert [each["text"] for each in ok(table.gm.get(f"{table.path}/rulings"))["entries"]] == ["Again"]
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        ("elona = ransen.domain.elona.ruleset:ELONA", "Both ransen and other register the ruleset 'elona'"),
        ("lost = no_such_module:RULES", "'lost' of the package other cannot be imported"),
        ("alias = ransen.domain.elona.ruleset:ELONA", "whose `id` is the name of its entry point"),
    ],
)
def test_a_package_that_registers_a_bad_ruleset_is_named(entry, why, tmp_path, monkeypatch):
    (about := tmp_path / "other-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: other\nVersion: 1\n")
    (about / "entry_points.txt").write_text(f"[ransen.rulesets]\n{entry}\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(BadRuleset, match=why):
        dict(InstalledRulesets())
