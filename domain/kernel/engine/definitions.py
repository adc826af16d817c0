"""Finding the commands, events, steps and upcasts of a package, so that no list of them is kept by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from ransen.domain.kernel.engine.messages import Command, Event, Message, Step
from ransen.domain.kernel.stored.upcasting import Upcast


@dataclass(frozen=True)
class Definitions:
    commands: tuple[type[Message], ...]
    events: tuple[type[Message], ...]
    steps: tuple[type[Message], ...]
    upcasts: tuple[Upcast, ...]


@dataclass(frozen=True)
class Catalogue:
    """All that a ruleset's fights can store. `creation` is the command of a fight's first commit."""

    package: str
    kernel: Definitions
    own: Definitions
    creation: type[Message]


def defined_in(*names: str) -> Definitions:
    """What these modules or packages define, at any depth. A message counts if it has a tag."""
    kinds: dict[type[Message], None] = {}
    upcasts: dict[Upcast, None] = {}
    for module in (each for name in names for each in _modules(name)):
        for value in vars(module).values():
            if isinstance(value, Upcast):
                upcasts[value] = None
            elif _is_message_of(module, value):
                kinds[value] = None

    def of(base: type[Message]) -> tuple[type[Message], ...]:
        return tuple(kind for kind in kinds if issubclass(kind, base))

    return Definitions(of(Command), of(Event), of(Step), tuple(upcasts))


def _modules(name: str) -> Iterator[ModuleType]:
    module = import_module(name)
    yield module
    for child in iter_modules(getattr(module, "__path__", ())):
        if child.name != "__main__":
            yield from _modules(f"{name}.{child.name}")


def _is_message_of(module: ModuleType, value: object) -> bool:
    is_own = isinstance(value, type) and value.__module__ == module.__name__
    return is_own and isinstance(value, type) and issubclass(value, Message) and bool(value.tag())
