"""What a verification keeps of a log's past, so that it can decide a rewind or a redo again."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from os import SEEK_END
from typing import IO, Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.engine.context import Earlier
from ransen.domain.kernel.engine.draft import AnyEvent
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.rulings.rewind import Rewound


class _Extent(NamedTuple):
    start: int
    size: int

    def read(self, file: IO[bytes]) -> bytes:
        file.seek(self.start)
        return file.read(self.size)


class _CommitsInFile(Sequence[bytes]):
    """The commits from the place `first` on. Each is read only when it is asked for."""

    def __init__(self, file: IO[bytes], extents: Sequence[_Extent], first: int) -> None:
        self._file = file
        self._extents = extents
        self._first = first

    def __len__(self) -> int:
        return len(self._extents) - self._first

    def __getitem__(self, place: Any) -> Any:
        return self._extents[self._first + place].read(self._file)


class Past:
    """Keeps the games at the `wanted` versions, and every commit after the first of them, in a file."""

    def __init__(self, ruleset: Ruleset, wanted: Collection[int], spool: IO[bytes]) -> None:
        self._ruleset = ruleset
        self._wanted = wanted
        self._spool = spool
        self._commits: list[_Extent] = []
        self._moments: dict[int, tuple[_Extent, Mapping[str, str], int]] = {}

    def offer(self, fight: Fight, following: bytes) -> None:
        """Call this for each version in turn, with the commit that follows it."""
        if fight.record.version in self._wanted:
            # A rewind leaves the content as it is, so that need not be kept.
            play = msgspec.json.encode(replace(fight.play, content=self._ruleset.types.content()))
            self._moments[fight.record.version] = (self._write(play), fight.record.seats, len(self._commits))
        if self._moments:
            self._commits.append(self._write(following))

    def restored_by(self, events: Iterable[AnyEvent]) -> Earlier | None:
        """The moment that a commit with these events went back to."""
        version = next((event.to_version for event in events if isinstance(event, Rewound)), None)
        if version is None or version not in self._moments or version < 1:
            return None
        play, seats, first = self._moments[version]
        later = _CommitsInFile(self._spool, self._commits, first)
        return Earlier(version, self._ruleset.codec.play(play.read(self._spool)), seats, later)

    def _write(self, data: bytes) -> _Extent:
        return _Extent(self._spool.seek(0, SEEK_END), self._spool.write(data))
