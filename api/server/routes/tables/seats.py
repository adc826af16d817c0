"""Seats and their tokens."""

from litestar.di import NamedDependency
from litestar.params import FromPath
from msgspec import Struct

from ransen.api.server.http.idempotency import once
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, Query, route
from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.values import ExternalId, Name
from ransen.domain.table.seats import SeatRole


class NewSeat(Body):
    name: Name
    role: SeatRole
    external_id: ExternalId | None = None

    def __post_init__(self) -> None:
        """A header loses the spaces at its ends, so `Ransen-Seat` would name another seat, or none."""
        if self.external_id and self.external_id != self.external_id.strip():
            raise InvalidValue(
                "A seat's `external_id` cannot begin or end with a space",
                "席の `external_id` の先頭や末尾に、空白は使えません",
                field="external_id",
            )


class SeatsQuery(Query):
    external_id: ExternalId | None = None


class SeatToken(Struct):
    id: str
    token: str


class SeatSummary(Struct, omit_defaults=True):
    id: str
    name: str
    role: SeatRole
    external_id: str | None = None


class SeatList(Struct):
    seats: list[SeatSummary]


class Me(Struct, omit_defaults=True):
    table: str
    seat: str
    role: SeatRole
    name: str
    external_id: str | None = None


@route("GET", "/v1/me", Access.SEAT, answer=Me)
async def get_me(request: ApiRequest) -> Me:
    """The table, seat and role of the token."""
    return Me(
        request.seat.table, request.seat.id, request.seat.role, request.seat.name, request.seat.external_id
    )


@route(
    "POST", "/v1/tables/{table}/seats", Access.GM, status=201, body=NewSeat, answer=SeatToken, idempotent=True
)
async def create_seat(request: ApiRequest) -> object:
    """Seat a GM, a player or a spectator. The token is shown only here."""
    wanted = await request.parse_body(NewSeat)

    async def create() -> SeatToken:
        seat, token = await request.services.tables.add_seat(
            request.seat.table, wanted.name, wanted.role, wanted.external_id
        )
        return SeatToken(seat.id, token)

    return await once(request, create)


@route("GET", "/v1/tables/{table}/seats", Access.GM, answer=SeatList)
async def list_seats(request: ApiRequest, params: NamedDependency[SeatsQuery]) -> SeatList:
    """The table's seats, oldest first."""
    seats = await request.services.tables.seats(request.seat.table)
    found = [seat for seat in seats if params.external_id in (None, seat.external_id)]
    return SeatList([SeatSummary(seat.id, seat.name, seat.role, seat.external_id) for seat in found])


@route("POST", "/v1/tables/{table}/seats/{seat}/token", Access.GM, answer=SeatToken, idempotent=True)
async def reissue_token(request: ApiRequest, seat: FromPath[str]) -> object:
    """Give a seat a new token. The old one stops working, and its streams end."""

    async def reissue() -> SeatToken:
        return SeatToken(seat, await request.services.tables.reissue_token(request.seat.table, seat))

    return await once(request, reissue)


@route("DELETE", "/v1/tables/{table}/seats/{seat}", Access.GM, status=204)
async def delete_seat(request: ApiRequest, seat: FromPath[str]) -> None:
    """Remove a seat and revoke its token. The GM can still command its combatants."""
    await request.services.tables.remove_seat(request.seat.table, seat)
