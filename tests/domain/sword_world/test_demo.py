"""The sample fight."""

import json
from random import Random

import pytest

from ransen.domain.sword_world.ruleset import SWORD_WORLD
from ransen.domain.tactics.by_offers import next_command
from tests.domain.given import Given, types


@pytest.mark.parametrize("seed", range(5))
def test_the_demo_opens_with_areas_that_grow_and_merge_and_plays_to_an_end(seed):
    creation = json.loads(SWORD_WORLD.demo.creation)
    given = Given(
        SWORD_WORLD, creation["combatants"], map=creation["map"], dice="server", key=bytes([seed]) * 32
    )
    events = [each for command in SWORD_WORLD.demo.opening for each in given.send(**json.loads(command))]
    assert [each for each in types(events) if each.startswith("MeleeArea")] == [
        *("MeleeAreaFormed", "MeleeAreaFormed", "MeleeAreaGrew", "MeleeAreasMerged")
    ]
    chance = Random(seed)
    while (command := next_command(SWORD_WORLD, given.fight, chance)) and given.version < 1000:
        given.apply(command)
    assert given.play.status == "ended"


def test_the_party_goes_first_even_if_all_four_roll_double_ones():
    creation = json.loads(SWORD_WORLD.demo.creation)
    given = Given(SWORD_WORLD, creation["combatants"], map=creation["map"])
    party = [each["id"] for each in creation["combatants"] if each.get("pc")]
    given.send("StartFight", skip_lore=party, faces=[1] * 8)
    assert given.play.phase == "friendly"
