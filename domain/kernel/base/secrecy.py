"""The one redaction step. A field is secret, and reads null for players, unless its type says otherwise.

`Public[T]`                          anyone sees it; structs inside it are redacted in their turn
`Who`                                the struct is about this combatant, and is absent while it is hidden
`Mention`, `Mentions`                ids of combatants, less the hidden ones
`Annotated[T, Known("a", "b")]`      seen whole, if the sheets of the combatants in fields a and b are known
`Annotated[bool, AbsentIfFalse("a")]`  public; but while it is false, the struct is absent unless a's is known
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, Protocol, Self, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.values import Plain

T = TypeVar("T")
S = TypeVar("S", bound=Struct)


class Mark(Enum):
    PUBLIC = auto()
    SUBJECT = auto()
    MENTION = auto()


class Known:
    def __init__(self, *fields: str) -> None:
        self.fields = fields


class AbsentIfFalse(Known):
    pass


Public = Annotated[T, Mark.PUBLIC]
Who = Annotated[str, Mark.SUBJECT]
MaybeWho = Annotated[str | None, Mark.SUBJECT]
Mention = Annotated[str | None, Mark.MENTION]
Mentions = Annotated[tuple[str, ...], Mark.MENTION]

# The usual marks: a field is seen if the sheet of the event's `combatant`, `actor` or `target` is known.
OWNERS = Known("combatant")
ACTORS = Known("actor")
TARGETS = Known("target")


class Secretive(Protocol):
    @property
    def hidden(self) -> bool: ...

    @property
    def known(self) -> bool: ...


class Visibility:
    """Which combatants players can see, and whose sheets they know.

    A removed combatant is looked up in `earlier`, the state before the event.
    """

    __slots__ = ("combatants", "earlier", "seats")

    def __init__(
        self, combatants: Mapping[str, Secretive], earlier: Mapping[str, Secretive], seats: Mapping[str, str]
    ) -> None:
        self.combatants = combatants
        self.earlier = earlier
        self.seats = seats

    def sees(self, combatant_id: str) -> bool:
        combatant = self.combatants.get(combatant_id) or self.earlier.get(combatant_id)
        return combatant is not None and not combatant.hidden

    def knows(self, combatant_id: str) -> bool:
        combatant = self.combatants.get(combatant_id) or self.earlier.get(combatant_id)
        if combatant is None or combatant.hidden:
            return False
        return combatant.known or combatant_id in self.seats


class NamesCombatants(Plain, frozen=True):
    """A value that may hold ids of combatants. Redaction removes the hidden ones with `without_hidden`."""

    def without_hidden(self, visibility: Visibility) -> Self:
        return self


class Plan(Struct, frozen=True):
    """The fields of one struct type, grouped by what redaction does to them."""

    subjects: tuple[str, ...]
    secrets: dict[str, Any]
    mentions: tuple[str, ...]
    nested: tuple[str, ...]
    guarded: tuple[tuple[tuple[str, ...], dict[str, None]], ...]
    naming: tuple[str, ...]
    telling: tuple[tuple[str, tuple[str, ...]], ...]


@cache
def plan_of(kind: type[Struct]) -> Plan:
    hints = get_type_hints(kind, include_extras=True)
    marks = {name: _mark(hints[name]) for name in kind.__struct_fields__}

    def where(holds: Callable[[object], bool]) -> tuple[str, ...]:
        return tuple(name for name, mark in marks.items() if holds(mark))

    guarded: dict[tuple[str, ...], dict[str, None]] = {}
    for name, mark in marks.items():
        if isinstance(mark, Known) and not isinstance(mark, AbsentIfFalse):
            guarded.setdefault(mark.fields, {})[name] = None
    return Plan(
        subjects=where(lambda mark: mark is Mark.SUBJECT),
        secrets=dict.fromkeys(where(lambda mark: mark is None)),
        mentions=where(lambda mark: mark is Mark.MENTION),
        nested=tuple(name for name in where(lambda mark: mark is Mark.PUBLIC) if _nests(hints[name])),
        guarded=tuple(guarded.items()),
        naming=tuple(
            name
            for name in where(lambda mark: isinstance(mark, Known) or mark is Mark.PUBLIC)
            if _names_combatants(hints[name])
        ),
        telling=tuple((name, mark.fields) for name, mark in marks.items() if isinstance(mark, AbsentIfFalse)),
    )


def _mark(hint: object) -> Mark | Known | None:
    extras = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
    return next((extra for extra in extras if isinstance(extra, Mark | Known)), None)


def _nests(hint: object) -> bool:
    kind = get_origin(hint) or hint
    if isinstance(kind, type) and issubclass(kind, Struct):
        return not issubclass(kind, Plain)
    return any(map(_nests, (hint.__bound__,) if isinstance(hint, TypeVar) else get_args(hint)))


def _names_combatants(hint: object) -> bool:
    if isinstance(hint, type) and issubclass(hint, NamesCombatants):
        return True
    return any(map(_names_combatants, (hint.__bound__,) if isinstance(hint, TypeVar) else get_args(hint)))


def redact(value: S, visibility: Visibility) -> S | None:
    """What players see of a struct. Only encode the result: it has nulls that its types do not allow."""
    plan = plan_of(type(value))
    for name in plan.subjects:
        subject = getattr(value, name)
        if subject is not None and not visibility.sees(subject):
            return None
    if plan.telling:
        for flag, owners in plan.telling:
            if not getattr(value, flag) and not all(visibility.knows(getattr(value, it)) for it in owners):
                return None
    changes: dict[str, object] = plan.secrets
    for owners, nulls in plan.guarded:
        for name in owners:
            owner = getattr(value, name)
            if owner is not None and not visibility.knows(owner):
                changes = changes | nulls
                break
    if plan.naming or plan.mentions or plan.nested:
        changes = changes.copy()
        for name in plan.naming:
            if name not in changes and (held := getattr(value, name)):
                changes[name] = without_hidden(held, visibility)
        for name in plan.mentions:
            changes[name] = _mentioned(getattr(value, name), visibility)
        for name in plan.nested:
            changes[name] = _within(getattr(value, name), visibility)
    return replace(value, **changes) if changes else value


def without_hidden(held: Any, visibility: Visibility) -> Any:
    """Of a `NamesCombatants`, or a tuple of them."""
    if isinstance(held, tuple):
        return tuple([each.without_hidden(visibility) for each in held])
    return held.without_hidden(visibility)


def _mentioned(ids: str | tuple[str, ...] | None, visibility: Visibility) -> object:
    if isinstance(ids, tuple):
        return tuple(filter(visibility.sees, ids))
    return ids if ids is not None and visibility.sees(ids) else None


def _within(value: object, visibility: Visibility) -> object:
    if isinstance(value, tuple):
        return tuple([seen for item in value if (seen := redact(item, visibility)) is not None])
    if isinstance(value, Mapping):
        return {key: seen for key, item in value.items() if (seen := redact(item, visibility)) is not None}
    return redact(value, visibility) if isinstance(value, Struct) else None
