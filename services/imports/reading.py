"""What every reader is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from ransen.services.base.errors import Malformed
from ransen.services.imports.abilities.matching import Matcher
from ransen.services.imports.abilities.review import ImportedAbility
from ransen.services.imports.interview import Interview
from ransen.services.tables.pictures import Picture

SWORD_WORLD_ID = SWORD_WORLD.id


class Unreadable(Malformed):
    """A file that is damaged, or in no format that we read."""


UNKNOWN_FORMAT = Unreadable.declare(
    "unreadable_file",
    "The file is none of: a sheet of ytsheet2 or vampire-blood (JSON), a CCFOLIA piece, an Udonarium save, "
    "a Universal VTT map, a pack, a power table, a spreadsheet with a column headed `name`. "
    "Send the file itself, not its address, and text as UTF-8.",
    "読み込めるのは、ゆとシートⅡ・キャラクター保管所のシート（JSON）、ココフォリアのコマ、"
    "ユドナリウムのセーブデータ、Universal VTT のマップ、パック、威力表、「名前」の列がある表です。"
    "アドレスではなくファイルそのものを、テキストなら UTF-8 で送ってください。",
)


@dataclass(frozen=True)
class Reading:
    """`ruleset` is the one asked for, if any. `contents` has the table's content of each ruleset."""

    data: bytes
    interview: Interview
    ruleset: str | None
    contents: Mapping[str, Content]
    max_unpacked_bytes: int

    @cached_property
    def matcher(self) -> Matcher:
        content = self.contents[SWORD_WORLD_ID]
        assert isinstance(content, SwordContent)
        return Matcher(content, self.interview)


@dataclass(frozen=True)
class Findings:
    """Only `ruleset` means anything until the interview is complete.

    `origins` says, by a sheet's id, what it is known by when it is imported again.
    """

    ruleset: str | None = None
    sheets: Sequence[Sheet] = ()
    map: Map | None = None
    picture: Picture | None = None
    portraits: Sequence[Picture] = ()
    content: Content | None = None
    abilities: Sequence[ImportedAbility] = ()
    origins: Mapping[str, str] = field(default_factory=dict)
