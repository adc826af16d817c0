"""What happened in some runs. All of it is whole numbers, so it adds up the same in any order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ransen.domain.kernel.base.values import Side
from ransen.domain.tactics.deadlocks.hindrances import Hindrance

MP = "mp"


class Winner(StrEnum):
    """`none` is a run that was cut off, or that left nobody standing."""

    FRIENDLY = "friendly"
    HOSTILE = "hostile"
    NONE = "none"


class Measure(StrEnum):
    FELL = "fell"
    DIED = "died"
    DAMAGE_DEALT = "damage_dealt"
    DAMAGE_TAKEN = "damage_taken"


class Holdup(StrEnum):
    """A combatant was still standing when a run was cut off, or it stayed hidden until the GM stepped in."""

    LEFT_STANDING = "left_standing"
    LEFT_OUT = "left_out"
    REVEALED = "revealed"


class Ending(NamedTuple):
    """How one run ended. `all_standing` says that no PC is down or dead by then.

    `lead` is the friendly side's percentage of HP left, less the hostile side's.
    A run that `stalled` was cut off early, since nothing could change any more.
    """

    winner: Winner
    cut_off: bool
    stalled: bool
    rounds: int
    pcs_fallen: int
    pcs_dead: int
    all_standing: bool
    lead: int


class Identity(NamedTuple):
    name: str
    side: Side
    pc: bool


# A combatant's id, and either a `Measure` or a resource: `mp`, `item:ID`, `counter:ID` or `ability:ID`.
Figure = tuple[str, str]


@dataclass
class Totals:
    """`first_runs` has the lowest-numbered run with each ending, and `squares` the sums of squares."""

    endings: Counter[Ending] = field(default_factory=Counter)
    first_runs: dict[Ending, int] = field(default_factory=dict)
    sums: Counter[Figure] = field(default_factory=Counter)
    squares: Counter[Figure] = field(default_factory=Counter)
    combatants: dict[str, Identity] = field(default_factory=dict)
    holdups: Counter[tuple[Holdup, str, Hindrance]] = field(default_factory=Counter)

    @property
    def runs(self) -> int:
        return self.endings.total()

    def wins(self, winner: Winner) -> int:
        return sum(count for ending, count in self.endings.items() if ending.winner is winner)

    def resources(self, combatant_id: str) -> Iterator[str]:
        return (what for who, what in self.sums if who == combatant_id and what not in tuple(Measure))

    def note_run(self, run: int, ending: Ending, figures: Counter[Figure]) -> None:
        self.endings[ending] += 1
        self.first_runs.setdefault(ending, run)
        for figure, amount in figures.items():
            self.sums[figure] += amount
            self.squares[figure] += amount * amount

    def note_combatant(self, combatant_id: str, identity: Identity) -> None:
        """Different runs may give one id to different summoned creatures. The order must not choose."""
        self.combatants[combatant_id] = min(identity, self.combatants.get(combatant_id, identity))

    def add(self, other: "Totals") -> None:
        self.endings.update(other.endings)
        self.sums.update(other.sums)
        self.squares.update(other.squares)
        self.holdups.update(other.holdups)
        for ending, run in other.first_runs.items():
            self.first_runs[ending] = min(run, self.first_runs.get(ending, run))
        for combatant_id, identity in other.combatants.items():
            self.note_combatant(combatant_id, identity)
