"""The Litestar guard of a route: who is calling, and whether they may."""

from typing import Any, cast

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from ransen.api.server.http.request import ApiConnection, ApiRequest
from ransen.api.server.http.route import Access, Query, Route
from ransen.domain.table.seats import Seat
from ransen.services.access.acting import ONLY_A_GM_ACTS, acting_as
from ransen.services.access.tickets import Tickets
from ransen.services.base.errors import Forbidden, NotFound, Unauthorized
from ransen.services.base.fair_work import client_gone
from ransen.services.base.ids import hash_token
from ransen.services.tables.tables import no_such_table

GM_ONLY = Forbidden.declare(
    "forbidden",
    "Only a GM may do this. Ask the table's GM.",
    "これを行えるのは GM だけです。卓の GM に頼んでください。",
)
NUL_IN_ID = NotFound.declare("not_found", "No id holds a NUL character.", "ID に NUL 文字は使えません。")
TOKEN_NEEDED = Unauthorized.declare(
    "unauthorized",
    "This needs a token. Send the header `Authorization: Bearer TOKEN`.",
    "トークンが必要です。`Authorization: Bearer TOKEN` ヘッダーを送ってください。",
)


async def require_access(connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
    request = cast(ApiRequest, connection)
    route: Route = handler.opt["route"]
    wanted = request.header(b"ransen-seat")
    if wanted is not None and route.access in (Access.ADMIN, Access.ADMIN_OR_LINK):
        raise ONLY_A_GM_ACTS()
    if route.access is Access.ADMIN:
        await request.services.auth.require_admin(bearer_hash(request))
    elif route.access is Access.ADMIN_OR_LINK:
        await request.services.auth.require_admin_or_link(bearer_hash(request))
    else:
        seat = await _seat_of(request, route, is_acting=wanted is not None)
        if wanted is not None:
            seat = await acting_as(request.services.ports.tables, seat, wanted)
        request.scope["user"] = seat
        if request.path_params.get("table", seat.table) != seat.table:
            raise no_such_table()
        if route.access is Access.GM and not seat.is_gm:
            raise GM_ONLY()
    require_storable_path(request)
    if route.body is None:  # With a body, this is set once the body has been read.
        client_gone.set(request.disconnected)
    if route.query is Query and request.scope["query_string"]:
        request.parse_query(Query)  # The handler takes no parameters, so this refuses whatever was given.


def require_storable_path(connection: ApiConnection) -> None:
    """Postgres cannot compare text that holds a NUL."""
    if "\0" in connection.scope["path"]:
        raise NUL_IN_ID()


def bearer_token(connection: ApiConnection) -> str:
    scheme, _, token = (connection.header(b"authorization") or "").partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise TOKEN_NEEDED()
    return token.strip()


def bearer_hash(connection: ApiConnection) -> bytes:
    return hash_token(bearer_token(connection))


async def _seat_of(request: ApiConnection, route: Route, is_acting: bool) -> Seat:
    services = request.services
    if route.takes_ticket and (ticket := request.query_params.get("ticket")) is not None:
        holder = await services[Tickets].redeem(ticket)
        services.rates.admit(holder)
        return holder
    token_hash = bearer_hash(request)
    # The rate is checked on the cached seat, so that a flood of requests costs the database nothing.
    seat = services.auth.recall(token_hash)
    if seat is not None:
        services.rates.admit(seat)
    if seat is None or route.access is not Access.SEAT_CONFIRMED_BY_WRITE or is_acting:
        seat = await services.auth.confirm(token_hash)
    return seat
