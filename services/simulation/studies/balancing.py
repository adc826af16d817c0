"""Searches for the value of a lever at which a risk comes nearest to what the GM asks for."""

from collections.abc import Callable

from msgspec import Struct

from ransen.domain.kernel.base.values import Side
from ransen.services.simulation.requests import Balance, CommandJson, Lever, NewSimulation, Risk
from ransen.services.simulation.runs.runner import Runner
from ransen.services.simulation.runs.scenario import Batch, Scenario
from ransen.services.simulation.runs.totals import Totals
from ransen.services.simulation.studies.adjusting import Adjuster
from ransen.services.simulation.studies.estimates import Estimate
from ransen.services.simulation.studies.reports import risk_of

FIRST_RUNS = 30
# A guess for the progress: the whole search, in simulations of full length.
USUAL_COST = 3
# A risk is near the goal if it is within this of it, and within half the way from it to 0 or to 1.
MOST_MISSED_BY = 0.15


class Trial(Struct, frozen=True):
    value: int
    runs: int
    risk: Estimate


class Balanced(Struct, frozen=True):
    """`value` is the nearest, and `was` the one now. Its report is the last of the `variants`.

    `in_range` is false if even the lever's first or last value falls short of the chance asked for.
    `near` is false if even the nearest value misses it by so much that it is not worth applying.
    """

    by: Lever
    combatants: list[str]
    risk: Risk
    chance: float
    was: int
    value: int
    in_range: bool
    tried: list[Trial]
    near: bool = True


def _tolerance(chance: float) -> float:
    """Rounded up a hair, so that 35% counts as within 15 points of 50%."""
    return min(MOST_MISSED_BY, chance / 2, (1 - chance) / 2) + 1e-9


class Search:
    """Assumes that the risk only rises or only falls with the lever. Every value uses the same seeds."""

    def __init__(
        self,
        runner: Runner,
        request: NewSimulation,
        wanted: Balance,
        adjuster: Adjuster,
        scenario_of: Callable[[list[CommandJson]], Scenario],
    ) -> None:
        self._runner, self._request, self._wanted = runner, request, wanted
        self._adjuster, self._scenario_of = adjuster, scenario_of
        self._packed: dict[int, bytes] = {}
        self._totals: dict[int, Totals] = {}

    def run(self, as_it_stands: Totals) -> tuple[Balanced, Totals]:
        span, wanted = self._adjuster.span, self._wanted
        if not self._adjuster.changes(span.now):
            self._totals[span.now] = as_it_stands
        values = list(span.searched)
        if self._adjuster.group[0].side is Side.FRIENDLY:
            values.reverse()
        ends = self._bracket(values, values.index(span.now))
        value = min(ends, key=lambda each: abs(self._risk(each, self._request.runs).value - wanted.chance))
        nearest = risk_of(self._totals[value], wanted.risk)
        balanced = Balanced(
            by=wanted.by,
            combatants=[each.id for each in self._adjuster.group],
            risk=wanted.risk,
            chance=wanted.chance,
            was=span.now,
            value=value,
            in_range=len(ends) == 2 or nearest.low <= wanted.chance <= nearest.high,
            tried=[Trial(at, it.runs, risk_of(it, wanted.risk)) for at, it in sorted(self._totals.items())],
            near=abs(nearest.value - wanted.chance) <= _tolerance(wanted.chance),
        )
        return balanced, self._totals[value]

    def _bracket(self, values: list[int], start: int) -> list[int]:
        """The two neighbours that the chance lies between, or else an end. `values` go from easy to hard."""
        is_hard = self._is_too_hard(values[start])
        step = max(1, start // 4) * (-1 if is_hard else 1)
        near = start
        while (far := min(max(near + step, 0), len(values) - 1)) != near:
            if self._is_too_hard(values[far]) != is_hard:
                break
            near, step = far, 2 * step
        while abs(far - near) > 1:
            middle = (near + far) // 2
            near, far = (middle, far) if self._is_too_hard(values[middle]) == is_hard else (near, middle)
        return [values[each] for each in dict.fromkeys((near, far))]

    def _is_too_hard(self, value: int) -> bool:
        """It plays only as many runs as it takes to tell."""
        runs, chance = FIRST_RUNS, self._wanted.chance
        while True:
            risk = self._risk(value, min(runs, self._request.runs))
            if runs >= self._request.runs or not risk.low <= chance <= risk.high:
                return risk.value > chance
            runs *= 3

    def _risk(self, value: int, runs: int) -> Estimate:
        totals = self._totals.setdefault(value, Totals())
        if totals.runs < runs:
            if value not in self._packed:
                self._packed[value] = self._scenario_of(self._adjuster.changes(value)).packed()
            more = Batch(self._packed[value], self._request, range(totals.runs + 1, runs + 1))
            totals.add(self._runner.play([more])[0])
        return risk_of(totals, self._wanted.risk)
