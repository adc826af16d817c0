"""All that a decision reads from outside the fight."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import Generic, TypeVar

from msgspec import Struct

from ransen.domain.kernel.base.values import Plain
from ransen.domain.kernel.dice.fairness import SeedPair
from ransen.domain.kernel.dice.sources import Draw, Roll
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Play

K = TypeVar("K", bound=Content, covariant=True)


class SenderRole(StrEnum):
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"
    SERVER = "server"


_GM_ROLES = frozenset({SenderRole.GM, SenderRole.SERVER})


class Sender(Plain, frozen=True, omit_defaults=True):
    """`via` is the seat of the GM whose token acted as this seat.

    `autoplay` is set if tactics chose the command. It is the version of the first commit of that order.
    """

    seat: str | None
    name: str
    role: SenderRole
    via: str | None = None
    autoplay: int | None = None

    @property
    def is_gm(self) -> bool:
        return self.role in _GM_ROLES


SERVER = Sender(None, "", SenderRole.SERVER)


class Need(Enum):
    """What a command reads besides the fight, so that nothing else is fetched or stored for it."""

    TABLE = auto()
    SEEDS = auto()
    # With `TABLE`: only the entries that the fight lacks, and no edits to those that it has.
    MISSING_ONLY = auto()
    # With `TABLE`: the entries that anything in the fight names, and not only the command.
    ALL_NAMED = auto()


MISSING_CONTENT = frozenset({Need.TABLE, Need.MISSING_ONLY})


class TableFacts(Struct, frozen=True):
    """`content` is the starter set with the table's own laid over it. `memory` is the play session's (S2)."""

    content: Content
    memory: Mapping[str, str] = {}
    seats: tuple[str, ...] = ()


class Facts(Struct, Generic[K], frozen=True, omit_defaults=True):
    """Stored with the commit, so that it can be decided again.

    `renewal` commits to seeds that the log does not know yet: a new fight's, a fork's or an import's.
    `spent` are the seeds to reveal, and `successor` commits to the next. `content` is there if it is new.
    `power_rows` are those of the table's power table that a free roll may read.
    """

    renewal: SeedPair | None = None
    spent: SeedPair | None = None
    successor: SeedPair | None = None
    content: K | None = None
    memory: Mapping[str, str] = {}
    seats: tuple[str, ...] = ()
    power_rows: Mapping[str, tuple[int, ...]] = {}


NO_FACTS: Facts[Content] = Facts()


class Earlier(Struct, frozen=True):
    """The fight at the version that a command goes back to. `later` has the `full` bytes of all since."""

    version: int
    play: Play
    seats: Mapping[str, str]
    later: Sequence[bytes]


class Context(Struct, frozen=True):
    """Server dice come from `master_key`, or from `draw` when a stored command is decided again.

    `table_content` is all of the table's. It is not stored, so it may shape only the hint of a refusal.
    """

    sender: Sender
    at: datetime
    facts: Facts[Content] = NO_FACTS
    master_key: bytes = b""
    earlier: Earlier | None = None
    draw: Draw | None = None
    table_content: Content | None = None
    idempotency_key: str | None = None

    def __repr__(self) -> str:
        return f"Context({self.sender}, {self.at})"


def replaying(rolls: tuple[Roll, ...]) -> Draw:
    """Draws the faces that a commit records. A die that it does not have raises LookupError."""
    faces = {
        (roll.secret, index, roll.sides): face
        for roll in rolls
        if roll.index is not None
        for index, face in enumerate(roll.faces, roll.index)
    }
    return lambda secret, index, sides: faces[secret, index, sides]
