"""A child server that is started again if it dies, and that never outlives this process."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import structlog

log = structlog.get_logger()

PR_SET_PDEATHSIG = 1
START_TIMEOUT_S = 60
RESTART_DELAY_S = 0.25
# After a kill, Postgres refuses to start until its old backends have gone, so early exits are retried.
MAX_FAILED_STARTS = 20
STOP_ON_END_OF_INPUT = "import os, sys; sys.stdin.read(); os.kill(int(sys.argv[1]), int(sys.argv[2]))"


class EmbeddedError(RuntimeError):
    """An embedded server cannot run. The message gives the cause and how to fix it."""


@dataclass(frozen=True)
class Account:
    """Whom a child runs as, and the open folders that it inherits. The default is this process's user."""

    uid: int | None = None
    gid: int | None = None
    folders: tuple[int, ...] = ()

    def popen_options(self) -> dict[str, Any]:
        if self.uid is None:
            return {}
        return {"user": self.uid, "group": self.gid, "extra_groups": [], "pass_fds": self.folders, "cwd": "/"}


@dataclass(frozen=True)
class Program:
    name: str
    arguments: Sequence[str | Path]
    log_file: Path
    # None for a program that stops when its standard input closes.
    stop_signal: int | None
    account: Account = Account()


class Child:
    """Keeps one program running. It has a thread, since Linux signals a child when its parent thread ends."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.exits = 0
        self.process: subprocess.Popen[bytes] | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_running, daemon=True)

    def start(self, is_ready: Callable[[], bool]) -> None:
        self.program.log_file.touch(mode=0o600)
        self._thread.start()
        deadline = time.monotonic() + START_TIMEOUT_S
        while not is_ready():
            if self.exits > MAX_FAILED_STARTS or time.monotonic() > deadline or not self._thread.is_alive():
                last_lines = self.program.log_file.read_text(errors="replace").splitlines()[-3:]
                heading = f"{self.program.name} did not start. The end of {self.program.log_file}:"
                raise EmbeddedError("\n".join([heading, *last_lines]))
            time.sleep(0.02)

    def stop(self) -> None:
        self._stopping.set()
        while self._thread.is_alive():
            if self.process and self.process.stdin:
                self.process.stdin.close()
            elif self.process and self.program.stop_signal:
                self.process.send_signal(self.program.stop_signal)
            self._thread.join(timeout=1)

    def _keep_running(self) -> None:
        while not self._stopping.is_set():
            self.process = _spawn(self.program)
            with _watchdog(self.process, self.program.stop_signal):
                status = self.process.wait()
            self.exits += 1
            if not self._stopping.wait(RESTART_DELAY_S):
                log.warning("embedded server exited; restarting", server=self.program.name, status=status)


@contextmanager
def running(program: Program, is_ready: Callable[[], bool]) -> Iterator[Child]:
    child = Child(program)
    try:
        child.start(is_ready)
        yield child
    finally:
        child.stop()


def _spawn(program: Program) -> subprocess.Popen[bytes]:
    stop_signal = program.stop_signal
    # A session of its own keeps Ctrl-C from reaching the database before the server has finished with it.
    with program.log_file.open("ab") as output:
        return subprocess.Popen(
            program.arguments,
            stdin=subprocess.DEVNULL if stop_signal else subprocess.PIPE,
            stdout=output,
            stderr=output,
            env=clean_environment(),
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            preexec_fn=_signal_on_parent_death(stop_signal)
            if stop_signal and sys.platform == "linux"
            else None,
            **program.account.popen_options(),
        )


def clean_environment() -> dict[str, str]:
    """Leaves out our settings, which hold secrets, and `PG*` variables, which would redirect Postgres."""
    return {name: value for name, value in os.environ.items() if not name.startswith(("PG", "RANSEN_"))}


def _signal_on_parent_death(stop_signal: int) -> Callable[[], None]:
    prctl = ctypes.CDLL(None).prctl
    parent = os.getpid()

    def in_child() -> None:
        prctl(PR_SET_PDEATHSIG, stop_signal)
        if os.getppid() != parent:
            signal.raise_signal(signal.SIGKILL)

    return in_child


@contextmanager
def _watchdog(process: subprocess.Popen[bytes], stop_signal: int | None) -> Iterator[None]:
    """macOS has no parent-death signal, so a second child stops the first once our pipe to it closes."""
    if sys.platform == "linux" or stop_signal is None:
        yield
        return
    command = [sys.executable, "-I", "-c", STOP_ON_END_OF_INPUT, str(process.pid), str(int(stop_signal))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as watchdog:
        try:
            yield
        finally:
            watchdog.kill()
