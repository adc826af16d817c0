"""The records that services and stores exchange: fights, commits and projections."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from ransen.domain.kernel.engine.ruleset import Ruleset


class Origin(StrEnum):
    LIVE = "live"
    FORK = "fork"
    IMPORT = "import"


class FightRecord(Struct, frozen=True, gc=False):
    """A fight apart from its commits. `master_key` is the secret that its seeds come from.

    Only `shared` ever changes, once: it is false for a fork until the GM shows it to the table.
    """

    id: str
    table: str
    play_session: str
    ruleset: str
    name: str
    origin: Origin
    parent: str | None
    master_key: bytes
    shared: bool = True
    external_id: str | None = None

    def __repr__(self) -> str:
        return f"FightRecord({self.id})"


class Head(Struct, frozen=True, gc=False):
    version: int
    hash: bytes


class StoredCommit(Struct, frozen=True, gc=False):
    version: int
    hash: bytes
    full: bytes
    public: bytes

    @property
    def size_bytes(self) -> int:
        return len(self.full) + len(self.public)

    def upcast(self, ruleset: Ruleset) -> "StoredCommit":
        """For reading as JSON, in today's shape. Never store, export or replay the result."""
        codec = ruleset.codec
        if codec.is_current(self.full):
            return self
        halves = codec.upcast_full(self.full), codec.upcast_public(self.public, self.full)
        return _UpcastCommit(self.version, self.hash, *halves, self)

    def as_stored(self) -> "StoredCommit":
        """With the bytes that were hashed."""
        return self


class _UpcastCommit(StoredCommit, frozen=True, gc=False):
    original: StoredCommit

    def upcast(self, ruleset: Ruleset) -> StoredCommit:
        return self

    def as_stored(self) -> StoredCommit:
        return self.original


class RequestKey(Struct, frozen=True, gc=False):
    """An idempotency key, with a digest of the request that it came with."""

    key: str
    digest: bytes


class Lesson(Struct, frozen=True, gc=False):
    """A fact, such as a monster's identification, that the table keeps for the play session."""

    topic: str
    level: str


class Append(Struct, frozen=True, gc=False):
    """A commit to store, provided that the head is unchanged, the token valid and the key unused."""

    fight: FightRecord
    previous_hash: bytes
    commit: StoredCommit
    deadline: datetime | None
    lessons: tuple[Lesson, ...]
    seat_id: str | None
    token_hash: bytes | None
    request: RequestKey | None


class Page(Struct, frozen=True):
    """Some of the commits that a fight is created with, and the deadline that is open after the last."""

    commits: Sequence[StoredCommit]
    deadline: datetime | None = None
    lessons: tuple[Lesson, ...] = ()


class FirstUse(Struct, frozen=True, gc=False):
    """What an idempotency key was first used for, and what came of it."""

    digest: bytes
    fight_id: str
    commit: StoredCommit


class FightSummary(Struct, frozen=True):
    """A line of a table's list of fights. `status`, `round` and `winner` are as of `version`."""

    id: str
    name: str
    ruleset: str
    play_session: str
    origin: Origin
    parent: str | None
    shared: bool
    external_id: str | None
    created_at: datetime
    version: int
    status: str
    round: int
    winner: str | None


class FightSearch(Struct, frozen=True, kw_only=True):
    """Which of a table's fights to list. Forks that are not shared are listed only `for_gm`."""

    for_gm: bool
    limit: int
    after: str | None = None
    newest_first: bool = False
    status: str | None = None
    external_id: str | None = None


class Board(Struct, frozen=True, gc=False):
    """The initiative and the grid for one audience, as the JSON that is served."""

    initiative: bytes
    grid: bytes


class Projected(Struct, frozen=True, gc=False):
    fight_id: str
    version: int
    status: str
    round: int
    winner: str | None
    gm: Board
    public: Board


class Span(Struct, frozen=True, gc=False):
    """The commits of a fight with `after < version <= upto`."""

    fight: FightRecord
    after: int
    upto: int


class StoredContent(Struct, frozen=True):
    revision: int
    document: bytes
