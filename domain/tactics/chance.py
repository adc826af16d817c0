"""Seeded choices for tactics. They have nothing to do with a fight's dice."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Protocol, TypeVar

T = TypeVar("T")

# Knuth's 64-bit linear congruential generator.
_MULTIPLIER, _INCREMENT, _MASK = 6364136223846793005, 1442695040888963407, 2**64 - 1


class Chance(Protocol):
    """`random.Random` fits too."""

    def random(self) -> float: ...


class SeededChance:
    def __init__(self, seed: bytes) -> None:
        self._state = int.from_bytes(sha256(b"tactics" + seed).digest()[:8])

    def random(self) -> float:
        self._state = (self._state * _MULTIPLIER + _INCREMENT) & _MASK
        return (self._state >> 11) / 2**53


def pick(chance: Chance, choices: Sequence[T]) -> T:
    return choices[int(chance.random() * len(choices))]


def shuffled(chance: Chance, choices: Sequence[T]) -> list[T]:
    return sorted(choices, key=lambda _: chance.random())
