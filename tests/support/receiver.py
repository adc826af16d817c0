"""A small HTTP server on loopback: a webhook's receiver, or a page of another origin."""

import json
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.server import wait_until


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    at_s: float
    status: int

    @property
    def data(self):
        return json.loads(self.body)["data"]


class Receiver(ThreadingHTTPServer):
    """It answers a POST with the next of `statuses`, or else 204, and a GET from `pages`.

    While `open` is cleared, it holds back its answer to every POST after the first `prompt_answers`.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.statuses, self.received, self.pages = [], [], {}
        self.open = threading.Event()
        self.open.set()
        self.prompt_answers = 0
        self.delay_s = 0
        self.answer_headers = {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A sender that was killed has gone."""

    def wait_for(self, count):
        wait_until(lambda: len(self.received) >= count)
        return self.received

    def versions(self, fight):
        return [each.data["commit"]["version"] for each in self.received if each.data["fight"] == fight.id]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        status = self.server.statuses.pop(0) if self.server.statuses else 204
        self.server.received.append(Received(self.path, dict(self.headers), body, time.monotonic(), status))
        if len(self.server.received) > self.server.prompt_answers:
            self.server.open.wait()
        time.sleep(self.server.delay_s)
        self._answer(status, b"", location=f"{self.server.url}/elsewhere", **self.server.answer_headers)

    def do_GET(self):
        media_type, body = self.server.pages.get(self.path.partition("?")[0], ("text/html", b""))
        self._answer(200, body, **{"content-type": media_type})

    def _answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in (headers | {"content-length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
