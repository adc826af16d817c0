from dataclasses import replace

import pytest

from ransen.domain.kernel.base.values import FightStatus, Side
from ransen.domain.local.driver import Driver
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.pilot import Tactics
from ransen.domain.tactics.playing_out import driver_for, play_out
from ransen.domain.tactics.weighing import profiles
from tests.bench.mirrors import mirrored, wins_of_smart

BOTH = pytest.mark.parametrize(
    "ruleset", [RULESETS["elona"], RULESETS["sword-world"]], ids=lambda each: each.id
)


def demo(ruleset, key=b"set-up"):
    driver = Driver(ruleset, key)
    driver.perform(ruleset.codec.creation(ruleset.demo.creation))
    return driver


@BOTH
@pytest.mark.parametrize("tactics", Tactics)
def test_the_demo_is_played_from_its_set_up_to_its_end(ruleset, tactics):
    driver = driver_for(ruleset, demo(ruleset).fight, b"run")
    list(play_out(driver, dict.fromkeys(Side, tactics)))
    assert driver.fight.status is FightStatus.ENDED


@BOTH
def test_a_run_is_the_same_with_or_without_a_log(ruleset):
    sealed = demo(ruleset).fork(key=b"run")
    unsealed = driver_for(ruleset, sealed.fight, b"run")
    assert [each.command for each in play_out(sealed)] == [each.command for each in play_out(unsealed)]
    assert sealed.fight.play == unsealed.fight.play


@BOTH
def test_a_fight_is_cut_off_after_so_many_rounds(ruleset):
    driver = driver_for(ruleset, demo(ruleset).fight, b"run")
    list(play_out(driver, max_rounds=1))
    assert (driver.fight.status, driver.fight.play.round) == (FightStatus.RUNNING, 2)


@BOTH
def test_a_run_does_not_depend_on_what_tactics_remember(ruleset, monkeypatch):
    def run(key):
        return [each.command for each in play_out(driver_for(ruleset, fight, key))]

    fight = demo(ruleset).fight
    run(b"another")
    warm = run(b"run")
    monkeypatch.setattr(profiles, "MAX_REMEMBERED", 0)
    assert run(b"run") == warm


@BOTH
def test_smart_beats_simple_in_most_mirrored_fights(ruleset):
    assert wins_of_smart(ruleset, range(4))["won"] >= 6


@BOTH
def test_a_ruleset_with_no_playbook_is_played_by_its_legal_actions(ruleset):
    driver = driver_for(replace(ruleset, playbook=None), mirrored(ruleset, 1), b"run")
    list(play_out(driver))
    assert driver.fight.play.winner is not None
