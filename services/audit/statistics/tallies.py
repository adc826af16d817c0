"""What each combatant did and suffered, counted from the events that the reader may see."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from ransen.domain.explain.phrases import Guard, event_types, parse
from ransen.domain.explain.reading import Fields
from ransen.domain.kernel.base.glossary import Tally
from ransen.domain.kernel.base.secrecy import plan_of
from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.engine.names import glossary_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.hiding import CombatantRevealed
from ransen.domain.kernel.mechanics.joining import CombatantJoined, CombatantRemoved
from ransen.domain.kernel.mechanics.vitals import HpChanged, SideChanged
from ransen.domain.kernel.model.state import Play

_JOINED, _REVEALED, _REMOVED = CombatantJoined.tag(), CombatantRevealed.tag(), CombatantRemoved.tag()
_ROSTER_EVENTS = {_JOINED, _REVEALED, _REMOVED, SideChanged.tag()}


class CombatantStatistics(Struct, frozen=True):
    """A tally is null if any part of it is concealed from the reader. `removed` ones have left the fight."""

    id: str
    name: str
    side: Side
    tallies: dict[str, int | None]
    removed: bool


@dataclass
class _Row:
    """`side` is None until the reader has seen the combatant."""

    id: str
    name: str = ""
    side: Side | None = None
    removed: bool = False
    sums: dict[str, int | None] = field(default_factory=dict)


class _Addition(NamedTuple):
    """`amount` is None if it is concealed."""

    whose: str
    term: str
    amount: int | None
    event: Fields


class Tallies:
    """Give it the commits that stand, in order. An id that is used again gets a second row."""

    def __init__(self, ruleset: Ruleset) -> None:
        tallies, self._kinds = glossary_of(ruleset).tallies, event_types(ruleset)
        self.terms = list(dict.fromkeys(tally.term for tally in tallies))
        self._by_event: defaultdict[str, list[tuple[Tally, list[Guard]]]] = defaultdict(list)
        for tally in tallies:
            self._by_event[tally.event].append((tally, parse(tally.when, self._kinds[tally.event]).guards))
        self._rows: list[_Row] = []
        self._present: dict[str, _Row] = {}
        # Each tally with a concealed part, and the combatants involved. It reads null only once the reader
        # has seen them all.
        self._incomplete: list[tuple[_Row, str, list[_Row]]] = []

    @property
    def row_count(self) -> int:
        return len(self._rows)

    def take(self, events: Sequence[Fields]) -> None:
        for event in events:
            if event["type"] in _ROSTER_EVENTS:
                self._note_roster(event)
            if event["type"] in self._by_event:
                for whose, term, amount, _ in self._additions(event):
                    sums = self._row(whose).sums
                    so_far = sums.get(term, 0)
                    sums[term] = None if amount is None or so_far is None else so_far + amount

    def note_concealed(self, public: Sequence[Fields], full: Sequence[Fields]) -> None:
        """Find what a commit's public half leaves out because of a hidden combatant."""
        seen = Counter((each.whose, each.term) for event in public for each in self._additions(event))
        real = [each for event in full for each in self._additions(event)]
        missing = Counter((each.whose, each.term) for each in real) - seen
        hurt = {event["combatant"] for event in public if event["type"] == HpChanged.tag()}
        for whose, term, _, event in real:
            if (whose, term) in missing:
                # A null must not give away a hidden combatant, unless players already saw the target's HP
                # change with no visible cause.
                noticed = whose in hurt and whose == event.get("target") and (whose, term) not in seen
                subjects = () if noticed else plan_of(self._kinds[event["type"]]).subjects
                involved = [self._row(event[name]) for name in subjects if event[name] is not None]
                self._incomplete.append((self._row(whose), term, involved))
        for event in full:
            if event["type"] == _REMOVED and event not in public:
                self._present.pop(event["combatant"], None)

    def combatants(self, play: Play) -> list[CombatantStatistics]:
        """`play` is the game as the reader sees it now, and gives the names of those who are still in it."""
        for row, term, involved in self._incomplete:
            if all(each.side is not None for each in involved):
                row.sums[term] = None
        listed = []
        for row in self._rows:
            now = None if row.removed else play.combatants.get(row.id)
            name, side = (now.name, now.side) if now else (row.name, row.side)
            if side is not None:
                tallies = {term: row.sums.get(term, 0) for term in self.terms}
                listed.append(CombatantStatistics(row.id, name, side, tallies, row.removed))
        return listed

    def _additions(self, event: Fields) -> Iterator[_Addition]:
        for tally, guards in self._by_event.get(event["type"], ()):
            held = [each.holds(event) for each in guards]
            if False not in held and event[tally.whose] is not None:
                amount = event[tally.amount] if tally.amount else 1
                yield _Addition(event[tally.whose], tally.term, None if None in held else amount, event)

    def _note_roster(self, event: Fields) -> None:
        row = self._row(event["combatant"])
        if event["type"] == _REMOVED:
            row.removed = True
            del self._present[row.id]
        else:
            row.name, row.side = event.get("name", row.name), Side(event["side"])

    def _row(self, combatant_id: str) -> _Row:
        if (row := self._present.get(combatant_id)) is None:
            row = self._present[combatant_id] = _Row(combatant_id)
            self._rows.append(row)
        return row
