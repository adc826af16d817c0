"""What a combatant might do, as a ruleset lists it."""

from collections.abc import Mapping, Sequence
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


class FeatOffer(Struct, frozen=True, gc=False):
    """A feat that the command's `feats` can take, and the `max_targets` of the command with it."""

    id: str
    label: str
    max_targets: int = 1
    ranks: int = 1


class OfferOf(Struct, Generic[Commands], frozen=True, gc=False):
    """A legal command, with the choices that it allows.

    `command` is ready to send. It stays legal if its field `choose` is set to any other of `targets` or
    `cells`. `label` names the weapon, spell or item that it uses. The command can take up to `max_targets`
    targets, aim at any of a target's `parts`, have a `rank` up to `ranks`, and pay from any item in
    `pay_from`.
    """

    command: Commands
    label: str | None = None
    choose: Choice | None = None
    targets: Sequence[str] = ()
    cells: Sequence[Cell] = ()
    max_targets: int = 1
    parts: Mapping[str, Sequence[str]] = {}
    feats: Sequence[FeatOffer] = ()
    ranks: int = 1
    pay_from: Sequence[str] = ()


Offer = OfferOf[Command[Any]]


def chosen(offer: Offer, choice: str | Cell) -> Command[Any]:
    assert offer.choose is not None
    return replace(
        offer.command, **{offer.choose.value: (choice,) if offer.choose is Choice.TARGETS else choice}
    )
