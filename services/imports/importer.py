"""Imports a file to a table: reads it aside from the server's requests, and stores what it yields."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from ransen.domain.rulesets import RULESETS
from ransen.services.base.errors import Unavailable
from ransen.services.imports.formats import Answers, ImportedFile, Upload
from ransen.services.tables.content import Contents
from ransen.services.tables.library import Library
from ransen.services.tables.pictures import Picture, Pictures

# A process holds so many of the largest files at once.
FILES_AT_ONCE = 3

ReadAside = Callable[[Upload], Awaitable[tuple[ImportedFile, Picture | None]]]

BUSY_WITH_FILES = Unavailable.declare(
    "overloaded",
    "The server is busy with other files. Try again soon.",
    "サーバーがほかのファイルを処理しています。少し待ってからどうぞ。",
)


class Importer:
    def __init__(
        self, read: ReadAside, contents: Contents, pictures: Pictures, library: Library, max_file_bytes: int
    ) -> None:
        self._read = read
        self._contents = contents
        self._pictures = pictures
        self._library = library
        self._max_file_bytes = max_file_bytes
        self._held_bytes = 0

    @asynccontextmanager
    async def receive(self, chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        """A whole file. Bytes count as they arrive, so that a slow upload keeps nobody out."""
        parts, size = [], 0
        try:
            async for chunk in chunks:
                size += len(chunk)
                self._held_bytes += len(chunk)
                if self._held_bytes > FILES_AT_ONCE * self._max_file_bytes:
                    raise BUSY_WITH_FILES()
                parts.append(chunk)
            parts = [b"".join(parts)]
            yield parts[0]
        finally:
            self._held_bytes -= size

    async def take(
        self, table_id: str, data: bytes, answers: Answers, ruleset_id: str | None, save: bool
    ) -> ImportedFile:
        contents = {
            each.id: (await self._contents.current(table_id, each)).whole for each in RULESETS.values()
        }
        result, picture = await self._read(Upload(data, answers, ruleset_id, contents, self._max_file_bytes))
        if picture is not None:
            await self._pictures.add(table_id, picture)
        if save and result.ruleset and result.sheets:
            ruleset = RULESETS[result.ruleset]
            sheets = [ruleset.codec.sheet(bytes(sheet)) for sheet in result.sheets]
            result.saved = [entry.id for entry in await self._library.add(table_id, ruleset, sheets)]
        return result
