"""A fight in numbers, counted from the half of each commit that the reader may see."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from msgspec import Struct

from ransen.domain.explain.phrases import event_types, parse
from ransen.domain.explain.reading import Fields, Reading, read
from ransen.domain.explain.voice import Language, Voice, glossary_of
from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.dice.sources import Source
from ransen.domain.kernel.engine.context import SenderRole
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.engine.ruling import RulingMade
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.rulings.disputes import DisputeRaised
from ransen.domain.kernel.rulings.rewind import Rewound
from ransen.services.audit.luck import DiceOfOneKind, Luck
from ransen.services.audit.pacing import Pace
from ransen.services.audit.undone import Undone
from ransen.services.fights.fights import Fights, Loaded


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


class CombatantStatistics(Struct, frozen=True):
    """A tally is null if any part of it is concealed from the reader."""

    id: str
    name: str
    side: Side
    tallies: dict[str, int | None]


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


class _Tallies:
    def __init__(self, ruleset: Ruleset) -> None:
        tallies, kinds = glossary_of(ruleset).tallies, event_types(ruleset)
        self.terms = list(dict.fromkeys(tally.term for tally in tallies))
        self._rules = [(tally, parse(tally.when, kinds[tally.event]).provisos) for tally in tallies]
        self._sums: dict[tuple[str, str], int | None] = {}

    def take(self, event: Fields) -> None:
        for tally, provisos in self._rules:
            if tally.event != event["type"]:
                continue
            held = [each.holds(event) for each in provisos]
            if False in held:
                continue
            key = (event[tally.whose], tally.term)
            amount = event[tally.amount] if tally.amount else 1
            so_far = self._sums.get(key, 0)
            if amount is None or so_far is None or None in held:  # Some of it is concealed.
                self._sums[key] = None
            else:
                self._sums[key] = so_far + amount

    def of(self, combatant_id: str) -> dict[str, int | None]:
        return {term: self._sums.get((combatant_id, term), 0) for term in self.terms}


class _Count:
    def __init__(self, ruleset: Ruleset, undone: Undone) -> None:
        self._undone = undone
        self.marks: Counter[type] = Counter()
        self.seats: defaultdict[str | None, _Seat] = defaultdict(_Seat)
        self.tallies = _Tallies(ruleset)

    def take(self, commit: Reading, after: Fight) -> None:
        sender = None if commit.by.is_gm else commit.by.seat
        if commit.by.role is not SenderRole.SERVER:
            self.seats[sender].name = commit.by.name
            self.seats[sender].commands += 1
        for roll in commit.rolls:
            if roll.source is not Source.REDO:
                owner = sender if roll.combatant is None else after.record.seats.get(roll.combatant)
                self.seats[owner].luck.add(roll)
        for kind in (DisputeRaised, Rewound, RulingMade):
            if commit.first(kind):
                self.marks[kind] += 1
                break  # A rewind is also a ruling, and counts only once.
        if commit.version not in self._undone:
            for event in commit.events:
                self.tallies.take(event)


async def statistics(
    fights: Fights, head: Loaded, undone: Undone, seat_names: dict[str, str], language: Language, for_gm: bool
) -> Statistics:
    count, pace = _Count(head.ruleset, undone), Pace()
    async for commit, _, after in fights.walk(head, 0):
        count.take(read(commit.full if for_gm else commit.public), after)
        await pace.give_way()
    voice = Voice(head.ruleset, language)
    play = head.state.play if for_gm else head.state.play.as_players_know_it()
    return Statistics(
        version=head.version,
        rounds=play.round,
        commits=head.version,
        rulings=count.marks[RulingMade],
        rewinds=count.marks[Rewound],
        disputes=count.marks[DisputeRaised],
        seats=[
            _of_seat(seat, counted, counted.name or seat_names.get(seat or "", "?"))
            for seat, counted in count.seats.items()
        ],
        columns=[Column(term, voice.term(term)) for term in count.tallies.terms],
        combatants=[
            CombatantStatistics(each.id, each.name, each.side, count.tallies.of(each.id))
            for each in play.combatants.values()
        ],
    )


def _of_seat(seat: str | None, counted: _Seat, name: str) -> SeatStatistics:
    luck = counted.luck
    return SeatStatistics(seat, name, counted.commands, luck.kinds(), luck.z(), luck.share_lower())
