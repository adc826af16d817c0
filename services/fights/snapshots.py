"""Earlier states of a fight, kept so that a replay need not begin at version 0."""

from bisect import bisect_right

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.state import Fight
from ransen.services.fights.sizes import estimated_bytes

STRIDE = 32
MAX_SPREAD = 256


class Recent:
    """Two states a little behind the head: enough for a feed, an undo or the tail of the log."""

    __slots__ = ("newer", "older")

    def __init__(self, blank: Fight) -> None:
        self.older = self.newer = blank

    def offer(self, state: Fight) -> None:
        if state.record.version - self.newer.record.version >= STRIDE:
            self.older, self.newer = self.newer, state

    def nearest(self, version: int) -> Fight | None:
        return next((state for state in (self.newer, self.older) if state.record.version <= version), None)


class Spread:
    """States from version 0 on, `stride` versions apart. When there are too many, half are dropped."""

    def __init__(self, ruleset: Ruleset, max_bytes: int) -> None:
        self._states = [ruleset.blank]
        self._starter = ruleset.starter
        self._max_bytes = max_bytes
        self.stride = STRIDE
        self.size_bytes = estimated_bytes(self._states, self._starter)

    def offer(self, state: Fight) -> None:
        last = self._states[-1]
        if state.record.version - last.record.version < self.stride:
            return
        self._states.append(state)
        self.size_bytes += estimated_bytes([state], self._starter, besides=last)
        while len(self._states) > MAX_SPREAD or (self.size_bytes > self._max_bytes and len(self._states) > 1):
            self._states = self._states[::2]
            self.stride *= 2
            self.size_bytes = estimated_bytes(self._states, self._starter)

    def nearest(self, version: int) -> Fight:
        return self._states[bisect_right(self._states, version, key=lambda state: state.record.version) - 1]
