"""The ways that a roll can fall. Rules read only sums, so one set of faces stands for all with its sum."""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from itertools import accumulate
from math import fsum
from typing import NamedTuple

from ransen.domain.kernel.dice.formula import Dice
from ransen.domain.kernel.dice.sources import Verdict

Faces = tuple[int, ...]
# What each sum of a throw scores, and whether it is thrown again, from the lowest sum up.
ScoreTable = tuple[tuple[int, bool], ...]

# Counting the sums of a roll takes about count² × sides operations. This allows 100D20 or 14D1000.
MAX_SUM_WORK = 200_000
MAX_EXPLODING_TOTALS = 5_000
MAX_TERM_PAIRS = 5_000
# Exploding dice have no highest total. The totals in this last share are counted together, at their mean.
TAIL_CHANCE = 1e-6
NEGLIGIBLE_CHANCE = 1e-15
# Few, because the outcomes of the largest roll take 5 MB.
MAX_REMEMBERED = 32


class TooManyOutcomes(Exception):
    """Counting them all would take too long."""


class Outcome(NamedTuple):
    chance: float
    throws: tuple[Faces, ...]


@lru_cache(maxsize=MAX_REMEMBERED)
def outcomes_of(count: int, sides: int) -> tuple[Outcome, ...]:
    """One for each sum, from the lowest up."""
    if count * count * sides > MAX_SUM_WORK:
        raise TooManyOutcomes
    ways = [1]
    for _ in range(count):
        running = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
        ways = [upto - before for before, upto in zip(running, running[sides:], strict=False)]
    rolls = sides**count
    return tuple(Outcome(each / rolls, (_faces(count, total),)) for total, each in enumerate(ways, count))


def outcomes_by_verdict(count: int, sides: int, verdict: Verdict) -> list[Outcome]:
    """One for each verdict, with the chance of all the sums that earn it."""
    alike: dict[Hashable, list[Outcome]] = defaultdict(list)
    for total, outcome in enumerate(outcomes_of(count, sides), count):
        alike[verdict(total)].append(outcome)
    return [Outcome(fsum([each.chance for each in group]), group[0].throws) for group in alike.values()]


@lru_cache(maxsize=MAX_REMEMBERED)
def outcomes_of_terms(terms: tuple[Dice, ...]) -> tuple[Outcome, ...]:
    """One for each total of a formula's dice, with a throw for each term."""
    totals = _Totals()
    totals.add(0, 1.0, ())
    for dice in terms:
        throws = outcomes_of(dice.count, dice.sides)
        if len(totals.chances) * len(throws) > MAX_TERM_PAIRS:
            raise TooManyOutcomes
        earlier, totals = totals, _Totals()
        for total, chance in earlier.chances.items():
            for pips, throw in enumerate(throws, dice.count):
                totals.add(
                    total + dice.sign * pips, chance * throw.chance, earlier.throws[total] + throw.throws
                )
    return tuple([Outcome(chance, totals.throws[total]) for total, chance in totals.chances.items()])


def _faces(count: int, total: int) -> Faces:
    low, higher = divmod(total, count)
    return (low,) * (count - higher) + (low + 1,) * higher


@lru_cache(maxsize=MAX_REMEMBERED)
def exploding_outcomes(count: int, sides: int, first: ScoreTable, later: ScoreTable) -> tuple[Outcome, ...]:
    """One for each first throw that ends the roll, and one for each total of two throws or more."""
    throws = outcomes_of(count, sides)
    alone = [throw for throw, (_, again) in zip(throws, first, strict=True) if not again]
    rolling, ended = _Totals(), _Totals()
    for throw, (value, again) in zip(throws, first, strict=True):
        if again:
            rolling.add(value, throw.chance, throw.throws)
    work = 0
    while sum(rolling.chances.values()) > NEGLIGIBLE_CHANCE:
        work += len(rolling.chances)
        if work > MAX_EXPLODING_TOTALS:
            raise TooManyOutcomes
        earlier, rolling = rolling, _Totals()
        for total, chance in earlier.chances.items():
            for throw, (value, again) in zip(throws, later, strict=True):
                totals = rolling if again else ended
                totals.add(total + value, chance * throw.chance, earlier.throws[total] + throw.throws)
    return (*alone, *ended.with_short_tail())


class _Totals:
    """The chance of each total, and one series of throws that gives it."""

    def __init__(self) -> None:
        self.chances: dict[int, float] = defaultdict(float)
        self.throws: dict[int, tuple[Faces, ...]] = {}

    def add(self, total: int, chance: float, throws: tuple[Faces, ...]) -> None:
        self.chances[total] += chance
        self.throws.setdefault(total, throws)

    def with_short_tail(self) -> list[Outcome]:
        totals = sorted(self.chances)
        tail: list[int] = []
        tail_chance = 0.0
        while totals and tail_chance + self.chances[totals[-1]] < TAIL_CHANCE:
            tail.append(totals.pop())
            tail_chance += self.chances[tail[-1]]
        kept = {total: self.chances[total] for total in totals}
        if len(tail) > 2:
            # Share the tail between the two totals on either side of its mean, which keeps the mean.
            mean = sum(total * self.chances[total] for total in tail) / tail_chance
            below = max(total for total in tail if total <= mean or total == tail[-1])
            above = min(total for total in tail if total > below)
            kept[above] = tail_chance * (mean - below) / (above - below)
            kept[below] = tail_chance - kept[above]
        else:
            kept.update({total: self.chances[total] for total in tail})
        return [Outcome(chance, self.throws[total]) for total, chance in kept.items()]
