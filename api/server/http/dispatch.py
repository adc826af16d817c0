"""Serves declared routes under Litestar's router: access, the handler, and its reply or problem."""

from collections.abc import Iterable
from time import perf_counter
from typing import cast

import msgspec
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, HTTPScope, Receive, Scope, Send

from ransen.api.server.http.call import Call
from ransen.api.server.http.problems import PROBLEM_JSON, problem_headers, problem_of
from ransen.api.server.http.replies import Download, Reply, send_whole
from ransen.api.server.http.route import JSON, Access, Route
from ransen.domain.table.seats import Seat
from ransen.infra.metrics import request_timer
from ransen.infra.settings import Settings
from ransen.services.access.tickets import Tickets
from ransen.services.assembly import Services
from ransen.services.base.errors import Forbidden, NotFound, Unauthorized
from ransen.services.base.ids import hash_token
from ransen.services.tables.tables import no_such_table


def handlers(routes: Iterable[Route], settings: Settings) -> list[HTTPRouteHandler]:
    """The app's `state.services` is set at start-up."""
    return [_handler(route, settings) for route in routes]


def _handler(route: Route, settings: Settings) -> HTTPRouteHandler:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        services: Services = scope["litestar_app"].state["services"]
        await serve_route(route, Call(services, settings, cast(HTTPScope, scope), receive), send)

    # Litestar runs an ASGI app that a handler returns, which leaves the decoding of bodies to us.
    async def choose() -> ASGIApp:
        return serve

    declare = HTTPRouteHandler(route.path.replace("}", ":str}"), http_method=route.method, status_code=200)
    return declare(choose)


async def serve_route(route: Route, call: Call, send: Send) -> None:
    answer, began = None, perf_counter()
    try:
        await _admit(route, call)
        answer = await route.handler(call)
        request_timer(route.method, route.path, route.status).observe(perf_counter() - began)
        if isinstance(answer, bytes):
            await send_whole(send, route.status, answer, route.answer_media)
        elif isinstance(answer, Reply):
            await answer.send(call, send)
        else:
            await send_whole(send, route.status, b"" if answer is None else msgspec.json.encode(answer), JSON)
    except Exception as error:
        problem = problem_of(error)
        request_timer(route.method, route.path, problem.status).observe(perf_counter() - began)
        if not isinstance(answer, Download):  # which has begun, and is cut short instead
            body = msgspec.json.encode(problem)
            await send_whole(send, problem.status, body, PROBLEM_JSON, problem_headers(problem))


async def _admit(route: Route, call: Call) -> None:
    if route.access is Access.PUBLIC:
        return
    if route.access is Access.ADMIN:
        await call.services.auth.require_admin(bearer(call))
    elif route.access is Access.ADMIN_OR_LINK:
        await call.services.auth.require_admin_or_link(bearer(call))
    else:
        ticket = call.parameters.pop("ticket", None) if route.ticket else None
        call.seat = await (_token_holder(route, call) if ticket is None else _ticket_holder(ticket, call))
        _check_seat(route, call)
    if "\0" in call.scope["path"]:
        raise NotFound("No id holds a NUL character.")
    if call.parameters:
        call.query(route.query)


async def _token_holder(route: Route, call: Call) -> Seat:
    services = call.services
    token_hash = bearer(call)
    # The rate is checked on the remembered seat, so that a flood costs the database nothing.
    seat = services.auth.recall(token_hash)
    if seat is not None:
        services.rates.admit(seat)
    if seat is None or route.access is not Access.SEAT_CONFIRMED_BY_WRITE:
        seat = await services.auth.confirm(token_hash)
    return seat


async def _ticket_holder(ticket: str, call: Call) -> Seat:
    seat = await call.services[Tickets].redeem(ticket)
    call.services.rates.admit(seat)
    return seat


def _check_seat(route: Route, call: Call) -> None:
    seat = call.seat
    if call.path.get("table", seat.table) != seat.table:
        raise no_such_table()
    if route.access is Access.GM and not seat.is_gm:
        raise Forbidden("Only a GM may do this. Ask the table's GM.")


def bearer(call: Call) -> bytes:
    scheme, _, token = (call.header(b"authorization") or "").partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise Unauthorized("This needs a token. Send the header `Authorization: Bearer TOKEN`.")
    return hash_token(token.strip())
