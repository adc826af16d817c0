"""Chances and means, each with its 95% interval."""

from math import hypot, sqrt
from statistics import NormalDist

from msgspec import Struct

Z = NormalDist().inv_cdf(0.975)
DIGITS = 4


class Estimate(Struct, frozen=True):
    """`low` and `high` bound its 95% interval."""

    value: float
    low: float
    high: float


def chance(count: int, runs: int) -> Estimate:
    """Wilson's score interval, which still holds when something happened never or always."""
    share, spread = count / runs, Z * Z / runs
    middle = (share + spread / 2) / (1 + spread)
    margin = sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
    return _rounded(share, max(middle - margin, 0.0), min(middle + margin, 1.0))


def mean(total: int, squares: int, runs: int) -> Estimate:
    """Of amounts that are never negative, from their sum and the sum of their squares."""
    variance = (squares * runs - total * total) / (runs * max(runs - 1, 1))
    value, margin = total / runs, Z * sqrt(variance / runs)
    return _rounded(value, max(value - margin, 0.0), value + margin)


def difference(before: Estimate, after: Estimate) -> Estimate:
    """Newcombe's interval, which combines the two of Wilson's."""
    change = after.value - before.value
    down = hypot(after.value - after.low, before.high - before.value)
    up = hypot(after.high - after.value, before.value - before.low)
    return _rounded(change, change - down, change + up)


def _rounded(*numbers: float) -> Estimate:
    return Estimate(*(round(each, DIGITS) for each in numbers))
