"""What a table remembers of its imports, so that a repeated import updates a sheet and asks nothing again."""

from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.services.imports.changes import as_json, differing

# A player's own answers are stored under an origin that has this prefix, and then their seat.
OF_A_SEAT = "seat:"
# Lists to which the GM may have added items of their own.
GROWING = ("abilities", "spells", "weapons", "feats")


class Imported(Struct, frozen=True):
    """The library's `entry` for one origin, and the stamped `document` that its last import gave."""

    entry: str
    document: bytes


class ImportStore(Protocol):
    def saving(self, table_id: str) -> AbstractAsyncContextManager[None]:
        """What any store is given inside it is kept whole, or not at all.

        Do not read content back after changing it there: `Contents` would cache what may be rolled back.
        """

    async def answers(self, table_id: str) -> dict[str, dict[str, str]]: ...
    async def keep_answers(self, table_id: str, answers: Mapping[str, Mapping[str, str]]) -> None:
        """Each origin's answers replace its earlier ones."""

    async def imported(self, table_id: str) -> dict[str, Imported]:
        """By origin. An entry that has left the library is forgotten."""

    async def keep_imported(self, table_id: str, origin: str, imported: Imported) -> None: ...


def updated(ruleset: Ruleset, kept: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """The library's sheet, with what changed between two imports. The GM's other changes to it stand."""
    mine, old, new = as_json(kept), as_json(before), as_json(after)
    for field in differing(before, after):
        value = new.get(field)
        if field in GROWING:
            value = _updated_list(mine.get(field, []), old.get(field, []), value or [])
        mine[field] = value
    try:
        return ruleset.codec.sheet(msgspec.json.encode({k: v for k, v in mine.items() if v is not None}))
    except msgspec.ValidationError:
        # The GM's changes no longer fit, as when a weapon of theirs was on a part that has gone.
        return after


def _updated_list(kept: list[Any], before: list[Any], after: list[Any]) -> list[Any]:
    mine, old, new = ({_key(each): each for each in items} for items in (kept, before, after))
    imported = [mine.get(key) if old.get(key) == each else each for key, each in new.items()]
    added = [each for key, each in mine.items() if key not in old and key not in new]
    return [each for each in (*imported, *added) if each is not None]


def _key(item: Any) -> tuple[str, str | None]:
    return (item["id"], item.get("part")) if isinstance(item, dict) else (item, None)
