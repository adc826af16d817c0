"""Odds from trial runs, for an action with too many outcomes to count."""

from collections import defaultdict
from collections.abc import Sequence

from ransen.domain.kernel.dice.fairness import EMPTY_POOL, die
from ransen.domain.kernel.dice.sources import SeededDice
from ransen.domain.kernel.engine.draft import AnyStep, Draft
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.kernel.model.state import Play
from ransen.domain.kernel.odds.exact import Tally
from ransen.domain.kernel.odds.trial import Trial

MAX_SAMPLES = 2_000
# Each step and each die counts as one.
MAX_WORK = 30_000
# The same for every fight and unrelated to its seeds, so a preview is repeatable and shows no real die.
SEED = b"preview"


def sample(admitted: Draft[Play], steps: Sequence[AnyStep]) -> tuple[Tally, int]:
    """The mean results, and the number of whole runs that fitted in the budget."""
    dice = SeededDice((0, 0), lambda secret, index, sides: die(SEED, EMPTY_POOL, 2 * index + secret, sides))
    trial = Trial(admitted, dice)
    sums: Tally = defaultdict(float)
    samples, steps_run = 0, 0.0
    while samples < MAX_SAMPLES:
        play, agenda = admitted.play, list(reversed(steps))
        results: Tally = defaultdict(float)
        while agenda and steps_run + sum(dice.drawn) < MAX_WORK:
            trial.run(agenda.pop(), play)
            steps_run += trial.cost
            play = trial.play
            agenda += reversed(trial.queued)
            for each in trial.reports:
                key = (each.target, each.result)
                results[key] = results[key] + each.amount if each.result is Result.DAMAGE else 1
        if agenda:
            break
        samples += 1
        for key, value in results.items():
            sums[key] += value
    return {key: value / samples for key, value in sums.items()}, samples
