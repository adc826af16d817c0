"""One `<character>`: its name, size, place and picture, and its values under its owner's labels."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.footprints import MAX_SIZE_CELLS
from ransen.services.imports.typed import one_line, plain

CELL_PIXELS = 50
MAX_LABEL_CHARS = 60
IMAGE = "data[@name='character']/data[@name='image']/data[@name='imageIdentifier']"
ON_TABLE, DELETED = "table", "graveyard"


@dataclass(frozen=True)
class Value:
    """A resource has a current value, and its text is the maximum."""

    label: str
    text: str
    current: str | None


@dataclass(frozen=True)
class Piece:
    name: str
    size: str
    image: str
    location: str
    cell: Cell | None
    values: dict[str, Value]  # by folded label
    palette: str = ""
    notes: Mapping[str, str] = field(default_factory=dict)  # texts of several lines, by label
    loot: tuple[tuple[str, str], ...] = ()

    @property
    def size_cells(self) -> int:
        """Udonarium allows any size, such as 0.5 or 1.5."""
        try:
            return min(max(math.floor(float(plain(self.size)) + 0.5), 1), MAX_SIZE_CELLS)
        except (ValueError, OverflowError):
            return 1


def folded(label: str) -> str:
    return plain(one_line(label)).casefold()


def piece_of(character: Element) -> Piece:
    common = "data[@name='character']/data[@name='common']/data[@name='{}']"
    detail = character.find("data[@name='character']/data[@name='detail']")
    return Piece(
        name=one_line(character.findtext(common.format("name"), "")),
        size=character.findtext(common.format("size"), "").strip(),
        image=character.findtext(IMAGE, "").strip(),
        location=character.get("location.name", ON_TABLE),
        cell=_cell(character),
        values={} if detail is None else _values(detail),
        palette=character.findtext("chat-palette", ""),
        notes={_label(each): each.text or "" for each in character.iterfind(".//data[@type='note']")},
        loot=tuple(
            (_label(row), row.text or "") for row in character.iterfind(".//data[@name='戦利品']/data")
        ),
    )


def _cell(character: Element) -> Cell | None:
    try:
        x, y = (float(character.get(f"location.{axis}", "")) / CELL_PIXELS for axis in "xy")
        return math.floor(x + 0.5), math.floor(y + 0.5)
    except (ValueError, OverflowError):
        return None


def _values(detail: Element) -> dict[str, Value]:
    """A label that stands twice is told apart by its group, and then by its place."""
    leaves = [(group, leaf) for group in detail.iter("data") for leaf in group if not len(leaf)]
    uses = Counter(folded(_label(leaf)) for _, leaf in leaves)
    values: dict[str, Value] = {}
    for place, (group, leaf) in enumerate(leaves, 1):
        label = _label(leaf)
        if uses[folded(label)] > 1:
            label = f"{_label(group)}/{label}"
        if folded(label) in values:
            label = f"{label}#{place}"
        current = leaf.get("currentValue", "") if leaf.get("type") == "numberResource" else None
        values[folded(label)] = Value(label, one_line(leaf.text or ""), current and one_line(current))
    return values


def _label(element: Element) -> str:
    return one_line(element.get("name", ""), MAX_LABEL_CHARS)
