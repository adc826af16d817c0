"""The friendly side's chance to win at each moment of a fight, and the commits that changed it most."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from heapq import nlargest
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.values import FightStatus, Side
from ransen.services.base.errors import NotFound, Unprocessable
from ransen.services.simulation.requests import NewWinChances
from ransen.services.simulation.runs.counting import all_standing
from ransen.services.simulation.runs.runner import Runner
from ransen.services.simulation.runs.scenario import Batch, Scenario
from ransen.services.simulation.runs.totals import Totals, Winner
from ransen.services.simulation.studies import estimates
from ransen.services.simulation.studies.estimates import Estimate
from ransen.services.simulation.studies.past import Past

MOMENTS = 24
SWINGS_SEARCHED = 3
# A swing is searched with this many times the runs of a moment, and then measured with this many.
SEARCH_RUNS, MEASURE_RUNS = 2, 6
LEAST_SWING = 0.05

NOT_STARTED = Unprocessable.declare(
    "not_started", "The fight has not started. Simulate it instead.", "この戦闘はまだ始まっていません。"
)
NO_SUCH_DISPUTE = NotFound.declare(
    "no_such_dispute", "No dispute was raised at version {dispute}.", "記録 {dispute} 番に異議はありません。"
)


class Goal(StrEnum):
    """A clean win leaves no PC down or dead. It is used where the plain chance to win did not move."""

    WIN = "win"
    CLEAN_WIN = "clean_win"


class Moment(Struct, frozen=True):
    """The chance after the commit `version`. It took no `runs` if the fight was over."""

    version: int
    round: int
    runs: int
    chance: Estimate
    clean_chance: Estimate


class Swing(Struct, frozen=True):
    """What the commit `version` did to the chance."""

    version: int
    goal: Goal
    before: Estimate
    after: Estimate
    change: Estimate


class WinChances(Struct, frozen=True):
    """As of the fight's `version`. The largest turning point comes first.

    A dispute has no timeline, but the `contested` commit, and the `correction` if it was overturned.
    """

    version: int
    moments: list[Moment] = []
    turning_points: list[Swing] = []
    contested: Swing | None = None
    correction: Swing | None = None


class ChanceStudy:
    """Making one checks the request. Only `run` takes long."""

    def __init__(self, past: Past, request: NewWinChances) -> None:
        self._past, self._request = past, request
        self._totals: dict[int, Totals] = {}
        self._disputes = past.head.record.revisions.disputes
        if request.dispute is not None and request.dispute not in self._disputes:
            raise NO_SUCH_DISPUTE(dispute=request.dispute)
        if request.dispute is None and past.head.play.status is FightStatus.SETUP:
            raise NOT_STARTED()

    def run(self, runner: Runner, on_graph: Callable[[WinChances], None] = lambda _: None) -> WinChances:
        """`on_graph` gets the timeline as soon as it can be drawn, before its turning points are known."""
        self._runner, self._on_graph = runner, on_graph
        return self._timeline() if self._request.dispute is None else self._dispute(self._request.dispute)

    def _dispute(self, dispute_id: int) -> WinChances:
        dispute, record = self._disputes[dispute_id], self._past.head.record
        contested, verdict = dispute.contested, dispute.overturned_at
        return WinChances(
            record.version,
            contested=self._weigh(contested),
            correction=self._weigh(verdict) if verdict else None,
        )

    def _weigh(self, version: int) -> Swing:
        ends = max(version - 1, 1), self._with_answers(version)
        self._measure(ends, MEASURE_RUNS)
        swings = [self._swing(goal, *ends) for goal in Goal]
        return replace(next(filter(_is_clear, swings), swings[0]), version=version)

    def _with_answers(self, version: int) -> int:
        """The version at which an action that opened a prompt has had its effect, if it has."""
        past, record, last = self._past, self._past.head.record, version
        while past.at(last).prompt and last < record.version and last + 1 not in record.revisions.rewinds:
            last += 1
        return last

    def _timeline(self) -> WinChances:
        line = self._played()
        places = sorted({round(step * (len(line) - 1) / (MOMENTS - 1)) for step in range(MOMENTS)})
        searching = SEARCH_RUNS * (len(line) // MOMENTS).bit_length() + 2 * MEASURE_RUNS
        self._runner.expect(self._request.runs * (len(places) + SWINGS_SEARCHED * searching))
        self._measure([line[place] for place in places], 1)
        self._on_graph(self._graph([]))
        stretches = [line[start : end + 1] for start, end in pairwise(places)]
        turns = self._turning_points(Goal.WIN, stretches) or self._turning_points(Goal.CLEAN_WIN, stretches)
        return self._graph(turns)

    def _graph(self, turns: list[Swing]) -> WinChances:
        moments = [
            Moment(at, self._past.at(at).play.round, totals.runs, *(self._chance(goal, at) for goal in Goal))
            for at, totals in sorted(self._totals.items())
        ]
        return WinChances(self._past.head.record.version, moments, turns)

    def _turning_points(self, goal: Goal, stretches: list[list[int]]) -> list[Swing]:
        def movement(stretch: list[int]) -> float:
            return abs(self._swing(goal, stretch[0], stretch[-1]).change.value)

        steep = [each for each in stretches if movement(each) >= LEAST_SWING]
        swings = [self._narrow(goal, each) for each in nlargest(SWINGS_SEARCHED, steep, key=movement)]
        return sorted(filter(_is_clear, swings), key=lambda swing: -abs(swing.change.value))

    def _played(self) -> list[int]:
        """From the last of the set-up to the end. An end with no winner says nothing of the chances."""
        past = self._past
        start, end = max(past.reaching(FightStatus.RUNNING) - 1, 0), past.reaching(FightStatus.ENDED)
        is_won = end < len(past.line) and past.at(past.line[end]).play.winner is not None
        return past.line[start : end + is_won]

    def _narrow(self, goal: Goal, versions: list[int]) -> Swing:
        """Bisects a range of commits down to the one that moved the chance most in the range's direction."""
        rises = self._swing(goal, versions[0], versions[-1]).change.value > 0
        while len(versions) > 2:
            middle = len(versions) // 2
            marks = versions[0], versions[middle], versions[-1]
            self._measure(marks, SEARCH_RUNS)
            first, second = (self._swing(goal, *half).change.value for half in pairwise(marks))
            versions = versions[: middle + 1] if (first >= second) == rises else versions[middle:]
        self._measure(versions, MEASURE_RUNS)
        return self._swing(goal, *versions)

    def _swing(self, goal: Goal, before: int, after: int) -> Swing:
        chances = self._chance(goal, before), self._chance(goal, after)
        return Swing(after, goal, *chances, estimates.difference(*chances))

    def _chance(self, goal: Goal, version: int) -> Estimate:
        any_win, totals = goal is Goal.WIN, self._totals[version]
        if totals.runs:
            won = (
                it for it in totals.endings if it.winner is Winner.FRIENDLY and (any_win or it.all_standing)
            )
            return estimates.chance(sum(totals.endings[each] for each in won), totals.runs)
        end = self._past.at(version).play
        certainty = float(end.winner is Side.FRIENDLY and (any_win or all_standing(end)))
        return Estimate(certainty, certainty, certainty)

    def _measure(self, versions: Iterable[int], times: int) -> None:
        """Tops up each moment to so many times the runs that were asked for."""
        runs, wanted = times * self._request.runs, {}
        for version in versions:
            totals, then = self._totals.setdefault(version, Totals()), self._past.at(version)
            if totals.runs < runs and then.play.status is not FightStatus.ENDED:
                packed = Scenario(then, self._past.table).packed()
                wanted[version] = Batch(packed, self._request, range(totals.runs + 1, runs + 1))
        for version, played in zip(wanted, self._runner.play(list(wanted.values())), strict=True):
            self._totals[version].add(played)


def _is_clear(swing: Swing) -> bool:
    """Large enough to matter, and with an interval that does not hold 0."""
    return abs(swing.change.value) >= LEAST_SWING and swing.change.low * swing.change.high > 0
