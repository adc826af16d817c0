"""Webhook records, and the interfaces for storing and sending them."""

from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from enum import StrEnum
from typing import Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from ransen.domain.table.seats import Seat
from ransen.services.base.records import Origin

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
    """A leased webhook. Until the lease ends, only this process delivers its messages."""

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
    """The last `version` of a fight that a webhook has delivered."""

    fight: str
    ruleset: str
    version: int
    origin: Origin


class Committed(Struct, Generic[T], frozen=True):
    """`origin` is `fork` for play that is only being tried out."""

    table: str
    fight: str
    ruleset: str
    origin: Origin
    commit: T


class WebhookMessage(Struct, Generic[T], frozen=True):
    """`timestamp` is when the commit was made."""

    type: Literal["fight.committed"]
    timestamp: datetime
    data: Committed[T]


class Undelivered(Exception):
    """`gone` means that the receiver answered 410. `retry_after_s` is the wait that it asked for."""

    def __init__(self, cause: str, gone: bool = False, retry_after_s: float = 0, cause_ja: str = "") -> None:
        super().__init__(cause)
        self.cause_ja = cause_ja
        self.cause = cause
        self.gone = gone
        self.retry_after_s = retry_after_s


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
        """Lease those of these tables' webhooks that are due, have commits to deliver, and are not leased."""

    async def behind(self, claim: Claim, limit: int) -> list[Cursor]:
        """The cursors of the fights that have commits to deliver."""

    async def advance(self, claim: Claim, fight_id: str, version: int, lease_s: float) -> bool:
        """Move a cursor and renew the lease. False if the claim no longer holds."""

    async def release(self, claim: Claim) -> None: ...

    async def postpone(self, claim: Claim, failure: Undelivered, delay_s: float) -> None:
        """Release it after a failure, and pause it if its receiver is gone."""
