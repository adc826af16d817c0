"""The friendly side's chance to win at each moment of a fight, and the commits that changed it most."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.values import FightStatus, Side
from ransen.services.base.errors import NotFound, Unprocessable
from ransen.services.simulation.requests import NewWinChances
from ransen.services.simulation.runs.runner import Runner
from ransen.services.simulation.runs.scenario import Batch, Scenario
from ransen.services.simulation.runs.totals import Totals, Winner
from ransen.services.simulation.studies import estimates
from ransen.services.simulation.studies.estimates import Estimate
from ransen.services.simulation.studies.past import Past

MOMENTS = 32
SWINGS_SEARCHED = 4
# A swing is searched with this many times the runs of a moment, and then measured with this many.
SEARCH_RUNS, MEASURE_RUNS = 2, 6
LEAST_SWING = 0.05

NOT_STARTED = Unprocessable.declare(
    "not_started", "The fight has not started. Simulate it instead.", "この戦闘はまだ始まっていません。"
)
NO_SUCH_DISPUTE = NotFound.declare(
    "no_such_dispute", "No dispute was raised at version {dispute}.", "記録 {dispute} 番に異議はありません。"
)


class Moment(Struct, frozen=True):
    """The chance after the commit `version`. It took no `runs` if the fight was over."""

    version: int
    round: int
    runs: int
    chance: Estimate


class Swing(Struct, frozen=True):
    """What the commit `version` did to the chance."""

    version: int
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

    def run(self, runner: Runner) -> WinChances:
        self._runner = runner
        return self._timeline() if self._request.dispute is None else self._dispute(self._request.dispute)

    def _dispute(self, dispute_id: int) -> WinChances:
        dispute, record = self._disputes[dispute_id], self._past.head.record
        first = max(record.revisions.before(dispute.contested), 1), self._with_answers(dispute.contested)
        pairs = [first, *([(at - 1, self._with_answers(at))] if (at := dispute.overturned_at) else [])]
        self._measure([version for pair in pairs for version in pair], MEASURE_RUNS)
        contested, *correction = (self._swing(*pair) for pair in pairs)
        return WinChances(
            record.version,
            contested=replace(contested, version=dispute.contested),
            correction=replace(correction[0], version=at) if at else None,
        )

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
        stretches = sorted(pairwise(places), key=lambda pair: -self._distance(line[pair[0]], line[pair[1]]))
        swings = [
            self._narrow(line[start : end + 1])
            for start, end in stretches[:SWINGS_SEARCHED]
            if self._distance(line[start], line[end]) >= LEAST_SWING
        ]
        clear = [
            it for it in swings if abs(it.change.value) >= LEAST_SWING and it.change.low * it.change.high > 0
        ]
        moments = [
            Moment(version, self._past.at(version).play.round, totals.runs, self._chance(version))
            for version, totals in sorted(self._totals.items())
        ]
        return WinChances(
            self._past.head.record.version, moments, sorted(clear, key=lambda it: -abs(it.change.value))
        )

    def _played(self) -> list[int]:
        """From the last of the set-up to the end. An end with no winner says nothing of the chances."""
        past = self._past
        start, end = max(past.reaching(FightStatus.RUNNING) - 1, 0), past.reaching(FightStatus.ENDED)
        is_won = end < len(past.line) and past.at(past.line[end]).play.winner is not None
        return past.line[start : end + is_won]

    def _narrow(self, versions: list[int]) -> Swing:
        """Halves a stretch down to one commit, each time keeping the half that moved more the same way."""
        rises = self._chance(versions[-1]).value > self._chance(versions[0]).value
        while len(versions) > 2:
            middle = len(versions) // 2
            marks = versions[0], versions[middle], versions[-1]
            self._measure(marks, SEARCH_RUNS)
            first, second = (self._chance(end).value - self._chance(at).value for at, end in pairwise(marks))
            versions = versions[: middle + 1] if (first >= second) == rises else versions[middle:]
        self._measure(versions, MEASURE_RUNS)
        return self._swing(*versions)

    def _swing(self, before: int, after: int) -> Swing:
        chances = self._chance(before), self._chance(after)
        return Swing(after, *chances, estimates.difference(*chances))

    def _distance(self, before: int, after: int) -> float:
        return abs(self._chance(after).value - self._chance(before).value)

    def _chance(self, version: int) -> Estimate:
        if (totals := self._totals[version]).runs:
            return estimates.chance(totals.wins(Winner.FRIENDLY), totals.runs)
        certainty = float(self._past.at(version).play.winner is Side.FRIENDLY)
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
