"""A combatant as a piece for CCFOLIA or Udonarium: labelled numbers, and lines for the dice bot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import MAX_NUMBER
from ransen.domain.kernel.dice.formula import Formula
from ransen.domain.kernel.model.abilities.ability import Activity
from ransen.domain.kernel.model.abilities.effects import Rolled
from ransen.domain.kernel.model.abilities.quantities import Lookup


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
class AbilityUse:
    """An ability of a sheet, away from any fight. `value_of` gives the names in its quantities."""

    sheet: Any
    activity: Activity
    value_of: Lookup


@dataclass(frozen=True)
class PieceRules:
    """`card` takes the ruleset's view of a combatant whose sheet is known. `dice_bot` is BCDice's name.

    `check` and `power_roll` give the dice bot's command for an ability's roll, if it has one.
    """

    stats: tuple[Stat, ...] = ()
    card: Callable[[Any], Card] = lambda _: Card()
    dice_bot: str = "DiceBot"
    check: Callable[[AbilityUse], str | None] = lambda _: None
    power_roll: Callable[[AbilityUse, Rolled], str | None] = lambda _use, _effect: None


def constant(value: int) -> str:
    """BCDice takes a bare number for chat, and answers only its `C` command."""
    return f"C({value})"


def dice_command(formula: Formula, bonus: int = 0) -> str:
    if not formula.dice:
        return constant(formula.bonus + bonus)
    return str(Formula(formula.dice, formula.bonus + bonus))
