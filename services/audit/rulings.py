"""A table's index of disputes, rulings and rewinds: a projection of its fights' commits."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from functools import partial
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.chat.telling import LONG_COMMIT_BYTES
from ransen.domain.explain.reading import Reading, read
from ransen.domain.explain.usual_reasons import reason_in
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.context import Sender
from ransen.domain.kernel.engine.ruling import RulingMade
from ransen.domain.kernel.rulings.batch import Batch
from ransen.domain.kernel.rulings.disputes import DisputeRaised, DisputeReopened, DisputeSettled, Verdict
from ransen.domain.kernel.rulings.rewind import Rewound
from ransen.domain.kernel.rulings.seeds import FightDisclosed
from ransen.domain.kernel.stored.versions import CannotOpen
from ransen.services.audit.narrator import Narrator, Outcome
from ransen.services.base.records import Origin, Span, StoredCommit
from ransen.services.fights.fights import Fights, Loaded
from ransen.services.fights.projector import Projector

_INDEXED = (DisputeRaised, DisputeSettled, RulingMade, FightDisclosed)
_READ_TAGS = {kind.tag() for kind in (*_INDEXED, DisputeReopened, Rewound)}
_BATCH = Batch.tag()


class Kind(StrEnum):
    DISPUTE = "dispute"
    RULING = "ruling"
    REWIND = "rewind"


class Settlement(Struct, frozen=True):
    """`lines` say what its correction did."""

    version: int
    at: datetime
    by: Sender
    verdict: Verdict
    reason: str
    lines: list[str] = []


class Listing(Struct, frozen=True):
    """`text` is the comment or the reason. `target` is the version that is contested, or gone back to.

    `lines` say what was ruled, or what a dispute contests, and `notice` says if that no longer stands.
    They are worded when the index is read. `in_fork` is true for what was only tried in a fork.
    A `Batch` of several rulings is one row, whose `text` has each reason that the reader may see.
    """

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
    in_fork: bool = False
    lines: list[str] = []
    notice: str | None = None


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
    """Every write is idempotent."""

    def commits_holding(
        self, spans: Sequence[Span], marks: Sequence[bytes]
    ) -> AsyncIterator[tuple[str, StoredCommit]]:
        """The commits of the spans that contain any of the `marks`, in order, each with its fight's id."""

    async def add(self, listing: Listing, secret: bool) -> None: ...

    async def settle(self, fight_id: str, dispute: int, settlement: Settlement | None) -> None:
        """None opens the dispute again."""

    async def disclose(self, fight_id: str) -> None: ...

    async def page(self, table_id: str, wanted: Wanted, limit: int) -> list[Listing]:
        """The newest first. What a fork copied from its parent is listed only if `wanted` names the fork."""

    async def clear(self, rulesets: Collection[str]) -> None: ...


class Rulings:
    def __init__(self, store: RulingStore, projector: Projector, fights: Fights, narrator: Narrator) -> None:
        self._fights = fights
        self._narrator = narrator
        self._store = store
        self._projector = projector

    async def page(self, table_id: str, wanted: Wanted, limit: int, language: Language) -> Listings:
        await self._projector.catch_up(table_id)
        found = await self._store.page(table_id, wanted, limit + 1)
        last = found[limit - 1] if len(found) > limit else None
        by_fight: defaultdict[str, list[Listing]] = defaultdict(list)
        for listing in found[:limit]:
            by_fight[listing.fight].append(listing)
        worded: dict[tuple[str, int], Listing] = {}
        for fight_id, listings in by_fight.items():
            with suppress(CannotOpen):  # Its ruleset is not installed, so its rows have no `lines`.
                head = await self._fights.current(fight_id, table_id)
                versions = [version for each in listings for version in _versions_told(each)]
                sees_all = wanted.for_gm or head.state.record.disclosed
                outcomes = await self._narrator.outcomes(head, versions, language, sees_all)
                worded |= {(fight_id, each.version): _worded(each, head, outcomes) for each in listings}
        entries = [worded.get((each.fight, each.version), each) for each in found[:limit]]
        entries = [_with_reasons_in(language, each) for each in entries]
        return Listings(entries, f"{last.fight}.{last.version}" if last else None)

    async def advance(self, spans: Sequence[Span]) -> None:
        marks = [b'"type":"%b"' % kind.tag().encode() for kind in _INDEXED]
        paces = {span.fight.id: self._fights.pace(span.fight) for span in spans}
        async for fight_id, commit in self._store.commits_holding(spans, marks):
            is_long = len(commit.full) > LONG_COMMIT_BYTES
            await self._take(fight_id, *await paces[fight_id].run(partial(_indexed_events, commit), is_long))

    async def clear(self, rulesets: Collection[str]) -> None:
        await self._store.clear(rulesets)

    async def _take(self, fight_id: str, full: Reading, public: Reading) -> None:
        if (listing := _listing(fight_id, full)) is not None:
            seen = public.first(DisputeRaised) or public.first(RulingMade)
            await self._store.add(listing, secret=seen is None)
        for settled in full.each(DisputeSettled):
            settlement = Settlement(full.version, full.at, full.by, settled["verdict"], settled["reason"])
            await self._store.settle(fight_id, settled["dispute"], settlement)
        for reopened in full.each(DisputeReopened):
            await self._store.settle(fight_id, reopened["dispute"], None)
        if full.first(FightDisclosed) is not None:
            await self._store.disclose(fight_id)


def _version_about(listing: Listing) -> int:
    return listing.target if listing.kind is Kind.DISPUTE and listing.target else listing.version


def _versions_told(listing: Listing) -> list[int]:
    settlement = listing.settlement
    return [_version_about(listing), *([settlement.version] if settlement else [])]


def _worded(listing: Listing, head: Loaded, outcomes: Mapping[int, Outcome]) -> Listing:
    outcome = outcomes[_version_about(listing)]
    if (settlement := listing.settlement) is not None:
        settlement = replace(settlement, lines=outcomes[settlement.version].lines)
    if listing.ruling == _BATCH:
        listing = replace(listing, text=" / ".join(outcome.reasons))
    in_fork = head.fight.origin is Origin.FORK
    return replace(
        listing, lines=outcome.lines, notice=outcome.notice, settlement=settlement, in_fork=in_fork
    )


def _with_reasons_in(language: Language, listing: Listing) -> Listing:
    if (settlement := listing.settlement) is not None:
        settlement = replace(settlement, reason=reason_in(language, settlement.reason))
    text = listing.text if listing.kind is Kind.DISPUTE else reason_in(language, listing.text)
    return replace(listing, text=text, settlement=settlement)


def _indexed_events(commit: StoredCommit) -> list[Reading]:
    """The full half and the public half, each with only the events that the index reads."""
    return [
        replace(half, events=tuple(event for event in half.events if event["type"] in _READ_TAGS))
        for half in (read(commit.full), read(commit.public))
    ]


def _listing(fight_id: str, commit: Reading) -> Listing | None:
    """A commit that plays a ruling again holds two rulings, and is listed as the first: the rewind."""
    listed = partial(Listing, fight_id, commit.version, commit.at, commit.by)
    if raised := commit.first(DisputeRaised):
        return listed(Kind.DISPUTE, raised["comment"], target=raised["version"])
    if ruling := commit.first(RulingMade):
        rewound = commit.first(Rewound)
        if not rewound and len(list(commit.each(RulingMade))) > 1:
            return listed(Kind.RULING, "", _BATCH)
        kind, target = (Kind.REWIND, rewound["to_version"]) if rewound else (Kind.RULING, None)
        return listed(kind, ruling["reason"], ruling["ruling"], ruling["combatant"], target)
    return None
