"""A simulation of one moment of a fight, beside its variants and its balance."""

from functools import partial

from msgspec.structs import asdict

from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.engine.context import TableFacts
from ransen.domain.kernel.log.sealing import Sealed
from ransen.domain.kernel.model.state import Fight
from ransen.domain.tactics.pilot import Tactics
from ransen.services.base.errors import NotFound, Unprocessable
from ransen.services.base.records import StoredCommit
from ransen.services.simulation.requests import CommandJson, NewReplay, NewSimulation, Playing, Seed, Variant
from ransen.services.simulation.runs.processes import nameless_errors
from ransen.services.simulation.runs.replaying import sealed_run
from ransen.services.simulation.runs.runner import Runner
from ransen.services.simulation.runs.scenario import Batch, variant_of
from ransen.services.simulation.studies.adjusting import Adjuster
from ransen.services.simulation.studies.balancing import USUAL_COST, Balanced, Search
from ransen.services.simulation.studies.past import Past
from ransen.services.simulation.studies.reports import Report, report_of

EMPTY_VARIANT = Unprocessable.declare(
    "no_change",
    "Variant {number} is the same as the fight. Give it an `adjust` or `changes` that change something.",
    "比較案 {number} は元の戦闘と同じです。何かを変更してください。",
)
NO_SUCH_RUN = NotFound.declare(
    "not_found", "The simulation has the runs 1 to {runs}.", "このシミュレーションの試行は 1～{runs} 番です。"
)
NO_SUCH_VARIANT = NotFound.declare(
    "not_found",
    "The simulation has no variant {number}.",
    "このシミュレーションに比較案 {number} はありません。",
)


class Result(Report, frozen=True, kw_only=True):
    """The report of the fight as it stands `at` a version, with all that is needed to repeat it."""

    at: int
    seed: Seed
    tactics: dict[Side, Tactics]
    max_rounds: int
    variants: list[Report]
    balance: Balanced | None


class Simulation:
    """Making one checks the request, and raises if it cannot be played. Only `run` takes long."""

    def __init__(self, past: Past, request: NewSimulation) -> None:
        self._request, self._table = request, past.table
        self._at = past.start(request.at)
        self._fight = past.at(self._at)
        self._variants = [("", list[CommandJson]())]
        for number, variant in enumerate(request.variants, 1):
            if not (changes := self._changes(variant)):
                raise EMPTY_VARIANT(number=number)
            self._variants.append((variant.name, changes))
        self._scenario_of = partial(variant_of, self._fight, self._table)
        self._scenarios = [self._scenario_of(changes) for _, changes in self._variants]
        for scenario in self._scenarios:
            scenario.require_playable()
        wanted = request.balance
        self._adjuster = Adjuster(self._fight, self._table, wanted.by, wanted.combatants) if wanted else None

    def run(self, runner: Runner) -> Result:
        request, balanced = self._request, None
        runner.expect(request.runs * (len(self._scenarios) + (USUAL_COST if request.balance else 0)))
        totals = runner.play(
            [Batch(it.packed(), request, range(1, request.runs + 1)) for it in self._scenarios]
        )
        base, *variants = (
            report_of(played, scenario.changed.play, *variant)
            for played, scenario, variant in zip(totals, self._scenarios, self._variants, strict=True)
        )
        if request.balance and self._adjuster:
            search = Search(runner, request, request.balance, self._adjuster, self._scenario_of)
            balanced, played = search.run(totals[0])
            changes = self._adjuster.changes(balanced.value)
            variants.append(report_of(played, self._scenario_of(changes).changed.play, "", changes))
        return Result(
            **asdict(base),
            at=self._at,
            seed=request.seed,
            tactics={Side.FRIENDLY: Tactics.SMART, Side.HOSTILE: Tactics.SMART} | request.tactics,
            max_rounds=request.max_rounds,
            variants=variants,
            balance=balanced,
        )

    def _changes(self, variant: Variant) -> list[CommandJson]:
        if (adjust := variant.adjust) is None:
            return list(variant.changes)
        adjuster = Adjuster(self._fight, self._table, adjust.by, adjust.combatants)
        return [*adjuster.changes(adjust.value), *variant.changes]


def replay_of(result: Result, fight: Fight, table: TableFacts, wanted: NewReplay) -> list[Sealed]:
    """The commits of one run. They follow `fight`, which is the state at the result's `at`."""
    if wanted.run > result.runs:
        raise NO_SUCH_RUN(runs=result.runs)
    if (wanted.variant or 0) > len(result.variants):
        raise NO_SUCH_VARIANT(number=wanted.variant)
    report = result.variants[wanted.variant - 1] if wanted.variant else result
    playing = Playing(seed=result.seed, tactics=result.tactics, max_rounds=result.max_rounds)
    return sealed_run(fight, variant_of(fight, table, report.changes), playing, wanted.run)


def stored_replay(result: Result, fight: Fight, table: TableFacts, wanted: NewReplay) -> list[StoredCommit]:
    """`replay_of`, for another process: it leaves out the states, and the names that an error holds."""
    with nameless_errors():
        commits = replay_of(result, fight, table, wanted)
    return [StoredCommit(it.fight.record.version, it.fight.record.hash, it.full, it.public) for it in commits]
