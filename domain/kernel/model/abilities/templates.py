"""Templates: abilities with parameters. They hold a mechanism, and the table gives the numbers."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, TypeVar

import msgspec

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.names import understood
from ransen.domain.kernel.base.values import Plain
from ransen.domain.kernel.model.abilities.ability import Ability, Argument

A = TypeVar("A", bound=Ability)

_ESSENTIAL = frozenset({"resource", "value", "percent"})
_SLOT = re.compile(r"\$([a-z_]+)")


class ParameterType(StrEnum):
    """A `quantity` is a number or arithmetic, and a `formula` may have dice too. A `name` is one line."""

    NUMBER = "number"
    QUANTITY = "quantity"
    FORMULA = "formula"
    TEXT = "text"
    NAME = "name"
    STAT = "stat"
    RESIST = "resist"
    CONDITION = "condition"
    CHOICE = "choice"


class Parameter(Plain, frozen=True, kw_only=True):
    """One that is not `required` and has no `default` leaves out whatever in the template mentions it."""

    id: str
    type: ParameterType
    label: str
    label_ja: str
    required: bool = True
    default: int | str | None = None
    choices: tuple[str, ...] = ()
    minimum: int | None = None

    def fault(self, value: Argument) -> Words | None:
        """What the value should have been, if it is of the wrong kind or too small."""
        if self.choices:
            listed = ", ".join(self.choices)
            return None if value in self.choices else Words(f"one of: {listed}", f"{listed} のどれか")
        if isinstance(value, int) and self.minimum is not None and value < self.minimum:
            return Words(f"{self.minimum} or more", f"{self.minimum} 以上の数")
        if self.type is ParameterType.NUMBER:
            return None if type(value) is int else Words("a whole number", "整数")
        if self.type in (ParameterType.QUANTITY, ParameterType.FORMULA):
            return None if type(value) in (int, str) else Words("a whole number or a formula", "整数か式")
        return None if isinstance(value, str) and value else Words("a text", "文字列")


class Template(Plain, frozen=True, kw_only=True):
    """`ability` is an entry of the content's `section`, in which `$x` stands for the parameter `x`.

    `aliases` are the other names by which sheets call it.
    """

    id: str
    name: str
    name_ja: str
    text: str
    text_ja: str
    aliases: tuple[str, ...] = ()
    section: str = "abilities"
    parameters: tuple[Parameter, ...] = ()
    ability: Mapping[str, Any]

    @property
    def needs_numbers(self) -> bool:
        return any(each.required for each in self.parameters)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.id, self.name, self.name_ja, *self.aliases)


Templates = Mapping[str, Template]


def read_templates(*documents: bytes) -> Templates:
    """Each document is a JSON list of templates."""
    return {each.id: each for text in documents for each in msgspec.json.decode(text, type=list[Template])}


def find_template(templates: Templates, name: str) -> Template | None:
    """By its id, either of its names or an alias, whatever the letter case or width."""
    found = name if name in templates else understood(name, {key: it.names for key, it in templates.items()})
    return templates.get(found or "")


def expanded(entry: A, template: Template) -> A:
    """The whole ability, whose `with` is known to be right. Raises ValidationError."""
    given = {key: value for key, value in entry.arguments.items() if value is not None}
    values = {each.id: given.get(each.id, each.default) for each in template.parameters}
    numeric = {
        each.id
        for each in template.parameters
        if each.type in (ParameterType.NUMBER, ParameterType.QUANTITY, ParameterType.FORMULA)
    }
    words = {} if entry.name or entry.name_ja else {"name": template.name, "name_ja": template.name_ja}
    if not (entry.text or entry.text_ja):
        words |= {"text": template.text, "text_ja": template.text_ja}
    fields = words | _filled(template.ability, values, numeric) | msgspec.to_builtins(entry)
    return msgspec.convert(fields, type(entry))


def _filled(value: Any, values: Mapping[str, Argument], numeric: set[str]) -> Any:
    """A text that mentions a parameter with no value is None, and is left out of what holds it.

    So is a list or an object of which nothing is left, or a cost or a modifier that has lost what it needs.
    """
    if isinstance(value, Mapping):
        kept = {key: new for key, old in value.items() if (new := _filled(old, values, numeric)) is not None}
        return None if value and (not kept or (value.keys() - kept.keys()) & _ESSENTIAL) else kept
    if isinstance(value, list):
        return [new for old in value if (new := _filled(old, values, numeric)) is not None] or None
    if not isinstance(value, str):
        return value
    if whole := _SLOT.fullmatch(value):
        return values[whole[1]]
    if any(values[name] is None for name in _SLOT.findall(value)):
        return None
    return _SLOT.sub(lambda at: f"({values[at[1]]})" if at[1] in numeric else str(values[at[1]]), value)
