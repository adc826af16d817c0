"""What every reader is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.services.base.errors import Malformed
from ransen.services.imports.interview import Interview
from ransen.services.tables.pictures import Picture


class Unreadable(Malformed):
    """A file that is damaged, or in no format that we read."""


@dataclass(frozen=True)
class Reading:
    """`ruleset` is the one asked for, if any. `contents` has the table's content of each ruleset."""

    data: bytes
    interview: Interview
    ruleset: str | None
    contents: Mapping[str, Content]
    max_unpacked_bytes: int


@dataclass(frozen=True)
class Findings:
    """Only `ruleset` means anything until the interview is complete."""

    ruleset: str | None = None
    sheets: Sequence[Sheet] = ()
    map: Map | None = None
    picture: Picture | None = None
    portraits: Sequence[Picture] = ()
