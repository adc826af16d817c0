"""Work that a process repeats for as long as it serves."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from ransen.services.base.errors import Unavailable

log = structlog.get_logger()

Task = Callable[[], Awaitable[None]]


def every(seconds: float, chore: Callable[[], Awaitable[object]]) -> Task:
    """A task that repeats `chore`. A failure is logged, and the next run does what it left undone."""

    async def repeat() -> None:
        while True:
            await asyncio.sleep(seconds)
            try:
                await chore()
            except Unavailable as failure:
                log.warning("chore_postponed", chore=chore.__qualname__, cause=failure.detail)
            except Exception:
                log.exception("chore_failed", chore=chore.__qualname__)

    return repeat
