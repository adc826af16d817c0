"""Runs each fight's commands one at a time in this process. The others wait in a bounded queue."""

import asyncio
from collections import deque

from ransen.services.base.errors import TooMany, overloaded

MAX_WAITING_PER_FIGHT = 256
MAX_WAIT_S = 5.0

FIGHT_BUSY = TooMany.declare(
    "fight_busy",
    "Too many commands are waiting for this fight. Try again in a moment.",
    "この戦闘への操作が混み合っています。少し待ってからどうぞ。",
)


class FightQueue:
    def __init__(self, max_pending: int) -> None:
        self._max_pending = max_pending
        self._queues: dict[str, deque[asyncio.Future[None]]] = {}
        self.pending = 0

    async def enter(self, fight_id: str) -> None:
        """Waits until the fight's earlier commands are done. The caller must then call `leave`."""
        if self.pending >= self._max_pending:
            raise overloaded()
        queue = self._queues.get(fight_id)
        if queue is not None and len(queue) >= MAX_WAITING_PER_FIGHT:
            raise FIGHT_BUSY()
        self.pending += 1
        if queue is None:
            self._queues[fight_id] = deque()
        else:
            await self._wait(fight_id, queue)

    def leave(self, fight_id: str) -> None:
        self.pending -= 1
        if queue := self._queues[fight_id]:
            queue.popleft().set_result(None)
        else:
            del self._queues[fight_id]

    async def _wait(self, fight_id: str, queue: deque[asyncio.Future[None]]) -> None:
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        queue.append(turn)
        try:
            await asyncio.wait([turn], timeout=MAX_WAIT_S)
            if not turn.done():
                raise overloaded()
        except BaseException:
            if turn.done():
                self.leave(fight_id)
            else:
                self.pending -= 1
                queue.remove(turn)
            raise
