"""A server in the test's own process, so that the test can watch which thread does its work."""

import asyncio
import socket
import threading
import time

import httpx
import pytest
import uvicorn

from ransen.api.server.app import create_app
from ransen.infra.settings import Settings
from tests.support.server import PATIENT_S

ADMIN_TOKEN = "in-process-admin-token-0123456789"


class InProcess:
    """It can stand in for a `Server` in `Table`. Its event loop runs in `thread`."""

    admin_token = ADMIN_TOKEN

    def __init__(self, database_url, **settings):
        chosen = {"admin_token": ADMIN_TOKEN, "rate_limit": 0, "database_timeout_s": PATIENT_S, **settings}
        self._app = create_app(Settings(database_url=database_url, **chosen), asyncio.Event())
        self._server = uvicorn.Server(uvicorn.Config(self._app, log_config=None, interface="asgi3"))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="event-loop")
        url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=PATIENT_S)

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        await self._server.serve([self._listener])

    def __enter__(self):
        self.thread.start()
        while not self._server.started:
            assert self.thread.is_alive()
            time.sleep(0.01)
        self.services = self._app.state["services"]
        return self

    def __exit__(self, *_):
        self.http.close()
        self._server.should_exit = True
        self.thread.join()

    def start(self, coroutine):
        """Runs it on the server's loop, and returns its future."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)


@pytest.fixture
def in_process(database_url):
    with InProcess(database_url) as server:
        yield server


@pytest.fixture
def watch(monkeypatch):
    """`watch(owner, name)` gives a list, which gains the thread of each call of that function."""

    def watched(owner, name):
        original, threads = getattr(owner, name), []

        def noting(*arguments, **options):
            threads.append(threading.current_thread())
            return original(*arguments, **options)

        monkeypatch.setattr(owner, name, noting)
        return threads

    return watched
