import pytest

from ransen.domain.kernel.base.values import FightStatus, Side
from ransen.domain.local.driver import Driver
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.pilot import Tactics
from ransen.domain.tactics.playing_out import driver_for, play_out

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
