"""Work on one commit after another, done so that other requests hardly wait."""

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

from ransen.services.base.fair_work import FairWork

T = TypeVar("T")

SLICE_S = 0.001


class Pace:
    """Costly pieces run in the table's thread. The rest run on the event loop, in short slices."""

    def __init__(self, work: FairWork, table_id: str) -> None:
        self._work = work
        self._table_id = table_id
        self._until = perf_counter() + SLICE_S

    async def run(self, piece: Callable[[], T], costly: bool) -> T:
        if perf_counter() > self._until:
            await asyncio.sleep(0)
            self._until = perf_counter() + SLICE_S
        return await self._work.run(self._table_id, piece, costly)
