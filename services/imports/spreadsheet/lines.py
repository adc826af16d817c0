"""Splits a spreadsheet into rows. Its columns go by their headings."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.model.content import MAX_ENTRIES
from ransen.domain.sword_world.model.power_table import read_power_table
from ransen.services.base.errors import TooLarge
from ransen.services.imports.abilities.draft import normal
from ransen.services.imports.abilities.names import key_of
from ransen.services.imports.reading import SWORD_WORLD_ID, UNKNOWN_FORMAT, Findings, Reading, Unreadable
from ransen.services.imports.spreadsheet.rows import Row, read_row, section_of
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
COLUMNS = {
    "name": ("名前", "名称", "魔法名", "特技名", "能力名", "呪文名", "魔法", "spell", "ability"),
    "id": (),
    "kind": ("種別", "種類", "分類", "区分", "type", "section"),
    "school": ("系統", "魔法系統", "技能", "class"),
    "level": ("レベル", "習得レベル", "lv"),
    "use": ("動作", "使用", "タイミング", "action"),
    "cost": ("消費", "消費MP", "MP消費", "MP", "コスト", "cost_mp", "mp cost"),
    "target": ("対象", "targets", "area"),
    "range": ("射程", "射程/形状", "range_m", "range/shape"),
    "shape": ("形状", "form"),
    "duration": ("時間", "効果時間", "持続", "持続時間", "rounds"),
    "resist": ("抵抗", "resistance", "save"),
    "total": ("達成値", "固定値", "fixed_total"),
    "element": ("属性",),
    "power": ("威力",),
    "critical": ("C値", "クリティカル値", "crit"),
    "damage": ("ダメージ", "formula"),
    "heal": ("回復", "回復量", "healing"),
    "template": ("テンプレート", "ひな形"),
    "with": ("数値", "パラメータ", "parameters", "numbers"),
    "text": ("効果", "説明", "内容", "概要", "effect", "description"),
}

_COLUMN_BY_KEY = {key_of(name): column for column, names in COLUMNS.items() for name in (column, *names)}
TOTALS = ("total", "合計", "計")
EXPONENT = re.compile(r"[0-9](?:\.[0-9]{1,15})?E\+0?[0-5]", re.IGNORECASE)


TOO_LARGE = TooLarge.declare(
    "too_large",
    "A spreadsheet is at most {limit} bytes, and {rows} entries on 20,000 lines. Split it.",
    "表は {limit} バイト・{rows} 項目・20,000 行までです。分割してください。",
)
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
        return Findings(SWORD_WORLD_ID)
    for separator in SEPARATORS:
        lines = _lines(text, separator)
        if (
            headings := next(
                (cells for _, cells in islice(lines, MAX_TITLE_LINES) if _is_heading(cells)), None
            )
        ) is not None:
            _read_rows(reading, headings, lines)
            return Findings(SWORD_WORLD_ID)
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
        raise BAD_LINE(line=reader.line_num, cause=str(error)) from None


def _column(heading: str) -> str | None:
    """A unit in brackets, as in 射程(m), is no part of the name."""
    return _COLUMN_BY_KEY.get(key_of(re.sub(r"\(.*\)$", "", normal(heading[:40]))))


def _is_heading(cells: list[str]) -> bool:
    if not 1 < len(cells) < 200 or sum(number(cell) is not None for cell in cells) > 2:
        return False
    columns = set(filter(None, map(_column, cells)))
    return "name" in columns and len(columns) > 1


def _read_rows(reading: Reading, headings: list[str], lines: Iterator[tuple[int, list[str]]]) -> None:
    columns = [_column(each) for each in headings]
    if unread := quoted(each for each, column in zip(headings, columns, strict=True) if each and not column):
        reading.interview.left_out(f"Columns that were not read: {unread}.", f"読み取らなかった列: {unread}")
    seen: dict[tuple[str, str], tuple[int, Row]] = {}
    for line, cells in lines:
        if cells == headings or cells[0].startswith("#"):
            continue
        try:
            row = _row(columns, cells)
            if len(row) < 2 or "name" not in row or row["name"].casefold() in TOTALS:
                skipped = quoted(filter(None, cells))
                reading.interview.left_out(
                    f"Line {line} is no entry: {skipped}.", f"{line} 行目は項目ではありません: {skipped}"
                )
                continue
            section = section_of(row, columns)
            first, earlier = seen.setdefault((section, key_of(row.get("id") or row["name"])), (line, row))
            if earlier != row:
                raise Unclear(
                    f"Line {first} has this name too. Keep one.",
                    f"{first} 行目にも同じ名前があります。どちらかを消してください。",
                )
            if len(seen) > MAX_ENTRIES:
                raise TOO_LARGE(limit=MAX_BYTES, rows=MAX_ENTRIES)
            if first == line:
                read_row(reading.matcher, row, section)
        except Unclear as unclear:
            raise BAD_LINE(line=line, cause=unclear.words) from None
    if not seen:
        raise NO_ROWS()
    if names := quoted(each.name for each in reading.matcher.reviews if each.unread):
        reading.interview.left_out(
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
