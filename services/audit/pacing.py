"""Long work on the event loop, done in slices so short that other requests hardly wait."""

import asyncio
from collections.abc import AsyncGenerator
from time import perf_counter

from ransen.services.base.errors import NotFound
from ransen.services.base.ports import FightStore
from ransen.services.base.records import StoredCommit

SLICE_S = 0.001
PAGE_COMMITS = 200

TABLE_DELETED = NotFound.declare(
    "not_found", "The fight's table has just been deleted.", "この戦闘の卓は削除されました。"
)


class Pace:
    def __init__(self) -> None:
        self._until = perf_counter() + SLICE_S

    def is_due(self) -> bool:
        return perf_counter() > self._until

    async def give_way(self) -> None:
        """Let other requests run, if this one has used up its slice."""
        if self.is_due():
            await asyncio.sleep(0)
            self._until = perf_counter() + SLICE_S


async def pages(
    store: FightStore, fight_id: str, upto: int, start: int = 0
) -> AsyncGenerator[list[StoredCommit], None]:
    """A fight's commits after version `start`. No connection is held between pages."""
    for after in range(start, upto, PAGE_COMMITS):
        page = await store.commits(fight_id, after, min(PAGE_COMMITS, upto - after))
        if not page:
            raise TABLE_DELETED()
        yield page
