"""Dice for a few trial runs, spread evenly over what can be rolled, so that a few runs give a fair mean."""

from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.dice.sources import DiceSource, Roll, Source, Verdict

# A prime, so that every stride below visits each of that many equal slices of the odds once.
RUNS = 19
_STRIDES = (1, 8, 4, 14, 7, 3, 13, 9, 5, 17, 6)
_MOST_SIDES_PAIRED = 20


class _Asked(Struct, frozen=True):
    """A roll that a run has made. `verdict` is what the rules make of its sum, if they have said so."""

    place: int
    count: int
    sides: int
    verdict: Verdict | None

    def result(self, run: int) -> Hashable:
        faces = _faces(run, self.place, self.count, self.sides)
        return faces if self.verdict is None else self.verdict(sum(faces))


class SpreadDice(DiceSource):
    """A rank-1 lattice: over all the runs, each roll takes each slice once, in an order of its own."""

    __slots__ = ("_asked", "_run", "place")

    def __init__(self, run: int, place: int = 0) -> None:
        """`place` counts the dice that the run has used, with a pair as one."""
        super().__init__((0, 0))
        self._run = run
        self.place = place
        self._asked: list[_Asked] = []

    def fresh(self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool) -> Roll:
        self._asked.append(_Asked(self.place, count, sides, None))
        faces = _faces(self._run, self.place, count, sides)
        self.place += 1 if _is_paired(count, sides) else count
        return Roll(purpose, combatant, sides, faces, Source.SUPPLIED, None, secret)

    def roll_judged(
        self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool, verdict: Verdict
    ) -> Roll:
        roll = self.roll(purpose, combatant, count, sides, secret)
        self._asked[-1] = replace(self._asked[-1], verdict=verdict)
        return roll

    def going_alike(self, runs: list[int]) -> list[int]:
        """Those of the runs that would have gone just as this one has, since it was last asked."""
        while self._asked:
            asked = self._asked.pop()
            result = asked.result(self._run)
            runs = [each for each in runs if asked.result(each) == result]
        return runs


def _is_paired(count: int, sides: int) -> bool:
    return count == 2 and sides <= _MOST_SIDES_PAIRED


@lru_cache(maxsize=4096)
def _faces(run: int, place: int, count: int, sides: int) -> tuple[int, ...]:
    if _is_paired(count, sides):
        return _pairs_by_sum(sides)[_slice(run, place, sides * sides)]
    return tuple([_slice(run, each, sides) + 1 for each in range(place, place + count)])


def _slice(run: int, place: int, outcomes: int) -> int:
    slice_ = (run * _STRIDES[place % len(_STRIDES)] + 5 * place) % RUNS
    return int((slice_ + 0.5) / RUNS * outcomes)


@cache
def _pairs_by_sum(sides: int) -> list[tuple[int, ...]]:
    return sorted(product(range(1, sides + 1), repeat=2), key=sum)
