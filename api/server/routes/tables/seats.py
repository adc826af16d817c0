"""Seats and their tokens."""

from litestar.params import FromPath
from msgspec import Struct

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, route
from ransen.domain.kernel.base.values import Name
from ransen.domain.table.seats import SeatRole


class NewSeat(Body):
    name: Name
    role: SeatRole


class SeatToken(Struct):
    id: str
    token: str


class SeatSummary(Struct):
    id: str
    name: str
    role: SeatRole


class SeatList(Struct):
    seats: list[SeatSummary]


class Me(Struct):
    table: str
    seat: str
    role: SeatRole
    name: str


@route("GET", "/v1/me", Access.SEAT, answer=Me)
async def get_me(request: ApiRequest) -> Me:
    """The table, seat and role of the token."""
    return Me(request.seat.table, request.seat.id, request.seat.role, request.seat.name)


@route("POST", "/v1/tables/{table}/seats", Access.GM, status=201, body=NewSeat, answer=SeatToken)
async def create_seat(request: ApiRequest) -> SeatToken:
    """Seat a GM, a player or a spectator. The token is shown only here."""
    wanted = await request.parse_body(NewSeat)
    seat, token = await request.services.tables.add_seat(request.seat.table, wanted.name, wanted.role)
    return SeatToken(seat.id, token)


@route("GET", "/v1/tables/{table}/seats", Access.GM, answer=SeatList)
async def list_seats(request: ApiRequest) -> SeatList:
    """The table's seats, oldest first."""
    seats = await request.services.tables.seats(request.seat.table)
    return SeatList([SeatSummary(seat.id, seat.name, seat.role) for seat in seats])


@route("POST", "/v1/tables/{table}/seats/{seat}/token", Access.GM, answer=SeatToken)
async def reissue_token(request: ApiRequest, seat: FromPath[str]) -> SeatToken:
    """Give a seat a new token. The old one stops working, and its streams end."""
    return SeatToken(seat, await request.services.tables.reissue_token(request.seat.table, seat))


@route("DELETE", "/v1/tables/{table}/seats/{seat}", Access.GM, status=204)
async def delete_seat(request: ApiRequest, seat: FromPath[str]) -> None:
    """Remove a seat and revoke its token. The GM can still command its combatants."""
    await request.services.tables.remove_seat(request.seat.table, seat)
