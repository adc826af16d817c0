"""One socket, from its handshake to its close."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable
from contextlib import aclosing, suppress

import msgspec
from litestar import websocket
from litestar.exceptions import WebSocketDisconnect
from msgspec import Raw

from ransen.api.server.http.command_size import check_command_size
from ransen.api.server.http.event_stream import LAST_EVENT_S
from ransen.api.server.http.guards import bearer_hash, require_storable_path
from ransen.api.server.http.handlers import litestar_path
from ransen.api.server.http.problems import problem_of
from ransen.api.server.http.queries import FeedQuery
from ransen.api.server.http.request import ApiSocket
from ransen.api.server.routes.fights.feeds import open_socket
from ransen.api.server.socket import frames
from ransen.domain.table.seats import Seat
from ransen.services.access.acting import acting_as
from ransen.services.access.streams import Lease
from ransen.services.base.errors import Malformed, NotFound, Unauthorized
from ransen.services.base.ids import hash_token
from ransen.services.base.requests import check_key, decoding
from ransen.services.feeds.feed_formats import Form
from ransen.services.feeds.messages import commit_message
from ransen.services.feeds.resuming import ResumeCheck
from ransen.services.fights.fights import require_version

AUTHENTICATE_S = 5.0
CLOSE_CODE_BASE = 4000

_encode = msgspec.json.Encoder().encode
_ClientFrame = frames.AuthenticateFrame | frames.CommandFrame[Raw]
_decode = msgspec.json.Decoder(_ClientFrame).decode

TOKEN_NEEDED = Unauthorized.declare(
    "unauthorized",
    'This needs a token. Begin with the frame {{"type": "authenticate", "token": "…"}}.',
    "トークンが必要です。最初に authenticate フレームを送ってください。",
)
TABLE_DELETED = NotFound.declare(
    "not_found", "The fight's table was deleted.", "この戦闘の卓は削除されました。"
)
ALREADY_SEATED = Malformed.declare(
    "malformed",
    "This socket already has its seat. Open another for another token.",
    "この接続の席はもう決まっています。別のトークンには別の接続を開いてください。",
)


class _Typed(msgspec.Struct):
    """Reads only `type`, to tell a frame from a bare command."""

    type: str


class _Numbered(msgspec.Struct):
    """Reads only `id`, so that the problem for a malformed frame can carry it."""

    id: frames.RequestId | None = None


@websocket(litestar_path(open_socket.path))
async def serve_socket(socket: ApiSocket) -> None:
    # A browser is not told why a handshake failed, so the socket is accepted and then refused in a frame.
    with suppress(WebSocketDisconnect, OSError):
        await socket.accept()
        await _Session(socket).run()


class _Session:
    # The seat whose token this is, and whose rate it uses up. It may be acting as another.
    _holder: Seat

    def __init__(self, socket: ApiSocket) -> None:
        self._socket = socket

    async def run(self) -> None:
        try:
            await self._authenticate()
            async with self._socket.services.streams.open(self._socket.seat) as lease:
                await self._serve(lease)
        except (WebSocketDisconnect, OSError):
            raise
        except Exception as error:
            await self._close(error)

    async def _authenticate(self) -> None:
        socket = self._socket
        wanted = socket.header(b"ransen-seat")
        if socket.headers.get("authorization"):
            token_hash = bearer_hash(socket)
        else:
            first = await self._first_frame()
            token_hash, wanted = hash_token(first.token), first.seat or wanted
        self._holder = await socket.services.auth.confirm(token_hash)
        socket.services.rates.admit(self._holder)
        tables = socket.services.ports.tables
        socket.scope["user"] = (
            self._holder if wanted is None else await acting_as(tables, self._holder, wanted)
        )
        require_storable_path(socket)

    async def _first_frame(self) -> frames.AuthenticateFrame:
        with suppress(TimeoutError, Malformed), decoding():
            first = _decode(await asyncio.wait_for(self._receive(), AUTHENTICATE_S))
            if isinstance(first, frames.AuthenticateFrame):
                return first
        raise TOKEN_NEEDED()

    async def _serve(self, lease: Lease) -> None:
        """Runs until the socket must close, and then raises the reason."""
        work = [self._relay(await self._open_feed()), self._take_commands(), self._beat()]
        tasks = [asyncio.create_task(_end_on_failure(lease, each)) for each in work]
        try:
            reason = await lease.ended
        finally:
            for task in tasks:
                task.cancel()
        raise reason

    async def _open_feed(self) -> AsyncGenerator[bytes, None]:
        socket = self._socket
        query, head = socket.parse_query(FeedQuery), await socket.fight()
        form = Form(_commit_frame, head.opens_to(socket.seat), query.view, query.proof, query.lang)
        if query.after is None:
            await self._send(
                _encode(frames.SnapshotFrame(Raw(await socket.services.feed_formats.view(head, form.for_gm))))
            )
        else:
            await socket.services[ResumeCheck].fight(
                head.fight.id, query.after, query.after, query.after_hash
            )
        after = head.version if query.after is None else query.after
        require_version(head, after)
        return socket.services.feed_formats.follow(head, after, form)

    async def _relay(self, feed: AsyncGenerator[bytes, None]) -> None:
        async with aclosing(feed):
            async for frame in feed:
                await self._send(frame)
        raise TABLE_DELETED()

    async def _beat(self) -> None:
        while True:
            await self._send(_encode(frames.HeartbeatFrame()))
            await asyncio.sleep(self._socket.settings.heartbeat_s)

    async def _take_commands(self) -> None:
        while True:
            # A command that has begun is finished even if the socket closes.
            await self._send(await asyncio.shield(self._answer(await self._receive())))

    async def _answer(self, text: bytes) -> bytes:
        socket, request_id = self._socket, None
        try:
            with suppress(Malformed), decoding():
                request_id = msgspec.json.decode(text, type=_Numbered).id
            socket.services.rates.admit(self._holder)
            frame = self._command_in(text)
            key = check_key(frame.idempotency_key)
            commit = await socket.services.commands.submit(
                socket.path_params["fight"], socket.seat, bytes(frame.command), key, frame.expected_version
            )
        except Exception as error:
            return _encode(frames.ProblemFrame(request_id, problem_of(error, socket.language)))
        return _encode(frames.ReceiptFrame(request_id, Raw(commit_message(commit, socket.seat.is_gm))))

    def _command_in(self, text: bytes) -> frames.CommandFrame[Raw]:
        with decoding():
            bare = msgspec.json.decode(text, type=_Typed).type not in ("authenticate", "command")
        with decoding(_ClientFrame, text):
            frame = frames.CommandFrame(Raw(text)) if bare else _decode(text)
        if not isinstance(frame, frames.CommandFrame):
            raise ALREADY_SEATED()
        check_command_size(self._socket, bytes(frame.command))
        return frame

    async def _receive(self) -> bytes:
        event = await self._socket.receive()
        if event["type"] != "websocket.receive":
            raise WebSocketDisconnect(detail="The client has gone.")
        return event.get("bytes") or (event.get("text") or "").encode()

    async def _send(self, frame: bytes) -> None:
        await self._socket.send_text(frame.decode())

    async def _close(self, reason: Exception) -> None:
        problem = problem_of(reason, self._socket.language)
        async with asyncio.timeout(LAST_EVENT_S):  # The client may have stopped reading.
            await self._send(_encode(frames.EndFrame(problem)))
            await self._socket.close(CLOSE_CODE_BASE + problem.status, problem.code)


async def _end_on_failure(lease: Lease, work: Awaitable[None]) -> None:
    try:
        await work
    except Exception as error:
        lease.end(error)


def _commit_frame(message: bytes, version: int) -> bytes:
    return _encode(frames.CommitFrame(Raw(message)))
