"""What travels on the socket: one JSON object in each text frame."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from ransen.api.server.http.problems import Problem
from ransen.domain.kernel.base.values import ExternalId, Version

T = TypeVar("T")

RequestId = Annotated[str, Meta(max_length=200)] | Annotated[int, Meta(ge=0, le=2**53)]


class _Frame(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class AuthenticateFrame(_Frame, frozen=True, tag="authenticate"):
    """The first frame of a client that could not send an `Authorization` header. `seat` is `Ransen-Seat`."""

    token: str
    seat: ExternalId | None = None


class CommandFrame(_Frame, Generic[T], frozen=True, tag="command"):
    """Commands are decided in the order sent. Each gets a `receipt` or a `problem` with its `id`."""

    command: T
    id: RequestId | None = None
    idempotency_key: str | None = None
    expected_version: Version | None = None


class SnapshotFrame(_Frame, Generic[T], frozen=True, tag="snapshot"):
    """Opens a feed that was asked for with no `after`."""

    view: T


class CommitFrame(_Frame, Generic[T], frozen=True, tag="commit"):
    """The feed: each commit once and in order, those of this socket's own commands among them."""

    commit: T


class ReceiptFrame(_Frame, Generic[T], frozen=True, tag="receipt"):
    """A command's commit is durable. This may come before or after the feed's frame for it."""

    id: RequestId | None
    commit: T


class ProblemFrame(_Frame, frozen=True, tag="problem"):
    """A command was refused, or a frame could not be read. The socket stays open."""

    id: RequestId | None
    problem: Problem


class HeartbeatFrame(_Frame, frozen=True, tag="heartbeat"):
    """Sent once the feed is open, and then at intervals, since a browser shows no pings."""


class EndFrame(_Frame, frozen=True, tag="end"):
    """Why the server is about to close the socket."""

    problem: Problem
