"""Running a step with dice that are not real: once for each way that they can fall, or with sampled faces."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ransen.domain.kernel.dice.formula import Dice
from ransen.domain.kernel.dice.sources import DiceSource, Roll, Scoring, Source, Verdict
from ransen.domain.kernel.engine.draft import CHECKS_PER_UNIT, AnyStep, Draft
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.kernel.model.state import Play
from ransen.domain.kernel.odds.outcomes import (
    Faces,
    Outcome,
    exploding_outcomes,
    outcomes_by_verdict,
    outcomes_of,
    outcomes_of_terms,
)

# A combatant's id, and the id of one of its parts or None.
Target = tuple[str, str | None]


class Report(Struct, frozen=True, gc=False):
    target: Target
    result: Result
    amount: int


class Trial(Draft[Play]):
    """A draft that runs one step at a time, each from any state, and keeps what the step reports."""

    __slots__ = ("hp_read", "reports", "start")

    def __init__(self, admitted: Draft[Play], dice: DiceSource) -> None:
        super().__init__(admitted.ruleset, admitted.record, admitted.play, admitted.context, dice)
        self.start = admitted
        self.situational = admitted.situational
        self.reports: list[Report] = []
        self.hp_read: list[str] = []

    def report(self, result: Result, target: str, part: str | None = None, amount: int = 1) -> None:
        self.reports.append(Report((target, part), result, amount))

    def report_reading_hp(self, combatant_id: str) -> None:
        self.hp_read.append(combatant_id)

    def run(self, step: AnyStep, play: Play) -> None:
        self.record, self.play = self.start.record, play
        self.events, self.plays, self.queued, self.reports, self.hp_read = [], [play], [], [], []
        self.start_counting()
        step.run(self)

    @property
    def cost(self) -> float:
        """Of the last run, in steps."""
        return max(1, self.checks / CHECKS_PER_UNIT)


class EveryOutcome(DiceSource):
    """Gives each run of a step the next combination of outcomes, like the wheels of an odometer."""

    __slots__ = ("_chance", "_place", "_wheels")

    def __init__(self) -> None:
        super().__init__((0, 0))
        self._wheels: list[list[Outcome]] = []
        self._place = 0
        self._chance = 1.0

    def each_run(self, trial: Trial, step: AnyStep, play: Play) -> Iterator[float]:
        """Run the step for each combination, and yield its chance while `trial` holds what it did."""
        wheels = self._wheels = []
        while True:
            self._place, self._chance = 0, 1.0
            trial.run(step, play)
            yield self._chance
            while wheels and len(wheels[-1]) == 1:
                wheels.pop()
            if not wheels:
                return
            wheels[-1].pop()

    def roll(self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool) -> Roll:
        if self._place == len(self._wheels):
            self._wheels.append(list(outcomes_of(count, sides)))
        return Roll(purpose, combatant, sides, self._next_throws()[0], Source.SUPPLIED, None, secret)

    def roll_judged(
        self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool, verdict: Verdict
    ) -> Roll:
        if self._place == len(self._wheels):
            self._wheels.append(outcomes_by_verdict(count, sides, verdict))
        return self.roll(purpose, combatant, count, sides, secret)

    def roll_terms(
        self, purpose: str, combatant: str | None, terms: tuple[Dice, ...], secret: bool
    ) -> Sequence[Faces]:
        if self._place == len(self._wheels):
            self._wheels.append(list(outcomes_of_terms(terms)))
        return self._next_throws()

    def roll_exploding(
        self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool, score: Scoring
    ) -> list[Faces]:
        if self._place == len(self._wheels):
            sums = range(count, count * sides + 1)
            first, later = (tuple(score(is_first, each) for each in sums) for is_first in (True, False))
            self._wheels.append(list(exploding_outcomes(count, sides, first, later)))
        return list(self._next_throws())

    def _next_throws(self) -> Sequence[Faces]:
        chance, throws = self._wheels[self._place][-1]
        self._place += 1
        self._chance *= chance
        return throws
