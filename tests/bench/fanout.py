"""One commit to the last of many subscribers, against a bare broadcast of the same bytes."""

import asyncio
import time
from statistics import median

from ransen.services.feeds.messages import commit_message
from tests.bench.load import drive, request
from tests.bench.recording import PLAYER, record
from tests.bench.report import Row
from tests.bench.stage import commands

SUBSCRIBERS = 1000


def bare_app():
    """A POST's body goes to every open GET, with no auth, storage, order or resumption."""
    queues = []

    async def app(scope, receive, send):
        if scope["type"] != "http":
            return
        if scope["method"] == "POST":
            frame = b"data: %b\n\n" % (await receive())["body"]
            for queue in queues:
                queue.put_nowait(frame)
            await send({"type": "http.response.start", "status": 204, "headers": []})
            await send({"type": "http.response.body"})
            return
        queues.append(queue := asyncio.Queue())
        queue.put_nowait(b"data: hello\n\n")
        await send({"type": "http.response.start", "status": 200, "headers": []})
        while True:
            await send({"type": "http.response.body", "body": await queue.get(), "more_body": True})

    return app


class Audience:
    """Counts the connections on which a message has arrived."""

    def __init__(self):
        self.transports = []

    async def gather(self, port, opening):
        self.expect()
        for _ in range(SUBSCRIBERS):
            transport, _ = await asyncio.get_running_loop().create_connection(
                lambda: _Ear(self), "127.0.0.1", port
            )
            transport.write(opening)
            self.transports.append(transport)
        await self.reached

    def expect(self):
        self.missing = SUBSCRIBERS
        self.reached = asyncio.get_running_loop().create_future()

    async def time_ms(self, port, trigger):
        self.expect()
        started = time.perf_counter()
        await drive(port, [[trigger]])
        return 1000 * (await self.reached - started)

    def leave(self):
        for transport in self.transports:
            transport.abort()


class _Ear(asyncio.Protocol):
    def __init__(self, audience):
        self.audience = audience

    def data_received(self, data):
        if b"data: " in data:
            self.audience.missing -= 1
            if not self.audience.missing:
                self.audience.reached.set_result(time.perf_counter())


async def fanout(backends):
    recording = record("elona", 2 + backends.scaled(100))
    steps, ours, bare, ours_ms, bare_ms = recording.steps[2:], Audience(), Audience(), [], []
    async with backends.stage() as stage:
        fight_id = await stage.install(recording, 2)
        await drive(stage.port, [[request("GET", f"/v1/fights/{fight_id}", PLAYER.seat)]])
        before_mib = stage.resident_mib()
        await ours.gather(stage.port, request("GET", f"/v1/fights/{fight_id}/stream", PLAYER.seat))
        with stage.other(f"{__name__}:bare_app") as (bare_port, _):
            await bare.gather(bare_port, request("GET", "/", ""))
            for step, command in zip(steps, commands(fight_id, steps), strict=True):
                ours_ms.append(await ours.time_ms(stage.port, command))
                bare_ms.append(
                    await bare.time_ms(
                        bare_port, request("POST", "/", "", commit_message(step.commit, False))
                    )
                )
        each_kib = (stage.resident_mib() - before_mib) * 1024 / SUBSCRIBERS
        ours.leave()
        bare.leave()
    measured = f"{median(ours_ms):.1f} ms; bare broadcast {median(bare_ms):.1f}"
    yield Row(
        f"A command to the last of {SUBSCRIBERS:,} streams",
        measured,
        median(ours_ms) / median(bare_ms),
        at_most=1.5,
    )
    yield Row("Memory for each open stream", "", each_kib, at_most=50, unit=" KiB")
