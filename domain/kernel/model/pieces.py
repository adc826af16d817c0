"""A combatant as a piece for CCFOLIA or Udonarium: labelled numbers, and lines for the dice bot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import MAX_NUMBER


@dataclass(frozen=True)
class Stat:
    """A number of the sheet. `field` is its name there, or `skills.stealth` for a key of a mapping."""

    field: str
    words: Words
    least: int = -MAX_NUMBER
    most: int = MAX_NUMBER
    required: bool = False


# Every sheet has these two, each with a maximum in the field `max_` and its name.
HP = Stat("hp", Words("HP", "HP"), required=True)
MP = Stat("mp", Words("MP", "MP"), least=0)


@dataclass(frozen=True)
class Gauge:
    label: str
    value: int
    maximum: int


@dataclass(frozen=True)
class Card:
    """`numbers` is by label. `gauges` are those beyond HP and MP."""

    numbers: Mapping[str, int] = field(default_factory=dict)
    gauges: tuple[Gauge, ...] = ()
    palette: tuple[str, ...] = ()
    initiative: int | None = None


@dataclass(frozen=True)
class PieceRules:
    """`card` takes the ruleset's view of a combatant whose sheet is known. `dice_bot` is BCDice's name."""

    stats: tuple[Stat, ...] = ()
    card: Callable[[Any], Card] = lambda _: Card()
    dice_bot: str = "DiceBot"
