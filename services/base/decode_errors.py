"""Adds the way out to what a decoder says of a document: the values or fields that it would have taken."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache

import msgspec
from msgspec import inspect

from ransen.domain.kernel.base.values import LINES, ONE_LINE, folded

MAX_LISTED = 24
MAX_COMPARED_CHARACTERS = 64

_COMPLAINT = re.compile(r"(?P<cause>.*?)(?: - at `(?P<path>\$[^`]*)`)?", re.DOTALL)
_BAD_VALUE = re.compile(r"Invalid (?:enum )?value '?(.*?)'?", re.DOTALL)
_BAD_FIELD = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")

_PLAINER = {
    f"Expected `str` matching regex {ONE_LINE!r}": "Expected one line of text, with no control character",
    f"Expected `str` matching regex {LINES!r}": "Expected no control character but tabs and newlines",
    "Input data was truncated": "The JSON is empty, or ends too soon",
}

_type_info = cache(inspect.type_info)


def explained(error: msgspec.DecodeError, shape: object = None, document: bytes = b"") -> str:
    """`document` is the JSON that was being read as `shape`. Its tags say which struct was meant."""
    complaint = _COMPLAINT.fullmatch(str(error))
    assert complaint is not None
    cause, path = complaint["cause"], complaint["path"] or "$"
    if cause in _PLAINER:
        return str(error).replace(cause, _PLAINER[cause])
    if shape is not None and (wrong := _BAD_VALUE.fullmatch(cause)):
        values = [value for kind in _kinds_at(path, shape, document) for value in _values(kind)]
        return f"{error}{_advice(wrong[1], values, 'It takes')}"
    if shape is not None and (wrong := _BAD_FIELD.fullmatch(cause)):
        structs = [kind for kind in _kinds_at(path, shape, document) if isinstance(kind, inspect.StructType)]
        fields = [field.encode_name for struct in structs for field in struct.fields]
        return f"{error}{_advice(wrong[1], fields, 'Its fields are')}"
    return str(error)


def _advice(given: str, choices: Iterable[str], lead: str) -> str:
    by_folded = {folded(choice): choice for choice in choices}
    if near := get_close_matches(folded(given[:MAX_COMPARED_CHARACTERS]), by_folded, n=1, cutoff=0.75):
        return f". Did you mean `{by_folded[near[0]]}`?"
    if 0 < len(by_folded) <= MAX_LISTED:
        return f". {lead}: {', '.join(sorted(by_folded.values()))}."
    return ". /docs lists what it takes."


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
    members = [member for kind in kinds for member in _members(kind)]
    tags = document if isinstance(document, dict) else {}
    tagged: list[inspect.Type] = [
        kind
        for kind in members
        if isinstance(kind, inspect.StructType) and kind.tag and tags.get(kind.tag_field) == kind.tag
    ]
    return tagged or members


def _members(kind: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        yield from _members(kind.type)
    elif isinstance(kind, inspect.UnionType):
        for member in kind.types:
            yield from _members(member)
    else:
        yield kind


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
