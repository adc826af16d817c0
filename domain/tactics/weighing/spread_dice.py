"""Dice for a few trial runs, spread evenly over what can be rolled, so that a few runs give a fair mean."""

from functools import cache
from itertools import product

from ransen.domain.kernel.dice.sources import DiceSource, Roll, Source

# A prime, so that every stride below visits each of that many equal slices of the odds once.
RUNS = 19
_STRIDES = (1, 8, 4, 14, 7, 3, 13, 9, 5, 17, 6)
_MOST_SIDES_PAIRED = 20


class SpreadDice(DiceSource):
    """A rank-1 lattice: over all the runs, each roll takes each slice once, in an order of its own."""

    __slots__ = ("_place", "_run")

    def __init__(self, run: int) -> None:
        super().__init__((0, 0))
        self._run = run
        self._place = 0

    def fresh(self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool) -> Roll:
        if count == 2 and sides <= _MOST_SIDES_PAIRED:
            faces = _pairs_by_sum(sides)[self._next(sides * sides)]
        else:
            faces = tuple([self._next(sides) + 1 for _ in range(count)])
        return Roll(purpose, combatant, sides, faces, Source.SUPPLIED, None, secret)

    def _next(self, outcomes: int) -> int:
        place = self._place
        self._place += 1
        slice_ = (self._run * _STRIDES[place % len(_STRIDES)] + 5 * place) % RUNS
        return int((slice_ + 0.5) / RUNS * outcomes)


@cache
def _pairs_by_sum(sides: int) -> list[tuple[int, ...]]:
    return sorted(product(range(1, sides + 1), repeat=2), key=sum)
