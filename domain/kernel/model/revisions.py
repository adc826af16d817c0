"""Which commits still count, after a fight's rewinds, redos and verdicts."""

from bisect import bisect_left
from collections.abc import Mapping

from msgspec import Struct


class Dispute(Struct, frozen=True):
    """`overturned_at` is the version of the verdict, if it found the contested commit wrong."""

    contested: int
    overturned_at: int | None = None


class Revisions(Struct, frozen=True):
    """An index of the log, folded from its events, so that nobody has to search the log for these.

    `rewinds` maps each commit that went back to the version that it went back to. `replayed` maps such a
    commit to the earlier commits that it then played again. `disputes` is by the version that raised each.
    """

    rewinds: Mapping[int, int] = {}
    replayed: Mapping[int, tuple[int, ...]] = {}
    disputes: Mapping[int, Dispute] = {}

    def before(self, version: int) -> int:
        """The version whose game this commit started from."""
        return self.rewinds.get(version, version - 1)


class Standing:
    """The line of play that leads to the head. A rewind that was itself rewound has no effect on it."""

    def __init__(self, revisions: Revisions) -> None:
        self._went_back_to = revisions.rewinds
        rewinds: list[int] = []
        for version in reversed(list(revisions.rewinds)):
            if not rewinds or version <= revisions.rewinds[rewinds[-1]]:
                rewinds.append(version)
        self._rewinds = rewinds[::-1]
        self._replayed = {each for rewind in rewinds for each in revisions.replayed.get(rewind, ())}
        self._overturned = {
            each.contested: each.overturned_at for each in revisions.disputes.values() if each.overturned_at
        }

    def rewound_by(self, version: int) -> int | None:
        """The commit that went back past this one, or None if this one stands."""
        place = bisect_left(self._rewinds, version + 1)
        if place < len(self._rewinds) and self._went_back_to[self._rewinds[place]] < version:
            return self._rewinds[place]
        return None

    def was_replayed(self, version: int) -> bool:
        """Whether the commit that rewound this one also played it again."""
        return version in self._replayed

    def counts(self, version: int) -> bool:
        """Whether its command is part of the fight, as it was first played or as it was played again."""
        return self.rewound_by(version) is None or self.was_replayed(version)

    def overturned_by(self, version: int) -> int | None:
        """The commit whose verdict found this one wrong."""
        return self._overturned.get(version)
