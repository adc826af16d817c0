"""Processes that work for one simulation, and end with it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from typing import Any

from ransen.domain.kernel.base.wording import WordedError

LOWEST_PRIORITY = 19


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def processes(count: int, start_method: str | None = None, yielding: bool = False) -> Iterator[Executor]:
    """On leaving they are stopped at once, even in the middle of a run.

    If `yielding`, they take only the CPU time that nothing else wants.
    """
    context = multiprocessing.get_context(start_method)
    stop_signal, stop = context.Pipe(duplex=False)
    with stop_signal, stop, ProcessPoolExecutor(count, context, _begin, (stop_signal, yielding)) as pool:
        try:
            yield pool
        except BaseException:
            stop.send_bytes(b"stop")
            raise


@contextmanager
def nameless_errors() -> Iterator[None]:
    """Strips the names from errors: they refer to the ruleset, which cannot be sent between processes."""
    try:
        yield
    except WordedError as error:
        error.names = None
        raise


def _begin(stop_signal: Any, yielding: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    threading.Thread(target=_exit_when_stopped, args=[stop_signal], daemon=True).start()
    # On Linux this lowers only the calling thread, so the one above still wakes at once.
    if yielding and sys.platform != "win32":
        os.nice(LOWEST_PRIORITY)
    if yielding and sys.platform == "linux":
        with suppress(OSError):  # Some sandboxes refuse it.
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _exit_when_stopped(stop_signal: Any) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([stop_signal, parent.sentinel])
    os._exit(0)
