"""Takes the default of each prompt whose deadline has passed."""

import asyncio
from collections.abc import Callable

import structlog

from ransen.domain.kernel.engine.prompt_commands import ExpirePrompt
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.stored.versions import CannotOpen
from ransen.services.base.errors import NotFound, TooMany, Unavailable, VersionConflict
from ransen.services.base.ports import Clock, FightStore
from ransen.services.commands.commands import Commands

log = structlog.get_logger()

EXPIRED_AT_ONCE = 256


class Expiry:
    def __init__(self, store: FightStore, commands: Commands, clock: Clock) -> None:
        self._store = store
        self._commands = commands
        self._clock = clock
        self._under_way: set[str] = set()
        # Called with the id of every fight that is due, whether for a prompt's deadline or for autoplay.
        self.listeners: list[Callable[[str], None]] = []

    async def expire_overdue(self) -> None:
        """Every node runs this. If nodes race with each other or with a late answer, one append wins.

        Fights are handled side by side, and runs may overlap, so that a busy table delays no other.
        """
        overdue = await self._store.overdue(self._clock(), EXPIRED_AT_ONCE + len(self._under_way))
        starting = [each for each in overdue if each not in self._under_way]
        self._under_way.update(starting)
        await asyncio.gather(*map(self._expire, starting))

    async def _expire(self, fight_id: str) -> None:
        try:
            for listener in self.listeners:
                listener(fight_id)
            await self._commands.submit_own(fight_id, self._command_for)
        except (VersionConflict, NotFound, CannotOpen):
            pass
        except (Unavailable, TooMany) as failure:
            log.warning("expiry_postponed", fight=fight_id, cause=failure.detail)
        except Exception:
            log.exception("expiry_failed", fight=fight_id)
        finally:
            self._under_way.discard(fight_id)

    def _command_for(self, fight: Fight) -> ExpirePrompt | None:
        prompt = fight.prompt
        if prompt is None or prompt.deadline is None or prompt.deadline > self._clock():
            return None
        return ExpirePrompt(prompt.id)
