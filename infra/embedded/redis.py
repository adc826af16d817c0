"""A private Redis on a socket in the data folder. It carries only messages, so it stores nothing."""

import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from ransen.infra.embedded.binaries import find_redis
from ransen.infra.embedded.folder import DataFolder
from ransen.infra.embedded.process import Program, running


@contextmanager
def embedded_redis(folder: DataFolder) -> Iterator[str | None]:
    """Run Redis and give its URL, or None on a machine that has none."""
    binary = find_redis()
    if binary is None:
        yield None
        return
    with folder.short_path() as short:
        path = short / "redis.sock"
        arguments = [str(binary), "--port", "0", "--unixsocket", str(path), "--unixsocketperm", "600"]
        arguments += ["--save", "", "--dir", str(short), "--loglevel", "warning"]
        # On SIGTERM, Redis deletes its socket, and by then a new Redis may be using that path.
        program = Program("Redis", arguments, folder.path / "redis.log", signal.SIGKILL)
        with running(program, is_ready=lambda: _accepts(path)):
            yield f"unix://{quote(str(path))}"


def _accepts(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0
