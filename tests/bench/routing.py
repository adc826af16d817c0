"""What Litestar costs a request, on an ordinary route and on a `hot` one: `python -m tests.bench.routing`."""

import asyncio
import time
from types import SimpleNamespace

from litestar import Litestar
from litestar.datastructures import State

from ransen.api.server.http.handlers import litestar_handler
from ransen.api.server.http.middleware import with_common_headers
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, route
from ransen.domain.table.seats import Seat, SeatRole
from ransen.infra.settings import Settings

REQUESTS = 2000
PASSES = 5
HEADERS = [
    (b"host", b"localhost"),
    (b"origin", b"https://tabletop.example"),
    (b"content-length", b"2"),
    (b"authorization", b"Bearer token"),
]


async def echo(request: ApiRequest) -> bytes:
    return await request.body()


async def receive():
    return {"type": "http.request", "body": b"{}", "more_body": False}


async def send(message):
    assert message.get("status", 200) == 200


async def cpu_us(hot):
    handler = litestar_handler(
        route("POST", "/{fight}", Access.SEAT_CONFIRMED_BY_WRITE, hot=hot)(echo), Settings()
    )
    seat = Seat("seat", "table", "", SeatRole.GM, b"")
    auth = SimpleNamespace(recall=lambda token_hash: seat)
    services = SimpleNamespace(auth=auth, rates=SimpleNamespace(admit=lambda seat: None))
    state = State({"services": services, "settings": Settings()})
    app = Litestar([handler], state=state, request_class=ApiRequest, openapi_config=None, logging_config=None)
    app.asgi_handler = with_common_headers(app.asgi_handler)
    scope = {"type": "http", "method": "POST", "path": "/1", "query_string": b"", "headers": HEADERS}
    times_s = []
    for _ in range(PASSES):
        began = time.process_time()
        for _ in range(REQUESTS):
            await app(dict(scope), receive, send)
        times_s.append(time.process_time() - began)
    return min(times_s) / REQUESTS * 1e6


if __name__ == "__main__":
    print(f"ordinary: {asyncio.run(cpu_us(hot=False)):.0f} µs; hot: {asyncio.run(cpu_us(hot=True)):.0f} µs")
