"""What a webhook is, and what it needs of storage and of the network."""

from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from enum import StrEnum
from typing import Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from ransen.domain.table.seats import Seat

T = TypeVar("T")


class WebhookAudience(StrEnum):
    """`table` gets what players see. `gm` gets hidden combatants and concealed numbers too."""

    GM = "gm"
    TABLE = "table"


class Webhook(Struct, frozen=True):
    """It is `paused` once its receiver answers 410, or the token that registered it is revoked.

    `pending` counts commits still to deliver, and `failures` the attempts that have failed in a row.
    """

    id: str
    url: str
    audience: WebhookAudience
    paused: bool
    pending: int
    failures: int
    last_error: str | None
    retry_at: datetime | None


class Claim(Struct, frozen=True):
    """One process's sole right, for a while, to deliver a webhook's messages."""

    id: str
    lease: str
    table: str
    url: str
    audience: WebhookAudience
    secret: str
    failures: int

    def __repr__(self) -> str:
        return f"Claim({self.id})"


class Cursor(Struct, frozen=True):
    """A webhook has had the commits of this fight up to `version`."""

    fight: str
    ruleset: str
    version: int


class Committed(Struct, Generic[T], frozen=True):
    table: str
    fight: str
    ruleset: str
    commit: T


class WebhookMessage(Struct, Generic[T], frozen=True):
    """`timestamp` is when the commit was made."""

    type: Literal["fight.committed"]
    timestamp: datetime
    data: Committed[T]


class Undelivered(Exception):
    """`gone` is the receiver's wish to get no more."""

    def __init__(self, cause: str, gone: bool = False) -> None:
        super().__init__(cause)
        self.cause = cause
        self.gone = gone


class Post(Protocol):
    async def __call__(self, message_id: str, body: bytes) -> None:
        """Returns once the receiver has taken the message, or raises `Undelivered`."""


class MessageSender(Protocol):
    async def check(self, url: str) -> None:
        """Raises `Undelivered` if nothing may be sent there."""

    def open(self, url: str, secret: str) -> AbstractAsyncContextManager[Post]: ...


class WebhookStore(Protocol):
    async def add(
        self, webhook_id: str, gm: Seat, url: str, audience: WebhookAudience, secret: str, most: int
    ) -> bool:
        """Its cursors start at the heads of the table's fights. False if the table has `most` already."""

    async def of_table(self, table_id: str) -> list[Webhook]: ...

    async def remove(self, table_id: str, webhook_id: str) -> bool: ...

    async def resume(self, gm: Seat, webhook_id: str) -> bool: ...

    async def take_unchecked(self, for_s: float, limit: int) -> list[str]:
        """The tables of webhooks that no process has checked for that long. They then count as checked."""

    async def claim(self, tables: Collection[str], lease: str, lease_s: float, limit: int) -> list[Claim]:
        """Lease those of these tables' webhooks that are due and behind, and that nobody holds."""

    async def behind(self, claim: Claim, limit: int) -> list[Cursor]: ...

    async def advance(self, claim: Claim, fight_id: str, version: int, lease_s: float) -> bool:
        """Move a cursor and renew the lease. False if the claim no longer holds."""

    async def release(self, claim: Claim) -> None: ...

    async def postpone(self, claim: Claim, failure: Undelivered, delay_s: float) -> None:
        """Release it after a failure, and pause it if its receiver is gone."""
