"""The cache of fights, over a log in memory that can be swapped for another."""

import asyncio
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from ransen.domain.kernel.log.sealing import replay
from ransen.domain.rulesets import RULESETS
from ransen.services.base.fair_work import FairWork
from ransen.services.base.records import FightRecord, Head, Origin
from ransen.services.fights.cache import FightCache
from ransen.services.fights.fights import LOOKS_AFTER_A_FIND, Fights
from tests.bench.recording import record
from tests.faults.simulation.stores import MemoryFights

FIGHT = FightRecord("f", "t", "s", "sword-world", "Fight", Origin.LIVE, None, b"")
LENGTH = 200


@cache
def history(seed):
    """The commits of a fight, and its state at each version."""
    ruleset = RULESETS[FIGHT.ruleset]
    commits = [step.commit for step in record(ruleset.id, LENGTH, combatants=4, seed=seed).steps]
    states = [ruleset.blank]
    for commit in commits:
        states.append(replay(ruleset, states[-1], [commit.full], commit.hash))
    return commits, states


class Log:
    def __init__(self, commits):
        self.stored, self.read = commits, 0

    async def find(self, fight_id):
        return FIGHT, Head(len(self.stored), self.stored[-1].hash)

    async def fulls(self, fight_id, after, limit, max_bytes=None):
        commits = self.stored[after : after + limit]
        self.read += len(commits)
        await asyncio.sleep(0)
        return [commit.full for commit in commits], [commit.hash for commit in commits]

    newer = MemoryFights.newer


async def visit(moments):
    log = Log([])
    fights = Fights(log, RULESETS, FightCache(1, 2**30), FairWork())
    for seed, length, versions in moments:
        commits, states = history(seed)
        log.stored = commits[:length]
        head = await fights.current("f", "t")
        assert head.state == states[length]
        versions = [min(version, length) for version in versions]
        found = await asyncio.gather(*(fights.at(head, version) for version in versions))
        assert [loaded.state for loaded in found] == [states[version] for version in versions]


version = st.integers(1, LENGTH)


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from([0, 0, 1]), version, st.lists(version, max_size=4)), max_size=5))
def test_any_version_is_right_though_the_database_grows_or_is_restored_to_another_history(moments):
    asyncio.run(visit(moments))


async def test_the_past_costs_one_replay_and_after_that_a_few_commits():
    log = Log(history(0)[0])
    fights = Fights(log, RULESETS, FightCache(1, 2**30), FairWork())
    head = await fights.current("f", "t")
    await fights.at(head, 150)
    for wanted in (3, 77, 149, 199):
        log.read = 0
        await fights.at(head, wanted)
        assert log.read < 32


async def test_a_newer_guess_follows_only_the_same_history():
    (commits, states), (other, _) = history(0), history(1)
    log = Log(commits[:10])
    fights = Fights(log, RULESETS, FightCache(1, 2**30), FairWork())
    known = await fights.current("f", "t")
    assert await fights.newer_guess(known) is None
    log.stored = other[:13]
    assert await fights.newer_guess(known) is None
    log.stored = commits[:13]
    assert (await fights.newer_guess(known)).state == states[13] == fights.guess("f", "t").state


async def test_a_fight_counts_as_written_elsewhere_from_a_find_until_looks_keep_finding_nothing():
    commits, _ = history(0)
    log = Log(commits[:10])
    fights = Fights(log, RULESETS, FightCache(1, 2**30), FairWork())
    known = await fights.current("f", "t")
    assert not fights.is_written_elsewhere("f")
    log.stored = commits[:11]
    known = await fights.newer_guess(known)
    for _ in range(LOOKS_AFTER_A_FIND):
        assert fights.is_written_elsewhere("f")
        assert await fights.newer_guess(known) is None
    assert not fights.is_written_elsewhere("f")
