"""Loads a fight at any version. A cached state is always durable, but the database may have newer commits."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.sealing import replay
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.stored.versions import CannotOpen
from ransen.domain.table.seats import Seat
from ransen.services.base.errors import NotFound
from ransen.services.base.fair_work import FairWork
from ransen.services.base.pacing import Pace
from ransen.services.base.pages import pages
from ransen.services.base.ports import FightStore
from ransen.services.base.records import FightRecord, Head, StoredCommit
from ransen.services.fights.cache import FightCache
from ransen.services.fights.loaded import Loaded as Loaded
from ransen.services.fights.snapshots import STRIDE

T = TypeVar("T")
# A commit, upcast, with the state before it and the state after it.
Transition = tuple[StoredCommit, Fight, Fight]

REPLAYED_AT_ONCE = 2048
REPLAYED_AT_ONCE_BYTES = 8 * 2**20
# Replaying more than this at once is done off the event loop.
QUICK_REPLAY_BYTES = 256 * 1024
# A fight counts as written elsewhere until this many looks in a row have found nothing new.
LOOKS_AFTER_A_FIND = 12

NO_SUCH_VERSION = NotFound.declare(
    "no_such_version", "The fight is only at version {version}.", "この戦闘の記録は {version} 番までです。"
)
NOT_INSTALLED = CannotOpen.declare(
    "ruleset_not_installed",
    "This fight needs the ruleset '{ruleset}', which is not installed. Tell the operator.",
    "この戦闘のルール「{ruleset}」がありません。管理者に導入を頼んでください。",
)
NO_SUCH_FIGHT = NotFound.declare(
    "not_found",
    "This token's table has no such fight. Check the id against its list of fights.",
    "その戦闘は、この卓にありません。戦闘の一覧を確かめてください。",
)


class Fights:
    def __init__(
        self, store: FightStore, rulesets: Mapping[str, Ruleset], cache: FightCache, work: FairWork
    ) -> None:
        self._store = store
        self._rulesets = rulesets
        self._cache = cache
        self._work = work
        self.hits = 0
        self.misses = 0

    def __len__(self) -> int:
        return len(self._cache)

    def guess(self, fight_id: str, table_id: str | None) -> Loaded | None:
        """The cached fight, which may be behind the database. Any table will do if `table_id` is None."""
        cached = self._cache.get(fight_id)
        if cached is None or not cached.latest.state.record.version:
            return None
        _require_table(cached.latest.fight, table_id)
        if table_id is not None:  # The server's own chores are not counted.
            self.hits += 1
        return cached.latest

    def keep(self, loaded: Loaded, commit: StoredCommit) -> None:
        """Caches the state after a commit that is durable."""
        self._cache.advance(self._cache.entry(loaded.fight, loaded.ruleset), loaded.state, len(commit.full))

    def forget(self, fight_id: str) -> None:
        self._cache.forget(fight_id)

    def compute(self, loaded: Loaded, work: Callable[[], T], costly: bool = False) -> Awaitable[T]:
        """Pure work on a fight. If it is `costly` or the fight is large, it runs in its table's thread."""
        return self._work.run(loaded.fight.table, work, costly or loaded.is_large)

    def pace(self, fight: FightRecord) -> Pace:
        """For work on many of the fight's commits."""
        return Pace(self._work, fight.table)

    async def find(self, fight_id: str, table_id: str | None) -> tuple[FightRecord, Head]:
        """A fight's record and head, without its state."""
        found = await self._store.find(fight_id)
        if found is None:
            self.forget(fight_id)
            raise NO_SUCH_FIGHT()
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
            self._cache.entry(fight, known.ruleset)
            known = Loaded(fight, known.ruleset, known.state, known.is_large)
        if known is None:
            self.misses += table_id is not None
        elif known.state.record.hash == head.hash:
            return known
        elif known.version >= head.version or not await self._is_stored(known):
            self.forget(fight_id)  # The database was restored to another history.
        if fight.ruleset not in self._rulesets:
            raise NOT_INSTALLED(ruleset=fight.ruleset)
        cached = self._cache.entry(fight, self._rulesets[fight.ruleset])
        async with cached.reading:
            await self._fold(
                cached.latest, cached.latest.state, head.version, partial(self._cache.advance, cached)
            )
        return cached.latest

    async def newer_guess(self, known: Loaded) -> Loaded | None:
        """The fight with what another process has just added. None if nothing was found to follow `known`."""
        fulls, hashes = await self._store.newer(known.fight.id, Head(known.version, known.state.record.hash))
        cached = self._cache.entry(known.fight, known.ruleset)
        cached.looks_left = LOOKS_AFTER_A_FIND if fulls else max(cached.looks_left - 1, 0)
        if not fulls:
            return None
        offer = partial(self._cache.advance, cached)
        return known.then(await self._fold_page(known, known.state, fulls, hashes, offer))

    def is_written_elsewhere(self, fight_id: str) -> bool:
        """Whether another process has lately made commits in the fight, so the cache is likely stale."""
        cached = self._cache.get(fight_id)
        return cached is not None and cached.looks_left > 0

    async def at(self, head: Loaded, version: int, earlier: Fight | None = None) -> Loaded:
        """The fight as it stood at a version, from 0 up to that of `head`.

        The replay begins at the `earlier` state, unless a cached one is nearer.
        """
        if version == head.version:
            return head
        require_version(head, version)
        assert earlier is None or earlier.record.version <= version
        cached = self._cache.get(head.fight.id)
        if cached and (state := cached.recent.nearest(version)):
            advance = partial(self._cache.advance, cached)
            return head.then(await self._fold(head, _later(state, earlier), version, advance))
        spread = self._cache.past(head)

        def offer(state: Fight, _commit_bytes: int) -> None:
            spread.offer(state)
            self._cache.note_past_grown(head.fight.id, spread)

        return head.then(await self._fold(head, _later(spread.nearest(version), earlier), version, offer))

    def walk(self, head: Loaded, after: int, upto: int | None = None) -> AsyncGenerator[Transition, None]:
        """Each commit that follows version `after`, up to `upto` or else to `head`."""
        return self._walk(head, [(after, head.version if upto is None else upto)])

    def visit(self, head: Loaded, versions: Iterable[int]) -> AsyncGenerator[Transition, None]:
        """The commits of these versions, oldest first. No commit is replayed twice on the way."""
        spans: list[tuple[int, int]] = []
        for version in sorted(set(versions)):
            after = spans.pop()[0] if spans and spans[-1][1] == version - 1 else version - 1
            spans.append((after, version))
        return self._walk(head, spans)

    async def _walk(self, head: Loaded, spans: list[tuple[int, int]]) -> AsyncGenerator[Transition, None]:
        state, pace = head.ruleset.blank, self.pace(head.fight)
        for after, upto in spans:
            require_version(head, upto)
            state = (await self.at(head, after, state)).state
            async for page in pages(self._store, head.fight.id, upto, after):
                for commit in page:
                    step = partial(_transition, head.ruleset, state, commit)
                    upcast, before, state = await pace.run(step, len(commit.full) > QUICK_REPLAY_BYTES)
                    yield upcast, before, state

    async def _is_stored(self, known: Loaded) -> bool:
        _, hashes = await self._page(known.fight.id, known.version - 1, 1)
        return hashes[0] == known.state.record.hash

    async def _fold(
        self, head: Loaded, state: Fight, version: int, offer: Callable[[Fight, int], None]
    ) -> Fight:
        """Replays from `state` up to a version. `offer` gets some of the states on the way, to keep."""
        while (reached := state.record.version) < version:
            fulls, hashes = await self._page(head.fight.id, reached, min(version - reached, REPLAYED_AT_ONCE))
            state = await self._fold_page(head, state, fulls, hashes, offer)
        return state

    async def _fold_page(
        self,
        head: Loaded,
        state: Fight,
        fulls: list[bytes],
        hashes: list[bytes],
        offer: Callable[[Fight, int], None],
    ) -> Fight:
        costly = sum(map(len, fulls)) > QUICK_REPLAY_BYTES
        strides = await self.compute(head, partial(_replayed, head.ruleset, state, fulls, hashes), costly)
        for reached, commit_bytes in strides:
            offer(reached, commit_bytes)
        return strides[-1][0]

    async def _page(self, fight_id: str, after: int, limit: int) -> tuple[list[bytes], list[bytes]]:
        fulls, hashes = await self._store.fulls(fight_id, after, limit, REPLAYED_AT_ONCE_BYTES)
        if not fulls:  # Its table has just been deleted.
            raise NO_SUCH_FIGHT()
        return fulls, hashes


def _later(state: Fight, other: Fight | None) -> Fight:
    return other if other is not None and other.record.version > state.record.version else state


def _transition(ruleset: Ruleset, before: Fight, commit: StoredCommit) -> Transition:
    return commit.upcast(ruleset), before, replay(ruleset, before, [commit.full], commit.hash)


def _replayed(
    ruleset: Ruleset, state: Fight, fulls: list[bytes], hashes: list[bytes]
) -> list[tuple[Fight, int]]:
    """The state after each `STRIDE` commits and after the last, with the size of those commits."""
    strides = []
    for start in range(0, len(fulls), STRIDE):
        part = fulls[start : start + STRIDE]
        state = replay(ruleset, state, part, hashes[start + len(part) - 1])
        strides.append((state, sum(map(len, part))))
    return strides


def is_visible(fight: FightRecord, seat: Seat) -> bool:
    return fight.shared or seat.is_gm


def require_version(head: Loaded, version: int) -> None:
    if version > head.version:
        raise NO_SUCH_VERSION(version=head.version)


def _require_table(fight: FightRecord, table_id: str | None) -> None:
    if table_id is not None and fight.table != table_id:
        raise NO_SUCH_FIGHT()
