"""Value types that all rulesets share, and the limits on what a client may send."""

from enum import StrEnum
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta, Struct

MAX_COMBATANTS = 500
MAX_NUMBER = 1_000_000
MAX_STACKS = 200
MAX_VERSION = 2**31 - 1

# `$` alone would accept a trailing newline.
ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f]*$(?!\n)"
LINES = r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$"

Id = Annotated[str, Meta(min_length=1, max_length=64, pattern=ONE_LINE)]
Name = Annotated[str, Meta(max_length=200, pattern=ONE_LINE)]
# What another program calls a seat, a fight or a sheet.
ExternalId = Annotated[str, Meta(min_length=1, max_length=200, pattern=ONE_LINE)]
Text = Annotated[str, Meta(max_length=2000, pattern=LINES)]
Reason = Annotated[str, Meta(min_length=1, max_length=2000, pattern=LINES)]
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Amount = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Rounds = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Version = Annotated[int, Meta(ge=1, le=MAX_VERSION)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=MAX_COMBATANTS)]

# One cell beyond the edge can be named, to flee there or to wall it off.
Coordinate = Annotated[int, Meta(ge=-1, le=256)]
Cell = tuple[Coordinate, Coordinate]
Path = Annotated[tuple[Cell, ...], Meta(min_length=1, max_length=4096)]


class Side(StrEnum):
    FRIENDLY = "friendly"
    NEUTRAL = "neutral"
    HOSTILE = "hostile"


class CombatantState(StrEnum):
    ACTIVE = "active"
    DOWN = "down"
    DEAD = "dead"
    SURRENDERED = "surrendered"
    FLED = "fled"


class FightStatus(StrEnum):
    SETUP = "setup"
    RUNNING = "running"
    ENDED = "ended"
    CLOSED = "closed"


class Order(StrEnum):
    """A standing order: what to do when a reaction is on offer.

    The last two use an ability, or ask about it, only if it would change the result.
    """

    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"
    IF_DECISIVE = "if_decisive"
    ASK_IF_DECISIVE = "ask_if_decisive"


class DiceMode(StrEnum):
    SERVER = "server"
    SUPPLIED = "supplied"


class Plain(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """A struct that is never redacted inside: whoever may see the field that holds it sees all of it."""


class Modifier(Plain, frozen=True):
    """One term of a sum, and where it comes from."""

    source: str
    value: int


Modifiers = tuple[Modifier, ...]


class StatModifier(Plain, frozen=True):
    stat: Id
    value: Number


class Situational(Plain, frozen=True):
    """A modifier that the GM gives for one command. It is the actor's, unless it names a combatant."""

    stat: Id
    value: Number
    source: Name = "gm"
    combatant: Id | None = None


class Stack(Plain, frozen=True):
    """Some of one item in a pack. `charges` is what is left in the one in use, if it has been used."""

    item: Id
    count: Annotated[int, Meta(ge=1, le=MAX_NUMBER)] = 1
    charges: Amount | None = None


Pack = Annotated[tuple[Stack, ...], Meta(max_length=MAX_STACKS)]


class RollRequest(Plain, frozen=True):
    purpose: str
    combatant: str | None
    count: int
    sides: int


def folded(text: str) -> str:
    """Normalises letter case and character width, for comparing what people type."""
    return normalize("NFKC", text).casefold()


def total(modifiers: Modifiers) -> int:
    added = 0
    for modifier in modifiers:  # For so few terms, a loop is twice as fast as `sum`.
        added += modifier.value
    return added


def term(source: str, value: int) -> Modifiers:
    """A tuple of one modifier, or an empty one if the value is 0."""
    return (Modifier(source, value),) if value else ()
