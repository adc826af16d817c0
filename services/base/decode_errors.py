"""Turns a msgspec error into a message that says how to fix the input."""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import cache

import msgspec
from msgspec import inspect

from ransen.domain.kernel.base.causes import BAD_FIELD, BAD_VALUE, complaint_of
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import folded
from ransen.domain.kernel.base.wording import Message, message
from ransen.domain.kernel.stored.shapes import alternatives

MAX_LISTED = 24
MAX_COMPARED_CHARACTERS = 64

_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")

_MEANT = Words(". Did you mean `{meant}`?", "。`{meant}` のことですか？")
_TAKES = Words(". It takes: {choices}.", "。使える値：{choices}。")
_FIELDS = Words(". Its fields are: {choices}.", "。使える項目：{choices}。")
_SEE_DOCS = Words(". /docs lists what it takes.", "。使えるものは /docs にあります。")

_type_info = cache(inspect.type_info)


def explained(error: msgspec.DecodeError, shape: object = None, document: bytes = b"") -> Message:
    """`document` is the JSON that was being read as `shape`. Its tags say which struct was meant."""
    cause, path, place, own = complaint_of(error)
    advice = None
    if shape is not None and (wrong := BAD_VALUE.fullmatch(cause.en)):
        values = [value for kind in _kinds_at(path or "$", shape, document) for value in _values(kind)]
        advice = _advice(wrong[1], values, _TAKES)
    if shape is not None and (wrong := BAD_FIELD.fullmatch(cause.en)):
        kinds = _kinds_at(path or "$", shape, document)
        structs = [kind for kind in kinds if isinstance(kind, inspect.StructType)]
        advice = _advice(
            wrong[1], [field.encode_name for struct in structs for field in struct.fields], _FIELDS
        )
    # `path` and `value` are not part of the message. They tell a form which field to mark.
    return message(
        Words("{cause}{place}{advice}"),
        cause=cause,
        place=place,
        advice=advice,
        path=f"{path or '$'}.{own.field}" if own and own.field else path,
        value=own.value if own else None,
    )


def _advice(given: str, choices: Iterable[str], listing: Words) -> Message:
    by_folded = {folded(choice): choice for choice in choices}
    if near := get_close_matches(folded(given[:MAX_COMPARED_CHARACTERS]), by_folded, n=1, cutoff=0.75):
        return message(_MEANT, meant=by_folded[near[0]])
    if 0 < len(by_folded) <= MAX_LISTED:
        return message(listing, choices=sorted(by_folded.values()))
    return message(_SEE_DOCS)


def _kinds_at(path: str, shape: object, text: bytes) -> list[inspect.Type]:
    document: object = None
    with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
        document = msgspec.json.decode(text)
    kinds = _meant([_type_info(shape)], document)
    for field, place in _STEP.findall(path):
        document = _part(document, field, place)
        kinds = _meant([inner for kind in kinds for inner in _inside(kind, field)], document)
    return kinds


def _part(document: object, field: str, place: str) -> object:
    if isinstance(document, dict):
        return document.get(field)
    if isinstance(document, list) and place.isdigit() and int(place) < len(document):
        return document[int(place)]
    return None


def _meant(kinds: list[inspect.Type], document: object) -> list[inspect.Type]:
    """The members of any unions, or the one among them whose tag the document bears."""
    members = [member for kind in kinds for member in alternatives(kind)]
    tags = document if isinstance(document, dict) else {}
    tagged: list[inspect.Type] = [
        kind
        for kind in members
        if isinstance(kind, inspect.StructType) and kind.tag and tags.get(kind.tag_field) == kind.tag
    ]
    return tagged or members


def _inside(kind: inspect.Type, field: str) -> list[inspect.Type]:
    if isinstance(kind, inspect.StructType):
        if kind.tag and field == kind.tag_field:
            return [inspect.LiteralType((str(kind.tag),))]
        return [each.type for each in kind.fields if each.encode_name == field]
    if isinstance(kind, inspect.CollectionType):
        return [kind.item_type]
    return [kind.value_type] if isinstance(kind, inspect.DictType) else []


def _values(kind: inspect.Type) -> list[str]:
    if isinstance(kind, inspect.EnumType):
        return [str(member.value) for member in kind.cls]
    return [str(value) for value in kind.values] if isinstance(kind, inspect.LiteralType) else []
