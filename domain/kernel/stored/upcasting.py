"""Upcasting: rewriting stored JSON, as it is read, into the shape that today's structs have."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import NODEFAULT, Struct, inspect

from ransen.domain.kernel.stored.shapes import Json, Slot, slot_of, struct_class, structs_within

# It changes the object in place. An item of a list may instead return the items that replace it.
Change = Callable[[Json], list[Json] | None]


@dataclass(frozen=True)
class Upcast:
    kind: type[Struct]
    to: int
    was: str | None
    change: Change


def upcast(kind: type[Struct], *, to: int, was: str | None = None) -> Callable[[Change], Upcast]:
    """Run the function on every `kind`, or subclass of it, that a version before `to` stored.

    With `was`, run it on what was stored under that tag instead. If `kind` has a tag, it takes that one.
    """
    return lambda change: Upcast(kind, to, was, change)


class Upcaster:
    """Applies upcasts to a struct first, and then to what it holds, wherever the types say that it stands.

    `raw_fields` has the type of each field that a struct keeps undecoded, by the struct and the field's name.
    """

    def __init__(
        self, upcasts: Iterable[Upcast], raw_fields: Mapping[tuple[type[Struct], str], inspect.Type]
    ) -> None:
        self._upcasts = sorted(upcasts, key=lambda each: each.to)
        self._renames = [each for each in self._upcasts if each.was is not None]
        self._raw_fields = raw_fields
        self._by_class: dict[type[Struct], list[Upcast]] = {}

    def changes(self, kind: type[Struct]) -> bool:
        """Whether an upcast is for this struct itself."""
        return any(issubclass(kind, each.kind) for each in self._upcasts)

    def affected_tags(self, union: inspect.Type) -> list[str]:
        """The stored tags of those members of a union that an upcast may change, at any depth."""
        reached = [str(tag) for tag, struct in slot_of(union).structs.items() if self._reaches(struct)]
        return [*reached, *(str(each.was) for each in self._renames)]

    def _reaches(self, shape: inspect.Type) -> bool:
        kinds = {struct_class(each) for each in structs_within(shape)}
        raws = [raw for (kind, _), raw in self._raw_fields.items() if kind in kinds]
        kinds |= {struct_class(each) for raw in raws for each in structs_within(raw)}
        return any(map(self.changes, kinds))

    def apply(self, value: Any, shape: inspect.Type) -> Any:
        slot = slot_of(shape)
        if not slot.holds_structs:
            return value
        if isinstance(value, list) and slot.collection is not None:
            return [new for item in value for new in self._replacing(item, slot.collection.item_type)]
        if isinstance(value, list) and slot.fixed_tuple is not None:
            return list(map(self.apply, value, slot.fixed_tuple.item_types))
        if isinstance(value, dict) and slot.mapping is not None:
            return {key: self.apply(item, slot.mapping.value_type) for key, item in value.items()}
        if isinstance(value, dict):
            (only,) = self._replacing(value, shape)
            return only
        return value

    def _replacing(self, value: Any, shape: inspect.Type) -> list[Any]:
        slot = slot_of(shape)
        if not isinstance(value, dict) or slot.mapping is not None:
            return [self.apply(value, shape)]
        values = [value]
        for rename in self._renames:
            values = [new for each in values for new in _renamed(each, slot, rename)]
        values = [new for each in values for new in self._changed(each, slot)]
        for each in values:
            if (struct := slot.struct_for(each)) is not None:
                self._descend(each, struct)
        return values

    def _changed(self, value: Json, slot: Slot) -> list[Json]:
        if (struct := slot.struct_for(value)) is None:
            return [value]
        kind = struct_class(struct)
        if kind not in self._by_class:
            self._by_class[kind] = [u for u in self._upcasts if u.was is None and issubclass(kind, u.kind)]
        values = [value]
        for each in self._by_class[kind]:
            values = [new for old in values for new in (_run(each, old) if _is(old, slot, struct) else [old])]
        return values

    def _descend(self, value: Json, struct: inspect.StructType) -> None:
        kind = struct_class(struct)
        for field in struct.fields:
            name = field.encode_name
            if name in value:
                value[name] = self.apply(value[name], self._raw_fields.get((kind, name), field.type))
            elif not field.required and not kind.__struct_config__.omit_defaults:
                # Whoever reads the JSON then finds every field that a new document would have.
                default = field.default_factory() if callable(field.default_factory) else field.default
                if default is not NODEFAULT:
                    value[name] = msgspec.to_builtins(default)


def _is(value: Json, slot: Slot, struct: inspect.StructType) -> bool:
    return slot.struct_for(value) is struct


def _renamed(value: Json, slot: Slot, rename: Upcast) -> list[Json]:
    if slot.tag_field is None or value.get(slot.tag_field) != rename.was:
        return [value]
    if not any(issubclass(struct_class(each), rename.kind) for each in slot.structs.values()):
        return [value]
    value[slot.tag_field] = rename.kind.__struct_config__.tag or rename.was
    return _run(rename, value)


def _run(upcast: Upcast, value: Json) -> list[Json]:
    replacements = upcast.change(value)
    return [value] if replacements is None else replacements
