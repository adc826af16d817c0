"""The feed hub, over a list of commits and a bus that loses what it likes."""

import asyncio
import json

from hypothesis import given
from hypothesis import strategies as st

from ransen.infra.redis_bus import NoBus
from ransen.services.base.records import FightRecord, Head, Origin, StoredCommit
from ransen.services.feeds.feeds import RECENT_BYTES, Feeds

FIGHT = FightRecord("f", "t", "s", "any", "Fight", Origin.LIVE, None, b"")


class Log:
    def __init__(self):
        self.stored = []

    def append(self):
        self.stored.append(StoredCommit(len(self.stored) + 1, b"hash", b'{"events":[]}', b'{"events":[]}'))
        return self.stored[-1]

    async def commits(self, fight_id, after, limit, max_bytes=None):
        found = self.stored[after : after + limit]
        await asyncio.sleep(0)
        return found

    async def heads(self, fight_ids):
        return {"f": Head(len(self.stored), b"hash")}


class Wire(NoBus):
    def __init__(self):
        self.listeners = {}

    def watch(self, channel, listener):
        self.listeners[channel] = listener

    def unwatch(self, channel):
        del self.listeners[channel]

    def deliver(self, message):
        for listener in self.listeners.values():
            listener(message)


async def collect(feeds, after, head, versions):
    async for updates in feeds.follow("f", after, head):
        versions += [update.commit.version for update in updates]


async def play(steps):
    log, wire = Log(), Wire()
    feeds = Feeds(log, wire)
    followers = []
    for step in steps:
        if step == "follow":
            after, versions = len(log.stored) // 2, []
            task = asyncio.create_task(collect(feeds, after, len(log.stored), versions))
            followers.append((after, versions, task))
        elif step == "here":
            feeds.announce(FIGHT, log.append())
        elif step == "burst":
            for _ in range(300):
                feeds.announce(FIGHT, log.append())
        elif step == "elsewhere":
            wire.deliver(json.dumps({"version": log.append().version}).encode())
        elif step == "lost":
            log.append()
        elif step == "noise":
            wire.deliver(b"not JSON")
            wire.deliver(b'{"version": 99999}')
        else:
            await asyncio.sleep(0)
    await feeds.check()
    for _ in range(200):
        await asyncio.sleep(0)
    for after, versions, task in followers:
        assert versions == list(range(after + 1, len(log.stored) + 1))
        task.cancel()
    await asyncio.sleep(0)
    assert (len(feeds), wire.listeners) == (0, {})


@given(
    st.lists(st.sampled_from(["follow", "here", "burst", "elsewhere", "lost", "noise", "wait"]), max_size=25)
)
def test_every_follower_gets_each_commit_once_and_in_order(steps):
    asyncio.run(play(steps))


async def test_a_followed_fight_keeps_few_large_commits_in_memory():
    log, half = Log(), b'{"events":"%b"}' % (b"x" * (RECENT_BYTES // 5))
    feeds, versions = Feeds(log, NoBus()), []
    following = asyncio.create_task(collect(feeds, 0, 0, versions))
    await asyncio.sleep(0)
    for version in range(1, 11):
        log.stored.append(StoredCommit(version, b"hash", half, half))
        feeds.announce(FIGHT, log.stored[-1])
    assert list(feeds._channels["f"].recent) == [8, 9, 10]
    while len(versions) < 10:
        await asyncio.sleep(0)
    following.cancel()
    assert versions == list(range(1, 11))
