"""`ransen verify` and `ransen replay`."""

import pytest
from click.testing import CliRunner

from ransen.api.cli import main, verify
from ransen.domain.kernel.engine.context import Sender, SenderRole
from ransen.domain.rulesets import RULESETS
from tests.domain.given import Given
from tests.services.audit.logs import each_ruleset, eventful, export
from tests.support.server import ransen


@pytest.fixture
def run(tmp_path):
    def invoke(command, data, *options):
        (file := tmp_path / "戦闘.jsonl").write_bytes(data)
        return CliRunner().invoke(main, [command, str(file), *options], catch_exceptions=False)

    return invoke


def walled_fight():
    sheets = [
        {"id": "a", "name": "[red]アリア", "side": "friendly", "position": [0, 0]},
        {"id": "b", "side": "hostile", "position": [2, 1]},
        {"id": "lurker", "side": "hostile", "position": [3, 0], "hidden": True},
    ]
    walls = {
        "walls": [[[1, 0], [2, 0]], [[0, 0], [0, 1]]],
        "doors": [{"id": "d", "between": [[1, 1], [2, 1]]}],
    }
    sheets = [sheet | {"hp": 9, "speed": 0} for sheet in sheets]
    given = Given(RULESETS["elona"], sheets, map={"width": 4, "height": 2, **walls})
    given.send("SetHp", Sender("gm", "\x1b[2JGM", SenderRole.GM), combatant="b", hp=4, reason="A\ntrap")
    return given


def test_the_installed_command_verifies_with_no_server(tmp_path):
    given = eventful(RULESETS["elona"])
    (file := tmp_path / "fight.jsonl").write_bytes(export(given))
    result = ransen("verify", file, "--head", given.history[5].record.hash.hex().upper())
    assert result.returncode == 0 and "that of commit 5" in result.stdout and "Not checked" in result.stdout


@each_ruleset
def test_verify_names_the_first_commit_that_fails(run, ruleset):
    given = eventful(ruleset)
    result = run(
        "verify", export(given).replace(b"Wrong target", b"Right target").replace(b"Agreed", b"Denied")
    )
    first = next(version for version, it in enumerate(given.commits, 1) if b"Wrong target" in it.full)
    assert (result.exit_code, result.stdout.split(":")[0]) == (1, f"FAILED. Commit {first}")


def test_verify_refuses_a_hash_that_is_malformed_or_absent(run):
    data = export(walled_fight())
    assert [run("verify", data, "--head", kept).exit_code for kept in ("abc", "0" * 64)] == [2, 1]


def test_verify_shows_progress(run, monkeypatch):
    monkeypatch.setattr(verify, "LOGGED_EVERY_COMMITS", 2)
    assert run("verify", export(walled_fight())).stderr == "Verified 2 of 2 commits\n"


def test_replay_draws_the_board_and_keeps_users_text_as_text(run):
    shown = run("replay", export(walled_fight()), "--at", "2").stdout
    board = ["      0  1  2  3", "  0  F1  .| . H2", "     --", "  1   .  .+H1  ."]
    assert "\n".join(board) in "\n".join(line.rstrip() for line in shown.splitlines())
    assert "b: HP 9 → 4" in shown and "[red]アリア" in shown and "“A trap”" in shown and "\x1b" not in shown


def test_replay_can_show_only_what_players_saw(run):
    shown = run("replay", export(walled_fight()), "--players", "--lang", "ja").stdout
    assert "GMの裁定" in shown and "lurker" not in shown and "H2" not in shown and "4/9" not in shown


@each_ruleset
def test_replay_goes_through_a_whole_fight(run, ruleset):
    given = eventful(ruleset)
    assert f"closed · #{given.version}" in run("replay", export(given)).stdout
    assert run("replay", export(given), "--step", "--at", str(given.version - 1)).stdout.count(" · #") == 2


def test_replay_says_why_it_cannot(run):
    given = walled_fight()
    assert "ends at version 2" in run("replay", export(given), "--at", "3").stderr
    assert "holds no board" in run("replay", export(given, "table")).stderr
    assert "cut short" in run("replay", export(given)[:-20]).stderr
