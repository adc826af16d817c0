"""Exact chances of what a formula rolls."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from ransen.domain.kernel.dice.formula import Formula

# A preview must stay quick. This allows 100D20 or 14D1000.
MAX_WORK = 200_000


class Ways(Struct, frozen=True):
    """How many of `outcomes` equally likely rolls give each total."""

    totals: Mapping[int, int]
    outcomes: int


@lru_cache(maxsize=256)
def ways_of(formula: Formula) -> Ways | None:
    """None for a formula with too many outcomes to count in a request."""
    count = sum(dice.count for dice in formula.dice)
    if count * sum(dice.count * dice.sides for dice in formula.dice) > MAX_WORK:
        return None
    lowest, ways = formula.bonus, [1]
    for dice in formula.dice:
        lowest += dice.count if dice.sign > 0 else -dice.count * dice.sides
        for _ in range(dice.count):
            ways = _add_die(ways, dice.sides)
    return Ways(dict(enumerate(ways, lowest)), sum(ways))


def _add_die(ways: list[int], sides: int) -> list[int]:
    running = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
    return [upto - before for before, upto in zip(running, running[sides:], strict=False)]
