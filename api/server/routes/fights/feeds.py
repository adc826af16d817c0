"""Further ways to follow play: tickets for EventSource, the WebSocket, and a table's new fights."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

import msgspec
from litestar.di import NamedDependency
from msgspec import Meta

from ransen.api.server.http.event_stream import SERVER_SENT, EventStream, frame
from ransen.api.server.http.queries import FeedQuery
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Query, route
from ransen.domain.kernel.base.values import MAX_VERSION
from ransen.services.access.tickets import Ticket, Tickets
from ransen.services.base.errors import Malformed, NotFound
from ransen.services.feeds.arrivals import Arrival, Arrivals
from ransen.services.feeds.resuming import ResumeCheck

Number = Annotated[int, Meta(ge=0, le=MAX_VERSION, description="Begin with the fight after this number.")]

NOT_UPGRADED = Malformed.declare(
    "not_upgraded",
    "This is a WebSocket. Open it with a WebSocket client, or use /stream.",
    "このアドレスには WebSocket で接続するか、/stream を使ってください。",
)
NO_SUCH_NUMBER = NotFound.declare(
    "no_such_number", "The table has only {count} fights.", "この卓の戦闘は {count} 件だけです。"
)


class ArrivalsQuery(Query):
    after: Number | None = None
    ticket: str | None = None


@route("POST", "/v1/tickets", Access.SEAT, status=201, answer=Ticket)
async def create_ticket(request: ApiRequest) -> Ticket:
    """A short-lived ticket for `?ticket=` on a stream, since EventSource cannot send a header.

    It reads what its seat reads, on streams alone, and is revoked with the token.
    """
    return request.services[Tickets].issue(request.seat)


@route("GET", "/v1/fights/{fight}/socket", Access.SEAT, status=101)
async def open_socket(request: ApiRequest, params: NamedDependency[FeedQuery]) -> None:
    """The fight's feed over WebSocket, which also takes commands.

    A client sends `ClientFrame`s and gets `ServerFrame`s, as JSON text. With no `Authorization` header,
    its first frame is `authenticate`. Before the server closes it sends `end`, and the close code is 4000
    plus that problem's status. A command may also be sent bare, with no frame around it.
    """
    await request.fight()
    raise NOT_UPGRADED()


@route(
    "GET",
    "/v1/tables/{table}/stream",
    Access.SEAT,
    answer=Arrival,
    answer_media=SERVER_SENT,
)
async def stream_fights(request: ApiRequest, params: NamedDependency[ArrivalsQuery]) -> EventStream:
    """Server-sent events: each new fight of the table once and in order, with its `number` as `id`.

    `Last-Event-ID` comes before `after`. With neither, the first event is a `snapshot` with the
    `count` of fights so far, and only later ones follow.
    """
    arrivals, table_id = request.services[Arrivals], request.seat.table
    cursor = request.last_event_id(params.after)
    count = await arrivals.count(table_id)
    after = count if cursor is None else cursor
    if after > count:
        raise NO_SUCH_NUMBER(count=count)
    if cursor is not None:
        await request.services[ResumeCheck].table(table_id, cursor)

    async def frames() -> AsyncGenerator[bytes, None]:
        async with aclosing(arrivals.follow(table_id, after, request.seat.is_gm)) as fights:
            async for arrival in fights:
                yield frame(msgspec.json.encode(arrival), arrival.number)

    return EventStream(frames(), frame(b'{"count":%d}' % count, count, "snapshot") if cursor is None else b"")
