"""How many requests a seat may make of one process."""

from token_bucket import Limiter, MemoryStorage

from ransen.domain.table.seats import Seat
from ransen.services.base.errors import TooMany

RATE_LIMITED = TooMany.declare(
    "rate_limited",
    "This seat may make {allowed} requests a second. Wait a moment and try again.",
    "この席が送れるリクエストは毎秒 {allowed} 件までです。少し待ってからどうぞ。",
)


class Rates:
    def __init__(self, per_second: int, burst: int, gm_per_second: int) -> None:
        """A rate of 0 turns the limit off for every role."""
        self._per_second = per_second
        self._gm_per_second = gm_per_second
        if per_second:
            self._others = Limiter(per_second, burst, MemoryStorage())
            self._gms = Limiter(gm_per_second, max(burst, gm_per_second), MemoryStorage())

    def admit(self, seat: Seat) -> None:
        if not self._per_second:
            return
        limiter = self._gms if seat.is_gm else self._others
        if not limiter.consume(seat.id):
            allowed = self._gm_per_second if seat.is_gm else self._per_second
            raise RATE_LIMITED(allowed=allowed)
