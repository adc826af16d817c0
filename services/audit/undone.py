"""Which commits' play no longer counts, since a rewind went back past it."""

from bisect import bisect_right
from functools import cached_property

from ransen.domain.explain.reading import may_hold, read
from ransen.domain.kernel.rulings.rewind import Rewound


class Undone:
    """Note every commit in order, and only then ask."""

    def __init__(self) -> None:
        self._rewinds: list[tuple[int, int]] = []

    def note(self, half: bytes) -> None:
        if may_hold(half, Rewound):
            commit = read(half)
            self._rewinds += [(commit.version, event["to_version"]) for event in commit.each(Rewound)]

    def __contains__(self, version: int) -> bool:
        return bisect_right(self._edges, version) % 2 == 1

    @cached_property
    def _edges(self) -> list[int]:
        """Where undone stretches begin and end. A rewind that was itself undone undoes nothing."""
        edges: list[int] = []
        for version, to_version in reversed(self._rewinds):
            if not edges or version < edges[-1]:
                edges += (version, to_version + 1)
        return edges[::-1]
