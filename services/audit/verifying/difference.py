"""Describes the first difference between two JSON documents."""

from collections.abc import Iterator
from itertools import zip_longest

import msgspec

MAX_QUOTED = 80

_ABSENT = object()


def first_difference(stored: bytes, decided: bytes, name: str) -> str:
    differences = _differences(name, msgspec.json.decode(stored), msgspec.json.decode(decided))
    return next(differences, f"{name} is not written as Ransen writes it")


def _differences(path: str, stored: object, decided: object) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(decided, dict):
        for key in {**decided, **stored}:
            yield from _differences(f"{path}.{key}", stored.get(key, _ABSENT), decided.get(key, _ABSENT))
    elif isinstance(stored, list) and isinstance(decided, list):
        for place, pair in enumerate(zip_longest(stored, decided, fillvalue=_ABSENT)):
            yield from _differences(f"{path}[{place}]", *pair)
    elif stored != decided:
        yield f"{path} is {_quoted(stored)}, where the rules give {_quoted(decided)}"


def _quoted(value: object) -> str:
    text = "nothing" if value is _ABSENT else msgspec.json.encode(value).decode()
    return text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…"
