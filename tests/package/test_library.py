"""`ransen.Fight`: the rules in the process, with the JSON of the HTTP API."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ransen
from ransen.domain.rulesets import RULESETS
from ransen.testing import check_ruleset
from tests.services.audit.frozen_logs import FROZEN
from tests.services.audit.logs import each_ruleset, verified
from tests.services.simulation.fights import fight as duel
from tests.services.simulation.fights import hero, imp
from tests.support.client import Fight, ok
from tests.support.sample_fights import awaited, next_command

ROOT = Path(__file__).parents[2]
SERVER_MODULES = {"asyncpg", "httpx", "litestar", "redis", "uvicorn", "ransen.api", "ransen.infra"}
ROLL = {"type": "RollDice", "formula": "10D100"}


def python(code):
    variables = os.environ | {"PYTHONPATH": str(Path(__file__).parent / "brawl")}
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=variables)
    assert result.returncode == 0, result.stderr
    return result.stdout


def setup_of(ruleset_id="elona", **changes):
    return json.loads(RULESETS[ruleset_id].demo.creation) | changes


@pytest.mark.parametrize("page", ["library.md", "rulesets.md"])
def test_the_code_in_the_docs_prints_what_they_say(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    code, promised = ("".join(re.findall(rf"```{kind}\n(.*?)```", text, re.S)) for kind in ("python", "text"))
    assert promised and python(code) == promised


def test_playing_imports_no_server():
    loaded = python(f"import sys, ransen, ransen.testing; ransen.Fight({setup_of()!r}); print(*sys.modules)")
    assert SERVER_MODULES & set(loaded.split()) == set()


@each_ruleset
def test_the_built_in_rulesets_pass_the_test_kit(ruleset):
    check_ruleset(ruleset, seeds=[0], commands=25)


@each_ruleset
def test_it_answers_as_the_server_does(ruleset, table):
    """Each command of a local fight goes to the server too, with the faces that the local one rolled."""
    dice = ransen.Fight(setup_of(ruleset.id), seed=3)
    setup = setup_of(ruleset.id, dice="supplied")
    local, remote = (
        ransen.Fight(setup),
        Fight(ok(table.gm.post(f"{table.path}/fights", setup))["id"], table.gm),
    )
    opening = [json.loads(each) for each in ruleset.demo.opening]
    for _ in range(12):
        if opening:
            command = opening.pop(0)
        else:
            actor = awaited(local.view())[0]
            assert local.actions(actor) == remote.read("/actions", actor=actor)
            command = next_command(local.view(), local.actions(actor))
            assert local.preview(command) == ok(table.gm.post(f"{remote.path}/preview", command))
        command["faces"] = [face for roll in dice.send(command)["rolls"] for face in roll["faces"]]
        ours, theirs = local.send(command), ok(remote.send(command))
        assert (ours.keys(), ours["events"]) == (theirs.keys(), theirs["events"])
        apart = {"id": None, "hash": None}
        assert local.view() | apart == remote.read() | apart
    ok(table.gm.request("POST", f"{table.path}/imports", content=dice.export()))


def test_a_seed_fixes_the_whole_log_and_no_seed_fixes_nothing():
    def played(seed):
        fight = ransen.Fight(setup_of(), seed=seed)
        return fight.send(ROLL)["rolls"], fight.export()

    assert played(0) == played(0)
    assert len({str(played(seed)[0]) for seed in (0, 1, "x", b"y", None, None)}) == 6


def test_a_fork_is_independent_and_has_its_parent_s_dice_unless_it_is_seeded():
    fight = ransen.Fight(setup_of(), seed=1)
    first = fight.send(ROLL)
    same, other, earlier = fight.fork(), fight.fork(seed=2), fight.fork(version=1)
    rolls = same.send(ROLL)["rolls"]
    assert fight.version == 2
    assert fight.send(ROLL)["rolls"] == rolls != other.send(ROLL)["rolls"]
    assert earlier.send(ROLL) == first
    assert verified(other.export()).rules.same == 3


def test_content_stands_beside_the_set_up():
    fight = ransen.Fight(setup_of(content={"conditions": [{"id": "soaked"}]}))
    fight.send({"type": "SetCondition", "combatant": "aria", "condition": "soaked", "reason": "Rain"})
    assert fight.view()["combatants"][0]["conditions"][0]["id"] == "soaked"


def test_a_seat_exists_once_it_is_named():
    fight = ransen.Fight(setup_of())
    fight.send({"type": "AssignSeat", "combatant": "g1", "seat": "bo"})
    assert "full_digest" in fight.send({"type": "RollDice", "formula": "1D6"}, seat="bo")
    assert next(each["seat"] for each in fight.view(seat="bo")["combatants"] if each["id"] == "g1") == "bo"


def test_an_export_of_the_first_release_loads_and_a_changed_one_does_not():
    export = (FROZEN / "elona-1.jsonl").read_bytes()
    fight = ransen.Fight.load(export).fork(version=12)
    assert fight.explain(2, lang="ja")["steps"]
    assert fight.send(ROLL)["version"] == 13
    with pytest.raises(ransen.BadLog, match="Commit 1"):
        ransen.Fight.load(export.replace(b"Ambush", b"Picnic"))


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda fight: ransen.Fight({"ruleset": "chess"}), "must be one of: elona, sword-world"),
        (lambda fight: ransen.Fight(setup_of(nam="x")), "nam"),
        (lambda fight: ransen.Fight(setup_of(content={"spels": []})), "spels"),
        (lambda fight: ransen.Fight("elona"), "object"),
        (lambda fight: fight.send({"type": "Dance"}), "Dance"),
        (lambda fight: fight.send({"type": "RollDice", "formula": object()}), "not JSON"),
        (lambda fight: fight.fork(version=9), "versions 1 to 1"),
        (lambda fight: fight.explain(1, lang="fr"), "en, ja"),
    ],
)
def test_bad_input_names_its_cause(call, why):
    with pytest.raises(ransen.Malformed, match=why):
        call(ransen.Fight(setup_of()))


@each_ruleset
def test_an_order_is_planned_and_played_and_one_undo_takes_it_back(ruleset):
    fight = ransen.Fight(setup_of(ruleset.id), seed=1)
    fight.send({"type": "StartFight"})
    before, actors = fight.view(), fight.view()["turn"]["actors"]
    first = fight.plan(actors=actors)["turns"][0]
    assert first == fight.suggestion(first["actor"])
    played = fight.autoplay(actors=[each["id"] for each in before["combatants"]])
    assert played == {"version": fight.version, "commits": fight.version - 2, "stopped": "ended"}
    fight.send({"type": "Undo"})
    assert ransen.Fight.load(fight.export()).view()["combatants"] == before["combatants"]
    with pytest.raises(ransen.Malformed, match="sid"):
        fight.autoplay(sid="hostile")


def test_those_left_on_autoplay_act_before_send_returns():
    fight = duel(hero(hp=900), imp(hp=900))
    fight.send({"type": "StartFight"})
    fight.send({"type": "SetAutoplay", "side": "hostile"})
    assert fight.send({"type": "EndTurn", "actor": "hero"})["version"] == 4
    assert (fight.view()["round"], fight.view()["turn"]["actors"]) == (2, ["hero"])


@pytest.mark.parametrize(("foe", "last_round"), [({"defense": 99}, 50), ({"weapons": [], "hidden": True}, 2)])
def test_autoplay_that_nobody_takes_part_in_pauses(foe, last_round):
    fight = duel(hero(hp=900, defense=99), imp(hp=900, **foe))
    fight.send({"type": "StartFight"})
    fight.send({"type": "SetAutoplay", "actors": ["hero", "imp1"]})
    assert (fight.view()["round"], fight.view()["combatants"][0]["autoplay"]) == (last_round, "paused")
