"""How many requests a seat may make, on all workers together.

Each worker admits requests from a leaky bucket in its own memory, so no request waits on the database. A few
times a second it reports its busy seats, and adds to their buckets what they used on other workers. A seat
that spreads a burst over many workers can briefly exceed its limit, and is then held back for longer.
"""

import time
from dataclasses import dataclass

from cachetools import LRUCache

from ransen.domain.table.seats import Seat
from ransen.services.access.usage import UsageStore
from ransen.services.base.errors import TooMany

COUNTED_SEATS = 65_536
# A seat is reported once it has used this share of its burst, so that quiet seats cost few writes.
REPORTED_SHARE = 0.1

RATE_LIMITED = TooMany.declare(
    "rate_limited",
    "This seat may make {allowed} requests a second. Wait a moment and try again.",
    "この席が送れるリクエストは毎秒 {allowed} 件までです。少し待ってからどうぞ。",
)


@dataclass(slots=True)
class _Bucket:
    """Each request adds 1 to `level`, which drains by `per_second` and may not pass `burst`."""

    per_second: int
    burst: int
    drained_at: float
    level: float = 0
    unreported: int = 0

    def drain(self) -> None:
        now = time.monotonic()
        self.level = max(0, self.level - (now - self.drained_at) * self.per_second)
        self.drained_at = now


class Rates:
    def __init__(self, usage: UsageStore, per_second: int, burst: int, gm_per_second: int) -> None:
        """A rate of 0 turns the limit off for every role."""
        self._usage = usage
        self._per_second = per_second
        self._burst = burst
        self._gm_per_second = gm_per_second
        self._buckets: LRUCache[str, _Bucket] = LRUCache(COUNTED_SEATS)
        self._busy: dict[str, _Bucket] = {}

    def admit(self, seat: Seat) -> None:
        if not self._per_second:
            return
        bucket = self._buckets.get(seat.id) or self._new_bucket(seat)
        bucket.drain()
        if bucket.level + 1 > bucket.burst:
            raise RATE_LIMITED(allowed=bucket.per_second)
        bucket.level += 1
        bucket.unreported += 1
        if bucket.unreported >= bucket.burst * REPORTED_SHARE:
            self._busy[seat.id] = bucket

    async def report(self) -> None:
        busy, self._busy = self._busy, {}
        if not busy:
            return
        costs_s = {seat_id: bucket.unreported / bucket.per_second for seat_id, bucket in busy.items()}
        for bucket in busy.values():
            bucket.unreported = 0
        for seat_id, owed_s in (await self._usage.charge(costs_s)).items():
            bucket = busy[seat_id]
            bucket.drain()
            bucket.level = max(bucket.level, owed_s * bucket.per_second + bucket.unreported)

    def _new_bucket(self, seat: Seat) -> _Bucket:
        per_second = self._gm_per_second if seat.is_gm else self._per_second
        burst = max(self._burst, per_second) if seat.is_gm else self._burst
        bucket = self._buckets[seat.id] = _Bucket(per_second, burst, time.monotonic())
        return bucket
