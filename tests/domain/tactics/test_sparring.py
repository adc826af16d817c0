"""Trial runs, from which tactics learn what a tool does."""

import pytest

from ransen.domain.local.driver import Driver
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.weighing.profiles import arena_of
from ransen.domain.tactics.weighing.sparring import Relation, outcome_of
from ransen.domain.tactics.weighing.spread_dice import RUNS, SpreadDice


@pytest.mark.parametrize("ruleset_id", ["elona", "sword-world"])
def test_runs_that_share_steps_end_as_they_would_alone(ruleset_id, monkeypatch):
    ruleset = RULESETS[ruleset_id]
    driver = Driver(ruleset, b"key")
    driver.perform(ruleset.codec.creation(ruleset.demo.creation))
    arena = arena_of(ruleset, driver.fight.play)
    profiles = [arena.profile_of(each) for each in driver.fight.play.combatants.values()]

    def outcomes():
        arena.outcomes.clear()
        tools = [(user, tool) for user in profiles for tool in user.tools if tool.hostile]
        return [outcome_of(user, tool, profiles[0], Relation.FOE, None) for user, tool in tools]

    shared = outcomes()
    monkeypatch.setattr(SpreadDice, "going_alike", lambda dice, runs: runs[:1] if dice.place else runs)

    assert sum(len(each.runs) == RUNS for each in shared) > 5
    assert outcomes() == shared
