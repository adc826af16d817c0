"""Turns one field of an event into text, by its type or by the style that a phrase gives it."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from msgspec import Struct

from ransen.domain.explain.reading import Fields
from ransen.domain.explain.usual_reasons import reason_in
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.secrecy import plan_of
from ransen.domain.kernel.base.values import Modifier, Stack
from ransen.domain.kernel.base.wording import number_in
from ransen.domain.kernel.model.combatant import Condition, TimedModifier

# Takes a JSON value that is not null, and returns its text.
Writer = Callable[[Voice, Any], str]


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def _modifier(voice: Voice, modifier: Fields) -> str:
    return f"{voice.thing(modifier['source'])} {signed(modifier['value'])}"


def _changes(voice: Voice, modifiers: list[Fields]) -> str:
    return voice.language.listed(_modifier(voice, each) for each in modifiers if each["value"])


def _orders(voice: Voice, orders: Fields) -> str:
    return voice.language.listed(
        f"{voice.thing(kind)} → {voice.term(order)}" for kind, order in orders.items()
    )


def _verbatim(_: Voice, value: object) -> str:
    return str(value)


def _faces(_: Voice, faces: list[int]) -> str:
    return f"[{', '.join(map(str, faces))}]"


def _cell(_: Voice, cell: list[int]) -> str:
    return f"({cell[0]}, {cell[1]})"


_BY_TYPE: dict[object, Writer] = {
    str: _verbatim,
    int: _verbatim,
    float: _verbatim,
    bool: lambda voice, flag: voice.term("yes" if flag else "no"),
    tuple[int, ...]: _faces,
    tuple[int, int]: _cell,
    Modifier: _modifier,
    TimedModifier: lambda voice, timed: f"{voice.term(timed['stat'])} ({_modifier(voice, timed)})",
    Condition: lambda voice, condition: voice.thing(condition["id"]),
    Stack: lambda voice, stack: f"{voice.thing(stack['item'])} ×{stack['count']}",
}
_BY_STYLE: dict[str, Writer] = {
    "term": Voice.term,
    "who": Voice.name,
    "name": Voice.thing,
    "number": lambda _, counted_id: number_in(counted_id),
    "reason": lambda voice, reason: reason_in(voice.language, reason),
    "signed": lambda _, value: signed(value),
}
# These take the whole field, where the styles above take each of its items.
_BY_COLLECTION_STYLE: dict[str, Writer] = {
    "first": lambda _, items: str(items[0]),
    "count": lambda _, items: str(len(items)),
    "changes": _changes,
    "orders": _orders,
}


@cache
def field_types(kind: type[Struct]) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {name: _bare(hints[name]) for name in kind.__struct_fields__}


def is_optional(kind: type[Struct], field: str) -> bool:
    return NoneType in get_args(get_type_hints(kind)[field])


def _bare(hint: Any) -> Any:
    if get_origin(hint) in (Union, UnionType):
        return _bare(next(option for option in get_args(hint) if option is not NoneType))
    return hint.__bound__ if isinstance(hint, TypeVar) else hint


def item_type(hint: Any) -> Any:
    """The `T` of `tuple[T, ...]`, or None for any other type."""
    arguments = get_args(hint)
    return _bare(arguments[0]) if get_origin(hint) is tuple and arguments[-1] is ... else None


def writer_for(kind: type[Struct], field: str, style: str = "") -> Writer:
    """Raises KeyError for a field, style or type that has no wording."""
    hint, plan = field_types(kind)[field], plan_of(kind)
    if style in _BY_COLLECTION_STYLE:
        return _BY_COLLECTION_STYLE[style]
    return _writer(hint, style or ("who" if field in (*plan.subjects, *plan.mentions) else ""))


def _writer(hint: Any, style: str) -> Writer:
    if not style and hint in _BY_TYPE:
        return _BY_TYPE[hint]
    if (item := item_type(hint)) is not None:
        write = _writer(item, style)
        return lambda voice, items: voice.language.listed([write(voice, each) for each in items])
    if style:
        return _BY_STYLE[style]
    return Voice.term if isinstance(hint, type) and issubclass(hint, Enum) else _BY_TYPE[hint]
