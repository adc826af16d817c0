"""Estimates the memory that fights and content take. The factors were measured with `tracemalloc`."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import astuple

from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Fight, Record

# Structs take about four times the bytes of their JSON. Five leaves a margin.
BYTES_PER_JSON_BYTE = 5
# A wall is three tuples, and an entry in the map's index of barriers.
BYTES_PER_WALL = 320
BYTES_PER_STATE = 2048
# A table's content is held three times over: as written, in standard spelling, and indexed by name.
BYTES_PER_CONTENT_BYTE = 12
BYTES_PER_ENTRY = 1800

_encode = msgspec.json.Encoder().encode


def content_bytes(whole: Content, document_bytes: int) -> int:
    """A table's content, which was stored in a document of that size."""
    return BYTES_PER_CONTENT_BYTE * document_bytes + BYTES_PER_ENTRY * sum(map(len, astuple(whole)))


def record_bytes(record: Record) -> int:
    return BYTES_PER_STATE + BYTES_PER_JSON_BYTE * len(_encode(record))


def board_bytes(state: Fight) -> int:
    """The combatants and the map: the parts that make work on a fight slow."""
    return estimated_bytes([state], state.play.content)


def estimated_bytes(states: Iterable[Fight], starter: Content, besides: Fight | None = None) -> int:
    """States share most of their parts. Each counts once, unless it is in `besides` or is the `starter`."""
    counted = {id(starter)} if besides is None else {id(starter), *map(id, _parts(besides))}
    total = 0
    for state in states:
        board, *others = _parts(state)
        if id(board) not in counted:
            total += BYTES_PER_WALL * (len(state.play.map.walls) + len(state.play.map.doors))
        new = [part for part in others if id(part) not in counted]
        total += BYTES_PER_STATE + BYTES_PER_JSON_BYTE * len(_encode(new))
        counted.update(map(id, (board, *new)))
    return total


def _parts(state: Fight) -> list[object]:
    play = state.play
    return [play.map, play.content, *play.prompts, *play.combatants.values()]
