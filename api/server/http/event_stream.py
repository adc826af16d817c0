"""Server-sent events.

Litestar's `ServerSentEvent` has no heartbeat, encodes a message again for each follower, and cannot be
ended while its client has stopped reading. A feed needs all three, so this extends its plain stream.
"""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Any

import msgspec
from litestar import Response
from litestar.response.streaming import ASGIStreamingResponse
from litestar.types import Receive, Scope, Send

from ransen.api.server.http.problems import problem_of
from ransen.api.server.http.request import ApiRequest
from ransen.services.access.streams import Lease

SERVER_SENT = "text/event-stream"
# How long a client that has stopped reading is given to take the last event.
LAST_EVENT_S = 0.5


def frame(data: bytes, id: int | str | None = None, event: str | None = None) -> bytes:
    """One server-sent event. `data` is compact JSON, which has no line break."""
    fields = (f"event: {event}\n" if event else "") + ("" if id is None else f"id: {id}\n")
    return b"%bdata: %b\n\n" % (fields.encode(), data)


class EventStream(Response[bytes]):
    """Sends `opening`, then `frames` and heartbeats. If the server ends it, an `end` event says why."""

    def __init__(self, frames: AsyncGenerator[bytes, None], opening: bytes = b"") -> None:
        super().__init__(opening)
        self._frames = frames

    def to_asgi_response(self, app: Any, request: Any, **_: Any) -> ASGIStreamingResponse:
        return _OpenStream(request, self._frames, self.content)


class _OpenStream(ASGIStreamingResponse):
    def __init__(self, request: ApiRequest, frames: AsyncGenerator[bytes, None], opening: bytes) -> None:
        # Without the header, nginx holds frames back to fill its buffer.
        super().__init__(iterator=frames, media_type=SERVER_SENT, headers={"x-accel-buffering": "no"})
        self._request = request
        self._frames = frames
        self._opening = opening

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = self._request
        async with request.services.streams.open(request.seat) as lease:
            await self.start_response(send)
            if request.method != "HEAD":
                await self._run(lease, send)
            last = b""
            if lease.ended.done():
                last = frame(
                    msgspec.json.encode(problem_of(lease.ended.result(), request.language)), event="end"
                )
            with suppress(TimeoutError):
                async with asyncio.timeout(LAST_EVENT_S):
                    await send({"type": "http.response.body", "body": last, "more_body": False})

    async def _run(self, lease: Lease, send: Send) -> None:
        """Until the frames run out, the client hangs up, or the lease ends."""
        work = [self._relay(lease, send), self._beat(send), self._request.disconnected()]
        tasks = [asyncio.create_task(each) for each in work]
        endings: list[asyncio.Future[Any]] = [*tasks, lease.ended]
        try:
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()

    async def _relay(self, lease: Lease, send: Send) -> None:
        try:
            if self._opening:
                await send({"type": "http.response.body", "body": self._opening, "more_body": True})
            async with aclosing(self._frames):
                async for part in self._frames:
                    await send({"type": "http.response.body", "body": part, "more_body": True})
        except Exception as error:
            lease.end(error)

    async def _beat(self, send: Send) -> None:
        while True:
            await send({"type": "http.response.body", "body": b": alive\n\n", "more_body": True})
            await asyncio.sleep(self._request.settings.heartbeat_s)
