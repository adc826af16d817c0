"""The formats that can be imported, and the reading of one file. Nothing here touches a store."""

import codecs
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.model.content import Content
from ransen.domain.rulesets import RULESETS
from ransen.services.base.errors import Unprocessable
from ransen.services.imports.interview import ImportNote, ImportQuestion, Interview
from ransen.services.imports.reading import Findings, Reading, Unreadable
from ransen.services.imports.udonarium.pieces import read_udonarium
from ransen.services.imports.uvtt.maps import read_uvtt
from ransen.services.imports.ytsheet.sheets import read_ytsheet
from ransen.services.tables.library import SheetJson
from ransen.services.tables.pictures import Picture

WRONG_RULESET = Unprocessable.declare(
    "wrong_ruleset",
    "This {kind} file is for the ruleset {found}, not {wanted}.",
    "この {kind} ファイルは {found} 用で、{wanted} には使えません。",
)
BAD_SHEET = Unprocessable.declare(
    "bad_sheet",
    "'{sheet}' does not fit a sheet: {cause}",
    "「{sheet}」にはシートに入れられない値があります：{cause}",
)

DAMAGED = Unreadable.declare(
    "unreadable_file",
    "The file is damaged, or not a sheet or map: {cause}",
    "ファイルが壊れているか、シートでもマップでもありません（{cause}）。",
)
NOT_UTF8 = Unreadable.declare(
    "unreadable_file",
    "The file is not UTF-8. Save it as UTF-8, or export it again.",
    "ファイルが UTF-8 ではありません。UTF-8 で保存するか、書き出し直してください。",
)
UNKNOWN_FORMAT = Unreadable.declare(
    "unreadable_file",
    "The file is none of: a ytsheet2 sheet (JSON), an Udonarium save (zip or XML), a Universal VTT map. "
    "Send the file itself, not its address, and text as UTF-8.",
    "読み込めるのは、ゆとシートⅡのシート（JSON）、ユドナリウムのセーブデータ（zip か XML）、"
    "Universal VTT のマップです。アドレスではなくファイルそのものを、テキストなら UTF-8 で送ってください。",
)


class Format(StrEnum):
    UVTT = "uvtt"
    YTSHEET = "ytsheet2"
    UDONARIUM = "udonarium"


READERS: Mapping[Format, Callable[[Reading], Findings]] = {
    Format.UVTT: read_uvtt,
    Format.YTSHEET: read_ytsheet,
    Format.UDONARIUM: read_udonarium,
}

Answers = Annotated[Mapping[str, Annotated[str, Meta(max_length=200)]], Meta(max_length=2000)]


class Upload(Struct, frozen=True):
    data: bytes
    answers: Answers
    ruleset: str | None
    contents: Mapping[str, Content]
    max_unpacked_bytes: int


class ImportedFile(Struct, kw_only=True):
    """Until `ready`, there are no sheets and no map: send the file again, with answers to `questions`."""

    format: Format
    ready: bool
    ruleset: str | None
    questions: list[ImportQuestion]
    notes: list[ImportNote]
    sheets: list[SheetJson] = []
    map: Map | None = None
    saved: list[str] = []


class Marks(Struct):
    resolution: Raw = Raw()


def read_file(upload: Upload) -> tuple[ImportedFile, list[Picture]]:
    """What the file holds, and the pictures that its map and its sheets name."""
    data = upload.data.removeprefix(codecs.BOM_UTF8)
    interview = Interview(upload.answers)
    reading = Reading(data, interview, upload.ruleset, upload.contents, upload.max_unpacked_bytes)
    try:
        kind = _recognise(data)
        found = READERS[kind](reading)
    except (msgspec.DecodeError, RecursionError) as error:
        raise DAMAGED(cause=str(error)) from None
    except UnicodeError:
        raise NOT_UTF8() from None
    if upload.ruleset and found.ruleset and found.ruleset != upload.ruleset:
        raise WRONG_RULESET(kind=kind, found=found.ruleset, wanted=upload.ruleset)
    if interview.complete:
        interview.report_unused_answers()
    result = ImportedFile(
        format=kind,
        ready=interview.complete,
        ruleset=found.ruleset,
        questions=list(interview.questions.values()),
        notes=interview.notes,
    )
    if not result.ready:
        return result, []
    result.sheets, result.map = _checked_sheets(found), found.map
    return result, [*filter(None, [found.picture]), *found.portraits]


def _recognise(data: bytes) -> Format:
    start = data[:4096].lstrip()
    if start.startswith((b"PK", b"<")):
        return Format.UDONARIUM
    if start.startswith(b"{"):
        return Format.UVTT if len(msgspec.json.decode(data, type=Marks).resolution) else Format.YTSHEET
    raise UNKNOWN_FORMAT()


def _checked_sheets(found: Findings) -> list[Raw]:
    """A struct that is built in code skips its bounds, so each is decoded as a client's would be."""
    documents = [msgspec.json.encode(sheet) for sheet in found.sheets]
    for sheet, document in zip(found.sheets, documents, strict=True):
        try:
            RULESETS[found.ruleset or ""].codec.sheet(document)
        except msgspec.ValidationError as error:
            raise BAD_SHEET(sheet=sheet.id, cause=str(error)) from None
    return [Raw(document) for document in documents]
