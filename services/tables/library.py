"""A table's library: sheets and monsters that the GM keeps, to use in any of its fights."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Protocol

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.stored.reader import unstamped
from ransen.domain.rulesets import RULESETS
from ransen.services.base.errors import NotFound, Unprocessable
from ransen.services.base.fair_work import QUICK_BYTES, FairWork
from ransen.services.base.ids import new_id

MAX_ENTRIES = 1000

SheetJson = Annotated[Raw, Meta(extra_json_schema={"x-shape": "sheet"})]

LIBRARY_FULL = Unprocessable.declare(
    "library_full",
    "A library holds {limit} sheets. Delete some first.",
    "ライブラリに置けるシートは {limit} 枚までです。不要なものを削除してください。",
)
NO_SUCH_ENTRY = NotFound.declare(
    "not_found",
    "The table's library has no entry '{entry}'.",
    "この卓のライブラリに「{entry}」はありません。",
)


class LibraryEntry(Struct, frozen=True, omit_defaults=True):
    """`seat` is the player whose character it is, if the GM accepted it from one."""

    id: str
    ruleset: str
    name: str
    sheet: SheetJson
    seat: str | None = None


class LibraryStore(Protocol):
    async def add(self, table_id: str, entries: Sequence[LibraryEntry], max_count: int) -> list[str] | None:
        """The entries' ids; an equal sheet keeps its old one. If too many, stores none and gives None."""

    async def entries(self, table_id: str, ruleset: str | None) -> list[LibraryEntry]: ...
    async def find(self, table_id: str, entry_ids: Sequence[str]) -> list[LibraryEntry]: ...
    async def replace(self, table_id: str, entry: LibraryEntry) -> bool: ...
    async def remove(self, table_id: str, entry_id: str) -> bool: ...


class Library:
    """The store's entries hold stamped documents. Those that leave here hold the sheet in today's shape."""

    def __init__(
        self, store: LibraryStore, work: FairWork, rulesets: Mapping[str, Ruleset] = RULESETS
    ) -> None:
        self._store = store
        self._work = work
        self._rulesets = rulesets

    async def add(
        self, table_id: str, ruleset: Ruleset, sheets: Sequence[Sheet], seat_id: str | None = None
    ) -> list[LibraryEntry]:
        new_ids = [new_id() for _ in sheets]
        held = await self._store.entries(table_id, ruleset.id)

        def to_store() -> tuple[list[LibraryEntry], list[LibraryEntry]]:
            """The entries as they are stored, and as they are returned."""
            given = zip(new_ids, sheets, strict=True)
            entries = [replace(_entry(each, ruleset, sheet), seat=seat_id) for each, sheet in given]
            # The store tells equal sheets by their bytes, which differ if an earlier version wrote them.
            written = {bytes(self._opened(each).sheet): each.sheet for each in held}
            entries = [replace(e, sheet=written.get(unstamped(bytes(e.sheet)), e.sheet)) for e in entries]
            return entries, [self._opened(each) for each in entries]

        stored, opened = await self._work.run(table_id, to_store, len(sheets) > 1 or _is_large(held))
        ids = await self._store.add(table_id, stored, MAX_ENTRIES)
        if ids is None:
            raise LIBRARY_FULL(limit=MAX_ENTRIES)
        return [replace(entry, id=kept) for entry, kept in zip(opened, ids, strict=True)]

    async def keep_for(
        self, seat_id: str, table_id: str, ruleset: Ruleset, sheet: Sheet, keeps_portrait: bool
    ) -> LibraryEntry:
        """Keep a player's character, in place of their earlier sheet with the same id.

        With `keeps_portrait`, a sheet that has none takes the earlier one's.
        """
        own = [each for each in await self.entries(table_id, ruleset.id) if each.seat == seat_id]
        if found := await self._having(table_id, own, "id", sheet.id):
            if keeps_portrait:
                earlier = msgspec.json.decode(found[0].sheet)
                sheet = replace(sheet, portrait=sheet.portrait or earlier.get("portrait"))
            return await self.replace(table_id, found[0].id, ruleset, sheet)
        [entry] = await self.add(table_id, ruleset, [sheet], seat_id)
        return entry

    async def entries(self, table_id: str, ruleset: str | None) -> list[LibraryEntry]:
        return await self._all_opened(table_id, await self._store.entries(table_id, ruleset))

    async def with_external_id(self, table_id: str, ruleset: str | None, wanted: str) -> list[LibraryEntry]:
        return await self._having(table_id, await self.entries(table_id, ruleset), "external_id", wanted)

    async def find(self, table_id: str, entry_ids: Sequence[str]) -> list[LibraryEntry]:
        """One entry for each id, in the same order."""
        opened = await self._all_opened(table_id, await self._store.find(table_id, entry_ids))
        found = {entry.id: entry for entry in opened}
        if missing := [entry_id for entry_id in entry_ids if entry_id not in found]:
            raise _no_such_entry(missing[0])
        return [found[entry_id] for entry_id in entry_ids]

    async def replace(self, table_id: str, entry_id: str, ruleset: Ruleset, sheet: Sheet) -> LibraryEntry:
        """It waits in no queue, so a change to many sheets is not dropped halfway."""
        is_stored = await self._store.replace(table_id, _entry(entry_id, ruleset, sheet))
        if not (is_stored and (found := await self._store.find(table_id, [entry_id]))):
            raise _no_such_entry(entry_id)
        return self._opened(found[0])

    async def remove(self, table_id: str, entry_id: str) -> None:
        if not await self._store.remove(table_id, entry_id):
            raise _no_such_entry(entry_id)

    async def _having(
        self, table_id: str, entries: list[LibraryEntry], field: str, wanted: str
    ) -> list[LibraryEntry]:
        def matching() -> list[LibraryEntry]:
            return [each for each in entries if msgspec.json.decode(each.sheet).get(field) == wanted]

        return await self._work.run(table_id, matching, _is_large(entries))

    async def _all_opened(self, table_id: str, stored: list[LibraryEntry]) -> list[LibraryEntry]:
        return await self._work.run(table_id, lambda: list(map(self._opened, stored)), _is_large(stored))

    def _opened(self, entry: LibraryEntry) -> LibraryEntry:
        document, ruleset = bytes(entry.sheet), self._rulesets.get(entry.ruleset)
        if ruleset is None or ruleset.codec.is_current(document):
            return replace(entry, sheet=Raw(unstamped(document)))
        return replace(entry, sheet=Raw(msgspec.json.encode(ruleset.codec.stored_sheet(document))))


def _is_large(entries: Sequence[LibraryEntry]) -> bool:
    return sum(len(each.sheet) for each in entries) > QUICK_BYTES


def _entry(entry_id: str, ruleset: Ruleset, sheet: Sheet) -> LibraryEntry:
    """The position and the seat belong to one fight, so they are not kept."""
    kept = replace(sheet, position=(0, 0), seat=None)
    return LibraryEntry(entry_id, ruleset.id, sheet.name or sheet.id, Raw(ruleset.codec.stamp(kept)))


def _no_such_entry(entry_id: str) -> NotFound:
    return NO_SUCH_ENTRY(entry=entry_id)
