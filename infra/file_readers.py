"""Reads imported files in child processes. A thread would not do: parsers hold the interpreter's lock."""

import anyio
from anyio import to_process

from ransen.services.base.errors import Unavailable
from ransen.services.imports.formats import Outcome, Upload, read_file

PROCESSES = 2
TIMEOUT_S = 60

READER_FAILED = Unavailable.declare(
    "unavailable",
    "The server could not finish reading the file. Try again soon.",
    "サーバーがファイルを読み終えられませんでした。少し待ってからどうぞ。",
)


class FileReaders:
    def __init__(self) -> None:
        self._turns = anyio.Semaphore(PROCESSES)

    async def read(self, upload: Upload) -> Outcome:
        try:
            with anyio.fail_after(TIMEOUT_S):
                async with self._turns:
                    return await to_process.run_sync(read_file, upload, cancellable=True)
        except (TimeoutError, anyio.BrokenWorkerProcess) as error:
            raise READER_FAILED() from error
