"""S22: reading a power table, or some of its rows, from CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator

import msgspec

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.sword_world.model.content import PowerEntry, SwordContent

_SEPARATORS = ",;\t|"
_ROLLS = [str(pips) for pips in range(3, 13)]
_POWER_LABELS = frozenset({"power", "威力", "rate", "key"})
_NUMBER = re.compile(r"([0-9]{1,6})(?:[.,]0+)?")
_LAYOUT = "Each line is a power, and then its ten numbers for the rolls 3 to 12, with commas between."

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
            raise _bad(f"Line {number} is a heading, but does not name each roll from 3 to 12 once.")
        elif _is_row(cells, numbers):
            # A value past the heading's last column means that the row has slipped.
            entry = _entry(number, cells, None if any(cells[width:]) else columns)
            if rows.setdefault(int(entry.id), entry) != entry:
                raise _bad(f"Line {number} gives power {entry.id} again, with other numbers. Keep one.")
    if not rows:
        raise _bad(f"The file has no row of a power table. {_LAYOUT}")
    return SwordContent(power_table=tuple(rows[power] for power in sorted(rows)))


def _lines(text: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=max(_SEPARATORS, key=text.count))
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]) and not stripped[0].startswith("#"):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise _bad(f"Line {reader.line_num} is not CSV: {error}.") from None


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
        raise _bad(f"Line {number} has {len(filled)} values. {_LAYOUT}")
    values = []
    for at in columns:
        if (whole := _whole(cells[at])) is None:
            raise _bad(f"Line {number}, column {at + 1}: {cells[at][:40]!r} is not a whole number. {_LAYOUT}")
        values.append(int(whole))
    try:
        return msgspec.convert({"id": str(values[0]), "row": values[1:]}, PowerEntry)
    except msgspec.ValidationError:
        raise _bad(f"Line {number}: a power is at most 1000, and a row's numbers at most 100.") from None


def _bad(detail: str) -> Refusal:
    return Refusal("bad_power_table", detail, "S22")
