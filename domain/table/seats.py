"""Who sits at a table."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

MAX_SEATS = 1000


class SeatRole(StrEnum):
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"


class Seat(Struct, frozen=True, gc=False):
    """When a GM acts as this seat, `via` is the GM's seat and `token_hash` is the GM's."""

    id: str
    table: str
    name: str
    role: SeatRole
    token_hash: bytes
    external_id: str | None = None
    via: str | None = None

    @property
    def is_gm(self) -> bool:
        return self.role is SeatRole.GM


def is_last_gm(seat_id: str, seats: Sequence[Seat]) -> bool:
    """A table keeps a GM, or nobody could run it again."""
    return [seat.id for seat in seats if seat.is_gm] == [seat_id]
