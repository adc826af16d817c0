"""Errors that are declared once, with a code and a sentence in each language, and worded when read.

    NOT_READY = Refusal.declare("not_ready", "{actor:who} is not ready.", "{actor:who}は準備できていません。")
    raise NOT_READY(actor=actor_id)

`{key}`         a number or text as it is, a cell, a list, `Words`, or a `Message`; None writes nothing
`{key:who}`    a combatant's id, written as its name
`{key:term}`   a term of the glossary, such as a stat, a state or a command's tag
`{key:name}`   the id of a spell, item, condition, weapon or part, written as its name
`{key:number}` an id that was counted out: `door-2` is written 2
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Any, Generic, Protocol, Self, TypeVar

from ransen.domain.kernel.base.glossary import Language, Words

# What a sentence is filled with. Each is a JSON value, `Words` or a `Message`.
Params = Mapping[str, Any]
STYLES = ("", "who", "term", "name", "number")


class Names(Protocol):
    """Turns the ids in a sentence into the names that its reader may see."""

    def who(self, combatant_id: str) -> str: ...

    def term(self, word: str, language: Language, subjects: tuple[str, ...] = ()) -> str: ...

    def name(self, thing_id: str, language: Language, subjects: tuple[str, ...] = ()) -> str: ...


def number_in(counted_id: str) -> str:
    """An id that someone chose, such as `gate`, stays whole."""
    found = re.fullmatch(r"(?:melee|door)-?([0-9]+)", counted_id)
    return found[1] if found else counted_id


def fields_of(template: str) -> list[tuple[str, str]]:
    """The name and style of each `{name:style}`."""
    return [(name, style or "") for _, name, style, _ in Formatter().parse(template) if name]


@dataclass(frozen=True, slots=True)
class Message:
    """A sentence and the values that fill it, not yet in any one language."""

    words: Words
    params: Params

    def say(self, language: Language, names: Names | None = None) -> str:
        template = language.of(self.words)
        subjects = tuple(
            self.params[name]
            for name, style in fields_of(template)
            if style == "who" and isinstance(self.params[name], str)
        )
        parts = []
        for literal, name, style, _ in Formatter().parse(template):
            parts.append(literal)
            if name:
                parts.append(_written(self.params[name], style or "", language, names, subjects))
        return "".join(parts).strip()

    def plain_params(self) -> dict[str, Any]:
        """The values for a program to read: ids and numbers, with those of inner messages, and no prose."""
        plain: dict[str, Any] = {}
        for name, value in self.params.items():
            if isinstance(value, Message):
                plain = value.plain_params() | plain
            elif value is not None and not isinstance(value, Words):
                plain[name] = value
        return plain


def message(words: Words, /, **params: Any) -> Message:
    return Message(words, params)


def _written(
    value: Any, style: str, language: Language, names: Names | None, subjects: tuple[str, ...]
) -> str:
    match value:
        case None:
            return ""
        case Words():
            return language.of(value)
        case Message():
            return value.say(language, names)
        case (int() as x, int() as y):
            return f"[{x}, {y}]"
        case tuple() | list():
            return language.listed(_written(each, style, language, names, subjects) for each in value)
        case int():
            return f"{value:,}"
    if style == "number":
        return number_in(value)
    if names is None or not style:
        return str(value)
    if style == "who":
        return names.who(value)
    return (names.term if style == "term" else names.name)(value, language, subjects)


class WordedError(Exception):
    """`code` is stable. `names` is set by whoever knows the fight that the error is about."""

    rule: str | None = None
    names: Names | None = None

    def __init__(self, code: str, message: Message) -> None:
        """Use `declare`, and call what it returns."""
        self.code = code
        self.message = message

    @classmethod
    def declare(cls, code: str, en: str, ja: str = "", *, rule: str | None = None) -> "Reason[Self]":
        """Call this at the top level of a module, so that the API reference lists the code."""
        fields = fields_of(en)
        params = frozenset(name for name, _ in fields)
        for name, style in fields + fields_of(ja):
            if name not in params or style not in STYLES:
                raise ValueError(f"{code}: the English has no {{{name}}}, or {style!r} is not a style")
        reason = Reason(cls, code, Words(en, ja), params, rule)
        REASONS.append(reason)
        return reason

    def say(self, language: Language) -> str:
        return self.message.say(language, self.names)

    @property
    def detail(self) -> str:
        """In English."""
        return self.say(Language.EN)

    @property
    def params(self) -> dict[str, Any]:
        return self.message.plain_params()

    def __str__(self) -> str:
        return self.detail

    def __reduce__(self) -> tuple[Any, ...]:
        return Exception.__new__, (type(self),), self.__dict__


E = TypeVar("E", bound=WordedError)


@dataclass(frozen=True, slots=True)
class Reason(Generic[E]):
    """One declared error. Call it with its parameters to get the exception to raise."""

    kind: type[E]
    code: str
    words: Words
    params: frozenset[str]
    rule: str | None

    def __call__(self, *, rule: str | None = None, **params: Any) -> E:
        if params.keys() != self.params:
            raise TypeError(f"{self.code} takes {sorted(self.params)}, not {sorted(params)}")
        error = self.kind(self.code, Message(self.words, params))
        error.rule = rule or self.rule
        return error


# Every reason that has been declared, those of installed rulesets too.
REASONS: list[Reason[Any]] = []
