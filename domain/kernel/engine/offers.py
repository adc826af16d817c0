"""What a combatant might do, as a ruleset lists it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.engine.messages import Command

Commands = TypeVar("Commands", bound=Command[Any], covariant=True)


class Choice(StrEnum):
    """The field of a command that takes one of an offer's targets or cells."""

    TARGET = "target"
    TARGETS = "targets"
    TO = "to"
    AT = "at"


class OfferOf(Struct, Generic[Commands], frozen=True, gc=False):
    """As listed, `command` is complete, and so is any copy with another of `targets` or `cells` in `choose`.

    `label` is the name of the weapon, spell or item that it uses.
    """

    command: Commands
    label: str | None = None
    choose: Choice | None = None
    targets: Sequence[str] = ()
    cells: Sequence[Cell] = ()


Offer = OfferOf[Command[Any]]


def chosen(offer: Offer, choice: str | Cell) -> Command[Any]:
    assert offer.choose is not None
    return replace(
        offer.command, **{offer.choose.value: (choice,) if offer.choose is Choice.TARGETS else choice}
    )
