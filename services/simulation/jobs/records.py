"""A simulation as it is stored, so that any worker of any node can read, cancel or replay it."""

from datetime import datetime
from enum import StrEnum
from typing import Protocol

from msgspec import Struct


class JobKind(StrEnum):
    SIMULATION = "simulation"
    WIN_CHANCES = "win_chances"


class JobStatus(StrEnum):
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"
    FAILED = "failed"


class StoredJob(Struct, frozen=True):
    """`outcome` is the JSON of its result, or of why it failed. One that `is_lost` has gone quiet."""

    id: str
    kind: JobKind
    created_at: datetime
    status: JobStatus
    done: int
    total: int
    outcome: bytes | None
    is_lost: bool


class NewJob(Struct, frozen=True):
    """`content` and `memory` are what it read of the table. A replay must read the same."""

    id: str
    table: str
    fight: str
    kind: JobKind
    content: bytes | None
    memory: bytes


class Admission(StrEnum):
    ADDED = "added"
    EXISTS = "exists"
    TABLE_BUSY = "table_busy"


class JobStore(Protocol):
    async def add(self, job: NewJob, most_running: int, most_kept: int) -> Admission:
        """It takes the place of one with its id that was cancelled, failed or is lost."""

    async def find(self, fight_id: str, job_id: str) -> StoredJob | None: ...

    async def of_fight(self, fight_id: str, kind: JobKind) -> list[StoredJob]:
        """The latest first, without their results."""

    async def table_read(self, job_id: str) -> tuple[bytes | None, bytes] | None:
        """Its `content` and `memory`."""

    async def note_progress(self, job_id: str, done: int, total: int, early: bytes | None) -> bool:
        """`early` is a part of the result, if there is a new one. False if it is no longer wanted."""

    async def finish(self, job_id: str, status: JobStatus, outcome: bytes | None) -> None:
        """Does nothing unless it is running."""
