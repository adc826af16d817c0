"""A commit is two byte strings, one for the GM and one for everyone, chained by a hash of both."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from typing import Generic, TypeVar

from msgspec import Struct

from ransen.domain.kernel.dice.sources import Roll
from ransen.domain.kernel.engine.context import Facts, K, Sender
from ransen.domain.kernel.engine.draft import AnyEvent

FORMAT = 1

Commands = TypeVar("Commands", covariant=True)
Events = TypeVar("Events", bound=AnyEvent, covariant=True)


class PublicCommit(Struct, Generic[Commands, Events], frozen=True, gc=False):
    """`command` is null where the GM sent it."""

    version: int
    at: datetime
    by: Sender
    command: Commands | None
    entropy: str | None
    rolls: Sequence[Roll]
    events: Sequence[Events]


class Commit(Struct, Generic[Commands, Events, K], frozen=True, gc=False):
    """`drawn` counts each seed's dice so far. `salt` keeps the rest from being guessed from its digest."""

    version: int
    at: datetime
    by: Sender
    command: Commands
    entropy: str | None
    rolls: Sequence[Roll]
    events: Sequence[Events]
    drawn: tuple[int, int]
    facts: Facts[K]
    format: int
    rules: int
    salt: str


class Outcome(Struct, Generic[Events], frozen=True, gc=False):
    """The part of a commit that replay reads."""

    version: int
    entropy: str | None
    events: tuple[Events, ...]
    drawn: tuple[int, int]


def chain(previous_hash: bytes, public_digest: bytes, full_digest: bytes) -> bytes:
    return sha256(previous_hash + public_digest + full_digest).digest()


def link(previous_hash: bytes, public: bytes, full: bytes) -> bytes:
    return chain(previous_hash, sha256(public).digest(), sha256(full).digest())


def wire(commit_hash: bytes, public: bytes, full: bytes, for_gm: bool) -> bytes:
    """One audience's bytes, with the hash and the other half's digest put in front of the first field."""
    shown, name, other = (full, b"public", public) if for_gm else (public, b"full", full)
    digests = (commit_hash.hex().encode(), name, sha256(other).hexdigest().encode())
    return b'{"hash":"%s","%s_digest":"%s",' % digests + shown[1:]
