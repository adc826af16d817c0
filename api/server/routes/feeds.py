"""Further ways to follow play: tickets for EventSource, the WebSocket, and a table's new fights."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

import msgspec
from msgspec import Meta

from ransen.api.server.http.call import Call
from ransen.api.server.http.replies import EventStream, frame
from ransen.api.server.http.route import Access, Query, route
from ransen.api.server.routes.history import StreamQuery, last_event_id
from ransen.domain.kernel.base.values import MAX_VERSION
from ransen.services.access.streams import Lease
from ransen.services.access.tickets import Ticket, Tickets
from ransen.services.base.errors import Malformed, NotFound
from ransen.services.feeds.arrivals import Arrival, Arrivals

Number = Annotated[int, Meta(ge=0, le=MAX_VERSION, description="Begin with the fight after this number.")]


class ArrivalsQuery(Query):
    after: Number | None = None


@route("POST", "/v1/tickets", Access.SEAT, status=201, answer=Ticket)
async def create_ticket(call: Call) -> Ticket:
    """A short-lived ticket for `?ticket=` on a stream, since EventSource cannot send a header.

    It reads what its seat reads, on streams alone, and is revoked with the token.
    """
    return call.services[Tickets].issue(call.seat)


@route("GET", "/v1/fights/{fight}/socket", Access.SEAT, status=101, query=StreamQuery)
async def open_socket(call: Call) -> None:
    """The fight's feed over WebSocket, which also takes commands.

    A client sends `ClientFrame`s and gets `ServerFrame`s, as JSON text. With no `Authorization` header,
    its first frame is `authenticate`. Before the server closes it sends `end`, and the close code is 4000
    plus that problem's status. A command may also be sent bare, with no frame around it.
    """
    await call.fight()
    raise Malformed("This is a WebSocket. Open it with a WebSocket client, or use /stream.", "not_upgraded")


@route(
    "GET",
    "/v1/tables/{table}/stream",
    Access.SEAT,
    query=ArrivalsQuery,
    answer=Arrival,
    answer_media="text/event-stream",
    ticket=True,
)
async def stream_fights(call: Call) -> EventStream:
    """Server-sent events: each new fight of the table once and in order, with its `number` as `id`.

    `Last-Event-ID` comes before `after`. With neither, the first event is a `snapshot` with the
    `count` of fights so far, and only later ones follow.
    """
    arrivals, table_id = call.services[Arrivals], call.seat.table
    cursor = last_event_id(call, call.query(ArrivalsQuery).after)
    count = await arrivals.count(table_id)
    after = count if cursor is None else cursor
    if after > count:
        raise NotFound(f"The table has only {count} fights.", "no_such_number")

    async def frames(lease: Lease) -> AsyncGenerator[bytes, None]:
        async with aclosing(arrivals.follow(table_id, after)) as fights:
            async for arrival in fights:
                yield frame(msgspec.json.encode(arrival), arrival.number)

    return EventStream(frames, frame(b'{"count":%d}' % count, count, "snapshot") if cursor is None else b"")
