"""The simulation's outside world: a clock that skips ahead, and links that delay, fail and lose."""

import asyncio
import selectors
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.wording import message
from ransen.services.base.errors import Unavailable
from tests.faults.simulation.stores import MemoryFights, MemoryProjections, MemoryTables

EPOCH = datetime(2025, 1, 1, tzinfo=UTC)


def unavailable(cause):
    return Unavailable("unavailable", message(Words(cause)))


class SkippingLoop(asyncio.SelectorEventLoop):
    """Where another loop would sleep, this one moves its clock on."""

    def __init__(self):
        self.now = 0.0
        selector = selectors.SelectSelector()
        selector.select = self._skip
        super().__init__(selector)

    def time(self):
        return self.now

    def _skip(self, timeout):
        assert timeout is not None, "every task is waiting for another"
        self.now += timeout
        return []


class World:
    """All chance comes from the one seed."""

    def __init__(self, seed):
        self.chance = Random(seed)
        self.tables = MemoryTables()
        self.fights = MemoryFights(self.tables)
        self.projections = MemoryProjections(self.fights)
        self.buses = []
        self.calm = True
        self.faults = Counter()

    def clock(self):
        return EPOCH + timedelta(seconds=asyncio.get_running_loop().time())

    def strikes(self, fault, odds):
        struck = not self.calm and self.chance.random() < odds
        self.faults[fault] += struck
        return struck

    def delay_s(self):
        return self.chance.uniform(0, 2 if self.strikes("stall", 0.01) else 0.01)


class Link:
    """One node's way to a store. A call may fail before it is done, after it, or be done after it failed."""

    def __init__(self, world, store):
        self._world, self._store = world, store
        self._late = []
        self.cut = False

    def __getattr__(self, name):
        world, work = self._world, getattr(self._store, name)

        async def late(*arguments):
            await asyncio.sleep(world.chance.uniform(0, 1))
            await work(*arguments)

        async def call(*arguments):
            await asyncio.sleep(world.delay_s())
            if self.cut or world.strikes("request to the database lost", 0.01):
                raise unavailable("lost on the way in")
            if name == "append" and world.strikes("append done after its timeout", 0.02):
                self._late.append(asyncio.create_task(late(*arguments)))
                raise unavailable("timed out")
            answer = await work(*arguments)
            await asyncio.sleep(world.delay_s())
            if self.cut or world.strikes("answer of the database lost", 0.01):
                raise unavailable("lost on the way out")
            return answer

        return call


class LossyBus:
    """Messages are dropped and doubled, and overtake each other."""

    def __init__(self, world):
        self._world = world
        self._listeners = {}
        world.buses.append(self)

    def publish(self, channel, message):
        world = self._world
        for bus in world.buses:
            if not world.strikes("wake-up dropped", 0.3):
                for _ in range(1 + world.strikes("wake-up doubled", 0.05)):
                    asyncio.get_running_loop().call_later(world.delay_s(), bus._deliver, channel, message)

    def watch(self, channel, listener):
        self._listeners[channel] = listener

    def unwatch(self, channel):
        del self._listeners[channel]

    def _deliver(self, channel, message):
        if listener := self._listeners.get(channel):
            listener(message)


class NoThreads:
    """Threads would finish in an order that no seed decides. Costly work still lets other tasks run."""

    async def run(self, table_id, work, costly=True):
        if costly:
            await asyncio.sleep(0)
        return work()
