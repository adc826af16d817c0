"""Work that a process repeats for as long as it serves."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from ransen.services.base.errors import Unavailable

log = structlog.get_logger()

Task = Callable[[], Awaitable[None]]


def every(seconds: float, chore: Callable[[], Awaitable[object]], overlapping: bool = False) -> Task:
    """A task that repeats `chore`. A failure is logged, and the next run does what it left undone.

    If `overlapping`, a run starts on time even while the last one is still going.
    """

    async def run() -> None:
        try:
            await chore()
        except Unavailable as failure:
            log.warning("chore_postponed", chore=chore.__qualname__, cause=failure.detail)
        except Exception:
            log.exception("chore_failed", chore=chore.__qualname__)

    async def repeat() -> None:
        async with asyncio.TaskGroup() as runs:
            while True:
                await asyncio.sleep(seconds)
                running = runs.create_task(run())
                if not overlapping:
                    await running

    return repeat
