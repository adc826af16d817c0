"""Runs the long work of one server process: in processes of its own, which a thread feeds."""

import asyncio
import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from typing import TypeVar

from ransen.services.simulation.runs.processes import processes, usable_cores
from ransen.services.simulation.runs.runner import REPORT_EVERY_S, Runner

T = TypeVar("T")

# The most simulations that run at once, which bounds their memory. Others wait.
AT_ONCE = 4
MOST_USUAL_WORKERS = 4


class Stopped(Exception):
    """Ends a thread whose work is no longer wanted."""


class Progress:
    """Written by the thread, and read by the event loop."""

    def __init__(self) -> None:
        self.done = self.total = 0
        self.stop = threading.Event()

    def note(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        if self.stop.is_set():
            raise Stopped


class Pool:
    """With `workers` at 0, each simulation takes one process for each core, up to four."""

    def __init__(self, workers: int, yielding: bool) -> None:
        self._workers = workers or min(usable_cores(), MOST_USUAL_WORKERS)
        self._yielding = yielding
        self._threads = ThreadPoolExecutor(AT_ONCE, "simulation")
        self._calls = asyncio.Semaphore(AT_ONCE)
        # A fork server has the rules imported already, and none of this process's threads.
        self._start_method = "spawn"
        if "forkserver" in multiprocessing.get_all_start_methods():
            self._start_method = "forkserver"
            multiprocessing.set_forkserver_preload([f"{__package__}.preloading"])

    async def study(self, work: Callable[[Runner], T], progress: Progress) -> T:
        """`work` runs in a thread, and its runs in the processes. Cancelling the call stops both."""
        count = self._workers
        return await self._in_thread(count, lambda pool: work(Runner(pool, count, progress.note)), progress)

    async def call(self, work: Callable[[], T]) -> T:
        """`work` runs in one process, so it must be picklable. It does not wait behind studies."""
        progress = Progress()

        def wait_for_it(pool: Executor) -> T:
            future = pool.submit(work)
            while not wait([future], REPORT_EVERY_S).done:
                progress.note(0, 0)
            return future.result()

        async with self._calls:
            return await self._in_thread(1, wait_for_it, progress, queued=False)

    async def _in_thread(
        self, count: int, work: Callable[[Executor], T], progress: Progress, queued: bool = True
    ) -> T:
        def run() -> T:
            with processes(count, self._start_method, self._yielding) as pool:
                return work(pool)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads if queued else None, run)
        finally:
            progress.stop.set()
