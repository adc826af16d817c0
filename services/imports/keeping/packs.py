"""Writes a table's pack, and takes in another table's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.rulesets import RULESETS
from ransen.services.base.fair_work import FairWork
from ransen.services.imports.abilities.reminders import is_reminder
from ransen.services.imports.changes import LIBRARY, ChangeKind, ImportChange, change_of, content_changes
from ransen.services.imports.formats import Answers, ImportedFile
from ransen.services.imports.interview import Interview
from ransen.services.imports.keeping.memory import OF_A_SEAT, Imported, ImportStore
from ransen.services.imports.pack import PACK_FORMAT, OpenedPack, OpenedSheet, PackedSheet, TablePack
from ransen.services.tables.content import Contents, adding
from ransen.services.tables.library import LIBRARY_FULL, MAX_ENTRIES, Library, LibraryEntry
from ransen.services.tables.pictures import Pictures

KEEP, REPLACE = "keep", "replace"
CONFLICTS = {
    KEEP: Words("Keep this table's", "この卓のものを残す"),
    REPLACE: Words("Take the pack's", "パックのもので置き換える"),
}


@dataclass(frozen=True)
class Arrival:
    """A sheet of the pack, and the library's entry that it would replace."""

    packed: OpenedSheet
    entry: str | None
    change: ImportChange


class Packs:
    def __init__(
        self,
        contents: Contents,
        pictures: Pictures,
        library: Library,
        memory: ImportStore,
        work: FairWork,
        max_file_bytes: int,
    ) -> None:
        self._contents, self._pictures, self._library, self._memory = contents, pictures, library, memory
        self._work = work
        self._max_file_bytes = max_file_bytes

    async def export(self, table_id: str) -> TablePack:
        """It names no seat. Portraits go in while they fit in half of the largest importable file."""
        answers = await self._memory.answers(table_id)
        shared = {
            origin: each for origin, each in answers.items() if each and not origin.startswith(OF_A_SEAT)
        }
        pack = TablePack(PACK_FORMAT, answers=shared)
        for ruleset in RULESETS.values():
            own = (await self._contents.current(table_id, ruleset)).own
            if own != ruleset.types.content():
                pack.content[ruleset.id] = Raw(ruleset.codec.stamp(own))
        imported, entries = await self._memory.imported(table_id), await self._entries(table_id)
        pack.library, portraits = await self._work.run(table_id, lambda: _packed(entries, imported))
        room = self._max_file_bytes // 2
        for picture in sorted(await self._pictures.summaries(table_id), key=lambda each: each.size_bytes):
            if picture.id in portraits and (room := room - picture.size_bytes) >= 0:
                pack.portraits.append(
                    b"".join([part async for part in self._pictures.parts(table_id, picture)])
                )
        return pack

    async def take(
        self, table_id: str, pack: OpenedPack, result: ImportedFile, answers: Answers, save: bool
    ) -> ImportedFile:
        """What the table has is replaced only if the GM says so, unless it is a mere reminder."""
        own = {key: (await self._contents.current(table_id, RULESETS[key])).own for key in pack.contents}
        library = await self._entries(table_id)
        arrivals = await self._work.run(table_id, lambda: _arrivals(library, pack))
        entries = await self._work.run(
            table_id,
            lambda: [it for key, new in pack.contents.items() for it in _changes(key, own[key], new)],
        )
        interview, changes = Interview(answers), [*entries, *(each.change for each in arrivals)]
        replacing = False
        if count := sum(each.kind is ChangeKind.KEPT for each in changes):
            text = Words(
                f"{count} of the pack's entries differ from this table's. Which are to stand?",
                f"この卓のものと内容が違う項目が {count} 件あります。どちらを使いますか？",
            )
            replacing = interview.choose("conflicts", text, CONFLICTS, KEEP) == REPLACE
        interview.report_unused_answers()
        result.changes = [_settled(each, replacing) for each in changes]
        result.questions, result.ready = list(interview.questions.values()), interview.complete
        result.notes += interview.notes
        wanted = {(it.ruleset, it.section, it.id) for it in result.changes if it.kind in _WRITTEN}
        edits = {RULESETS[key]: adding(_only(key, new, wanted)) for key, new in pack.contents.items()}
        if not (save and result.ready):
            for ruleset, edit in edits.items():
                await self._contents.check(table_id, ruleset, edit)
            return result
        async with self._contents.changing(table_id, edits, partial(self._memory.saving, table_id)):
            for picture in pack.portraits:
                await self._pictures.add(table_id, picture)
            added = await self._add_new(table_id, arrivals)
            result.saved = [await self._keep(table_id, each, added, replacing) for each in arrivals]
            await self._keep_answers(table_id, pack, replacing)
        return result

    async def _entries(self, table_id: str) -> list[LibraryEntry]:
        return [each for each in await self._library.entries(table_id, None) if each.ruleset in RULESETS]

    async def _add_new(self, table_id: str, arrivals: list[Arrival]) -> dict[str, Iterator[LibraryEntry]]:
        """The entries of the sheets that the library lacked, in order, by ruleset."""
        new: dict[str, list[Sheet]] = {}
        for each in arrivals:
            if each.entry is None:
                new.setdefault(each.packed.ruleset, []).append(each.packed.sheet)
        return {key: iter(await self._library.add(table_id, RULESETS[key], it)) for key, it in new.items()}

    async def _keep(
        self, table_id: str, arrival: Arrival, added: dict[str, Iterator[LibraryEntry]], replacing: bool
    ) -> str:
        packed, entry_id = arrival.packed, arrival.entry
        ruleset = RULESETS[packed.ruleset]
        if entry_id is None:
            entry_id = next(added[packed.ruleset]).id
        elif _settled(arrival.change, replacing).kind is ChangeKind.CHANGED:
            await self._library.replace(table_id, entry_id, ruleset, packed.sheet)
        else:
            return entry_id
        if packed.origin and packed.as_imported:
            imported = Imported(entry_id, ruleset.codec.stamp(packed.as_imported))
            await self._memory.keep_imported(table_id, packed.origin, imported)
        return entry_id

    async def _keep_answers(self, table_id: str, pack: OpenedPack, replacing: bool) -> None:
        held = await self._memory.answers(table_id)
        merged = {
            origin: held.get(origin, {}) | given if replacing else given | held.get(origin, {})
            for origin, given in pack.answers.items()
        }
        await self._memory.keep_answers(table_id, merged)


_WRITTEN = (ChangeKind.ADDED, ChangeKind.CHANGED)


def _packed(
    entries: list[LibraryEntry], imported: Mapping[str, Imported]
) -> tuple[list[PackedSheet], set[str | None]]:
    """The library as a pack holds it, and the portraits that its sheets name."""
    origins = {each.entry: (origin, each) for origin, each in imported.items()}
    sheets, portraits = [], set()
    for entry in entries:
        codec = RULESETS[entry.ruleset].codec
        sheet = codec.sheet_shape.decode(entry.sheet)
        packed = PackedSheet(entry.ruleset, Raw(codec.stamp(sheet)))
        if entry.id in origins:
            packed.origin, packed.as_imported = origins[entry.id][0], Raw(origins[entry.id][1].document)
        sheets.append(packed)
        portraits.add(sheet.portrait)
    return sheets, portraits


def _arrivals(entries: list[LibraryEntry], pack: OpenedPack) -> list[Arrival]:
    """A sheet meets the library's equal one, or else one with its id. No entry is met twice."""
    free: dict[tuple[str, str], dict[str, object]] = {}
    for entry in entries:
        sheet = RULESETS[entry.ruleset].codec.sheet_shape.decode(entry.sheet)
        free.setdefault((entry.ruleset, sheet.id), {})[entry.id] = sheet
    met: dict[int, tuple[str, object]] = {}
    for only_equal in (True, False):
        for place, packed in enumerate(pack.sheets):
            namesakes = free.get((packed.ruleset, packed.sheet.id), {})
            fitting = (key for key, each in namesakes.items() if each == packed.sheet or not only_equal)
            if place not in met and (entry_id := next(fitting, None)):
                met[place] = entry_id, namesakes.pop(entry_id)
    if len(entries) + len(pack.sheets) - len(met) > MAX_ENTRIES:
        raise LIBRARY_FULL(limit=MAX_ENTRIES)
    arrivals = []
    for place, packed in enumerate(pack.sheets):
        entry_id, held = met.get(place, (None, None))
        arrivals.append(
            Arrival(packed, entry_id, _held_back(change_of(packed.ruleset, LIBRARY, held, packed.sheet)))
        )
    return arrivals


def _changes(ruleset_id: str, own: Content, incoming: Content) -> Iterator[ImportChange]:
    """A working ability replaces a reminder unasked, and a reminder never replaces a working one."""
    for change in content_changes(ruleset_id, own, incoming):
        if change.section == "abilities" and change.kind is ChangeKind.CHANGED:
            mine, theirs = (is_reminder(each.section("abilities")[change.id]) for each in (own, incoming))
            if mine != theirs:
                yield from [change] if mine else []
                continue
        yield _held_back(change)


def _held_back(change: ImportChange) -> ImportChange:
    return replace(change, kind=ChangeKind.KEPT) if change.kind is ChangeKind.CHANGED else change


def _settled(change: ImportChange, replacing: bool) -> ImportChange:
    return (
        replace(change, kind=ChangeKind.CHANGED) if replacing and change.kind is ChangeKind.KEPT else change
    )


def _only(ruleset_id: str, content: Content, wanted: set[tuple[str, str, str]]) -> Content:
    sections = {
        name: tuple(each for each in entries if (ruleset_id, name, each.id) in wanted)
        for name, entries in msgspec.structs.asdict(content).items()
    }
    return replace(content, **sections)
