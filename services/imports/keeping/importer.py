"""Imports a file to a table: parses it without holding up other requests, and stores the result."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.rulesets import RULESETS
from ransen.domain.table.seats import Seat, SeatRole
from ransen.services.base.errors import Forbidden, Unavailable
from ransen.services.base.fair_work import FairWork
from ransen.services.imports.changes import LIBRARY, change_of
from ransen.services.imports.formats import Answers, ImportedFile, Outcome, Upload
from ransen.services.imports.interview import WHOLE_TABLE
from ransen.services.imports.keeping.memory import OF_A_SEAT, Imported, ImportStore, updated
from ransen.services.imports.keeping.packs import Packs
from ransen.services.tables.content import Contents, adding
from ransen.services.tables.library import Library
from ransen.services.tables.pictures import Pictures
from ransen.services.tables.proposals import PLAYERS_ONLY, Proposals

# A process holds in memory at most this many files of the largest size.
FILES_AT_ONCE = 3
MAX_SHARED_ANSWERS = 1000

ReadAside = Callable[[Upload], Awaitable[Outcome]]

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
CONTENT_IS_THE_GMS = Forbidden.declare(
    "forbidden",
    "Only the GM imports spells, abilities and packs. Send the file to the GM.",
    "魔法・能力・パックを読み込めるのは GM だけです。ファイルを GM に渡してください。",
)


class Importer:
    def __init__(
        self,
        read: ReadAside,
        contents: Contents,
        pictures: Pictures,
        library: Library,
        proposals: Proposals,
        packs: Packs,
        memory: ImportStore,
        work: FairWork,
        max_file_bytes: int,
    ) -> None:
        self._read = read
        self._contents = contents
        self._pictures = pictures
        self._library = library
        self._proposals = proposals
        self._packs = packs
        self._memory = memory
        self._work = work
        self._max_file_bytes = max_file_bytes
        self._held_bytes = 0

    @asynccontextmanager
    async def receive(self, chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        """Reads a whole file. Only bytes that have arrived count, so a slow upload blocks no other."""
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
        """Unsaved, a sheet carries the abilities that the table lacks. Saving adds them to its content."""
        contents = {
            each.id: (await self._contents.current(table_id, each)).whole for each in RULESETS.values()
        }
        recalled = await self._memory.answers(table_id)
        outcome = await self._read(
            Upload(data, answers, ruleset_id, contents, self._max_file_bytes, recalled)
        )
        result = outcome.result
        if outcome.pack is not None:
            return await self._packs.take(table_id, outcome.pack, result, answers, save)
        for picture in outcome.pictures:
            await self._pictures.add(table_id, picture)
        if not (result.ready and result.ruleset):
            return result
        ruleset = RULESETS[result.ruleset]
        sheets = await self._sheets_of(table_id, ruleset, result)
        if not save:
            await self._keep_sheets(table_id, ruleset, outcome, sheets, save)
            return result
        content = await self._work.run(table_id, lambda: ruleset.codec.content(bytes(result.content)))
        edits = {} if content == ruleset.types.content() else {ruleset: adding(content)}
        async with self._contents.changing(table_id, edits, partial(self._memory.saving, table_id)):
            await self._keep_sheets(table_id, ruleset, outcome, sheets, save)
            kept: dict[str, Mapping[str, str]] = {
                origin: {} for origin in outcome.origins.values() if origin in recalled
            } | dict(outcome.answers)
            if WHOLE_TABLE in kept:
                earlier = list(recalled.get(WHOLE_TABLE, {}).items())[-MAX_SHARED_ANSWERS:]
                kept[WHOLE_TABLE] = {**dict(earlier), **kept[WHOLE_TABLE]}
            await self._memory.keep_answers(table_id, kept)
        return result

    async def _sheets_of(self, table_id: str, ruleset: Ruleset, result: ImportedFile) -> list[Sheet]:
        return await self._work.run(
            table_id, lambda: [ruleset.codec.sheet(bytes(it)) for it in result.sheets]
        )

    async def _keep_sheets(
        self, table_id: str, ruleset: Ruleset, outcome: Outcome, carrying: list[Sheet], save: bool
    ) -> None:
        """A sheet that was imported before updates its entry of the library."""
        result, codec = outcome.result, ruleset.codec
        known = await self._memory.imported(table_id) if outcome.origins else {}
        fresh = [sheet.without_carried() for sheet in carrying]
        earlier = {sheet.id: known.get(outcome.origins.get(sheet.id, "")) for sheet in fresh}
        new = [sheet for sheet in fresh if earlier[sheet.id] is None]
        added = iter(await self._library.add(table_id, ruleset, new) if save and new else ())
        for place, sheet in enumerate(fresh):
            await asyncio.sleep(0)  # One sheet is quick, but a room can have hundreds.
            before, whole = None, sheet
            if (last := earlier[sheet.id]) is not None:
                [entry] = await self._library.find(table_id, [last.entry])
                before = codec.sheet_shape.decode(entry.sheet)
                whole = updated(ruleset, before, codec.stored_sheet(last.document), sheet)
            result.changes.append(change_of(ruleset.id, LIBRARY, before, whole))
            if not save:
                if last is not None:
                    shown = updated(ruleset, whole, sheet, carrying[place])
                    result.sheets[place] = Raw(msgspec.json.encode(shown))
                continue
            result.sheets[place] = Raw(msgspec.json.encode(whole))
            entry = await self._library.replace(table_id, last.entry, ruleset, whole) if last else next(added)
            result.saved.append(entry.id)
            if origin := outcome.origins.get(sheet.id):
                await self._memory.keep_imported(table_id, origin, Imported(entry.id, codec.stamp(sheet)))

    async def take_from_player(
        self, player: Seat, data: bytes, answers: Answers, ruleset_id: str | None, save: bool
    ) -> ImportedFile:
        """The file is read against the starter set, since the table's content is the GM's secret."""
        if player.role is not SeatRole.PLAYER:
            raise PLAYERS_ONLY()
        starters = {each.id: each.starter for each in RULESETS.values()}
        own = f"{OF_A_SEAT}{player.id}:"
        recalled = {
            origin.removeprefix(own): kept
            for origin, kept in (await self._memory.answers(player.table)).items()
            if origin.startswith(own)
        }
        outcome = await self._read(
            Upload(data, answers, ruleset_id, starters, self._max_file_bytes, recalled)
        )
        result = outcome.result
        if result.map is not None:
            raise MAPS_ARE_THE_GMS()
        if outcome.pack is not None or (result.changes and not result.sheets):
            raise CONTENT_IS_THE_GMS()
        result.changes = []
        if save and result.ruleset and result.ready:
            ruleset, portraits = RULESETS[result.ruleset], {each.id: each.data for each in outcome.pictures}
            for sheet in await self._sheets_of(player.table, ruleset, result):
                portrait = portraits.get(sheet.portrait or "")
                bare = replace(sheet, portrait=None)
                result.saved.append(await self._proposals.propose(player, ruleset, bare, portrait))
            await self._memory.keep_answers(
                player.table, {own + key: it for key, it in outcome.answers.items()}
            )
        return result
