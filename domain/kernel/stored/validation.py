"""Checks that run when input is admitted, and never when it is read back from storage.

A struct states them in a method `validate(self) -> None`, which raises `InvalidValue`.
They must not go in `__post_init__`: msgspec calls that on every decoding, so a stricter check would lock
stored fights.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, inspect
from msgspec.json import Decoder

from ransen.domain.kernel.stored.shapes import struct_class, structs_within

T = TypeVar("T")


def admitting(kind: Any) -> Callable[[bytes | str], Any]:
    """A decoder for input: strict, and with every check."""
    decode = Decoder(kind).decode
    return lambda text: validated(decode(text))


def validated(value: T) -> T:
    """Raises ValidationError, with the path of the struct at fault, as msgspec does for its own checks."""
    _validate(value, "$")
    return value


def _validate(value: object, path: str) -> None:
    if isinstance(value, Struct):
        fields, check = _plan(type(value))
        for name, written in fields:
            _validate(getattr(value, name), f"{path}.{written}")
        try:
            if check is not None:
                check(value)
        except ValueError as error:
            raise ValidationError(str(error) if path == "$" else f"{error} - at `{path}`") from error
    elif isinstance(value, tuple | list):
        for place, item in enumerate(value):
            _validate(item, f"{path}[{place}]")
    elif isinstance(value, Mapping):
        for item in value.values():
            _validate(item, f"{path}[...]")


@cache
def _plan(kind: type[Struct]) -> tuple[tuple[tuple[str, str], ...], Callable[[Any], None] | None]:
    """The fields worth looking into, and the struct's own check."""
    shape = inspect.type_info(kind)
    assert isinstance(shape, inspect.StructType)
    # A field of a generic struct may hold any subclass of its bound.
    generic = bool(getattr(kind, "__parameters__", ()))
    fields = [field for field in shape.fields if _may_hold_check(field.type, generic)]
    return tuple((field.name, field.encode_name) for field in fields), getattr(kind, "validate", None)


def _may_hold_check(shape: inspect.Type, generic: bool) -> bool:
    kinds = [struct_class(each) for each in structs_within(shape)]
    return any(hasattr(kind, "validate") or (generic and kind.__subclasses__()) for kind in kinds)
