"""The interfaces to storage and messaging. A store raises `Unavailable` when it cannot answer."""

from collections.abc import AsyncIterable, Callable, Collection, Sequence
from datetime import datetime
from typing import Protocol

from ransen.domain.table.seats import Seat
from ransen.domain.table.table import PlaySession, Table
from ransen.services.base.records import (
    Append,
    Board,
    FightRecord,
    FightSearch,
    FightSummary,
    FirstUse,
    Head,
    Page,
    Projected,
    RequestKey,
    Span,
    StoredCommit,
    StoredContent,
)

Clock = Callable[[], datetime]

# Called with each message, and with None whenever some may have been missed.
Listener = Callable[[bytes | None], None]


class Bus(Protocol):
    """Best-effort messages between processes. A channel has at most one listener in a process."""

    def publish(self, channel: str, message: bytes) -> None: ...

    def watch(self, channel: str, listener: Listener) -> None: ...

    def unwatch(self, channel: str) -> None: ...


class TableStore(Protocol):
    async def ping(self) -> None: ...

    async def create(self, table: Table, gm: Seat) -> None: ...

    async def table(self, table_id: str) -> Table | None: ...

    async def tables(self) -> list[Table]: ...

    async def delete(self, table_id: str) -> bool:
        """Erase a table with all its fights, and say whether there was one."""

    async def add_seat(self, seat: Seat) -> bool:
        """False if another seat has its `external_id`."""

    async def seat(self, table_id: str, id_or_external_id: str) -> Seat | None: ...

    async def seats(self, table_id: str) -> list[Seat]: ...

    async def seats_by_token(self, token_hashes: Collection[bytes]) -> list[Seat]: ...

    async def set_token(self, table_id: str, seat_id: str, token_hash: bytes) -> bool: ...

    async def remove_seat(self, table_id: str, seat_id: str, check: Callable[[list[Seat]], None]) -> None:
        """Remove a seat, unless `check` raises on the table's seats, which cannot change meanwhile."""

    async def begin_play_session(self, table_id: str, session: PlaySession) -> None: ...

    async def play_sessions(self, table_id: str) -> list[PlaySession]: ...

    async def memory(self, play_session: str) -> dict[str, str]: ...

    async def content(self, table_id: str, ruleset: str, known_revision: int) -> StoredContent | None:
        """The content, or None if it is still at `known_revision`. Revision 0 means no content."""

    async def save_content(self, table_id: str, ruleset: str, content: StoredContent) -> bool:
        """Store the next revision; False if another was stored first."""


class FightStore(Protocol):
    async def create(
        self, fight: FightRecord, seat: Seat, request: RequestKey | None, pages: AsyncIterable[Page]
    ) -> bool:
        """Store a fight with its first commits, all or nothing. False if the seat has used the key."""

    async def created_with(self, seat_id: str, key: str) -> FirstUse | None: ...

    async def append(self, append: Append) -> bool:
        """True once the commit is durable, False if it was not taken. `Unavailable` leaves that unknown."""

    async def appended_with(self, fight_id: str, seat_id: str, key: str) -> FirstUse | None: ...

    async def find(self, fight_id: str) -> tuple[FightRecord, Head] | None: ...

    async def share(self, fight_id: str) -> None: ...

    async def heads(self, fight_ids: Collection[str]) -> dict[str, Head]: ...

    async def commits(
        self, fight_id: str, after: int, limit: int, max_bytes: int | None = None
    ) -> list[StoredCommit]:
        """The commits that follow version `after`, in order, up to the one that reaches `max_bytes`."""

    async def fulls(
        self, fight_id: str, after: int, limit: int, max_bytes: int | None = None
    ) -> tuple[list[bytes], list[bytes]]:
        """Like `commits`, with only what a replay needs: the `full` bytes, and the hashes."""

    async def newer(self, fight_id: str, known: Head) -> tuple[list[bytes], list[bytes]]:
        """Like `fulls`, for the next few commits. It is empty if `known` is not a stored commit."""

    async def overdue(self, now: datetime, limit: int) -> list[str]:
        """Fights whose open prompt is past its deadline."""


class ProjectionStore(Protocol):
    async def save(self, projections: Sequence[Projected]) -> None:
        """Store each one that is ahead of its fight's checkpoint, and move the checkpoint."""

    async def checkpoints(self, fight_ids: Collection[str]) -> dict[str, int]: ...

    async def board(self, fight_id: str, version: int, for_gm: bool) -> Board | None:
        """The stored board, if its checkpoint is `version`."""

    async def summaries(self, table_id: str, search: FightSearch) -> list[FightSummary]:
        """A table's projected fights, by when they were made, from the one after fight `search.after`."""

    async def behind(self, quiet_s: float, after: str, limit: int) -> list[str]:
        """In id order, fights whose checkpoint is not their head, and that have been quiet that long."""

    async def fight_ids(self, after: str, limit: int) -> list[str]:
        """A page of the ids of all fights, in order."""

    async def behind_at(self, table_id: str) -> list[str]: ...

    async def clear(self, rulesets: Collection[str]) -> None:
        """Forget the projections of the fights of these rulesets."""


class Index(Protocol):
    """An extra projection that shares the fights' checkpoints. It may be given the same span twice."""

    async def advance(self, spans: Sequence[Span]) -> None: ...

    async def clear(self, rulesets: Collection[str]) -> None: ...
