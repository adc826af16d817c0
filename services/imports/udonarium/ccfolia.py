"""A character from CCFOLIA's clipboard. It has labelled values and a palette, as an Udonarium piece does."""

import msgspec
from msgspec import Struct

from ransen.services.base.errors import TooLarge
from ransen.services.imports.piece import MAX_LABEL_CHARS, ON_TABLE, Piece, Value, folded
from ransen.services.imports.reading import Findings, Reading
from ransen.services.imports.typed import composed, one_line
from ransen.services.imports.udonarium.pieces import read_pieces

MAX_BYTES = 2**20
MAX_MEMO_CHARS = 2000

TOO_LARGE = TooLarge.declare(
    "too_large", "A CCFOLIA piece is at most {limit} bytes.", "ココフォリアのコマは {limit} バイトまでです。"
)


class Labelled(Struct):
    """CCFOLIA writes a status as a number, and ytsheet2 as a text."""

    label: str = ""
    value: str | int | float | None = None
    max: str | int | float | None = None


class Character(Struct):
    name: str = ""
    memo: str | None = None
    status: list[Labelled] = []
    params: list[Labelled] = []
    commands: str | None = None


class Clipboard(Struct):
    data: Character


def read_ccfolia(reading: Reading) -> Findings:
    if len(reading.data) > MAX_BYTES:
        raise TOO_LARGE(limit=MAX_BYTES)
    character = msgspec.json.decode(reading.data, type=Clipboard).data
    values = [_value(each) for each in (*character.params, *character.status)]
    piece = Piece(
        name=one_line(character.name),
        size="1",
        image="",
        location=ON_TABLE,
        cell=None,
        values={folded(each.label): each for each in values},
        palette=character.commands or "",
        notes={"memo": composed((character.memo or "")[:MAX_MEMO_CHARS])},
    )
    return read_pieces(reading, [piece], {}, None)


def _value(given: Labelled) -> Value:
    """A status with no maximum has 0 there."""
    label, value = (
        one_line(given.label, MAX_LABEL_CHARS),
        one_line("" if given.value is None else str(given.value)),
    )
    return (
        Value(label, value, None)
        if given.max in (None, "", 0, "0")
        else Value(label, one_line(str(given.max)), value)
    )
