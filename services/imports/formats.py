"""The formats that can be imported, and the reading of one file. Nothing here touches a store."""

import codecs
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from ransen.domain.kernel.base.causes import cause_of
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.rulesets import RULESETS
from ransen.services.base.errors import Unprocessable
from ransen.services.imports.abilities.review import ImportedAbility
from ransen.services.imports.changes import ImportChange, content_changes
from ransen.services.imports.interview import ImportNote, ImportQuestion, Interview, Recalled
from ransen.services.imports.pack import OpenedPack, open_pack
from ransen.services.imports.reading import SWORD_WORLD_ID, Findings, Reading, Unreadable
from ransen.services.imports.spreadsheet.lines import read_spreadsheet
from ransen.services.imports.udonarium.ccfolia import read_ccfolia
from ransen.services.imports.udonarium.pieces import read_udonarium
from ransen.services.imports.uvtt.maps import read_uvtt
from ransen.services.imports.ytsheet.sheets import read_ytsheet
from ransen.services.imports.ytsheet.vampire_blood import read_vampire_blood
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


class Format(StrEnum):
    UVTT = "uvtt"
    YTSHEET = "ytsheet2"
    UDONARIUM = "udonarium"
    CCFOLIA = "ccfolia"
    VAMPIRE_BLOOD = "vampire-blood"
    SPREADSHEET = "spreadsheet"
    PACK = "pack"


READERS: Mapping[Format, Callable[[Reading], Findings]] = {
    Format.UVTT: read_uvtt,
    Format.YTSHEET: read_ytsheet,
    Format.UDONARIUM: read_udonarium,
    Format.CCFOLIA: read_ccfolia,
    Format.VAMPIRE_BLOOD: read_vampire_blood,
    Format.SPREADSHEET: read_spreadsheet,
}

Answers = Annotated[Mapping[str, Annotated[str, Meta(max_length=200)]], Meta(max_length=2000)]
ContentJson = Annotated[Raw, Meta(extra_json_schema={"x-shape": "content"})]


class Upload(Struct, frozen=True):
    data: bytes
    answers: Answers
    ruleset: str | None
    contents: Mapping[str, Content]
    max_unpacked_bytes: int
    recalled: Recalled = {}


class ImportedFile(Struct, kw_only=True):
    """Until `ready`, there are no sheets and no map: send the file again, with answers to `questions`.

    `content` has the entries that saving adds to the table's, and `changes` all that saving changes.
    """

    format: Format
    ready: bool
    ruleset: str | None
    questions: list[ImportQuestion]
    notes: list[ImportNote]
    abilities: list[ImportedAbility] = []
    sheets: list[SheetJson] = []
    map: Map | None = None
    content: ContentJson = msgspec.field(default_factory=lambda: Raw(b"{}"))
    changes: list[ImportChange] = []
    saved: list[str] = []


class Outcome(NamedTuple):
    """`pictures` are those that the map and the sheets name. `origins` are by a sheet's id."""

    result: ImportedFile
    pictures: Sequence[Picture] = ()
    origins: Mapping[str, str] = {}
    answers: Recalled = {}
    pack: OpenedPack | None = None


class Marks(Struct):
    """The fields by which the kinds of JSON file are told apart."""

    resolution: Raw = Raw()
    ransen_pack: Raw = Raw()
    kind: Raw = Raw()
    pc_name: Raw = Raw()
    data_title: Raw = Raw()


def read_file(upload: Upload) -> Outcome:
    data = upload.data.removeprefix(codecs.BOM_UTF8)
    interview = Interview(upload.answers, upload.recalled)
    reading = Reading(data, interview, upload.ruleset, upload.contents, upload.max_unpacked_bytes)
    try:
        kind = _recognise(data)
        if kind is Format.PACK:
            pack = open_pack(data, interview)
            only = [*pack.contents, *(each.ruleset for each in pack.sheets)]
            return Outcome(_result(kind, next(iter(only), None), interview), pack=pack)
        found = READERS[kind](reading)
    except (msgspec.DecodeError, RecursionError) as error:
        raise DAMAGED(cause=cause_of(error)) from None
    except UnicodeError:
        raise NOT_UTF8() from None
    if upload.ruleset and found.ruleset and found.ruleset != upload.ruleset:
        raise WRONG_RULESET(kind=kind, found=found.ruleset, wanted=upload.ruleset)
    if interview.complete:
        interview.report_unused_answers()
    result = _result(kind, found.ruleset, interview)
    sheets, content, result.abilities = found.sheets, found.content, list(found.abilities)
    if found.ruleset == SWORD_WORLD_ID:
        content = content or reading.matcher.new_content
        reading.matcher.report_missing_powers()
        result.abilities, sheets = reading.matcher.reviews, list(map(reading.matcher.carrying, sheets))
    if not result.ready:
        return Outcome(result)
    if found.ruleset is not None and content is not None:
        result.content = Raw(msgspec.json.encode(content))
        result.changes = list(content_changes(found.ruleset, upload.contents[found.ruleset], content))
    result.sheets, result.map = _checked_sheets(found.ruleset, sheets), found.map
    pictures = [*filter(None, [found.picture]), *found.portraits]
    return Outcome(result, pictures, found.origins, interview.to_keep)


def _result(kind: Format, ruleset: str | None, interview: Interview) -> ImportedFile:
    questions = list(interview.questions.values())
    return ImportedFile(
        format=kind, ready=interview.complete, ruleset=ruleset, questions=questions, notes=interview.notes
    )


def _recognise(data: bytes) -> Format:
    start = data[:4096].lstrip()
    if start.startswith((b"PK", b"<")):
        return Format.UDONARIUM
    if not start.startswith(b"{"):
        return Format.SPREADSHEET
    marks = msgspec.json.decode(data, type=Marks)
    signs = {
        Format.PACK: len(marks.ransen_pack),
        Format.UVTT: len(marks.resolution),
        Format.CCFOLIA: bytes(marks.kind) == b'"character"',
        Format.VAMPIRE_BLOOD: len(marks.pc_name) or len(marks.data_title),
    }
    return next((kind for kind, seen in signs.items() if seen), Format.YTSHEET)


def _checked_sheets(ruleset: str | None, sheets: Sequence[Sheet]) -> list[Raw]:
    """A struct that is built in code skips its bounds, so each is decoded as a client's would be."""
    documents = [msgspec.json.encode(sheet) for sheet in sheets]
    for sheet, document in zip(sheets, documents, strict=True):
        try:
            RULESETS[ruleset or ""].codec.sheet(document)
        except msgspec.ValidationError as error:
            raise BAD_SHEET(sheet=sheet.id, cause=cause_of(error)) from None
    return [Raw(document) for document in documents]
