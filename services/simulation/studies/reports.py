"""Turns the totals of many runs into the figures that a GM reads."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from itertools import accumulate

from msgspec import Struct

from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.model.state import Play
from ransen.services.simulation.requests import CommandJson, Risk
from ransen.services.simulation.runs.totals import Ending, Holdup, Measure, Totals, Winner
from ransen.services.simulation.studies import estimates
from ransen.services.simulation.studies.estimates import Estimate
from ransen.services.simulation.studies.holdouts import Holdout, holdouts_of
from ransen.services.simulation.studies.reminders import UnplayedAbility, reminders_in

BEFELL: dict[Risk, Callable[[Ending], bool]] = {
    Risk.DEFEAT: lambda ending: ending.winner is not Winner.FRIENDLY,
    Risk.PC_FALLS: lambda ending: ending.pcs_fallen > 0,
    Risk.PC_DIES: lambda ending: ending.pcs_dead > 0,
}
_WORST_FIRST = (Winner.HOSTILE, Winner.NONE, Winner.FRIENDLY)


class RoundCount(Struct, frozen=True):
    """How many runs ended in this round, by winner."""

    round: int
    wins: dict[Winner, int]


class Spending(Struct, frozen=True):
    """`resource` is `mp`, `item:ID`, `counter:ID`, or `ability:ID` for the uses of a limited one."""

    resource: str
    amount: Estimate


class CombatantReport(Struct, frozen=True):
    """`falls` and `dies` are chances. The rest are means for one run."""

    id: str
    name: str
    side: Side
    pc: bool
    falls: Estimate
    dies: Estimate
    damage_dealt: Estimate
    damage_taken: Estimate
    spent: list[Spending]


class Example(Struct, frozen=True):
    """One run, which can be opened as a replay by its number."""

    run: int
    winner: Winner
    rounds: int
    pcs_fallen: int
    pcs_dead: int


class Examples(Struct, frozen=True):
    """As the friendly side sees them. `typical` is the median."""

    worst: Example
    typical: Example
    best: Example


class Report(Struct, frozen=True, kw_only=True):
    """`wins` are counts. `cut_off` counts those of `none` that had not ended, and `stalled` those of
    them in which nothing could change any more. `left_standing` says who stood then.

    Of the hidden who never came out, those who could fight were `revealed`, and the others `left_out`.
    `changes` are the commands that make this variant from the fight as it stands.
    """

    runs: int
    wins: dict[Winner, int]
    cut_off: int
    chances: dict[Winner, Estimate]
    risks: dict[Risk, Estimate]
    rounds: Estimate
    by_round: list[RoundCount]
    combatants: list[CombatantReport]
    examples: Examples
    reminders: list[UnplayedAbility]
    name: str
    changes: list[CommandJson]
    # Results that were stored without these still open.
    stalled: int = 0
    left_standing: list[Holdout] = []
    left_out: list[Holdout] = []
    revealed: list[Holdout] = []


def risk_of(totals: Totals, risk: Risk) -> Estimate:
    return estimates.chance(
        sum(n for ending, n in totals.endings.items() if BEFELL[risk](ending)), totals.runs
    )


def report_of(totals: Totals, start: Play, name: str, changes: list[CommandJson]) -> Report:
    runs, endings = totals.runs, totals.endings.items()
    wins = {winner: totals.wins(winner) for winner in Winner}
    summoned = sorted(totals.combatants.keys() - start.combatants.keys())
    # Those who were already out of the fight are listed only if something more happened to them.
    involved = {who for who, _ in totals.sums}
    present = [each.id for each in start.combatants.values() if each.standing or each.id in involved]
    listed = [each for each in (*present, *summoned) if each in totals.combatants]
    return Report(
        runs=runs,
        wins=wins,
        cut_off=sum(count for ending, count in endings if ending.cut_off),
        chances={winner: estimates.chance(count, runs) for winner, count in wins.items()},
        risks={risk: risk_of(totals, risk) for risk in Risk},
        rounds=estimates.mean(
            sum(ending.rounds * count for ending, count in endings),
            sum(ending.rounds**2 * count for ending, count in endings),
            runs,
        ),
        by_round=_by_round(totals),
        combatants=[_combatant(totals, each) for each in listed],
        examples=_examples(totals),
        reminders=reminders_in(start),
        name=name,
        changes=changes,
        stalled=sum(count for ending, count in endings if ending.stalled),
        left_standing=holdouts_of(totals, Holdup.LEFT_STANDING, listed),
        left_out=holdouts_of(totals, Holdup.LEFT_OUT, listed),
        revealed=holdouts_of(totals, Holdup.REVEALED, listed),
    )


def _by_round(totals: Totals) -> list[RoundCount]:
    counts = Counter[tuple[int, Winner]]()
    for ending, count in totals.endings.items():
        counts[ending.rounds, ending.winner] += count
    rounds = sorted({number for number, _ in counts})
    return [RoundCount(number, {winner: counts[number, winner] for winner in Winner}) for number in rounds]


def _combatant(totals: Totals, combatant_id: str) -> CombatantReport:
    runs = totals.runs

    def mean(what: str) -> Estimate:
        return estimates.mean(totals.sums[combatant_id, what], totals.squares[combatant_id, what], runs)

    return CombatantReport(
        combatant_id,
        *totals.combatants[combatant_id],
        falls=estimates.chance(totals.sums[combatant_id, Measure.FELL], runs),
        dies=estimates.chance(totals.sums[combatant_id, Measure.DIED], runs),
        damage_dealt=mean(Measure.DAMAGE_DEALT),
        damage_taken=mean(Measure.DAMAGE_TAKEN),
        spent=[Spending(each, mean(each)) for each in sorted(totals.resources(combatant_id))],
    )


def _examples(totals: Totals) -> Examples:
    def merit(ending: Ending) -> tuple[int, ...]:
        place = _WORST_FIRST.index(ending.winner)
        return place, -ending.pcs_dead, -ending.pcs_fallen, ending.lead, totals.first_runs[ending]

    def example(ending: Ending) -> Example:
        run = totals.first_runs[ending]
        return Example(run, ending.winner, ending.rounds, ending.pcs_fallen, ending.pcs_dead)

    ranked = sorted(totals.endings, key=merit)
    runs_so_far = list(accumulate(totals.endings[each] for each in ranked))
    median = ranked[bisect_left(runs_so_far, totals.runs / 2)]
    return Examples(example(ranked[0]), example(median), example(ranked[-1]))
