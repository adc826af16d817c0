"""What a line is answered with."""

from datetime import datetime

from msgspec import Struct


class TextChoice(Struct, frozen=True):
    """`text` is a whole line, to be sent as it is."""

    label: str
    text: str


class Asked(Struct, frozen=True):
    """An open prompt. `text` says whom it asks, what, and what to type. A null `seat` is the GM."""

    id: str
    kind: str
    combatant: str
    seat: str | None
    deadline: datetime | None
    text: str
    choices: list[TextChoice]


class Remark(Struct, frozen=True):
    """An answer that changes nothing: help, the state of play, or a question about an ambiguous line."""

    text: str
    choices: list[TextChoice] = []


class TextReply(Struct, frozen=True):
    """If the line was `committed`, `version` is its commit and `public_text` what players may read of it.

    `text` is for the sender. `choices` answer a question about the line, and `prompt` is the open one.
    """

    text: str
    version: int
    committed: bool
    public_text: str | None
    choices: list[TextChoice]
    prompt: Asked | None
