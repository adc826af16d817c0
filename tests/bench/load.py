"""A load generator that costs far less than the servers it drives: requests are encoded beforehand."""

import asyncio
import statistics
import time
from dataclasses import dataclass
from functools import partial

import httptools

# Browsers send this with every POST.
ORIGIN = b"Origin: https://tabletop.example\r\n"


def request(method, path, token, body=b"", key=None):
    headers = f"Host: localhost\r\n{ORIGIN.decode()}Authorization: Bearer {token}\r\n"
    if body:
        headers += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
    if key:
        headers += f"Idempotency-Key: {key}\r\n"
    return f"{method} {path} HTTP/1.1\r\n{headers}\r\n".encode() + body


class Client(asyncio.Protocol):
    """One connection that sends each request when the one before is answered. Any refusal is a failure."""

    def __init__(self):
        self.parser = httptools.HttpResponseParser(self)
        self.latencies_s = []
        self.finished = None
        self.body = b""

    @classmethod
    async def connect(cls, port):
        _, client = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        return client

    async def run(self, requests):
        self.requests = iter(requests)
        self.latencies_s = []
        self.finished = asyncio.get_running_loop().create_future()
        self.send_next()
        await self.finished
        return self.latencies_s

    def send_next(self):
        following = next(self.requests, None)
        if following is None:
            self.finished.set_result(None)
        else:
            self.body = b""
            self.sent_at = time.perf_counter()
            self.transport.write(following)

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        if self.finished is not None and not self.finished.done():
            self.finished.set_exception(ConnectionError("the server hung up"))

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_body(self, body):
        self.body += body

    def on_message_complete(self):
        self.latencies_s.append(time.perf_counter() - self.sent_at)
        if self.parser.get_status_code() >= 300:
            self.finished.set_exception(AssertionError(self.body.decode()))
        else:
            self.send_next()


@dataclass
class Run:
    seconds: float
    latencies_s: list[float]
    generator_cpu_s: float

    @property
    def per_second(self):
        return len(self.latencies_s) / self.seconds

    @property
    def median_ms(self):
        return statistics.median(self.latencies_s) * 1000


async def drive(port, lanes):
    """Send each lane of requests on a connection of its own, all at once.

    In place of a `port`, a list may give for each lane a function that opens its connection.
    """
    openers = port if isinstance(port, list) else [partial(Client.connect, port)] * len(lanes)
    clients = await asyncio.gather(*(connect() for connect in openers))
    started, cpu_started = time.perf_counter(), time.process_time()
    results = await asyncio.gather(*(client.run(lane) for client, lane in zip(clients, lanes, strict=True)))
    seconds, cpu_s = time.perf_counter() - started, time.process_time() - cpu_started
    for client in clients:
        client.transport.close()
    return Run(seconds, [latency for latencies in results for latency in latencies], cpu_s)


async def in_turns(entrants, warm_up, passes):
    """The runs of each named (port, lanes): after a warm-up, they take turns, a part at a time."""
    runs = {name: [] for name in entrants}
    for port, lanes in entrants.values():
        await drive(port, [lane[:warm_up] for lane in lanes])
    for number in range(passes):
        for name, (port, lanes) in entrants.items():
            part = (len(lanes[0]) - warm_up) // passes
            start = warm_up + number * part
            runs[name].append(await drive(port, [lane[start : start + part] for lane in lanes]))
    return runs
