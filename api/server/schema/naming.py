"""Finds the types that get a schema of their own, and names them: a ruleset's carry its prefix."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args, get_origin

from msgspec import inspect

from ransen.domain.kernel.engine.ruleset import Ruleset

DEEPEST_MODULE = 4


def named_types(roots: Iterable[Any]) -> list[Any]:
    """Every struct, enum and the like that these types reach."""
    found: dict[Any, None] = {}
    waiting = list(inspect.multi_type_info(roots))
    while waiting:
        info = waiting.pop()
        if (kind := getattr(info, "cls", None)) is not None:
            if kind in found:
                continue
            found[kind] = None
        waiting.extend(_parts(info))
    return list(found)


def _parts(info: inspect.Type) -> Iterator[inspect.Type]:
    yield from (field.type for field in getattr(info, "fields", ()))
    for many in ("types", "item_types"):
        yield from getattr(info, many, ())
    for one in ("type", "item_type", "key_type", "value_type"):
        if hasattr(info, one):
            yield getattr(info, one)


def names_of(kinds: Sequence[Any], rulesets: Sequence[Ruleset]) -> dict[Any, str]:
    """Types that would share a name are told apart by as much of their modules' paths as it takes."""
    names = {kind: _name(kind, rulesets, "") for kind in kinds}
    for depth in range(1, DEEPEST_MODULE + 1):
        uses = Counter(names.values())
        names |= {kind: _name(kind, rulesets, _path(kind, depth)) for kind in kinds if uses[names[kind]] > 1}
    assert len(set(names.values())) == len(names), Counter(names.values()).most_common(1)
    return names


def class_of(kind: Any) -> Any:
    return get_origin(kind) or kind


def owner_of(kind: Any, rulesets: Sequence[Ruleset]) -> Ruleset | None:
    """The ruleset in whose package a type, or one that it is filled with, is defined."""
    modules = [f"{module}." for module in _modules(kind)]
    for ruleset in rulesets:
        if any(module.startswith(f"{ruleset.types.catalogue.package}.") for module in modules):
            return ruleset
    return None


def pascal(words: str) -> str:
    return "".join(word.capitalize() for word in words.replace("-", "_").split("_"))


def _name(kind: Any, rulesets: Sequence[Ruleset], qualifier: str) -> str:
    name: str = class_of(kind).__name__.lstrip("_")
    if (owner := owner_of(kind, rulesets)) is None:
        return qualifier + name
    first_word = pascal(owner.id.partition("-")[0])  # Its classes may start with this.
    return pascal(owner.id) + qualifier + name.removeprefix(first_word)


def _path(kind: Any, depth: int) -> str:
    return pascal("_".join(class_of(kind).__module__.split(".")[-depth:]))


def _modules(kind: Any) -> Iterator[str]:
    yield getattr(class_of(kind), "__module__", "")
    for argument in get_args(kind):
        yield from _modules(argument)
