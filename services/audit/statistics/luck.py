"""Compares one seat's dice with what fair dice would give."""

from collections import Counter, defaultdict
from math import sqrt
from statistics import NormalDist

from msgspec import Struct

from ransen.domain.kernel.dice.sources import Roll


class DiceOfOneKind(Struct, frozen=True):
    """`faces` counts each face that came up."""

    sides: int
    count: int
    mean: float
    expected_mean: float
    faces: dict[int, int]


class Luck:
    def __init__(self) -> None:
        self._faces: defaultdict[int, Counter[int]] = defaultdict(Counter)

    @property
    def different_faces(self) -> int:
        return sum(map(len, self._faces.values()))

    def add(self, roll: Roll) -> None:
        if roll.faces:
            self._faces[roll.sides].update(roll.faces)

    def kinds(self) -> list[DiceOfOneKind]:
        return [
            DiceOfOneKind(sides, faces.total(), _mean(faces), (sides + 1) / 2, dict(sorted(faces.items())))
            for sides, faces in sorted(self._faces.items())
        ]

    def z(self) -> float | None:
        """Standard deviations above expectation. Each die is scaled first, so a D100 weighs as a D6 does."""
        kinds = [kind for kind in self.kinds() if kind.sides > 1]
        excess = sum(each.count * (each.mean - each.expected_mean) / _deviation(each.sides) for each in kinds)
        return excess / sqrt(sum(kind.count for kind in kinds)) if kinds else None

    def share_lower(self) -> float | None:
        """The share of fair runs that total lower. The normal approximation is rough below a dozen dice."""
        z = self.z()
        return None if z is None else NormalDist().cdf(z)


def _mean(faces: Counter[int]) -> float:
    return sum(face * times for face, times in faces.items()) / faces.total()


def _deviation(sides: int) -> float:
    return sqrt((sides**2 - 1) / 12)
