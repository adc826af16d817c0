"""Imports a file to a table: reads it aside from the server's requests, and stores what it yields."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from msgspec.structs import replace

from ransen.domain.rulesets import RULESETS
from ransen.domain.table.seats import Seat, SeatRole
from ransen.services.base.errors import Forbidden, Unavailable
from ransen.services.imports.formats import Answers, ImportedFile, Upload
from ransen.services.tables.content import Contents
from ransen.services.tables.library import Library
from ransen.services.tables.pictures import Picture, Pictures
from ransen.services.tables.proposals import PLAYERS_ONLY, Proposals

# A process holds so many of the largest files at once.
FILES_AT_ONCE = 3

ReadAside = Callable[[Upload], Awaitable[tuple[ImportedFile, list[Picture]]]]

BUSY_WITH_FILES = Unavailable.declare(
    "overloaded",
    "The server is busy with other files. Try again soon.",
    "サーバーがほかのファイルを処理しています。少し待ってからどうぞ。",
)
MAPS_ARE_THE_GMS = Forbidden.declare(
    "forbidden",
    "Only the GM imports a map or a room. Save your piece by itself, and send that.",
    "マップやルームを読み込めるのは GM だけです。自分のコマだけを保存して送ってください。",
)


class Importer:
    def __init__(
        self,
        read: ReadAside,
        contents: Contents,
        pictures: Pictures,
        library: Library,
        proposals: Proposals,
        max_file_bytes: int,
    ) -> None:
        self._read = read
        self._contents = contents
        self._pictures = pictures
        self._library = library
        self._proposals = proposals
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
        result, pictures = await self._read(Upload(data, answers, ruleset_id, contents, self._max_file_bytes))
        for picture in pictures:
            await self._pictures.add(table_id, picture)
        if save and result.ruleset and result.sheets:
            ruleset = RULESETS[result.ruleset]
            sheets = [ruleset.codec.sheet(bytes(sheet)) for sheet in result.sheets]
            result.saved = [entry.id for entry in await self._library.add(table_id, ruleset, sheets)]
        return result

    async def take_from_player(
        self, player: Seat, data: bytes, answers: Answers, ruleset_id: str | None, save: bool
    ) -> ImportedFile:
        """The file is read against the starter set, since the table's content is the GM's secret."""
        if player.role is not SeatRole.PLAYER:
            raise PLAYERS_ONLY()
        starters = {each.id: each.starter for each in RULESETS.values()}
        result, pictures = await self._read(Upload(data, answers, ruleset_id, starters, self._max_file_bytes))
        if result.map is not None:
            raise MAPS_ARE_THE_GMS()
        if save and result.ruleset:
            ruleset, portraits = RULESETS[result.ruleset], {each.id: each.data for each in pictures}
            for document in result.sheets:
                sheet = ruleset.codec.sheet(bytes(document))
                portrait = portraits.get(sheet.portrait or "")
                sheet = replace(sheet, portrait=None)
                result.saved.append(await self._proposals.propose(player, ruleset, sheet, portrait))
        return result
