"""S22: reading a power table, or some of its rows, from CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from functools import partial

import msgspec

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.sword_world.model.content import PowerEntry, SwordContent

_SEPARATORS = ",;\t|"
_ROLLS = [str(pips) for pips in range(3, 13)]
_POWER_LABELS = frozenset({"power", "威力", "rate", "key"})
_NUMBER = re.compile(r"([0-9]{1,6})(?:[.,]0+)?")
_LAYOUT = " Each line is a power, and then its ten numbers for the rolls 3 to 12, with commas between."
_LAYOUT_JA = "各行には、威力と、出目 3～12 の 10 個の数値を、カンマで区切って書いてください。"

_bad = partial(Refusal.declare, "bad_power_table", rule="S22")
BAD_HEADING = _bad(
    "Line {line} is a heading, but does not name each roll from 3 to 12 once.",
    "{line} 行目は見出しですが、出目 3～12 が一つずつ並んでいません。",
)
POWER_TWICE = _bad(
    "Line {line} gives power {power} again, with other numbers. Keep one.",
    "{line} 行目に、威力 {power} が別の数値でもう一度出てきます。どちらかを消してください。",
)
NO_ROWS = _bad("The file has no row of a power table." + _LAYOUT, "威力表の行がありません。" + _LAYOUT_JA)
NOT_CSV = _bad(
    "Line {line} is not CSV: {cause}.",
    "{line} 行目を CSV として読めません。引用符の閉じ忘れがないか確認してください。",
)
WRONG_LENGTH = _bad(
    "Line {line} has {count} values." + _LAYOUT, "{line} 行目には値が {count} 個あります。" + _LAYOUT_JA
)
NOT_A_NUMBER = _bad(
    "Line {line}, column {column}: '{text}' is not a whole number." + _LAYOUT,
    "{line} 行目 {column} 列目の「{text}」は整数ではありません。" + _LAYOUT_JA,
)
TOO_HIGH = _bad(
    "Line {line}: a power is at most 1000, and a row's numbers at most 100.",
    "{line} 行目：威力は 1000 まで、各数値は 100 までです。",
)

Line = tuple[int, list[str]]


def read_power_table(text: str) -> SwordContent:
    """Titles may come first. Columns go by a heading that names the rolls, or else by their order."""
    rows: dict[int, PowerEntry] = {}
    columns: list[int] | None = None
    width = 0
    for number, cells in _lines(unicodedata.normalize("NFKC", text).removeprefix("\ufeff")):
        numbers = [_whole(cell) for cell in cells]
        if (named := _heading(cells, numbers)) is not None:
            columns, width = named, len(cells)
        elif _POWER_LABELS.intersection(map(str.casefold, cells)) and _count(numbers) > 1:
            raise BAD_HEADING(line=number)
        elif _is_row(cells, numbers):
            # A value past the heading's last column means that the row has slipped.
            entry = _entry(number, cells, None if any(cells[width:]) else columns)
            if rows.setdefault(int(entry.id), entry) != entry:
                raise POWER_TWICE(line=number, power=entry.id)
    if not rows:
        raise NO_ROWS()
    return SwordContent(power_table=tuple(rows[power] for power in sorted(rows)))


def _lines(text: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=max(_SEPARATORS, key=text.count))
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]) and not stripped[0].startswith("#"):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise NOT_CSV(line=reader.line_num, cause=str(error)) from None


def _whole(cell: str) -> str | None:
    return str(int(found[1])) if (found := _NUMBER.fullmatch(cell)) else None


def _count(numbers: list[str | None]) -> int:
    return sum(each is not None for each in numbers)


def _is_row(cells: list[str], numbers: list[str | None]) -> bool:
    """Not a title or a note, nor a power whose row the GM has yet to fill in."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and len(cells) > len(_ROLLS):
        return False
    return _count(numbers) > 1 or filled[0].isdecimal()


def _heading(cells: list[str], numbers: list[str | None]) -> list[int] | None:
    """The columns of the power and of each roll, if the line has the rolls' numbers and no power."""
    if sorted(each for each in numbers if each and each != "2") != sorted(_ROLLS):
        return None
    labels = [at for at, each in enumerate(numbers) if each is None]
    powers = [at for at in labels if cells[at].casefold() in _POWER_LABELS]
    first_roll = min(at for at, each in enumerate(numbers) if each is not None)
    powers = powers or [at for at in labels if at == first_roll - 1]
    return [powers[0], *(numbers.index(roll) for roll in _ROLLS)] if powers else None


def _entry(number: int, cells: list[str], columns: list[int] | None) -> PowerEntry:
    filled = [at for at, cell in enumerate(cells) if cell]
    if columns is None:
        columns = list(range(filled[0], filled[-1] + 1))
    if len(columns) != 1 + len(_ROLLS) or max(columns) >= len(cells):
        raise WRONG_LENGTH(line=number, count=len(filled))
    values = []
    for at in columns:
        if (whole := _whole(cells[at])) is None:
            raise NOT_A_NUMBER(line=number, column=at + 1, text=cells[at][:40])
        values.append(int(whole))
    try:
        return msgspec.convert({"id": str(values[0]), "row": values[1:]}, PowerEntry)
    except msgspec.ValidationError:
        raise TOO_HIGH(line=number) from None
