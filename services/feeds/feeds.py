"""Each fight's commits, once and in order, to everyone who follows it in this process."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Hashable, Sequence
from contextlib import suppress

import msgspec

from ransen.services.base.errors import Unavailable
from ransen.services.base.pages import PAGE_BYTES, PAGE_COMMITS, is_full
from ransen.services.base.ports import Bus, FightStore
from ransen.services.base.records import FightRecord, StoredCommit
from ransen.services.feeds.messages import commit_message

# A follower that is further behind reads from the store at its own pace, so nothing queues up for it.
RECENT_COMMITS = 32
RECENT_BYTES = 2**20

CommitListener = Callable[[FightRecord, StoredCommit], None]


class Update:
    """A commit, with each form that it has been encoded in, so that followers share the work."""

    __slots__ = ("commit", "encoded", "encoding")

    def __init__(self, commit: StoredCommit) -> None:
        self.commit = commit
        self.encoded: dict[Hashable, bytes] = {}
        self.encoding = asyncio.Lock()

    @property
    def size_bytes(self) -> int:
        return self.commit.size_bytes + sum(map(len, self.encoded.values()))


class _WakeUp(msgspec.Struct):
    version: int


class _Channel:
    """One followed fight. `head` is the latest version that is known to be stored."""

    def __init__(self, store: FightStore, fight_id: str, head: int) -> None:
        self._store = store
        self._fight_id = fight_id
        self._reader: asyncio.Task[None] | None = None
        self._read_again = False
        self.head = head
        self.recent: dict[int, Update] = {}
        # The size of each update before the latest, as it was when the next one came.
        self._sizes: deque[int] = deque()
        self.advanced = asyncio.Event()
        self.followers = 0

    def push(self, commit: StoredCommit) -> None:
        if commit.version > self.head + 1:
            self.catch_up()
        elif commit.version > self.head:
            self._make_room()
            self.head = commit.version
            self.recent[commit.version] = Update(commit)
            self.advanced.set()
            self.advanced.clear()

    def _make_room(self) -> None:
        if latest := self.recent.get(self.head):
            self._sizes.append(latest.size_bytes)
        while len(self._sizes) >= RECENT_COMMITS or sum(self._sizes) > RECENT_BYTES:
            self._sizes.popleft()
            del self.recent[next(iter(self.recent))]

    def hear(self, message: bytes | None) -> None:
        """Anyone with access to Redis can publish, so a message only triggers a read from the store."""
        with suppress(msgspec.DecodeError):
            if message is None or msgspec.json.decode(message, type=_WakeUp).version > self.head:
                self.catch_up()

    def catch_up(self) -> None:
        self._read_again = True
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._read())

    async def _read(self) -> None:
        with suppress(Unavailable):  # `Feeds.check` will try again.
            while self._read_again and self.followers:
                self._read_again = False
                commits = await self._store.commits(self._fight_id, self.head, PAGE_COMMITS, PAGE_BYTES)
                for commit in commits:
                    self.push(commit)
                self._read_again |= is_full(commits)


class Feeds:
    def __init__(self, store: FightStore, bus: Bus) -> None:
        self._store = store
        self._bus = bus
        self._channels: dict[str, _Channel] = {}
        # Called with every commit that this process stores. They must neither block nor raise.
        self.listeners: list[CommitListener] = []

    def __len__(self) -> int:
        return len(self._channels)

    def announce(self, fight: FightRecord, commit: StoredCommit) -> None:
        """Tell this process and the bus of a commit that is durable."""
        if channel := self._channels.get(fight.id):
            channel.push(commit)
        self._bus.publish(bus_channel(fight.id), commit_message(commit, for_gm=False))
        for listener in self.listeners:
            listener(fight, commit)

    async def follow(self, fight_id: str, after: int, head: int) -> AsyncGenerator[Sequence[Update], None]:
        """The commits that follow version `after`, without end. `head` is a confirmed head, not below it."""
        channel = self._join(fight_id, head)
        try:
            while True:
                while after >= channel.head:
                    await channel.advanced.wait()
                if update := channel.recent.get(after + 1):
                    after += 1
                    yield (update,)
                    continue
                commits = await self._store.commits(fight_id, after, PAGE_COMMITS, PAGE_BYTES)
                if not commits:  # its table was deleted
                    return
                after = commits[-1].version
                yield [Update(commit) for commit in commits]
        finally:
            self._leave(fight_id, channel)

    async def check(self) -> None:
        """Finds commits whose message on the bus was lost. It makes one query for all followed fights."""
        if self._channels:
            for fight_id, head in (await self._store.heads(list(self._channels))).items():
                channel = self._channels.get(fight_id)
                if channel and head.version > channel.head:
                    channel.catch_up()

    def _join(self, fight_id: str, head: int) -> _Channel:
        channel = self._channels.get(fight_id)
        if channel is None:
            channel = self._channels[fight_id] = _Channel(self._store, fight_id, head)
            self._bus.watch(bus_channel(fight_id), channel.hear)
            channel.catch_up()  # A commit may have come since `head` was read.
        elif head > channel.head:
            channel.catch_up()
        channel.followers += 1
        return channel

    def _leave(self, fight_id: str, channel: _Channel) -> None:
        channel.followers -= 1
        if not channel.followers:
            del self._channels[fight_id]
            self._bus.unwatch(bus_channel(fight_id))


def bus_channel(fight_id: str) -> str:
    return f"ransen:fight:{fight_id}"
