"""Turns a msgspec error into a message that says how to fix the input."""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import cache

import msgspec
from msgspec import inspect

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.values import LINES, ONE_LINE, folded
from ransen.domain.kernel.base.wording import Message, message
from ransen.domain.kernel.stored.shapes import alternatives

MAX_LISTED = 24
MAX_COMPARED_CHARACTERS = 64

_COMPLAINT = re.compile(r"(?P<cause>.*?)(?: - at `(?P<path>\$[^`]*)`)?", re.DOTALL)
_BAD_VALUE = re.compile(r"Invalid (?:enum )?value '?(.*?)'?", re.DOTALL)
_BAD_FIELD = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")

_PLAINER = {
    f"Expected `str` matching regex {ONE_LINE!r}": Words(
        "Expected one line of text, with no control character",
        "制御文字を含まない 1 行の文字列にしてください",
    ),
    f"Expected `str` matching regex {LINES!r}": Words(
        "Expected no control character but tabs and newlines", "タブと改行のほかに、制御文字は使えません"
    ),
    "Input data was truncated": Words(
        "The JSON is empty, or ends too soon", "JSON が空か、途中で終わっています"
    ),
}
_JAPANESE = {
    _BAD_VALUE.pattern: r"「\1」は使えません",
    _BAD_FIELD.pattern: r"`\1` という項目はありません",
    r"Object missing required field `(.*)`": r"`\1` を指定してください",
    r"Expected `\w+` >= (\S+)": r"\1 以上にしてください",
    r"Expected `\w+` <= (\S+)": r"\1 以下にしてください",
    r"Expected `str` of length >= (\d+)": r"\1 文字以上にしてください",
    r"Expected `str` of length <= (\d+)": r"\1 文字以内にしてください",
    r"Expected `\w+` of length >= (\d+)": r"\1 個以上にしてください",
    r"Expected `\w+` of length <= (\d+)": r"\1 個までにしてください",
    r"Expected `([^`]*)`, got `([^`]*)`": r"`\2` ではなく `\1` の値にしてください",
}
_MEANT = Words(". Did you mean `{meant}`?", "。`{meant}` のことですか？")
_TAKES = Words(". It takes: {choices}.", "。使える値：{choices}。")
_FIELDS = Words(". Its fields are: {choices}.", "。使える項目：{choices}。")
_SEE_DOCS = Words(". /docs lists what it takes.", "。使えるものは /docs にあります。")

_type_info = cache(inspect.type_info)


def explained(error: msgspec.DecodeError, shape: object = None, document: bytes = b"") -> Message:
    """`document` is the JSON that was being read as `shape`. Its tags say which struct was meant."""
    complaint = _COMPLAINT.fullmatch(str(error))
    assert complaint is not None
    cause, path = complaint["cause"], complaint["path"]
    place = Words(f" - at `{path}`", f"（場所：`{path}`）") if path else None
    advice = None
    if shape is not None and (wrong := _BAD_VALUE.fullmatch(cause)):
        values = [value for kind in _kinds_at(path or "$", shape, document) for value in _values(kind)]
        advice = _advice(wrong[1], values, _TAKES)
    if shape is not None and (wrong := _BAD_FIELD.fullmatch(cause)):
        kinds = _kinds_at(path or "$", shape, document)
        structs = [kind for kind in kinds if isinstance(kind, inspect.StructType)]
        advice = _advice(
            wrong[1], [field.encode_name for struct in structs for field in struct.fields], _FIELDS
        )
    own = error.__cause__ if isinstance(error.__cause__, InvalidValue) else None
    # `path` and `value` are not part of the message. They tell a form which field to mark.
    return message(
        Words("{cause}{place}{advice}"),
        cause=own.words if own else _reworded(cause),
        place=place,
        advice=advice,
        path=f"{path or '$'}.{own.field}" if own and own.field else path,
        value=own.value if own else None,
    )


def _reworded(cause: str) -> Words:
    """A message that is not one of msgspec's usual ones stays in English."""
    if cause in _PLAINER:
        return _PLAINER[cause]
    matches = ((re.fullmatch(english, cause, re.DOTALL), japanese) for english, japanese in _JAPANESE.items())
    return Words(cause, next((found.expand(japanese) for found, japanese in matches if found), ""))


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
