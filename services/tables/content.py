"""A table's own content for each ruleset, and the facts of the table that a fight copies into its log."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from functools import partial
from weakref import WeakValueDictionary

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
from ransen.services.base.fair_work import QUICK_BYTES, FairWork
from ransen.services.base.ports import TableStore
from ransen.services.base.records import FightRecord, StoredContent
from ransen.services.fights.sizes import content_bytes
from ransen.services.tables.content_check import checked_change

MAX_ATTEMPTS = 16

# Gives a table's own entries as they are to be. It runs in the table's thread.
Edit = Callable[[Content], Content]
Transaction = Callable[[], AbstractAsyncContextManager[None]]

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
    size_bytes: int = 0


class _Overtaken(Exception):
    """Another process stored a change first."""


class Contents:
    def __init__(self, store: TableStore, work: FairWork, max_bytes: int, cache_bytes: int) -> None:
        self._store = store
        self._work = work
        self._max_bytes = max_bytes
        # Content that is larger than the whole cache is kept alone.
        self._cached: LRUCache[tuple[str, str], Revision] = LRUCache(
            cache_bytes, lambda revision: min(revision.size_bytes, cache_bytes)
        )
        # A table's changes take turns, or each would have to be checked again after every other.
        self._changing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def current(self, table_id: str, ruleset: Ruleset) -> Revision:
        cached = self._cached.get((table_id, ruleset.id))
        known = cached or Revision(0, ruleset.types.content(), ruleset.starter)
        stored = await self._store.content(table_id, ruleset.id, known.number)
        if stored is not None:
            is_large = len(stored.document) > QUICK_BYTES
            known = await self._work.run(table_id, partial(_opened, ruleset, stored), is_large)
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
        return await self.change(table_id, ruleset, adding(content))

    async def change(self, table_id: str, ruleset: Ruleset, edit: Edit) -> Content:
        """Apply `edit` to the table's own entries, and again if another change came first."""
        async with self.changing(table_id, {ruleset: edit}, nullcontext) as [own]:
            return own

    @asynccontextmanager
    async def changing(
        self, table_id: str, edits: Mapping[Ruleset, Edit], transaction: Transaction
    ) -> AsyncIterator[list[Content]]:
        """Stores the edits in `transaction`, in which the caller's block then stores the rest of its change.

        They are checked before the transaction begins, since that can take seconds.
        """
        async with self._changing.setdefault(table_id, asyncio.Lock()):
            for _ in range(MAX_ATTEMPTS):
                checked = {ruleset: await self.check(table_id, ruleset, it) for ruleset, it in edits.items()}
                with suppress(_Overtaken):
                    async with transaction():
                        for ruleset, (_own, stored) in checked.items():
                            if not await self._store.save_content(table_id, ruleset.id, stored):
                                raise _Overtaken
                        yield [own for own, _stored in checked.values()]
                    return
        raise CONTENDED()

    async def check(self, table_id: str, ruleset: Ruleset, edit: Edit) -> tuple[Content, StoredContent]:
        """The table's own entries after `edit`, and the revision that would hold them. Stores nothing."""
        revision = await self.current(table_id, ruleset)
        return await self._work.run(table_id, partial(self._edited, ruleset, revision, edit))

    def _edited(self, ruleset: Ruleset, revision: Revision, edit: Edit) -> tuple[Content, StoredContent]:
        try:
            own = edit(revision.own)
            checked_change(ruleset, revision.own, own)
        except ValueError as error:
            raise INVALID_CONTENT(cause=cause_of(error)) from None
        if len(msgspec.json.encode(own)) > self._max_bytes:
            raise CONTENT_TOO_LARGE(limit=self._max_bytes)
        return own, StoredContent(revision.number + 1, ruleset.codec.stamp(own))


def adding(content: Content) -> Edit:
    """Adds the entries, in place of any with the same id."""
    return lambda own: own.overlaid(content)


def _opened(ruleset: Ruleset, stored: StoredContent) -> Revision:
    own = ruleset.codec.stored_content(stored.document)
    whole = respelled_content(ruleset, ruleset.starter.overlaid(own), refusing=False)
    return Revision(stored.revision, own, whole, content_bytes(whole, len(stored.document)))
