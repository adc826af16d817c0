"""Long, pure work on a large fight is done beside the event loop, so that other tables do not wait for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ransen.domain.kernel.model.state import Fight

T = TypeVar("T")

# Up to these, the work is too short to be worth handing over.
SMALL_COMBATANTS = 64
SMALL_MAP_CELLS = 128 * 128

# One thread, since each more would take another share of the interpreter from the loop.
_worker = ThreadPoolExecutor(1, "aside")


async def offload_if_large(fight: Fight, work: Callable[[], T]) -> T:
    play = fight.play
    if len(play.combatants) <= SMALL_COMBATANTS and play.map.width * play.map.height <= SMALL_MAP_CELLS:
        return work()
    return await asyncio.get_running_loop().run_in_executor(_worker, work)
