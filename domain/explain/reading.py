"""Either half of a commit, read without its ruleset. The public half has nulls that no event type allows."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.json import Decoder

from ransen.domain.kernel.dice.sources import Roll
from ransen.domain.kernel.engine.context import Sender
from ransen.domain.kernel.engine.messages import Message

# The members of a JSON object.
Fields = Mapping[str, Any]


class Reading(Struct, frozen=True, gc=False):
    version: int
    at: datetime
    by: Sender
    command: Fields | None
    entropy: str | None
    rolls: tuple[Roll, ...]
    events: tuple[Fields, ...]

    def each(self, kind: type[Message]) -> Iterator[Fields]:
        tag = kind.tag()
        return (event for event in self.events if event.get("type") == tag)

    def first(self, kind: type[Message]) -> Fields | None:
        return next(self.each(kind), None)


read = Decoder(Reading).decode


def may_hold(half: bytes, kind: type[Message]) -> bool:
    """False means that it has no such event, which spares decoding it."""
    return b'"%b"' % kind.tag().encode() in half
