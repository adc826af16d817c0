"""Tactics meet whatever random play and random rulings leave behind."""

import pytest

from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.tactics.playing_out import driver_for, play_out
from tests.domain.elona.random_play import RandomFight
from tests.domain.sword_world.random_play import RandomTable


def elona(seed):
    return RandomFight(seed).play_out()


def sword_world(seed):
    table = RandomTable(seed)
    table.play_out()
    return table.given


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("played", [elona, sword_world])
def test_play_goes_on_from_any_moment_of_a_random_fight(played, seed):
    given = played(seed)
    running = [each for each in given.history if each.status is FightStatus.RUNNING]
    for fight in running[::25]:
        driver = driver_for(given.ruleset, fight, b"run")
        list(play_out(driver, max_rounds=1))
        assert driver.fight.status is FightStatus.ENDED or driver.fight.play.round > fight.play.round + 1
