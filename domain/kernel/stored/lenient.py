"""Decoding without the limits on input, which may have become stricter since the document was stored."""

from contextlib import suppress
from datetime import datetime
from typing import Any, Literal

import msgspec
from msgspec import Raw, ValidationError, inspect

from ransen.domain.kernel.stored.shapes import Json, slot_of, struct_class

_SCALARS: dict[type[inspect.Type], Any] = {
    inspect.NoneType: None,
    inspect.BoolType: bool,
    inspect.IntType: int,
    inspect.FloatType: float,
    inspect.StrType: str,
    inspect.BytesType: bytes,
    inspect.DateTimeType: datetime,
    inspect.AnyType: Any,
}
_COLLECTIONS: dict[type[inspect.Type], Any] = {
    inspect.VarTupleType: tuple,
    inspect.ListType: list,
    inspect.SetType: set,
    inspect.FrozenSetType: frozenset,
}


def build(value: Any, shape: inspect.Type) -> Any:
    """Like `msgspec.convert`, less `Meta` limits and unknown fields, which msgspec cannot be told to skip."""
    slot = slot_of(shape)
    if isinstance(value, dict) and (struct := slot.struct_for(value)) is not None:
        return _struct(value, struct)
    if isinstance(value, dict) and slot.mapping is not None:
        return {key: build(item, slot.mapping.value_type) for key, item in value.items()}
    if isinstance(value, list) and slot.collection is not None:
        return _COLLECTIONS[type(slot.collection)](build(item, slot.collection.item_type) for item in value)
    if isinstance(value, list) and slot.fixed_tuple and len(value) == len(slot.fixed_tuple.item_types):
        return tuple(map(build, value, slot.fixed_tuple.item_types))
    for scalar in slot.scalars:
        with suppress(ValidationError):
            return _scalar(value, scalar)
    raise ValidationError(f"Unexpected {type(value).__name__}")


def _struct(value: Json, struct: inspect.StructType) -> Any:
    if any(field.required and field.encode_name not in value for field in struct.fields):
        raise ValidationError("A required field is missing")
    given = [field for field in struct.fields if field.encode_name in value]
    return struct_class(struct)(**{each.name: build(value[each.encode_name], each.type) for each in given})


def _scalar(value: Any, shape: inspect.Type) -> Any:
    match shape:
        case inspect.RawType():
            return Raw(msgspec.json.encode(value))
        case inspect.EnumType():
            return msgspec.convert(value, shape.cls)
        case inspect.LiteralType():
            return msgspec.convert(value, Literal[shape.values])
    if type(shape) not in _SCALARS:
        raise ValidationError("Unexpected value")
    return msgspec.convert(value, _SCALARS[type(shape)])
