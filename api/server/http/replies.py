"""The ways to answer: all at once, as a download, or as server-sent events."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from litestar.types import Send

from ransen.api.server.http.call import Call
from ransen.api.server.http.problems import problem_of
from ransen.api.server.http.route import JSON
from ransen.services.access.streams import Lease

Headers = Sequence[tuple[bytes, bytes]]

# Answers differ by token, and hold users' text that no browser may take for a page.
ALWAYS: Headers = ((b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff"))
FAREWELL_S = 0.5


class Reply(ABC):
    @abstractmethod
    async def send(self, call: Call, send: Send) -> None: ...


@dataclass(frozen=True, slots=True)
class Whole(Reply):
    body: bytes
    media_type: str = JSON
    headers: Headers = ()
    status: int = 200

    async def send(self, call: Call, send: Send) -> None:
        await send_whole(send, self.status, self.body, self.media_type, self.headers)


@dataclass(frozen=True, slots=True)
class Download(Reply):
    """A long body. If `chunks` fails midway the connection is cut, so that no client takes it for whole."""

    chunks: AsyncGenerator[bytes, None]
    media_type: str
    headers: Headers = ()

    async def send(self, call: Call, send: Send) -> None:
        await _start(send, 200, self.media_type, self.headers)
        gone = asyncio.create_task(_disconnect(call))
        try:
            async with aclosing(self.chunks):
                async for chunk in self.chunks:
                    if gone.done():
                        return
                    await _part(send, chunk)
        finally:
            gone.cancel()
        await _part(send, b"", more=False)


@dataclass(frozen=True, slots=True)
class EventStream(Reply):
    """Frames for as long as the seat's lease lasts, with heartbeats. The last says why it ended."""

    frames: Callable[[Lease], AsyncGenerator[bytes, None]]
    opening: bytes = b""

    async def send(self, call: Call, send: Send) -> None:
        with call.services.streams.open(call.seat) as lease:
            # nginx would otherwise hold frames back to fill its buffer.
            await _start(send, 200, "text/event-stream; charset=utf-8", [(b"x-accel-buffering", b"no")])
            pump = asyncio.create_task(self._pump(lease, send))
            others = [_heartbeat(send, call.settings.heartbeat_s), _disconnect(call)]
            tasks = [pump, *map(asyncio.create_task, others)]
            endings: list[asyncio.Future[Any]] = [*tasks, lease.ended]
            try:
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
            await _farewell(send, lease)

    async def _pump(self, lease: Lease, send: Send) -> None:
        try:
            if self.opening:
                await _part(send, self.opening)
            async with aclosing(self.frames(lease)) as frames:
                async for part in frames:
                    await send({"type": "http.response.body", "body": part, "more_body": True})
        except Exception as error:
            lease.end(error)


def frame(data: bytes, id: int | str | None = None, event: str | None = None) -> bytes:
    """One server-sent event. `data` is compact JSON, which has no line break."""
    fields = (f"event: {event}\n" if event else "") + ("" if id is None else f"id: {id}\n")
    return b"%bdata: %b\n\n" % (fields.encode(), data)


async def send_whole(send: Send, status: int, body: bytes, media_type: str, headers: Headers = ()) -> None:
    if status != 204:
        headers = (*headers, (b"content-length", b"%d" % len(body)))
    await _start(send, status, media_type, headers)
    await send({"type": "http.response.body", "body": body, "more_body": False})


async def _start(send: Send, status: int, media_type: str, headers: Headers) -> None:
    headers = [(b"content-type", media_type.encode()), *ALWAYS, *headers]
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def _part(send: Send, body: bytes, more: bool = True) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": more})


async def _heartbeat(send: Send, seconds: float) -> None:
    while True:
        await _part(send, b": alive\n\n")
        await asyncio.sleep(seconds)


async def _disconnect(call: Call) -> None:
    while (await call.receive())["type"] != "http.disconnect":
        pass


async def _farewell(send: Send, lease: Lease) -> None:
    reason = b""
    if lease.ended.done():
        reason = frame(msgspec.json.encode(problem_of(lease.ended.result())), event="end")
    with suppress(TimeoutError):  # a stalled client
        async with asyncio.timeout(FAREWELL_S):
            await _part(send, reason, more=False)
