"""`ransen simulate`, as a GM types it."""

import json

import pytest
from click.testing import CliRunner

from ransen.api.cli import main
from tests.services.simulation.fights import fight, hero, imp, setup

SHEETS = hero(hp=20, name="[bold]Hero"), imp(hp=20)


@pytest.fixture
def simulate(tmp_path):
    file = tmp_path / "fight.json"
    file.write_text(json.dumps(setup(*SHEETS, content={}), indent=2), encoding="utf-8-sig")
    return lambda *arguments, file=file: CliRunner().invoke(
        main, ["simulate", str(file), *map(str, arguments)]
    )


def test_it_prints_the_librarys_answer_as_json(simulate):
    printed = simulate("--runs", 20, "--seed", 4, "--workers", 2, "--tactics", "Hostile=simple", "--json")
    answer = json.loads(printed.stdout)
    assert answer == fight(*SHEETS).simulate(runs=20, seed=4, tactics={"hostile": "simple"})
    assert (answer["runs"], list(answer["wins"])) == (20, ["friendly", "hostile", "none"])


def test_a_run_is_exported_and_then_simulated_and_charted(simulate, tmp_path):
    export = tmp_path / "worst.jsonl"
    printed = simulate(
        "--runs", 10, "--workers", 1, "--balance", "defeat=70%", "--replay", export, "--run", "worst"
    )
    assert "Nearest to 70% for defeat: count=" in printed.stdout.replace("Out of reach. ", "")
    assert "[bold]Hero" in printed.stdout
    assert json.loads(simulate("--runs", 2, "--at", 2, "--json", file=export).stdout)["at"] == 2
    assert (
        "The friendly side wins" in simulate("--win-chances", "--runs", 2, "--workers", 1, file=export).stdout
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--tactics", "simple"], "hostile=simple"),
        (["--tactics", "enemy=simple"], "friendly"),
        (["--tactics", "hostile=clever"], "smart"),
        (["--balance", "defeat=20"], "between 0 and 1"),
        (["--by", "hp"], "--balance"),
        (["--at", "9"], "only at version 1"),
    ],
)
def test_a_mistake_is_named(simulate, arguments, cause):
    printed = simulate(*arguments)
    assert printed.exit_code != 0
    assert cause in printed.stderr


def test_it_says_who_kept_the_runs_from_ending(simulate, tmp_path):
    file = tmp_path / "stalemate.json"
    file.write_text(json.dumps(setup(hero(defense=99), imp(defense=99))))
    printed = simulate("--runs", 2, "--seed", 1, "--workers", 1, "--balance", "defeat=20%", file=file).stdout
    assert "No value comes near." in printed
    assert "2 runs were stopped, since nothing could change any more." in printed
    assert "Still standing in 2 runs: Imp 1 can hardly harm its foes." in printed
