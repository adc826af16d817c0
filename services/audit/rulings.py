"""A table's index of disputes, rulings and rewinds: a projection of its fights' commits."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from enum import StrEnum
from functools import partial
from typing import Protocol

from msgspec import Struct

from ransen.domain.explain.reading import Reading, read
from ransen.domain.kernel.engine.context import Sender
from ransen.domain.kernel.engine.ruling import RulingMade
from ransen.domain.kernel.rulings.disputes import DisputeRaised, DisputeSettled, Verdict
from ransen.domain.kernel.rulings.rewind import Rewound
from ransen.domain.kernel.rulings.seeds import FightDisclosed
from ransen.services.base.records import Span, StoredCommit
from ransen.services.fights.projector import Projector

_INDEXED = (DisputeRaised, DisputeSettled, RulingMade, FightDisclosed)


class Kind(StrEnum):
    DISPUTE = "dispute"
    RULING = "ruling"
    REWIND = "rewind"


class Settlement(Struct, frozen=True):
    version: int
    at: datetime
    by: Sender
    verdict: Verdict
    reason: str


class Listing(Struct, frozen=True):
    """`text` is the comment or the reason. `target` is the version that is contested, or gone back to."""

    fight: str
    version: int
    at: datetime
    by: Sender
    kind: Kind
    text: str
    ruling: str | None = None
    combatant: str | None = None
    target: int | None = None
    fight_name: str = ""
    settlement: Settlement | None = None


class Listings(Struct, frozen=True):
    entries: list[Listing]
    next: str | None


class Wanted(Struct, frozen=True):
    """`after` is the fight and version of the last entry of the page before."""

    for_gm: bool
    kind: Kind | None
    fight: str | None
    open: bool | None
    after: tuple[str, int] | None


class RulingStore(Protocol):
    """Each write may be repeated."""

    def commits_holding(
        self, spans: Sequence[Span], marks: Sequence[bytes]
    ) -> AsyncIterator[tuple[str, StoredCommit]]:
        """With its fight's id and in order, each commit of the spans whose full bytes hold any of these."""

    async def add(self, listing: Listing, secret: bool) -> None: ...

    async def settle(self, fight_id: str, dispute: int, settlement: Settlement) -> None: ...

    async def disclose(self, fight_id: str) -> None: ...

    async def page(self, table_id: str, wanted: Wanted, limit: int) -> list[Listing]:
        """The newest first."""

    async def clear(self) -> None: ...


class Rulings:
    def __init__(self, store: RulingStore, projector: Projector) -> None:
        self._store = store
        self._projector = projector

    async def page(self, table_id: str, wanted: Wanted, limit: int) -> Listings:
        await self._projector.catch_up(table_id)
        found = await self._store.page(table_id, wanted, limit + 1)
        last = found[limit - 1] if len(found) > limit else None
        return Listings(found[:limit], f"{last.fight}.{last.version}" if last else None)

    async def advance(self, spans: Sequence[Span]) -> None:
        marks = [b'"type":"%b"' % kind.tag().encode() for kind in _INDEXED]
        async for fight_id, commit in self._store.commits_holding(spans, marks):
            await self._take(fight_id, read(commit.full), read(commit.public))

    async def clear(self) -> None:
        await self._store.clear()

    async def _take(self, fight_id: str, full: Reading, public: Reading) -> None:
        if (listing := _listing(fight_id, full)) is not None:
            seen = public.first(DisputeRaised) or public.first(RulingMade)
            await self._store.add(listing, secret=seen is None)
        for settled in full.each(DisputeSettled):
            settlement = Settlement(full.version, full.at, full.by, settled["verdict"], settled["reason"])
            await self._store.settle(fight_id, settled["dispute"], settlement)
        if full.first(FightDisclosed) is not None:
            await self._store.disclose(fight_id)


def _listing(fight_id: str, commit: Reading) -> Listing | None:
    """A redo of a ruling holds both, and is listed as the redo."""
    listed = partial(Listing, fight_id, commit.version, commit.at, commit.by)
    if raised := commit.first(DisputeRaised):
        return listed(Kind.DISPUTE, raised["comment"], target=raised["version"])
    if ruling := commit.first(RulingMade):
        rewound = commit.first(Rewound)
        kind, target = (Kind.REWIND, rewound["to_version"]) if rewound else (Kind.RULING, None)
        return listed(kind, ruling["reason"], ruling["ruling"], ruling["combatant"], target)
    return None
