"""Keeps what was worked out from a fight's log, so that the next request reads only the new commits."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache
from msgspec import Struct

from ransen.domain.kernel.model.state import Record
from ransen.services.base.ports import FightStore
from ransen.services.fights.fights import Loaded
from ransen.services.fights.sizes import record_bytes

T = TypeVar("T")


class _Saved(Struct, Generic[T], frozen=True):
    record: Record
    work: T


class Resumable(Generic[T]):
    """Caches partial work by fight and `variant`, such as an audience."""

    def __init__(self, store: FightStore, max_bytes: int, bytes_of: Callable[[T], int]) -> None:
        self._store = store
        self._saved: LRUCache[Hashable, _Saved[T]] = LRUCache(
            max_bytes, lambda saved: record_bytes(saved.record) + bytes_of(saved.work)
        )

    async def take(self, head: Loaded, variant: Hashable) -> tuple[int, T | None]:
        """The saved work and its version, or 0 and None. The caller owns it, and may change it."""
        saved, record = self._saved.pop((head.fight.id, variant), None), head.state.record
        # A rewind or a verdict changes what earlier commits count for.
        if (
            saved is None
            or saved.record.version > record.version
            or saved.record.revisions != record.revisions
        ):
            return 0, None
        if saved.record.hash != record.hash:
            stored = await self._store.commits(head.fight.id, saved.record.version - 1, 1)
            if not stored or stored[0].hash != saved.record.hash:  # The database has been restored.
                return 0, None
        return saved.record.version, saved.work

    def save(self, head: Loaded, variant: Hashable, work: T) -> None:
        saved = _Saved(head.state.record, work)
        if self._saved.getsizeof(saved) <= self._saved.maxsize:
            self._saved[head.fight.id, variant] = saved
