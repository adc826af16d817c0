"""The streams that a process holds open: how many a seat may have, and when they must end."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from ransen.domain.table.seats import Seat
from ransen.services.base.errors import TooMany, Unauthorized, Unavailable
from ransen.services.base.ports import TableStore

TOO_MANY_STREAMS = TooMany.declare(
    "too_many_streams",
    "A seat may hold {limit} streams open. Close one first.",
    "一つの席の同時接続は {limit} 本までです。ほかのタブを閉じてください。",
)
TOKEN_REVOKED = Unauthorized.declare(
    "unauthorized",
    "This token was revoked. Ask the table's GM for a new one.",
    "このリンクは取り消されました。GM に新しいリンクをもらってください。",
)
STOPPING = Unavailable.declare(
    "stopping",
    "This server is stopping. Connect again from your last version.",
    "サーバーが停止するところです。少し待ってから接続し直してください。",
)


class Lease:
    """Leave to keep a stream open. `ended` resolves, to the reason, when the stream must stop."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.ended: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()

    def end(self, reason: Exception) -> None:
        if not self.ended.done():
            self.ended.set_result(reason)


class Streams:
    def __init__(self, tables: TableStore, max_per_seat: int) -> None:
        self._tables = tables
        self._max_per_seat = max_per_seat
        self._leases: dict[bytes, set[Lease]] = {}
        self._stopping = False

    def __len__(self) -> int:
        return sum(len(leases) for leases in self._leases.values())

    @contextmanager
    def open(self, seat: Seat) -> Iterator[Lease]:
        if self._stopping:
            raise _stopping()
        leases = self._leases.setdefault(seat.token_hash, set())
        if len(leases) >= self._max_per_seat:
            raise TOO_MANY_STREAMS(limit=self._max_per_seat)
        lease = Lease(seat)
        leases.add(lease)
        try:
            yield lease
        finally:
            leases.remove(lease)
            if not leases:
                del self._leases[seat.token_hash]

    async def end_revoked(self) -> None:
        """One query for the whole process, so revocation reaches every node with or without a bus."""
        if asked := set(self._leases):
            valid = {seat.token_hash for seat in await self._tables.seats_by_token(asked)}
            for token_hash in asked - valid:
                for lease in self._leases.get(token_hash, ()):
                    lease.end(TOKEN_REVOKED())

    def stop(self) -> None:
        self._stopping = True
        for leases in self._leases.values():
            for lease in leases:
                lease.end(_stopping())


def _stopping() -> Unavailable:
    return STOPPING()
