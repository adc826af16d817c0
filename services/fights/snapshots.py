"""States to start a fold from. They are disposable, and share most of their parts with one another."""

from bisect import bisect_right

from ransen.domain.kernel.model.state import Fight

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
    """States from the start on, `stride` versions apart. The stride doubles as the fight grows."""

    def __init__(self, blank: Fight) -> None:
        self._states = [blank]
        self.stride = STRIDE

    def offer(self, state: Fight) -> None:
        if state.record.version - self._states[-1].record.version >= self.stride:
            self._states.append(state)
            if len(self._states) > MAX_SPREAD:
                self._states = self._states[::2]
                self.stride *= 2

    def nearest(self, version: int) -> Fight:
        return self._states[bisect_right(self._states, version, key=lambda state: state.record.version) - 1]
