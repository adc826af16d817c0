"""Decodes a commit's full or public bytes (its "halves") with events as plain JSON objects.

The event structs cannot be used, because the public half has null in place of each secret.
"""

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
    """A quick test on the bytes. If it is false, the commit has no such event and need not be decoded."""
    return b'"%b"' % kind.tag().encode() in half
