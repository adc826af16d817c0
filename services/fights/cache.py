"""The fights that a process keeps in memory, within a number of fights and of bytes."""

import asyncio

from cachetools import LRUCache

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.state import Fight
from ransen.services.base.records import FightRecord
from ransen.services.fights.loaded import Loaded
from ransen.services.fights.sizes import BYTES_PER_JSON_BYTE, board_bytes, estimated_bytes
from ransen.services.fights.snapshots import Recent, Spread

# This share of the byte limit is for old states of the fights whose history is being read.
PAST_SHARE = 0.25
# A state grows by no more than its commits. So a fight is measured again only once its new commits
# add up to this, or to a quarter of its size.
MIN_GROWTH_BYTES = 16 * 1024

# Work on a fight beyond any of these is done off the event loop.
SMALL_COMBATANTS = 64
SMALL_MAP_CELLS = 128 * 128
SMALL_BOARD_BYTES = 512 * 1024


class CachedFight:
    """A fight's latest known state, and two from a little earlier.

    `looks_left` is how many more commands first look for commits that another process has made.
    """

    __slots__ = ("latest", "looks_left", "reading", "recent", "size_bytes", "until_measured_bytes")

    def __init__(self, fight: FightRecord, ruleset: Ruleset) -> None:
        self.latest = Loaded(fight, ruleset, ruleset.blank)
        self.recent = Recent(ruleset.blank)
        self.reading = asyncio.Lock()
        self.looks_left = 0
        self.size_bytes = 0
        self.until_measured_bytes = 0

    def measure(self) -> None:
        latest, play = self.latest, self.latest.state.play
        states = [latest.state, self.recent.newer, self.recent.older]
        self.size_bytes = estimated_bytes(states, latest.ruleset.starter)
        self.until_measured_bytes = max(MIN_GROWTH_BYTES, self.size_bytes // BYTES_PER_JSON_BYTE // 4)
        is_large = (
            len(play.combatants) > SMALL_COMBATANTS
            or play.map.width * play.map.height > SMALL_MAP_CELLS
            or (self.size_bytes > SMALL_BOARD_BYTES and board_bytes(latest.state) > SMALL_BOARD_BYTES)
        )
        self.latest = Loaded(latest.fight, latest.ruleset, latest.state, is_large)


class FightCache:
    """Evicts the least recently used fights first. A fight larger than the whole limit is kept alone."""

    def __init__(self, max_fights: int, max_bytes: int) -> None:
        past_bytes = int(max_bytes * PAST_SHARE) + 1
        live_bytes = max(max_bytes - past_bytes, max_fights)
        # Each fight counts as at least this size, so that the limit on bytes also limits the number of
        # fights.
        least_bytes = live_bytes // max_fights
        self._live: LRUCache[str, CachedFight] = LRUCache(
            least_bytes * max_fights,
            lambda cached: min(max(cached.size_bytes, least_bytes), least_bytes * max_fights),
        )
        self._past: LRUCache[str, Spread] = LRUCache(
            past_bytes, lambda spread: min(spread.size_bytes, past_bytes)
        )
        self.get = self._live.get

    def __len__(self) -> int:
        return len(self._live)

    @property
    def size_bytes(self) -> int:
        return sum(each.size_bytes for held in (self._live, self._past) for each in held.values())

    def entry(self, fight: FightRecord, ruleset: Ruleset) -> CachedFight:
        """The fight's entry, which is made if it has none."""
        cached = self._live.get(fight.id)
        if cached is None:
            # Without a latest state, we cannot check that the old states still match the stored history.
            self._past.pop(fight.id, None)
            cached = self._live[fight.id] = CachedFight(fight, ruleset)
        elif fight.shared and not cached.latest.fight.shared:
            cached.latest = Loaded(fight, ruleset, cached.latest.state, cached.latest.is_large)
        return cached

    def advance(self, cached: CachedFight, state: Fight, commit_bytes: int) -> None:
        """Keeps a state that is later than the entry's. `commit_bytes` is the size of the commits between."""
        if state.record.version <= cached.latest.state.record.version:
            return
        cached.latest = cached.latest.then(state)
        cached.recent.offer(state)
        cached.until_measured_bytes -= commit_bytes
        if cached.until_measured_bytes <= 0:
            cached.measure()
            fight_id = cached.latest.fight.id
            if self._live.get(fight_id) is cached:
                del self._live[fight_id]  # The cache reads a size only when an entry is put in.
                self._live[fight_id] = cached

    def past(self, head: Loaded) -> Spread:
        spread = self._past.get(head.fight.id)
        if spread is None:
            spread = self._past[head.fight.id] = Spread(head.ruleset, int(self._past.maxsize))
        return spread

    def note_past_grown(self, fight_id: str, spread: Spread) -> None:
        if self._past.get(fight_id) is spread:
            del self._past[fight_id]
            self._past[fight_id] = spread

    def forget(self, fight_id: str) -> None:
        self._live.pop(fight_id, None)
        self._past.pop(fight_id, None)
