"""Redis pub/sub as a best-effort bus: no caller waits for Redis, and feeds fill any gap from Postgres."""

import asyncio
import math
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import chain

import structlog
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AuthenticationError, ResponseError

from ransen.infra.logs import OutageLog
from ransen.infra.urls.redis import read_redis_url
from ransen.services.base.ports import Listener

log = structlog.get_logger()

TIMEOUT_S = 2.0
RETRY_S = 0.5
PING_S = 2.0
MAX_UNSENT = 4096
MAX_UNSENT_BYTES = 32 * 2**20
# Under load, messages gather this long so that one write carries many.
GATHER_S = 0.005
# One command and one reply for them all, which costs this process far less than a pipeline.
PUBLISH_ALL = "for i = 1, #ARGV, 2 do redis.call('PUBLISH', ARGV[i], ARGV[i + 1]) end"
ACL = "&ransen:* +eval +publish +subscribe +unsubscribe +ping"
ACL_ADVICE = f"Check the user and password in RANSEN_REDIS_URL, and that the user's ACL has: {ACL}"


class RedisBus:
    def __init__(self, url: str) -> None:
        self._pool, self._unused_options = read_redis_url(url)
        self._outages = OutageLog("redis_unavailable")
        self._unsent: deque[tuple[str, bytes]] = deque()
        self._unsent_bytes = 0
        self._has_unsent = asyncio.Event()
        self._listeners: dict[str, Listener] = {}
        self._listeners_changed = asyncio.Event()

    def publish(self, channel: str, message: bytes) -> None:
        self._unsent.append((channel, message))
        self._unsent_bytes += len(message)
        while len(self._unsent) > MAX_UNSENT or self._unsent_bytes > MAX_UNSENT_BYTES:
            self._unsent_bytes -= len(self._unsent.popleft()[1])
        self._has_unsent.set()

    def watch(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        self._listeners_changed.set()

    def unwatch(self, channel: str) -> None:
        del self._listeners[channel]
        self._listeners_changed.set()

    async def run(self) -> None:
        if self._unused_options:
            log.info("redis_options_unused", options=self._unused_options)
        await asyncio.gather(self._stay_connected(self._send), self._stay_connected(self._listen))

    async def _stay_connected(self, work: Callable[[AbstractConnection], Awaitable[None]]) -> None:
        while True:
            connection = self._pool.make_connection()  # type: ignore[no-untyped-call]
            try:
                async with asyncio.timeout(connection.socket_connect_timeout + TIMEOUT_S):
                    await connection.connect()
                await work(connection)
            except (AuthenticationError, ResponseError) as error:
                self._outages.report(error, advice=ACL_ADVICE)
            except Exception as error:  # Whatever went wrong, the bus must report it and try again.
                self._outages.report(error)
            finally:
                await connection.disconnect(nowait=True)
            # A cancellation that arrives together with an error can be lost, and the server would not stop.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError
            await asyncio.sleep(RETRY_S)

    async def _send(self, connection: AbstractConnection) -> None:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            arguments = list(chain.from_iterable(self._unsent))
            self._unsent.clear()
            self._unsent_bytes = 0
            async with asyncio.timeout(TIMEOUT_S):
                await connection.send_command("EVAL", PUBLISH_ALL, 0, *arguments)
                await connection.read_response()
            await asyncio.sleep(GATHER_S)

    async def _listen(self, connection: AbstractConnection) -> None:
        tasks = [asyncio.create_task(work(connection)) for work in (self._keep_subscribed, self._read)]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            # A cut connection is silent, so the lack of an answer to our pings is the only sign.
            async with asyncio.timeout(PING_S + TIMEOUT_S):
                reply = await connection.read_response(timeout=math.inf)
            self._deliver(reply)

    async def _keep_subscribed(self, connection: AbstractConnection) -> None:
        subscribed: set[str] = set()
        while True:
            self._listeners_changed.clear()
            wanted = set(self._listeners)
            if added := wanted - subscribed:
                await connection.send_command("SUBSCRIBE", *added)
            if dropped := subscribed - wanted:
                await connection.send_command("UNSUBSCRIBE", *dropped)
            subscribed = wanted
            await connection.send_command("PING")
            with suppress(TimeoutError):
                async with asyncio.timeout(PING_S):
                    await self._listeners_changed.wait()

    def _deliver(self, reply: object) -> None:
        message: bytes | None
        match reply:
            case [b"message", bytes(channel), bytes(payload)]:
                message = payload
            case [b"subscribe", bytes(channel), _]:
                message = None
            case _:
                return
        if listener := self._listeners.get(channel.decode()):
            listener(message)


class NoBus:
    """Stands in for Redis where there is none. Feeds then find other processes' commits by polling."""

    def publish(self, channel: str, message: bytes) -> None: ...

    def watch(self, channel: str, listener: Listener) -> None: ...

    def unwatch(self, channel: str) -> None: ...

    async def run(self) -> None: ...
