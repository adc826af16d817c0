"""RANSEN_TEST_FIGHTS says how many fights to play."""

import json
import os
from random import Random

import pytest

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.log import catalogue
from ransen.domain.tactics.by_offers import next_command
from tests.domain.elona.random_play import RandomFight
from tests.domain.given import Given

FIGHTS = int(os.environ.get("RANSEN_TEST_FIGHTS", "30"))


@pytest.mark.timeout(FIGHTS * 10)
def test_random_fights_reach_their_end_and_between_them_use_every_command():
    used = set()
    for seed in range(FIGHTS):
        try:
            used |= RandomFight(seed).play_out().used
        except Exception as error:
            error.add_note(f"The seed is {seed}.")
            raise
    assert {kind.tag() for kind in (*catalogue.COMMANDS, *ELONA.types.commands)} - used == {
        "AdjustResource",
        "RemoveEffect",
    }


@pytest.mark.parametrize("seed", range(3))
def test_the_demo_plays_to_its_end(seed):
    demo = json.loads(ELONA.demo.creation)
    given = Given(ELONA, demo["combatants"], map=demo["map"], dice="server", key=bytes([seed]) * 32)
    for command in ELONA.demo.opening:
        given.apply(ELONA.codec.command(command))
    chance = Random(seed)
    while command := next_command(ELONA, given.fight, chance):
        given.apply(command)
    assert given.play.winner is not None
