"""Open streams: how many a seat may have on all workers together, and when they must end."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ransen.domain.table.seats import Seat
from ransen.services.access.usage import UsageStore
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
    """Permission to keep a stream open. When the stream must stop, `ended` resolves to the reason."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.ended: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()

    def end(self, reason: Exception) -> None:
        if not self.ended.done():
            self.ended.set_result(reason)


class Streams:
    def __init__(self, tables: TableStore, usage: UsageStore, max_per_seat: int) -> None:
        self._tables = tables
        self._usage = usage
        self._max_per_seat = max_per_seat
        self._leases: dict[str, set[Lease]] = {}
        # Seats whose count in the shared store may be out of date.
        self._changed: set[str] = set()
        self._stopping = False

    def __len__(self) -> int:
        return sum(len(leases) for leases in self._leases.values())

    @asynccontextmanager
    async def open(self, seat: Seat) -> AsyncIterator[Lease]:
        if self._stopping:
            raise STOPPING()
        leases = self._leases.setdefault(seat.id, set())
        if len(leases) >= self._max_per_seat:
            raise TOO_MANY_STREAMS(limit=self._max_per_seat)
        lease = Lease(seat)
        leases.add(lease)
        try:
            here = len(leases)
            if here + await self._usage.streams_elsewhere(seat.id, here) > self._max_per_seat:
                raise TOO_MANY_STREAMS(limit=self._max_per_seat)
            self._changed.add(seat.id)
            yield lease
        finally:
            self._changed.add(seat.id)
            leases.remove(lease)
            if not leases:
                del self._leases[seat.id]

    async def report(self) -> None:
        """Tells the other workers that this one is alive, and which of its streams have closed."""
        if not self._leases and not self._changed:
            return
        if not await self._usage.heartbeat():
            self._changed.update(self._leases)
        counts = {seat_id: len(self._leases.get(seat_id, ())) for seat_id in self._changed}
        self._changed = set()
        try:
            await self._usage.set_streams(counts)
        except Unavailable:
            self._changed.update(counts)
            raise

    async def end_revoked(self) -> None:
        """Asks the database, so that a revocation reaches every node even without Redis."""
        if not (leases := self._all()):
            return
        tokens = {lease.seat.token_hash for lease in leases}
        valid = {seat.token_hash for seat in await self._tables.seats_by_token(tokens)}
        # A GM's token stays valid after a seat that it acts for is removed, so those seats are checked too.
        tables = {lease.seat.table for lease in leases if lease.seat.via}
        present = {seat.id for table_id in tables for seat in await self._tables.seats(table_id)}
        for lease in leases:
            if lease.seat.token_hash not in valid or (lease.seat.via and lease.seat.id not in present):
                lease.end(TOKEN_REVOKED())

    def stop(self) -> None:
        self._stopping = True
        for lease in self._all():
            lease.end(STOPPING())

    def _all(self) -> list[Lease]:
        return [lease for leases in self._leases.values() for lease in leases]
