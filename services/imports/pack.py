"""A pack: a table's content, library and answers in one file, for another table to import."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from ransen.domain.kernel.base.values import ONE_LINE, Id
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.stored.reader import unstamped
from ransen.domain.rulesets import RULESETS
from ransen.services.imports.interview import Interview
from ransen.services.imports.reading import Unreadable
from ransen.services.imports.typed import quoted
from ransen.services.tables.library import MAX_ENTRIES
from ransen.services.tables.pictures import Picture, picture_of

PACK_FORMAT = 1
NOTHING = b"{}"
MAX_ORIGINS = 2 * MAX_ENTRIES

StampedJson = Annotated[Raw, Meta(extra_json_schema={"type": "object"})]
Short = Annotated[str, Meta(max_length=2000, pattern=r"^[^\x00]*$")]
Origin = Annotated[str, Meta(max_length=300, pattern=ONE_LINE)]
KeptAnswers = Annotated[dict[Short, Short], Meta(max_length=2000)]

LATER_PACK = Unreadable.declare(
    "unreadable_file",
    "A later release of Ransen wrote this pack. Upgrade the server to read it.",
    "このパックは新しい版の Ransen で作られています。サーバーを更新してください。",
)


class PackedSheet(Struct, omit_defaults=True):
    """For one that was imported, `as_imported` is the sheet before the GM's own changes."""

    ruleset: Id
    sheet: StampedJson
    origin: Origin | None = None
    as_imported: StampedJson = msgspec.field(default_factory=lambda: Raw(NOTHING))


class TablePack(Struct):
    """Its content and sheets say which version of the rules wrote them, so a later release can read them."""

    ransen_pack: int
    content: dict[Id, StampedJson] = {}
    library: Annotated[list[PackedSheet], Meta(max_length=MAX_ENTRIES)] = []
    answers: Annotated[dict[Origin, KeptAnswers], Meta(max_length=MAX_ORIGINS)] = {}
    portraits: list[bytes] = []


@dataclass(frozen=True)
class OpenedSheet:
    ruleset: str
    sheet: Sheet
    origin: str | None
    as_imported: Sheet | None


@dataclass(frozen=True)
class OpenedPack:
    """In today's shapes, and checked as any input is."""

    contents: dict[str, Content]
    sheets: list[OpenedSheet]
    answers: dict[str, dict[str, str]]
    portraits: list[Picture]


class _Header(Struct):
    ransen_pack: int


def open_pack(data: bytes, interview: Interview) -> OpenedPack:
    if msgspec.json.decode(data, type=_Header).ransen_pack > PACK_FORMAT:
        raise LATER_PACK()
    pack = msgspec.json.decode(data, type=TablePack)
    named = [*pack.content, *(each.ruleset for each in pack.library)]
    if missing := quoted(each for each in named if each not in RULESETS):
        interview.left_out(
            f"What is for rulesets that this server lacks: {missing}.",
            f"このサーバーにないルールのデータ: {missing}",
        )
    contents = {key: _content(RULESETS[key], each) for key, each in pack.content.items() if key in RULESETS}
    sheets = [
        OpenedSheet(
            each.ruleset,
            _sheet(RULESETS[each.ruleset], each.sheet),
            each.origin,
            _sheet(RULESETS[each.ruleset], each.as_imported) if bytes(each.as_imported) != NOTHING else None,
        )
        for each in pack.library
        if each.ruleset in RULESETS
    ]
    return OpenedPack(contents, sheets, pack.answers, list(filter(None, map(picture_of, pack.portraits))))


def _content(ruleset: Ruleset, document: Raw) -> Content:
    return ruleset.codec.content(_in_todays_shape(ruleset, bytes(document), ruleset.codec.stored_content))


def _sheet(ruleset: Ruleset, document: Raw) -> Sheet:
    return ruleset.codec.sheet(_in_todays_shape(ruleset, bytes(document), ruleset.codec.stored_sheet))


def _in_todays_shape(ruleset: Ruleset, document: bytes, upcast: Callable[[bytes], object]) -> bytes:
    return (
        unstamped(document) if ruleset.codec.is_current(document) else msgspec.json.encode(upcast(document))
    )
