"""Everything that deciding a command reads from outside the fight: the sender, time, seeds and table."""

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
    """Who sent a command.

    `via` is the GM's seat, if the GM's token was used to act as this seat. `autoplay` is set if autoplay
    chose the command. It is the version of the first commit that the same autoplay order made.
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
    """What a command reads from outside the fight. Only what it declares is fetched and stored with it."""

    TABLE = auto()
    SEEDS = auto()
    # With `TABLE`: load only the content entries that the fight lacks, and leave those that it has unchanged.
    MISSING_ONLY = auto()
    # With `TABLE`: also load the entries that the fight's state names, and not only those in the command.
    ALL_NAMED = auto()


MISSING_CONTENT = frozenset({Need.TABLE, Need.MISSING_ONLY})


class TableFacts(Struct, frozen=True):
    """What a command can read from its table.

    `content` is the starter set with the table's own entries laid over it. `memory` is what the party has
    learnt in this play session, such as which monsters it has identified.
    """

    content: Content
    memory: Mapping[str, str] = {}
    seats: tuple[str, ...] = ()


class Facts(Struct, Generic[K], frozen=True, omit_defaults=True):
    """What a command read from outside the fight. Its commit stores this, for verification.

    `renewal` has the commitments (hashes) of seeds that the log does not have yet, as in a new fight, a fork
    or an import. `spent` has the seeds to reveal, and `successor` the commitments of those that replace them.
    `content` is set only if the fight's content changes. `power_rows` are the rows of the table's power table
    that a free roll may read.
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
    """The fight at the version that a rewind, redo or undo goes back to.

    `later` has the `full` half of every commit after that version.
    """

    version: int
    play: Play
    seats: Mapping[str, str]
    later: Sequence[bytes]


class Context(Struct, frozen=True):
    """The inputs of one decision, apart from the fight and the command.

    Server dice are derived from `master_key`, or come from `draw` when a stored command is decided again.
    `table_content` is the table's whole content. The commit does not store it, so it may be used to word a
    refusal, but must never change a result.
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
    """A `Draw` that gives a commit's recorded faces again. Asking for any other die raises LookupError."""
    faces = {
        (roll.secret, index, roll.sides): face
        for roll in rolls
        if roll.index is not None
        for index, face in enumerate(roll.faces, roll.index)
    }
    return lambda secret, index, sides: faces[secret, index, sides]
