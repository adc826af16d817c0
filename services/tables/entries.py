"""Removing or renaming one entry of a table's content, without breaking what refers to it."""

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content, Entry, lookup
from ransen.services.base.errors import NotFound, Unprocessable
from ransen.services.tables.content import Contents
from ransen.services.tables.library import Library, LibraryEntry
from ransen.services.tables.references import refers_to, renamed

MAX_USES_NAMED = 20

NO_SUCH_SECTION = NotFound.declare(
    "not_found", "The sections of this content are: {sections}.", "データの区分は次のとおりです：{sections}。"
)
NO_SUCH_ENTRY = NotFound.declare(
    "not_found",
    "The table has no entry '{entry}' of its own in `{section}`.",
    "卓の{section:term}に「{entry}」はありません。",
)
ID_TAKEN = Unprocessable.declare(
    "duplicate_id", "Another entry has the `id` '{entry}'.", "ID「{entry}」はすでに使われています。"
)
IN_USE = Unprocessable.declare(
    "in_use",
    "'{entry}' is used by {users}. Take it out of those first.",
    "「{entry}」は {users} で使われています。先にそこから外してください。",
)


class Entries:
    """Fights keep their own copy of each entry, so only the content and the library are looked at."""

    def __init__(self, contents: Contents, library: Library) -> None:
        self._contents = contents
        self._library = library

    async def remove(self, table_id: str, ruleset: Ruleset, section: str, entry_id: str) -> Content:
        sheets = await self._library.entries(table_id, ruleset.id)

        def edit(own: Content) -> Content:
            entry = _own_entry(own, section, entry_id)
            rest = _with_section(own, section, [each for each in getattr(own, section) if each is not entry])
            _require_unused(ruleset, rest, sheets, section, entry)
            return rest

        return await self._contents.change(table_id, ruleset, edit)

    async def replace(
        self, table_id: str, ruleset: Ruleset, section: str, old_id: str, new: Entry
    ) -> Content:
        """Put `new` in an entry's place. If its id differs, all that named the old id names the new one."""
        sheets = await self._library.entries(table_id, ruleset.id)
        rewritten: dict[str, Sheet] = {}

        def edit(own: Content) -> Content:
            entry = _own_entry(own, section, old_id)
            if new.id != old_id and lookup(getattr(ruleset.starter.overlaid(own), section), new.id):
                raise ID_TAKEN(entry=new.id)
            own = _with_section(own, section, [new if e is entry else e for e in getattr(own, section)])
            if new.id == old_id:
                return own
            document = {
                name: [renamed(each, section, old_id, new.id) for each in entries]
                for name, entries in msgspec.to_builtins(own).items()
            }
            own = msgspec.convert(document, type(own))
            moved = [replace(each, sheet=_rewritten(each.sheet, section, old_id, new.id)) for each in sheets]
            _require_unused(ruleset, own, moved, section, entry)
            for before, after in zip(sheets, moved, strict=True):
                if bytes(after.sheet) != bytes(before.sheet):
                    rewritten[after.id] = ruleset.codec.sheet(bytes(after.sheet))
            return own

        changed = await self._contents.change(table_id, ruleset, edit)
        for entry_id, sheet in rewritten.items():
            await self._library.replace(table_id, entry_id, ruleset, sheet)
        return changed


def require_section(ruleset: Ruleset, section: str) -> None:
    if section not in (sections := ruleset.types.content.__struct_fields__):
        raise NO_SUCH_SECTION(sections=sections)


def _own_entry(own: Content, section: str, entry_id: str) -> Entry:
    entry: Entry | None = lookup(getattr(own, section), entry_id)
    if entry is None:
        raise NO_SUCH_ENTRY(entry=entry_id, section=section)
    return entry


def _with_section(content: Content, section: str, entries: list[Entry]) -> Content:
    return replace(content, **{section: tuple(entries)})


def _rewritten(sheet: msgspec.Raw, section: str, old_id: str, new_id: str) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(renamed(msgspec.json.decode(sheet), section, old_id, new_id)))


def _require_unused(
    ruleset: Ruleset, own: Content, sheets: list[LibraryEntry], section: str, gone: Entry
) -> None:
    if lookup(getattr(ruleset.starter, section), gone.id):
        return  # The starter set's entry of that id takes its place.
    users = [each.name for each in sheets if refers_to(msgspec.json.decode(each.sheet), section, gone.id)]
    for entries in msgspec.to_builtins(own).values():
        users += [each.get("name") or each["id"] for each in entries if refers_to(each, section, gone.id)]
    if users:
        raise IN_USE(entry=gone.name or gone.id, users=users[:MAX_USES_NAMED])
