"""A fight in numbers, counted from the half of each commit that the reader may see.

Nothing here needs the board, so the log is only read, and never folded.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from msgspec import Struct

from ransen.domain.chat.telling import LONG_COMMIT_BYTES
from ransen.domain.explain.reading import Reading, read
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.dice.sources import Source
from ransen.domain.kernel.engine.context import SenderRole
from ransen.domain.kernel.engine.ruling import RulingMade
from ransen.domain.kernel.mechanics.hiding import CombatantHidden
from ransen.domain.kernel.mechanics.seating import SeatAssigned
from ransen.domain.kernel.model.revisions import Standing
from ransen.services.audit.resuming import Resumable
from ransen.services.audit.statistics.luck import DiceOfOneKind, Luck
from ransen.services.audit.statistics.tallies import CombatantStatistics, Tallies
from ransen.services.base.pages import pages
from ransen.services.base.ports import FightStore
from ransen.services.base.records import StoredCommit
from ransen.services.fights.fights import Fights, Loaded

# The memory that a count takes: for each combatant or seat, and for each different face that a seat rolled.
BYTES_PER_ROW = 1024
BYTES_PER_FACE = 100
# Searching a commit's bytes for these is much quicker than decoding it.
_SEAT_ASSIGNED, _HIDING, _RULING = (
    b'"type":"%b"' % kind.tag().encode() for kind in (SeatAssigned, CombatantHidden, RulingMade)
)
_JOINED_HIDDEN = b'"hidden":true'


class SeatStatistics(Struct, frozen=True):
    """`seat` is null for the GM. `z` is above 0 for high faces. `luck` is the share of fair runs lower."""

    seat: str | None
    name: str
    commands: int
    dice: list[DiceOfOneKind]
    z: float | None
    luck: float | None


class Column(Struct, frozen=True):
    id: str
    label: str


class Statistics(Struct, frozen=True):
    """Dice count even if a rewind undid their result. Tallies count only the play that stands."""

    version: int
    rounds: int
    commits: int
    rulings: int
    rewinds: int
    disputes: int
    seats: list[SeatStatistics]
    columns: list[Column]
    combatants: list[CombatantStatistics]


@dataclass
class _Seat:
    name: str = ""
    commands: int = 0
    luck: Luck = field(default_factory=Luck)


class _Count:
    def __init__(self, head: Loaded, for_gm: bool) -> None:
        self._ruleset = head.ruleset
        self._for_gm = for_gm
        self._revisions = head.state.record.revisions
        self._standing = Standing(self._revisions)
        self._commanders: dict[str, str | None] = {}
        self._anyone_has_hidden = False
        self.rulings = 0
        self.seats: defaultdict[str | None, _Seat] = defaultdict(_Seat)
        self.tallies = Tallies(head.ruleset)

    def size_bytes(self) -> int:
        faces = sum(seat.luck.different_faces for seat in self.seats.values())
        return BYTES_PER_ROW * (self.tallies.row_count + len(self.seats) + 10) + BYTES_PER_FACE * faces

    def take(self, stored: StoredCommit) -> None:
        stored = stored.upcast(self._ruleset)
        half = stored.full if self._for_gm else stored.public
        commit = read(half)
        if _SEAT_ASSIGNED in stored.full:
            for event in read(stored.full).each(SeatAssigned):
                self._commanders[event["combatant"]] = event["seat"]
        self._count_dice(commit)
        # A rewind is also a ruling, and counts only as a rewind.
        self.rulings += _RULING in half and commit.version not in self._revisions.rewinds
        if self._standing.rewound_by(commit.version) is None:
            if not self._for_gm:
                self._note_concealed(commit, stored.full)
            self.tallies.take(commit.events)

    def _count_dice(self, commit: Reading) -> None:
        sender = None if commit.by.is_gm else commit.by.seat
        if commit.by.role is not SenderRole.SERVER:
            seat = self.seats[sender]
            seat.name = commit.by.name
            seat.commands += 1
        for roll in commit.rolls:
            if roll.source is not Source.REDO:
                owner = sender if roll.combatant is None else self._commanders.get(roll.combatant)
                self.seats[owner].luck.add(roll)

    def _note_concealed(self, public: Reading, full: bytes) -> None:
        self._anyone_has_hidden = self._anyone_has_hidden or _HIDING in full or _JOINED_HIDDEN in full
        if self._anyone_has_hidden:
            self.tallies.note_concealed(public.events, read(full).events)


class Statistician:
    def __init__(self, store: FightStore, fights: Fights, cache_bytes: int) -> None:
        self._store = store
        self._fights = fights
        self._counts = Resumable[_Count](store, cache_bytes, _Count.size_bytes)

    async def statistics(
        self, head: Loaded, seat_names: dict[str, str], language: Language, for_gm: bool
    ) -> Statistics:
        after, saved = await self._counts.take(head, for_gm)
        count, pace = saved or _Count(head, for_gm), self._fights.pace(head.fight)
        async for page in pages(self._store, head.fight.id, head.version, after):
            for commit in page:
                await pace.run(partial(count.take, commit), len(commit.full) > LONG_COMMIT_BYTES)
        report = await self._fights.compute(head, lambda: _report(count, head, seat_names, language, for_gm))
        self._counts.save(head, for_gm, count)
        return report


def _report(
    count: _Count, head: Loaded, seat_names: dict[str, str], language: Language, for_gm: bool
) -> Statistics:
    voice, revisions = Voice(head.ruleset, language), head.state.record.revisions
    play = head.state.play if for_gm else head.state.play.as_players_know_it()
    return Statistics(
        version=head.version,
        rounds=play.round,
        commits=head.version,
        rulings=count.rulings,
        rewinds=len(revisions.rewinds),
        disputes=len(revisions.disputes),
        seats=[
            _of_seat(seat, counted, counted.name or seat_names.get(seat or "", "?"))
            for seat, counted in count.seats.items()
        ],
        columns=[Column(term, voice.term(term)) for term in count.tallies.terms],
        combatants=count.tallies.combatants(play),
    )


def _of_seat(seat: str | None, counted: _Seat, name: str) -> SeatStatistics:
    luck = counted.luck
    return SeatStatistics(seat, name, counted.commands, luck.kinds(), luck.z(), luck.share_lower())
