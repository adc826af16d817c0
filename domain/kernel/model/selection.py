"""Choosing the part of a table's content that a fight needs: what its commands name, and what that names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from ransen.domain.kernel.base.names import plain_spelling
from ransen.domain.kernel.model.abilities.ability import Ability
from ransen.domain.kernel.model.abilities.templates import Template, expanded
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.entry import Entry

K = TypeVar("K", bound=Content)

# Fields that name no content, and may be large.
_SKIPPED = frozenset({"name", "name_ja", "text", "text_ja", "map", "path", "faces", "reason", "content"})
# As in `item:arrow`, alone or between braces.
_AFTER_PREFIX = re.compile(r"[a-z]+:([^{}]+)")

# A section, and an entry's place in it; a template that is named directly comes after the table's own.
Place = tuple[str, int]


def names_within(value: Any) -> Iterator[str]:
    """Whatever could name an entry, in what `msgspec.to_builtins` gives. A power names its row."""
    if isinstance(value, str):
        yield value
        if ":" in value:
            yield from _AFTER_PREFIX.findall(value)
    elif isinstance(value, dict):
        for key, inner in value.items():
            if key == "power":
                yield str(inner)
            elif key not in _SKIPPED:
                yield str(key)
                yield from names_within(inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from names_within(inner)


class Index:
    """The entries of one table's content, by every name that can call for them. It is built once."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self._prepared: dict[Place, tuple[Entry, frozenset[str]]] = {}
        self._sections = {name: list(getattr(content, name)) for name in content.__struct_fields__}
        for template in content.templates.values():
            if not template.needs_numbers and template.id not in content.section(template.section):
                kind = content.entry_type(template.section)
                self._sections[template.section].append(kind(id=template.id, template=template.id))

    @cached_property
    def places(self) -> dict[str, list[Place]]:
        places = defaultdict(list)
        for section, entries in self._sections.items():
            for place, entry in enumerate(entries):
                for name in {plain_spelling(each) for each in self._names_of(entry) if each}:
                    places[name].append((section, place))
        return places

    def _names_of(self, entry: Entry) -> Iterator[str]:
        # The tag `element:acid` declares an element, so `acid` calls for it.
        yield from (entry.id, entry.name, entry.name_ja, *_AFTER_PREFIX.findall(entry.id))
        if isinstance(entry, Ability):
            yield from (counter.id for counter in entry.counters)
            if (template := self.content.templates.get(entry.template or "")) is not None:
                yield from template.names

    def prepared(self, place: Place) -> tuple[Entry, frozenset[str]]:
        """The entry with its template filled in, and the names in it."""
        if place not in self._prepared:
            entry = whole(self.content, self._sections[place[0]][place[1]])
            fields = msgspec.to_builtins(entry)
            # Its template's name would call for every other entry made from that template.
            fields.pop("template", None)
            self._prepared[place] = entry, frozenset(map(plain_spelling, names_within(fields)))
        return self._prepared[place]


def whole(content: Content, entry: Any) -> Any:
    """The entry itself, unless it is made from a template."""
    template: Template | None = content.templates.get(getattr(entry, "template", None) or "")
    return entry if template is None else expanded(entry, template)


def selected(table: K, names: set[str], ids: set[tuple[str, str]]) -> K:
    """The entries that any of `names` calls for, those of `ids` by section, and all that
    these name in turn.
    """
    index = table.cached(Index)
    waiting = [(name, place) for name in table.kept_whole for place in range(len(getattr(table, name)))]
    for section, entry_id in ids:
        for place in index.places.get(plain_spelling(entry_id), ()):
            if place[0] == section and index.prepared(place)[0].id == entry_id:
                waiting.append(place)
    seen = set(map(plain_spelling, names))
    waiting += [place for name in seen for place in index.places.get(name, ())]
    chosen: dict[Place, Entry] = {}
    while waiting:
        if (place := waiting.pop()) not in chosen:
            chosen[place], inner = index.prepared(place)
            waiting += [each for name in inner - seen for each in index.places.get(name, ())]
            seen |= inner
    sections: dict[str, Any] = defaultdict(list)
    for place in sorted(chosen):
        sections[place[0]].append(chosen[place])
    sections = {name: tuple(entries) for name, entries in sections.items()}
    return type(table)(**sections)
