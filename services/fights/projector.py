"""Keeps each fight's stored projections up to date, in the background."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import msgspec
import structlog

from ransen.domain.kernel.stored.versions import CannotOpen
from ransen.domain.kernel.views.projections import grid, initiative
from ransen.domain.rulesets import RULESETS
from ransen.services.base.errors import NotFound, TooMany, Unavailable
from ransen.services.base.fair_work import Abandoned
from ransen.services.base.ports import Index, ProjectionStore
from ransen.services.base.records import Board, FightRecord, FightSearch, FightSummary, Projected, Span
from ransen.services.fights.fights import Fights, Loaded

log = structlog.get_logger()

BATCH = 128
# The process that made a commit projects it, since it has the fight in memory. Another process takes over if
# that has not happened within this time.
ABANDONED_S = 5.0


def board_of(loaded: Loaded, for_gm: bool) -> Board:
    ruleset, state = loaded.ruleset, loaded.state
    parts = (initiative(ruleset, state, for_gm), grid(ruleset, state, for_gm))
    return Board(*map(msgspec.json.encode, parts))


class Projector:
    def __init__(self, store: ProjectionStore, fights: Fights) -> None:
        self._store = store
        self._fights = fights
        self._changed: set[str] = set()
        self.indexes: list[Index] = []

    def note(self, fight: FightRecord, *_: object) -> None:
        self._changed.add(fight.id)

    async def project_noted(self) -> None:
        noted, self._changed = sorted(self._changed), set()
        for start in range(0, len(noted), BATCH):
            await self._project(noted[start : start + BATCH], confirm=False)

    async def project_abandoned(self, quiet_s: float = ABANDONED_S) -> None:
        await self._project_pages(partial(self._store.behind, quiet_s))

    async def catch_up(self, table_id: str) -> None:
        """Bring a table's projections up to every commit that was acknowledged before this call."""
        behind = await self._store.behind_at(table_id)
        for start in range(0, len(behind), BATCH):
            await self._project(behind[start : start + BATCH])

    async def summaries(self, table_id: str, search: FightSearch) -> list[FightSummary]:
        await self.catch_up(table_id)
        return await self._store.summaries(table_id, search)

    async def rebuild(self) -> int:
        """Remake every projection from the events, and count the fights. Servers may run meanwhile."""
        installed = list(RULESETS)  # The projections of any other ruleset could not be made again.
        for index in self.indexes:
            await index.clear(installed)
        await self._store.clear(installed)
        return await self._project_pages(self._store.fight_ids, afresh=True)

    async def _project_pages(
        self, page: Callable[[str, int], Awaitable[list[str]]], afresh: bool = False
    ) -> int:
        count, after = 0, ""
        while fight_ids := await page(after, BATCH):
            count += await self._project(fight_ids, afresh=afresh)
            after = fight_ids[-1]
        return count

    async def _project(self, fight_ids: Sequence[str], confirm: bool = True, afresh: bool = False) -> int:
        fights: list[FightRecord] = []
        projections: list[Projected] = []
        for fight_id in fight_ids:
            try:
                if afresh:
                    self._fights.forget(fight_id)
                guess = None if confirm else self._fights.guess(fight_id, None)
                loaded = guess or await self._fights.current(fight_id, None)
                projections.append(await self._fights.compute(loaded, partial(_projected, loaded)))
                fights.append(loaded.fight)
            except NotFound:
                continue
            except CannotOpen as error:
                if afresh:
                    log.warning("fight_skipped", fight=fight_id, why=error.detail)
            except Exception as error:
                if afresh or isinstance(error, Unavailable | TooMany | Abandoned):
                    raise
                log.exception("projection_failed", fight=fight_id)  # The other fights go on.
            await asyncio.sleep(0)
        if projections:
            await self._advance_indexes(fights, projections, afresh)
            await self._store.save(projections)
        return len(projections)

    async def _advance_indexes(
        self, fights: Sequence[FightRecord], projections: Sequence[Projected], afresh: bool
    ) -> None:
        """Runs before the checkpoints move, so that after a crash work is repeated and never skipped."""
        if not self.indexes:
            return
        checkpoints = {} if afresh else await self._store.checkpoints([fight.id for fight in fights])
        spans = [
            Span(fight, checkpoints.get(fight.id, 0), projected.version)
            for fight, projected in zip(fights, projections, strict=True)
        ]
        for index in self.indexes:
            await index.advance([span for span in spans if span.after < span.upto])


def _projected(loaded: Loaded) -> Projected:
    state = loaded.state
    gm = board_of(loaded, for_gm=True)
    public = gm if state.record.disclosed else board_of(loaded, for_gm=False)
    return Projected(
        loaded.fight.id, loaded.version, state.status, state.play.round, state.play.winner, gm, public
    )
