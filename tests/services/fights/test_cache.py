"""The cache keeps within its bytes, by an estimate that is not below what the fights really take."""

import gc
import json
import tracemalloc

import msgspec
import pytest

from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.log.sealing import replay
from ransen.domain.kernel.model.selection import selected
from ransen.domain.kernel.model.state import Fight, Record
from ransen.domain.rulesets import RULESETS
from ransen.services.base.cache_shares import CacheShare
from ransen.services.base.records import FightRecord, Origin, StoredContent
from ransen.services.fights.cache import FightCache
from ransen.services.fights.sizes import estimated_bytes
from ransen.services.fights.snapshots import STRIDE, Spread
from ransen.services.tables import content
from tests.bench.recording import record

RULESET = RULESETS["elona"]
MIB = 2**20


def walled(walls, version=1):
    edges = [[[n % 250, n // 250], [n % 250 + 1, n // 250]] for n in range(walls)]
    board = msgspec.json.decode(json.dumps({"width": 256, "height": 256, "walls": edges}), type=Map)
    assert len(board.barriers) == walls
    return Fight(Record(version=version), msgspec.structs.replace(RULESET.blank.play, map=board))


def put(cache, fight_id, state, commit_bytes=MIB):
    fight = FightRecord(fight_id, "table", "session", RULESET.id, "", Origin.LIVE, None, b"")
    cache.advance(cache.entry(fight, RULESET), state, commit_bytes)


def taken_by(make):
    make()  # Fills the caches that are not the fight's own.
    tracemalloc.start()
    try:
        state = make()
        gc.collect()
        return state, tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_the_estimate_covers_a_played_fight(ruleset):
    commits = [step.commit for step in record(ruleset.id, 30, combatants=20, seed=1).steps]
    state, taken = taken_by(lambda: replay(ruleset, ruleset.blank, [it.full for it in commits], b""))
    assert taken <= estimated_bytes([state], ruleset.starter) <= 3 * taken


def test_the_estimate_covers_a_map_of_many_walls():
    state, taken = taken_by(lambda: walled(5000))
    assert taken <= estimated_bytes([state], RULESET.starter) <= 3 * taken


def test_large_fights_push_out_the_oldest_long_before_the_count_is_reached():
    cache, state = FightCache(1000, 8 * MIB), walled(5000)
    for number in range(20):
        put(cache, f"fight {number}", state)
        assert cache.size_bytes <= 8 * MIB
    assert cache.get("fight 19").latest.is_large and cache.get("fight 0") is None


def test_a_fight_that_grows_is_measured_again_and_one_over_the_limit_is_kept_alone():
    cache = FightCache(1000, MIB)
    put(cache, "other", walled(1))
    put(cache, "growing", walled(1))
    assert len(cache) == 2
    put(cache, "growing", walled(5000, version=2))
    assert (len(cache), cache.get("growing").latest.version) == (1, 2)


def test_small_fights_are_limited_by_their_count():
    cache, state = FightCache(3, 512 * MIB), walled(1)
    for number in range(5):
        put(cache, f"fight {number}", state)
    assert len(cache) == 3


def test_the_past_of_one_fight_is_thinned_to_its_limit():
    spread = Spread(RULESET, MIB)
    for number in range(1, 20):
        spread.offer(walled(1000, version=number * STRIDE))
        assert spread.size_bytes <= MIB
    assert 0 < spread.nearest(19 * STRIDE).record.version <= 19 * STRIDE


@pytest.mark.parametrize("effects", [1, 18])
def test_the_estimate_covers_a_tables_content_once_fights_have_drawn_on_it(effects):
    damage = [{"type": "damage", "formula": f"{n + 1}D6"} for n in range(effects)]
    spells = [{"id": f"s{n}", "range_m": 9, "effects": damage} for n in range(200)]
    stored = StoredContent(1, RULESET.codec.stamp(RULESET.codec.content(json.dumps({"spells": spells}))))

    def used():
        revision = content._opened(RULESET, stored)
        selected(revision.whole, {each["id"] for each in spells}, set())
        return revision

    revision, taken = taken_by(used)
    assert taken <= revision.size_bytes <= 3 * taken


def test_the_caches_share_out_the_setting():
    assert sum(share.of(100 * MIB) for share in CacheShare) == 100 * MIB
