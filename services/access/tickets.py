"""Tickets stand in for a token in the URL of a stream, for clients that cannot set a header."""

import hmac
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.table.seats import Seat
from ransen.services.base.errors import Unauthorized
from ransen.services.base.ports import Clock, TableStore

TICKET_EXPIRED = Unauthorized.declare(
    "ticket_expired",
    "This ticket has expired. Get a new one.",
    "接続用チケットの期限が切れました。新しいものを取得してください。",
)
UNKNOWN_TICKET = Unauthorized.declare(
    "unauthorized",
    "This ticket is unknown, or its token was revoked. Get one from /v1/tickets.",
    "この接続用チケットは無効か、元のトークンが取り消されています。/v1/tickets で取得してください。",
)


class Ticket(Struct, frozen=True):
    """It opens streams, any number of times, until `expires_at`. One that is open by then stays open."""

    ticket: str
    expires_at: datetime


class Tickets:
    """A ticket is signed with its token's hash, so every node can check it and it dies with the token."""

    def __init__(self, store: TableStore, clock: Clock, lifetime_s: int) -> None:
        self._store = store
        self._clock = clock
        self._lifetime_s = lifetime_s

    def issue(self, seat: Seat) -> Ticket:
        expiry = int(self._clock().timestamp()) + self._lifetime_s
        return Ticket(_signed(seat, str(expiry)), datetime.fromtimestamp(expiry, UTC))

    async def redeem(self, ticket: str) -> Seat:
        parts = ticket.split(".")
        if len(parts) == 5 and all(part.isascii() and part.isalnum() for part in parts):
            table_id, seat_id, signer_id, expiry, _ = parts
            seats = {seat.id: seat for seat in await self._store.seats(table_id)}
            seat = seats.get(seat_id)
            if seat is not None and signer_id != seat_id:
                signer = seats.get(signer_id)
                seat = (
                    replace(seat, token_hash=signer.token_hash, via=signer_id)
                    if signer and signer.is_gm
                    else None
                )
            if seat is not None and hmac.compare_digest(ticket, _signed(seat, expiry)):
                if int(expiry) <= self._clock().timestamp():
                    raise TICKET_EXPIRED()
                return seat
        raise UNKNOWN_TICKET()


def _signed(seat: Seat, expiry: str) -> str:
    claim = f"{seat.table}.{seat.id}.{seat.via or seat.id}.{expiry}"
    return f"{claim}.{hmac.digest(seat.token_hash, claim.encode(), 'sha256').hex()}"
