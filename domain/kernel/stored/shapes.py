"""Following a JSON value down the description that msgspec gives of its type."""

from collections.abc import Iterator
from typing import Any, cast, get_origin

from msgspec import Struct, inspect

# A JSON object, as an upcast gets it.
Json = dict[str, Any]


def alternatives(shape: inspect.Type) -> Iterator[inspect.Type]:
    """The members of a union, or else the type itself."""
    if isinstance(shape, inspect.Metadata):
        yield from alternatives(shape.type)
    elif isinstance(shape, inspect.UnionType):
        for member in shape.types:
            yield from alternatives(member)
    else:
        yield shape


def struct_class(shape: inspect.StructType) -> type[Struct]:
    return cast(type[Struct], get_origin(shape.cls) or shape.cls)


def item_shapes(shape: inspect.Type) -> tuple[inspect.Type, ...]:
    """The types of what a struct or a collection holds."""
    match shape:
        case inspect.StructType():
            return tuple(field.type for field in shape.fields)
        case inspect.CollectionType():
            return (shape.item_type,)
        case inspect.TupleType():
            return shape.item_types
        case inspect.DictType():
            return (shape.value_type,)
    return ()


def structs_within(shape: inspect.Type) -> Iterator[inspect.StructType]:
    """Every struct that a value of the type may be or hold, at any depth."""
    waiting, seen = [shape], set()
    while waiting:
        for each in alternatives(waiting.pop()):
            if id(each) not in seen:
                seen.add(id(each))
                waiting += item_shapes(each)
                if isinstance(each, inspect.StructType):
                    yield each


class Slot:
    """A place in a document, with the types that may stand there sorted by the JSON that they take."""

    def __init__(self, shape: inspect.Type) -> None:
        self.shape = shape  # Slots are cached by its id, so it must stay alive.
        members = list(alternatives(shape))
        self.structs = {each.tag: each for each in members if isinstance(each, inspect.StructType)}
        self.tag_field = next((each.tag_field for each in self.structs.values()), None)
        self.mapping = next((each for each in members if isinstance(each, inspect.DictType)), None)
        self.collection = next((each for each in members if isinstance(each, inspect.CollectionType)), None)
        self.fixed_tuple = next((each for each in members if isinstance(each, inspect.TupleType)), None)
        self.scalars = [each for each in members if not item_shapes(each)]
        self.holds_structs = any(structs_within(shape))

    def struct_for(self, value: Json) -> inspect.StructType | None:
        if self.tag_field is None or (self.tag_field not in value and len(self.structs) == 1):
            return next(iter(self.structs.values()), None)
        tag = value.get(self.tag_field)
        return self.structs.get(tag) if isinstance(tag, str | int) else None


_slots: dict[int, Slot] = {}


def slot_of(shape: inspect.Type) -> Slot:
    if (slot := _slots.get(id(shape))) is None:
        slot = _slots[id(shape)] = Slot(shape)
    return slot
