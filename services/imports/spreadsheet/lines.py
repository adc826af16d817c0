"""Splits a spreadsheet into rows. Its columns go by their headings."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.model.content import MAX_ENTRIES
from ransen.domain.sword_world.model.power_table import read_power_table
from ransen.services.base.errors import TooLarge
from ransen.services.imports.abilities.draft import normal
from ransen.services.imports.abilities.names import key_of
from ransen.services.imports.abilities.terms import SCHOOLS
from ransen.services.imports.interview import Interview
from ransen.services.imports.reading import SWORD_WORLD_ID, UNKNOWN_FORMAT, Findings, Reading, Unreadable
from ransen.services.imports.spreadsheet.cells import Row, RowReader
from ransen.services.imports.spreadsheet.elona_rows import ElonaRows
from ransen.services.imports.spreadsheet.rows import SwordRows
from ransen.services.imports.typed import Unclear, composed, is_blank, number, quoted

MAX_BYTES = 4 * 2**20
MAX_CELL_CHARS = 2000
MAX_TITLE_LINES = 30
MAX_LINES = 20_000
SEPARATORS = "\t,;|"
ENCODINGS = {
    "cp932": Words("Shift_JIS, as Excel saves CSV", "Shift_JIS（Excel の CSV）"),
    "utf-16": Words("UTF-16", "UTF-16"),
}
# Words that only Sword World has: a power, a school of magic, a resistance.
SWORD_WORLD_WORDS = re.compile(
    r"威力 ?[0-9]{1,3}(?![0-9d])|c値|(?:生命|精神)抵抗|fortitude|willpower|"
    + "|".join(word for school, (_, *names) in SCHOOLS.items() for word in (school, *names)),
    re.IGNORECASE,
)
TOTALS = ("total", "合計", "計")
EXPONENT = re.compile(r"[0-9](?:\.[0-9]{1,15})?E\+0?[0-5]", re.IGNORECASE)


TOO_LARGE = TooLarge.declare(
    "too_large",
    "A spreadsheet is at most {limit} bytes, and {rows} entries on 20,000 lines. Split it.",
    "表は {limit} バイト・{rows} 項目・20,000 行までです。分割してください。",
)
NOT_CSV_JA = "CSV として読めません。引用符の閉じ忘れがないか確認してください。"
BAD_LINE = Unreadable.declare("unreadable_file", "Line {line}: {cause}", "{line} 行目：{cause}")
NO_ROWS = Unreadable.declare(
    "unreadable_file",
    "The spreadsheet has headings, but no rows.",
    "表に見出しはありますが、行がありません。",
)


def read_spreadsheet(reading: Reading) -> Findings:
    """A file with no headings of spells may still be a power table."""
    if len(reading.data) > MAX_BYTES or max(map(reading.data.count, b"\r\n")) > MAX_LINES:
        raise TOO_LARGE(limit=MAX_BYTES, rows=MAX_ENTRIES)
    if (text := _decoded(reading)) is None:
        return Findings(reading.ruleset or SWORD_WORLD_ID)
    surely_sword_world = bool(SWORD_WORLD_WORDS.search(normal(text)))
    is_elona = reading.ruleset == ELONA.id and not surely_sword_world
    reader: RowReader = ElonaRows(reading.contents[ELONA.id]) if is_elona else SwordRows(reading.matcher)
    known = {key_of(name): column for column, names in reader.columns.items() for name in (column, *names)}
    for separator in SEPARATORS:
        lines = _lines(text, separator)
        for _, cells in islice(lines, MAX_TITLE_LINES):
            if columns := _columns_headed(cells, known):
                if reading.ruleset is None and not surely_sword_world:
                    reading.interview.assumed(
                        "It is for Sword World. For Elona, give the ruleset `elona`.",
                        "ソード・ワールド用として読みました。Elona 用なら `elona` を指定してください。",
                    )
                _read_rows(reading.interview, reader, cells, columns, lines)
                return reader.findings()
    try:
        return Findings(SWORD_WORLD_ID, content=read_power_table(text))
    except Refusal:
        if re.search(r"(?:[0-9]{1,3}[\t,;|] ?){5}", normal(text)):
            raise
        raise UNKNOWN_FORMAT() from None


def _decoded(reading: Reading) -> str | None:
    try:
        return reading.data.decode()
    except UnicodeError:
        wide = reading.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        is_markup = re.match(rb"(?s)..[\s\0]*[{<]", reading.data)
        if is_markup if wide else b"\0" in reading.data or not re.search(b"[\t,;]", reading.data):
            raise UNKNOWN_FORMAT() from None
    text = Words(
        "The file is not UTF-8. How is it encoded?", "UTF-8 ではありません。文字コードはどれですか？"
    )
    encoding = reading.interview.choose("encoding", text, ENCODINGS, "utf-16" if wide else "cp932")
    return None if encoding is None else reading.data.decode(encoding)


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if any(stripped := [composed(cell[:MAX_CELL_CHARS]).strip() for cell in cells]):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise BAD_LINE(line=reader.line_num, cause=Words(str(error), NOT_CSV_JA)) from None


def _columns_headed(cells: list[str], known: Mapping[str, str]) -> list[str | None] | None:
    """None unless this is the line of headings. A unit in brackets, as in 射程(m), is no part of one."""
    if not 1 < len(cells) < 200 or sum(number(cell) is not None for cell in cells) > 2:
        return None
    columns = [known.get(key_of(re.sub(r"\(.*\)$", "", normal(cell[:40])))) for cell in cells]
    return columns if "name" in columns and len(set(filter(None, columns))) > 1 else None


def _read_rows(
    interview: Interview,
    reader: RowReader,
    headings: list[str],
    columns: list[str | None],
    lines: Iterator[tuple[int, list[str]]],
) -> None:
    if unread := quoted(each for each, column in zip(headings, columns, strict=True) if each and not column):
        interview.left_out(f"Columns that were not read: {unread}.", f"読み取らなかった列: {unread}")
    seen: dict[tuple[str, str], tuple[int, Row]] = {}
    for line, cells in lines:
        if cells == headings or cells[0].startswith("#"):
            continue
        try:
            row = _row(columns, cells)
            if len(row) < 2 or "name" not in row or row["name"].casefold() in TOTALS:
                skipped = quoted(filter(None, cells))
                interview.left_out(
                    f"Line {line} is no entry: {skipped}.", f"{line} 行目は項目ではありません: {skipped}"
                )
                continue
            section = reader.section_of(row, columns)
            first, earlier = seen.setdefault((section, key_of(row.get("id") or row["name"])), (line, row))
            if earlier != row:
                raise Unclear(
                    f"Line {first} has this name too. Keep one.",
                    f"{first} 行目にも同じ名前があります。どちらかを消してください。",
                )
            if len(seen) > MAX_ENTRIES:
                raise TOO_LARGE(limit=MAX_BYTES, rows=MAX_ENTRIES)
            if first == line:
                reader.read(row, section)
        except Unclear as unclear:
            raise BAD_LINE(line=line, cause=unclear.words) from None
    if not seen:
        raise NO_ROWS()
    if names := quoted(each.name for each in reader.reviews if each.unread):
        interview.left_out(
            f"Cells or sentences that were not understood, in: {names}.",
            f"読み取れなかった欄や文がある項目: {names}",
        )


def _row(columns: list[str | None], cells: list[str]) -> Row:
    if any(cells[len(columns) :]):
        raise Unclear(
            "It has more cells than there are headings. Put a text with commas in quotes.",
            "見出しより多くの欄があります。カンマを含む文は引用符で囲んでください。",
        )
    row: Row = {}
    for column, cell in zip(columns, cells, strict=False):
        if column is None or is_blank(cell):
            continue
        if column in row and column != "text":
            raise Unclear(
                f"Two columns give its `{column}`. Keep one.",
                f"`{column}` の列が二つあります。どちらかを消してください。",
            )
        if EXPONENT.fullmatch(cell):
            cell = f"{float(cell):g}"
        row[column] = f"{row.get(column, '')}\n{cell}".strip()[:MAX_CELL_CHARS]
    return row
