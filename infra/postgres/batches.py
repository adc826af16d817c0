"""Gathers the calls of many requests into one statement. What arrives while it runs makes up the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from ransen.infra.postgres.database import Connection, Database

Call = TypeVar("Call")
Answer = TypeVar("Answer")

MIN_SPLIT = 20
MAX_BATCH = 256
# A connection has one timeout for all its batches, so it is not kept for long.
HOLD_S = 0.1


class Batches(Generic[Call, Answer]):
    """`run` gives one answer for each call, in order."""

    def __init__(
        self, database: Database, run: Callable[[Connection, Sequence[Call]], Awaitable[Sequence[Answer]]]
    ) -> None:
        self._database = database
        self._run = run
        self._waiting: list[tuple[Call, asyncio.Future[Answer]]] = []
        self._runner: asyncio.Task[None] | None = None

    def submit(self, call: Call) -> asyncio.Future[Answer]:
        """A call that is cancelled before its batch starts is left out."""
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Answer] = loop.create_future()
        self._waiting.append((call, answer))
        if self._runner is None:
            self._runner = loop.create_task(self._run_all())
        return answer

    async def _run_all(self) -> None:
        clock = asyncio.get_running_loop().time
        # A long queue is split, so that the first half is answered while the second runs.
        size = min(max(len(self._waiting) // 2, MIN_SPLIT), MAX_BATCH)
        try:
            while self._waiting:
                async with self._database.connection() as connection:
                    held_until = clock() + HOLD_S
                    while self._waiting and clock() < held_until:
                        await self._run_next(connection, size)
                        size = MAX_BATCH
        except Exception as error:
            # Fail the queued calls too, so that they do not each wait for a timeout.
            for _, answer in self._waiting:
                if not answer.done():
                    answer.set_exception(error)
            self._waiting.clear()
        finally:
            self._runner = None

    async def _run_next(self, connection: Connection, size: int) -> None:
        taken = self._waiting[:size]
        if batch := [each for each in taken if not each[1].done()]:
            results = await self._run(connection, [call for call, _ in batch])
            for (_, answer), result in zip(batch, results, strict=True):
                if not answer.done():
                    answer.set_result(result)
        del self._waiting[: len(taken)]
