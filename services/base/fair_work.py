"""Runs costly, pure work off the event loop, so that one table cannot make the others wait.

A table's jobs run one at a time, in order. Different tables' jobs run in threads side by side, and the
interpreter switches between them and the loop. So a table gets one share, however many jobs it sends.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import islice
from time import thread_time
from typing import Any, NamedTuple, TypeVar

from ransen.services.base.errors import Malformed, TooMany

T = TypeVar("T")

THREADS = 16
MAX_JOBS_PER_TABLE = 256
# Decoding and checking up to this much JSON is quick enough for the event loop.
QUICK_BYTES = 16 * 1024
# Work that comes in steps lets its table's other jobs run after this much CPU.
TURN_S = 0.05
# A job that takes more than `SLOW_S` of CPU on the event loop sends its table's next jobs to threads:
# `THREADED_JOBS_PER_SLOW_S` of them for each second that it took. So one slow job, as during a garbage
# collection, slows a busy table only briefly.
SLOW_S = 0.02
THREADED_JOBS_PER_SLOW_S = 5000


class Abandoned(Malformed):
    """The client has disconnected, so this error is never sent."""


TABLE_BUSY = TooMany.declare(
    "table_busy",
    "Too many costly requests are waiting for this table. Try again in a moment.",
    "この卓では、時間のかかる処理が混み合っています。少し待ってからどうぞ。",
)
ABANDONED = Abandoned.declare(
    "abandoned", "The connection closed before the answer was ready.", "応答の前に接続が閉じられました。"
)

# The transport sets this to a function that returns once the current request's client has gone.
client_gone: ContextVar[Callable[[], Coroutine[Any, Any, None]] | None] = ContextVar(
    "client_gone", default=None
)

_skips_queue: ContextVar[bool] = ContextVar("skips_queue", default=False)


@contextmanager
def skipping_the_queue() -> Iterator[None]:
    """Within this, the current task's costly work starts at once, and is never dropped or refused.

    It is for a task in a database transaction, whose connection and locks others are waiting for.
    """
    earlier = _skips_queue.set(True)
    try:
        yield
    finally:
        _skips_queue.reset(earlier)


class _Job(NamedTuple):
    work: Callable[[], Any]
    result: asyncio.Future[Any]


class FairWork:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "table-work")
        # The first job of each queue is the one that is running.
        self._queues: dict[str, deque[_Job]] = {}
        self._threaded_jobs_left: dict[str, int] = {}

    async def run(self, table_id: str, work: Callable[[], T], costly: bool = True) -> T:
        """Work that is not expected to be `costly` runs at once on the loop, which saves the handover."""
        if not costly and table_id in self._threaded_jobs_left:
            costly = True
            if left := self._threaded_jobs_left.pop(table_id) - 1:
                self._threaded_jobs_left[table_id] = left
        if costly:
            return await self._in_thread(table_id, work)
        began = thread_time()
        try:
            return work()
        finally:
            if (took_s := thread_time() - began) > SLOW_S:
                self._threaded_jobs_left[table_id] = round(took_s * THREADED_JOBS_PER_SLOW_S)

    async def run_steps(self, table_id: str, steps: Iterator[object]) -> None:
        """Runs long work to its end, as a series of the table's jobs."""
        while await self.run(table_id, partial(_take_turn, steps)):
            pass

    async def each(self, table_id: str, items: Iterator[T]) -> AsyncIterator[T]:
        """Makes each item in a job of its own."""
        while made := await self.run(table_id, lambda: list(islice(items, 1))):
            yield made.pop()

    async def _in_thread(self, table_id: str, work: Callable[[], T]) -> T:
        if _skips_queue.get():
            return await asyncio.to_thread(work)
        queue = self._queues.setdefault(table_id, deque())
        if len(queue) >= MAX_JOBS_PER_TABLE:
            raise TABLE_BUSY()
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        queue.append(_Job(work, result))
        if len(queue) == 1:
            self._start_next(table_id)
        if (gone := client_gone.get()) is None:
            return await result
        watcher = asyncio.create_task(gone())
        watcher.add_done_callback(lambda _: None if result.done() else result.set_exception(ABANDONED()))
        try:
            return await result
        finally:
            watcher.cancel()

    def _start_next(self, table_id: str) -> None:
        queue = self._queues[table_id]
        while queue and queue[0].result.done():  # Its caller has gone.
            queue.popleft()
        if not queue:
            del self._queues[table_id]
            return
        work, result = queue[0]
        # The caller may also go while every thread is busy.
        running = result.get_loop().run_in_executor(self._threads, lambda: None if result.done() else work())
        running.add_done_callback(partial(self._finish, table_id))

    def _finish(self, table_id: str, running: asyncio.Future[Any]) -> None:
        result, error = self._queues[table_id].popleft().result, running.exception()
        if not result.done():
            if error is None:
                result.set_result(running.result())
            else:
                result.set_exception(error)
        self._start_next(table_id)


def _take_turn(steps: Iterator[object]) -> bool:
    """Says whether there may be steps left."""
    until = thread_time() + TURN_S
    return any(thread_time() > until for _ in steps)
