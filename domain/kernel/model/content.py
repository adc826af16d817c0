"""Content is data that a table supplies: lists of entries, laid over a ruleset's starter set by id."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Self, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import astuple

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Id, Name, Plain, StatModifier

MAX_ENTRIES = 2000

StatModifiers = Annotated[tuple[StatModifier, ...], Meta(max_length=50)]

UNKNOWN_CONTENT = Refusal.declare(
    "unknown_content",
    "The fight's content has no {what} '{entry}'. Add it to the table's, and send LoadContent.",
    "この戦闘のデータに、{what:term}「{entry}」はありません。卓のデータに追加してから取り込んでください。",
)


class Entry(Plain, frozen=True, kw_only=True, omit_defaults=True):
    id: Id
    name: Name = ""
    name_ja: Name = ""


class ConditionRule(Entry, frozen=True, kw_only=True):
    modifiers: StatModifiers = ()
    cannot_act: bool = False
    cannot_move: bool = False
    ends_on_damage: bool = False


E = TypeVar("E", bound=Entry)


class Content(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """Every field, here and in a ruleset's subclass, is a tuple of entries that defaults to none."""

    conditions: tuple[ConditionRule, ...] = ()

    def validate(self) -> None:
        for section, entries in zip(self.__struct_fields__, astuple(self), strict=True):
            if len(entries) > MAX_ENTRIES:
                raise ValueError(f"`{section}` has more than {MAX_ENTRIES:,} entries")
            seen = set()
            for entry in entries:
                if entry.id in seen:
                    raise ValueError(f"`{section}` has two entries with the id {entry.id!r}")
                seen.add(entry.id)

    def overlaid(self, other: Self) -> Self:
        sections = zip(self.__struct_fields__, astuple(self), astuple(other), strict=True)
        merged = {name: tuple({e.id: e for e in (*old, *new)}.values()) for name, old, new in sections}
        return type(self)(**merged)

    def check(self) -> None:
        """Refuse, by entry and field, what refers to an entry that is missing."""


def lookup(entries: Iterable[E], entry_id: str) -> E | None:
    for entry in entries:
        if entry.id == entry_id:
            return entry
    return None


def require(entries: Iterable[E], entry_id: str, what: str) -> E:
    if (entry := lookup(entries, entry_id)) is None:
        raise UNKNOWN_CONTENT(what=what, entry=entry_id)
    return entry


def interned(content: Content) -> Content:
    """One copy for all the fights that have the same content."""
    return _first_seen(_ByText(content)).content


class _ByText:
    """Content as the key of a cache. It may hold mappings, which cannot be hashed."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self._key = (type(content), msgspec.json.encode(content))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByText) and self._key == other._key


@lru_cache(maxsize=256)
def _first_seen(key: _ByText) -> _ByText:
    return key
