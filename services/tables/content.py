"""A table's own content for each ruleset, and the facts of the table that a fight copies into its log."""

from collections.abc import Callable

import msgspec
from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import asdict, replace

from ransen.domain.kernel.base.causes import cause_of
from ransen.domain.kernel.engine.context import TableFacts
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.engine.spelling import respelled_content
from ransen.domain.kernel.model.content import Content
from ransen.domain.table.seats import SeatRole
from ransen.services.base.errors import TooLarge, Unavailable, Unprocessable
from ransen.services.base.ports import TableStore
from ransen.services.base.records import FightRecord, StoredContent
from ransen.services.tables.content_check import checked_change

CACHED_CONTENTS = 256
MAX_ATTEMPTS = 16

INVALID_CONTENT = Unprocessable.declare(
    "invalid_content", "With this change, {cause}.", "この変更では、卓のデータに食い違いが生じます：{cause}"
)
CONTENT_TOO_LARGE = TooLarge.declare(
    "too_large",
    "A table's content is at most {limit} bytes. Remove some entries.",
    "卓のデータは {limit} バイトまでです。不要な項目を削除してください。",
)
CONTENDED = Unavailable.declare(
    "contended",
    "Other changes kept overtaking this one. Send it again.",
    "ほかの変更と重なりました。もう一度どうぞ。",
)


class Revision(Struct, frozen=True):
    """`whole` is the starter set with the table's `own` entries laid over it."""

    number: int
    own: Content
    whole: Content


class Contents:
    def __init__(self, store: TableStore, max_bytes: int) -> None:
        self._store = store
        self._max_bytes = max_bytes
        self._cached: LRUCache[tuple[str, str], Revision] = LRUCache(CACHED_CONTENTS)

    async def current(self, table_id: str, ruleset: Ruleset) -> Revision:
        cached = self._cached.get((table_id, ruleset.id))
        known = cached or Revision(0, ruleset.types.content(), ruleset.starter)
        stored = await self._store.content(table_id, ruleset.id, known.number)
        if stored is not None:
            own = ruleset.codec.stored_content(stored.document)
            whole = respelled_content(ruleset, ruleset.starter.overlaid(own), refusing=False)
            known = Revision(stored.revision, own, whole)
            self._cached[table_id, ruleset.id] = known
        return known

    async def facts(self, fight: FightRecord, ruleset: Ruleset) -> TableFacts:
        content = (await self.current(fight.table, ruleset)).whole
        memory = await self._store.memory(fight.play_session)
        seats = await self._store.seats(fight.table)
        return TableFacts(
            content, memory, tuple(seat.id for seat in seats if seat.role is not SeatRole.SPECTATOR)
        )

    async def replace(self, table_id: str, ruleset: Ruleset, content: Content) -> Content:
        return await self.change(table_id, ruleset, lambda _: content)

    async def replace_sections(self, table_id: str, ruleset: Ruleset, content: Content) -> Content:
        """Replace each list in which `content` has entries, and keep the others."""
        given = {section: entries for section, entries in asdict(content).items() if entries}
        return await self.change(table_id, ruleset, lambda own: replace(own, **given))

    async def merge(self, table_id: str, ruleset: Ruleset, content: Content) -> Content:
        """Add the entries, in place of any with the same id."""
        return await self.change(table_id, ruleset, lambda own: own.overlaid(content))

    async def change(self, table_id: str, ruleset: Ruleset, edit: Callable[[Content], Content]) -> Content:
        """Apply `edit` to the table's own entries, and again if another change came first."""
        for _ in range(MAX_ATTEMPTS):
            revision = await self.current(table_id, ruleset)
            try:
                own = edit(revision.own)
                checked_change(ruleset, revision.own, own)
            except ValueError as error:
                raise INVALID_CONTENT(cause=cause_of(error)) from None
            if len(msgspec.json.encode(own)) > self._max_bytes:
                raise CONTENT_TOO_LARGE(limit=self._max_bytes)
            if await self._store.save_content(
                table_id, ruleset.id, StoredContent(revision.number + 1, ruleset.codec.stamp(own))
            ):
                return own
        raise CONTENDED()
