"""Runs the app under uvicorn, in this process or in several, and stops it within five seconds."""

import asyncio
import gc
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
from multiprocessing.process import BaseProcess
from types import FrameType

import uvicorn
from litestar.types import ASGIApp
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from ransen.infra.logs import configure_logs
from ransen.infra.settings import Settings

GRACE_S = 2
OBJECTS_BETWEEN_COLLECTIONS = 20_000
# Each time the event loop wakes, it waits this long for a busy thread. Python's default is 5 ms.
THREAD_SWITCH_S = 0.0001
STOP_DEADLINE_S = 4.0
# Longer than a proxy keeps an idle connection (nginx: 60 s), so that it never reuses one as we close it.
KEEP_ALIVE_S = 75


def run_workers(settings: Settings, listener: socket.socket) -> None:
    # A worker reads its settings from the environment, and must import nothing from the working folder.
    os.environ.update(settings.to_environment(), PYTHONSAFEPATH="1")
    config = uvicorn.Config(
        f"{__name__}:{create_worker.__name__}",
        factory=True,
        interface="asgi3",
        lifespan="on",
        workers=settings.workers,
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws_max_size=settings.max_fight_bytes + 2 * settings.max_command_bytes,
        ws_per_message_deflate=False,
        timeout_keep_alive=KEEP_ALIVE_S,
        timeout_graceful_shutdown=GRACE_S,
        timeout_worker_healthcheck=30,
    )
    if settings.workers == 1:
        uvicorn.Server(config).run([listener])
        return
    with tempfile.TemporaryDirectory(prefix="ransen-metrics-") as metrics_folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_folder
        workers = _Workers(config, [listener])
        workers.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in workers.processes):
        sys.exit(STARTUP_FAILURE)


class _Workers(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        """A worker that was replaced no longer counts towards the node's gauges."""
        before = {worker.pid for worker in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {worker.pid for worker in self.processes}:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]


def create_worker() -> ASGIApp:
    """Called by uvicorn inside each worker's event loop, once its signal handlers are in place."""
    # First, because the import below takes seconds, and all that time the worker holds the port.
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_with_parent, args=[parent], daemon=True).start()

    from ransen.api.server.app import create_app

    settings = Settings.from_environment(os.environ)
    configure_logs(settings.log_level)
    stopping = asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        _relay_signal(stop, stopping)
    app = create_app(settings, stopping)
    # Requests make few cycles, so the default of a collection every 700 objects is wasted work.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(THREAD_SWITCH_S)
    return app


def _relay_signal(stop: signal.Signals, stopping: asyncio.Event) -> None:
    """Passes a stop signal to the app too. It must end its streams, or uvicorn would wait for them."""
    loop = asyncio.get_running_loop()
    stop_uvicorn = signal.getsignal(stop)
    assert callable(stop_uvicorn)

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(stopping.set)
        stop_uvicorn(number, frame)
        # A frozen database can hold up a clean stop. Whatever was acknowledged is already durable.
        deadline = threading.Timer(STOP_DEADLINE_S, os._exit, [1])
        deadline.daemon = True
        deadline.start()

    signal.signal(stop, handle)


def _exit_with_parent(parent: BaseProcess) -> None:
    """When the server is killed, its workers end at once, so that the next server finds the port free."""
    parent.join()
    os._exit(1)
