"""Seats and their tokens."""

from msgspec import Struct

from ransen.api.server.http.call import Call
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
async def get_me(call: Call) -> Me:
    """The table, seat and role of the token."""
    return Me(call.seat.table, call.seat.id, call.seat.role, call.seat.name)


@route("POST", "/v1/tables/{table}/seats", Access.GM, status=201, body=NewSeat, answer=SeatToken)
async def create_seat(call: Call) -> SeatToken:
    """Seat a GM, a player or a spectator. The token is shown only here."""
    wanted = await call.json(NewSeat)
    seat, token = await call.services.tables.add_seat(call.seat.table, wanted.name, wanted.role)
    return SeatToken(seat.id, token)


@route("GET", "/v1/tables/{table}/seats", Access.GM, answer=SeatList)
async def list_seats(call: Call) -> SeatList:
    """The table's seats, oldest first."""
    seats = await call.services.tables.seats(call.seat.table)
    return SeatList([SeatSummary(seat.id, seat.name, seat.role) for seat in seats])


@route("POST", "/v1/tables/{table}/seats/{seat}/token", Access.GM, answer=SeatToken)
async def reissue_token(call: Call) -> SeatToken:
    """Give a seat a new token. The old one stops working, and its streams end."""
    seat_id = call.path["seat"]
    return SeatToken(seat_id, await call.services.tables.reissue_token(call.seat.table, seat_id))


@route("DELETE", "/v1/tables/{table}/seats/{seat}", Access.GM, status=204)
async def delete_seat(call: Call) -> None:
    """Remove a seat and revoke its token. The GM can still command its combatants."""
    await call.services.tables.remove_seat(call.seat.table, call.path["seat"])
