"""The feed of a table's new fights. They are numbered in the order in which they became durable."""

import asyncio
from collections.abc import AsyncGenerator, Collection
from datetime import datetime
from typing import Protocol

from msgspec import Struct

from ransen.services.base.ports import Bus
from ransen.services.base.records import FightRecord, Origin

PAGE_FIGHTS = 256


class Arrival(Struct, frozen=True):
    """A new fight. `number` grows with each. A private fork is new to players only once it is shared."""

    number: int
    id: str
    name: str
    ruleset: str
    play_session: str
    origin: Origin
    parent: str | None
    shared: bool
    external_id: str | None
    created_at: datetime


class ArrivalStore(Protocol):
    async def counts(self, table_ids: Collection[str]) -> dict[str, int]: ...

    async def after(self, table_id: str, number: int, limit: int, for_gm: bool) -> dict[int, Arrival | None]:
        """By number, in order. An arrival that is not for this audience is None."""


class _Follower:
    def __init__(self, number: int) -> None:
        self.number = number
        self.woken = asyncio.Event()


class Arrivals:
    def __init__(self, store: ArrivalStore, bus: Bus) -> None:
        self._store = store
        self._bus = bus
        self._followers: dict[str, set[_Follower]] = {}

    async def count(self, table_id: str) -> int:
        return (await self._store.counts([table_id])).get(table_id, 0)

    def announce(self, fight: FightRecord) -> None:
        self._wake(fight.table)
        self._bus.publish(_bus_channel(fight.table), b'{"fight":"%b"}' % fight.id.encode())

    async def follow(self, table_id: str, after: int, for_gm: bool) -> AsyncGenerator[Arrival, None]:
        follower = self._join(table_id, after)
        try:
            while True:
                follower.woken.clear()
                page = await self._store.after(table_id, follower.number, PAGE_FIGHTS, for_gm)
                for number, arrival in page.items():
                    follower.number = number
                    if arrival is not None:
                        yield arrival
                if len(page) < PAGE_FIGHTS:
                    await follower.woken.wait()
        finally:
            self._leave(table_id, follower)

    async def check(self) -> None:
        """Wakes followers that missed a message on the bus. It makes one query for all of them."""
        if self._followers:
            for table_id, count in (await self._store.counts(list(self._followers))).items():
                if any(each.number < count for each in self._followers.get(table_id, ())):
                    self._wake(table_id)

    def _wake(self, table_id: str) -> None:
        for follower in self._followers.get(table_id, ()):
            follower.woken.set()

    def _join(self, table_id: str, after: int) -> _Follower:
        if table_id not in self._followers:
            self._bus.watch(_bus_channel(table_id), lambda _: self._wake(table_id))
        follower = _Follower(after)
        self._followers.setdefault(table_id, set()).add(follower)
        return follower

    def _leave(self, table_id: str, follower: _Follower) -> None:
        self._followers[table_id].remove(follower)
        if not self._followers[table_id]:
            del self._followers[table_id]
            self._bus.unwatch(_bus_channel(table_id))


def _bus_channel(table_id: str) -> str:
    return f"ransen:table:{table_id}"
