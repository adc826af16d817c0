"""A character for CCFOLIA's clipboard. Its statuses are numbers, and its parameters strings."""

from typing import Literal

from msgspec import Struct

from ransen.services.exports.piece import Piece


class CcfoliaStatus(Struct):
    label: str
    value: int
    max: int


class CcfoliaParam(Struct):
    label: str
    value: str


class CcfoliaCharacter(Struct):
    name: str
    memo: str
    initiative: int
    status: list[CcfoliaStatus]
    params: list[CcfoliaParam]
    commands: str


class CcfoliaClipboard(Struct):
    kind: Literal["character"]
    data: CcfoliaCharacter


def to_ccfolia(piece: Piece) -> CcfoliaClipboard:
    character = CcfoliaCharacter(
        name=piece.name,
        memo=piece.memo,
        initiative=piece.card.initiative or 0,
        status=[CcfoliaStatus(gauge.label, gauge.value, gauge.maximum) for gauge in piece.gauges],
        params=[CcfoliaParam(label, str(value)) for label, value in piece.card.numbers.items()],
        commands="\n".join(piece.card.palette),
    )
    return CcfoliaClipboard("character", character)
