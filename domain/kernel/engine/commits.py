"""What a commit holds. It is stored as two halves, one for the GM and one for everyone."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.dice.sources import Roll
from ransen.domain.kernel.engine.context import Facts, K, Sender
from ransen.domain.kernel.engine.draft import AnyEvent
from ransen.domain.kernel.model.content import Content

Commands = TypeVar("Commands", covariant=True)
Events = TypeVar("Events", bound=AnyEvent, covariant=True)


class PublicCommit(Struct, Generic[Commands, Events], frozen=True, gc=False, omit_defaults=True):
    """Where the GM sent the command, `command` is null and `idempotency_key` is left out."""

    version: int
    at: datetime
    by: Sender
    command: Commands | None
    entropy: str | None
    rolls: Sequence[Roll]
    events: Sequence[Events]
    idempotency_key: str | None = None


class Commit(Struct, Generic[Commands, Events, K], frozen=True, gc=False, kw_only=True, omit_defaults=True):
    """`format`, `kernel` and `rules` are the versions that wrote it. `drawn` counts each seed's dice so far.

    `salt` is random, so that players cannot guess the secrets from the digest.
    """

    # These three come first, so that a reader tells a current commit by its first bytes.
    format: int
    kernel: int = 1
    rules: int
    version: int
    at: datetime
    by: Sender
    command: Commands
    entropy: str | None
    rolls: Sequence[Roll]
    events: Sequence[Events]
    drawn: tuple[int, int]
    facts: Facts[K]
    salt: str
    idempotency_key: str | None = None


class Outcome(Struct, Generic[Events], frozen=True, gc=False):
    """The part of a commit that replay reads."""

    version: int
    entropy: str | None
    events: tuple[Events, ...]
    drawn: tuple[int, int]


def facts_to_store(facts: Facts[Content], events: Sequence[AnyEvent]) -> Facts[Content]:
    """Avoids storing content twice: if a `ContentLoaded` event has it, the facts get an empty one."""
    if facts.content is None or facts.content is not _loaded_content(events):
        return facts
    return replace(facts, content=type(facts.content)())


def facts_as_read(stored: Facts[Content], events: Sequence[AnyEvent]) -> Facts[Content]:
    """Undoes `facts_to_store`."""
    if stored.content is None or stored.content != type(stored.content)():
        return stored
    return replace(stored, content=_loaded_content(events) or stored.content)


def _loaded_content(events: Sequence[Any]) -> Content | None:
    return next((event.content for event in events if event.tag() == "ContentLoaded"), None)
