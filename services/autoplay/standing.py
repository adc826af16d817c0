"""Plays those who are left on autoplay.

A commit that leaves one of them to act marks its fight as due in the database, as a prompt's deadline does.
So any node picks the fight up, also after a restart. If two race, one append wins and the other follows on.
"""

import asyncio

import structlog

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.stored.versions import CannotOpen
from ransen.domain.tactics.pilot import Pilot
from ransen.services.autoplay.choosing import goes_on, left_on_autoplay, pause
from ransen.services.autoplay.orders import Orders
from ransen.services.base.errors import Failure
from ransen.services.commands.commands import Commands
from ransen.services.fights.fights import Fights

log = structlog.get_logger()

MAX_FIGHTS_AT_ONCE = 16


class StandingAutoplay:
    def __init__(self, fights: Fights, commands: Commands, orders: Orders) -> None:
        self._fights = fights
        self._commands = commands
        self._orders = orders
        self._due: asyncio.Queue[str] = asyncio.Queue()
        self._noted: set[str] = set()

    def note(self, fight_id: str) -> None:
        if fight_id not in self._noted:
            self._noted.add(fight_id)
            self._due.put_nowait(fight_id)

    async def run(self) -> None:
        await asyncio.gather(*(self._work() for _ in range(MAX_FIGHTS_AT_ONCE)))

    async def _work(self) -> None:
        while True:
            fight_id = await self._due.get()
            try:
                await self._play_or_pause(fight_id)
            except (Failure, CannotOpen):
                pass  # The fight is gone, or is still due and will be noted again.
            except Exception:
                log.exception("autoplay_not_paused", fight=fight_id)
            finally:
                self._noted.discard(fight_id)

    async def _play_or_pause(self, fight_id: str) -> None:
        try:
            may_go_on = await self._play_round(fight_id)
        except (Failure, CannotOpen):
            raise
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("autoplay_failed", fight=fight_id)
            may_go_on = False
        if not may_go_on:
            await self._commands.submit_own(fight_id, pause)

    async def _play_round(self, fight_id: str) -> bool:
        """Says whether autoplay can go on."""
        head = await self._fights.current(fight_id, None)
        if not head.state.waits_for_autoplay:
            return True
        this_round = head.state.play.round
        played = await self._orders.play(head, Pilot(head.ruleset, {}), left_on_autoplay(this_round))
        return goes_on(head.ruleset, head.state, played, (await self._fights.current(fight_id, None)).state)
