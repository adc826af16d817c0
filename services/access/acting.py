"""A GM's token may act and read as any seat of its table. A bot or a bridge then needs only that token."""

from msgspec.structs import replace

from ransen.domain.table.seats import Seat
from ransen.services.base.errors import Forbidden, NotFound
from ransen.services.base.ports import TableStore

ONLY_A_GM_ACTS = Forbidden.declare(
    "forbidden",
    "Only a GM's token can act as a seat. Leave `Ransen-Seat` out.",
    "ほかの席として操作できるのは GM のトークンだけです。`Ransen-Seat` を外してください。",
)
UNKNOWN_SEAT = NotFound.declare(
    "no_such_seat",
    "No seat of this table has the `id` or `external_id` '{seat}'.",
    "`id` または `external_id` が「{seat}」の席は、この卓にありません。",
)


async def acting_as(store: TableStore, gm: Seat, wanted: str) -> Seat:
    """`wanted` is a seat's id or `external_id`."""
    if not gm.is_gm:
        raise ONLY_A_GM_ACTS()
    seat = await store.seat(gm.table, wanted)
    if seat is None:
        raise UNKNOWN_SEAT(seat=wanted)
    return gm if seat.id == gm.id else replace(seat, token_hash=gm.token_hash, via=gm.id)
