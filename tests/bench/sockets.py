"""Commands over WebSockets, from a cheap load generator: frames are encoded beforehand."""

import asyncio
import time
from uuid import uuid4

from websockets.frames import Frame, Opcode

from tests.bench.load import Client
from tests.bench.recording import GM

RECEIPT, PROBLEM = b'{"type":"receipt"', b'{"type":"problem"'
_UPGRADE = (
    "GET /v1/fights/{fight}/socket HTTP/1.1\r\nHost: localhost\r\nOrigin: https://tabletop.example\r\n"
    "Authorization: Bearer {token}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frames(steps):
    texts = (
        b'{"type":"command","idempotency_key":"%b","command":%b}' % (uuid4().hex.encode(), step.body)
        for step in steps
    )
    return [Frame(Opcode.TEXT, text).serialize(mask=True) for text in texts]


class Socket(Client):
    """The GM's socket on one fight. It also gets every commit of the fight's feed."""

    @classmethod
    async def open(cls, port, fight_id):
        socket = await cls.connect(port)
        socket.opened = socket.finished = asyncio.get_running_loop().create_future()
        socket.transport.write(_UPGRADE.format(fight=fight_id, token=GM.seat).encode())
        await socket.opened
        return socket

    def data_received(self, data):
        self.body += data
        if not self.opened.done():
            if b'"heartbeat"' in self.body:
                self.opened.set_result(None)
        elif PROBLEM in self.body:
            self.finished.set_exception(AssertionError(self.body))
        elif RECEIPT in self.body:
            self.latencies_s.append(time.perf_counter() - self.sent_at)
            self.body = b""
            self.send_next()


class Follower(asyncio.Protocol):
    """Reads a stream and throws it away."""

    @classmethod
    async def open(cls, port, opening):
        transport, _ = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        transport.write(opening)
        return transport
