"""The commands, events and steps that every ruleset has, and how a ruleset adds its own."""

from collections import Counter
from dataclasses import replace
from importlib.util import find_spec

from ransen.domain.kernel.engine.definitions import Catalogue, defined_in
from ransen.domain.kernel.rulings.setup import CreateFight

_FOLDERS = [
    f"ransen.domain.kernel.{name}"
    for name in ("engine", "mechanics", "abilities", "rulings", "revising", "upcasts")
]
_KERNEL = defined_in(*filter(find_spec, _FOLDERS))

COMMANDS = tuple(kind for kind in _KERNEL.commands if kind is not CreateFight)
EVENTS = _KERNEL.events
STEPS = _KERNEL.steps


def catalogue_of(package: str) -> Catalogue:
    """The kernel's messages, with every one that the package or module of this name defines."""
    own = defined_in(package)
    for kinds in ((*_KERNEL.commands, *own.commands), (*EVENTS, *own.events), (*STEPS, *own.steps)):
        for tag, uses in Counter(kind.tag() for kind in kinds).items():
            if uses > 1:
                raise TypeError(f"The tag {tag!r} is used twice, by {package} or the kernel. Choose another.")
    return Catalogue(package, replace(_KERNEL, commands=COMMANDS), own, CreateFight)
