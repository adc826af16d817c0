"""Fights as they stand, or stood. What is in memory is durable, but only a guess at the head."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping

from cachetools import LRUCache
from msgspec import Struct

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.sealing import replay
from ransen.domain.kernel.model.state import Fight
from ransen.domain.table.seats import Seat
from ransen.services.base.errors import NotFound
from ransen.services.base.ports import FightStore
from ransen.services.base.records import FightRecord, Head, StoredCommit
from ransen.services.fights.snapshots import STRIDE, Recent, Spread

PAGE_COMMITS = 1024
WALKED_AT_ONCE = 256
# The fights whose distant past is being read. Any other costs one replay first.
REVISITED_FIGHTS = 64

NO_SUCH_VERSION = NotFound.declare(
    "no_such_version", "The fight is only at version {version}.", "この戦闘の記録は {version} 番までです。"
)
NO_SUCH_FIGHT = NotFound.declare(
    "not_found",
    "This token's table has no such fight. Check the id against its list of fights.",
    "その戦闘は、この卓にありません。戦闘の一覧を確かめてください。",
)


class Loaded(Struct, frozen=True):
    """A fight at one version."""

    fight: FightRecord
    ruleset: Ruleset
    state: Fight

    @property
    def version(self) -> int:
        return self.state.record.version

    def opens_to(self, seat: Seat) -> bool:
        """Whether the seat sees all. Ask it of the head: disclosure also opens the past."""
        return seat.is_gm or self.state.record.disclosed

    def then(self, state: Fight) -> "Loaded":
        return Loaded(self.fight, self.ruleset, state)


class _Timeline:
    __slots__ = ("latest", "reading", "recent")

    def __init__(self, fight: FightRecord, ruleset: Ruleset) -> None:
        self.latest = Loaded(fight, ruleset, ruleset.blank)
        self.recent = Recent(ruleset.blank)
        self.reading = asyncio.Lock()

    def offer(self, state: Fight) -> None:
        if state.record.version > self.latest.state.record.version:
            self.latest = self.latest.then(state)
            self.recent.offer(state)


class Fights:
    def __init__(self, store: FightStore, rulesets: Mapping[str, Ruleset], capacity: int) -> None:
        self._store = store
        self._rulesets = rulesets
        self._timelines: LRUCache[str, _Timeline] = LRUCache(capacity)
        self._spreads: LRUCache[str, Spread] = LRUCache(REVISITED_FIGHTS)
        self.hits = 0
        self.misses = 0

    def __len__(self) -> int:
        return len(self._timelines)

    def guess(self, fight_id: str, table_id: str | None) -> Loaded | None:
        """The fight as this process last saw it. It may be of any table if `table_id` is None."""
        timeline = self._timelines.get(fight_id)
        if timeline is None or not timeline.latest.state.record.version:
            return None
        _require_table(timeline.latest.fight, table_id)
        if table_id is not None:  # The server's own chores are not counted.
            self.hits += 1
        return timeline.latest

    def keep(self, loaded: Loaded) -> None:
        """Take note of a state whose commit is durable."""
        self._timeline(loaded.fight).offer(loaded.state)

    def forget(self, fight_id: str) -> None:
        self._timelines.pop(fight_id, None)
        self._spreads.pop(fight_id, None)

    async def find(self, fight_id: str, table_id: str | None) -> tuple[FightRecord, Head]:
        """A fight's record and head, without its state."""
        found = await self._store.find(fight_id)
        if found is None:
            self.forget(fight_id)
            raise _no_such_fight()
        _require_table(found[0], table_id)
        return found

    async def seen_by(self, fight_id: str, seat: Seat) -> Loaded:
        """`current`, for a seat. To anyone but a GM, a fork that is not shared does not exist."""
        head = await self.current(fight_id, seat.table)
        if not is_visible(head.fight, seat):
            raise NO_SUCH_FIGHT()
        return head

    async def current(self, fight_id: str, table_id: str | None) -> Loaded:
        """The fight with every commit that was acknowledged, by any node, before this call."""
        known = self.guess(fight_id, table_id)
        fight, head = await self.find(fight_id, table_id)
        if known is not None and known.fight != fight:  # It has been shared since it was cached.
            known = Loaded(fight, known.ruleset, known.state)
            self.keep(known)
        if known is None:
            self.misses += table_id is not None
        elif known.state.record.hash == head.hash:
            return known
        elif known.version >= head.version or not await self._is_stored(known):
            self.forget(fight_id)  # The database was restored to another history.
        timeline = self._timeline(fight)
        async with timeline.reading:
            await self._fold(timeline.latest, timeline.latest.state, head.version, timeline.offer)
        return timeline.latest

    async def at(self, head: Loaded, version: int) -> Loaded:
        """The fight as it stood at a version, from 0 up to that of `head`."""
        if version == head.version:
            return head
        require_version(head, version)
        timeline = self._timelines.get(head.fight.id)
        if timeline and (state := timeline.recent.nearest(version)):
            return head.then(await self._fold(head, state, version, timeline.offer))
        spread = self._spreads.setdefault(head.fight.id, Spread(head.ruleset.blank))
        return head.then(await self._fold(head, spread.nearest(version), version, spread.offer))

    async def walk(self, head: Loaded, after: int) -> AsyncGenerator[tuple[StoredCommit, Fight, Fight], None]:
        """Each commit that follows `after`, up to `head`, upcast, with the state before it and after it."""
        state = (await self.at(head, after)).state
        while (reached := state.record.version) < head.version:
            limit = min(head.version - reached, WALKED_AT_ONCE)
            commits = await self._store.commits(head.fight.id, reached, limit)
            if not commits:
                raise _no_such_fight()
            for commit in commits:
                before, state = state, replay(head.ruleset, state, [commit.full], commit.hash)
                yield commit.upcast(head.ruleset), before, state

    def _timeline(self, fight: FightRecord) -> _Timeline:
        timeline = self._timelines.get(fight.id)
        if timeline is None:
            self._spreads.pop(fight.id, None)  # Nothing now shows that it is of the same history.
            timeline = self._timelines[fight.id] = _Timeline(fight, self._rulesets[fight.ruleset])
        elif fight.shared and not timeline.latest.fight.shared:
            timeline.latest = Loaded(fight, timeline.latest.ruleset, timeline.latest.state)
        return timeline

    async def _is_stored(self, known: Loaded) -> bool:
        _, hashes = await self._page(known.fight.id, known.version - 1, 1)
        return hashes[0] == known.state.record.hash

    async def _fold(self, head: Loaded, state: Fight, version: int, offer: Callable[[Fight], None]) -> Fight:
        """Fold on from `state` to a version, and offer some of the states on the way to be kept."""
        while (reached := state.record.version) < version:
            fulls, hashes = await self._page(head.fight.id, reached, min(version - reached, PAGE_COMMITS))
            for start in range(0, len(fulls), STRIDE):
                part = fulls[start : start + STRIDE]
                state = replay(head.ruleset, state, part, hashes[start + len(part) - 1])
                offer(state)
        return state

    async def _page(self, fight_id: str, after: int, limit: int) -> tuple[list[bytes], list[bytes]]:
        fulls, hashes = await self._store.fulls(fight_id, after, limit)
        if not fulls:  # Its table has just been deleted.
            raise _no_such_fight()
        return fulls, hashes


def is_visible(fight: FightRecord, seat: Seat) -> bool:
    return fight.shared or seat.is_gm


def require_version(head: Loaded, version: int) -> None:
    if version > head.version:
        raise NO_SUCH_VERSION(version=head.version)


def _require_table(fight: FightRecord, table_id: str | None) -> None:
    if table_id is not None and fight.table != table_id:
        raise _no_such_fight()


def _no_such_fight() -> NotFound:
    return NO_SUCH_FIGHT()
