"""What an import would change on the table."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from ransen.domain.kernel.model.content import Content

LIBRARY = "library"


class ChangeKind(StrEnum):
    """With `kept`, the file differs, and the table keeps what it has."""

    ADDED = "added"
    CHANGED = "changed"
    KEPT = "kept"
    SAME = "same"


class ImportChange(Struct, frozen=True):
    """`section` is one of the content's, or `library`. `fields` are those that differ."""

    ruleset: str
    section: str
    id: str
    name: str
    kind: ChangeKind
    fields: list[str] = []


def change_of(ruleset: str, section: str, before: Any, after: Any) -> ImportChange:
    """Of one entry or sheet. `before` is None if the table lacks it."""
    name = after.name or after.id
    if before is None:
        return ImportChange(ruleset, section, after.id, name, ChangeKind.ADDED)
    fields = differing(before, after)
    return ImportChange(
        ruleset, section, after.id, name, ChangeKind.CHANGED if fields else ChangeKind.SAME, fields
    )


def content_changes(ruleset: str, table: Content, incoming: Content) -> Iterator[ImportChange]:
    for section in incoming.__struct_fields__:
        for entry in getattr(incoming, section):
            yield change_of(ruleset, section, table.section(section).get(entry.id), entry)


def differing(before: Any, after: Any) -> list[str]:
    """The fields of two structs that differ, by their names in JSON."""
    names = zip(after.__struct_fields__, after.__struct_encode_fields__, strict=True)
    return [written for field, written in names if getattr(before, field) != getattr(after, field)]


def as_json(value: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])
