"""A free roll as it is typed in chat, in BCDice's notation: a formula, then a label after a space."""

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple

from ransen.domain.kernel.dice import formula
from ransen.domain.kernel.dice.arithmetic import Parser, Roller, Sum, number_of
from ransen.domain.kernel.dice.power_notation import PowerRoll, PowerRows, parse_power_roll

# How a roll begins, in any letter case. JavaScript, Java and Python all read it alike.
BEGINNING = r"S?(?:(?:H|OH|DB)?K[0-9]+(?![A-Z]{6})|[-+*/()0-9]*(?:[0-9)]D(?![A-Z]{4})|D[0-9(]|[0-9]B[0-9]))"
_BEGINNING = re.compile(BEGINNING, re.IGNORECASE)
# Spaces around an operator do not end the formula.
_FORMULA = re.compile(
    r"(?:[-+*/(<>=≦≧]\s+(?=[-+(0-9]|[dD][0-9])|\s+(?=[-+*/)<>=≦≧]+\s*(?:[(0-9]|[dD][0-9]))|\S)+"
)
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    "=<": operator.le,
    ">=": operator.ge,
    "=>": operator.ge,
    "≦": operator.le,
    "≧": operator.ge,
    "<>": operator.ne,
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_COMPARISON = "|".join(_COMPARISONS)


class RollOutcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    AUTOMATIC_SUCCESS = "automatic_success"
    AUTOMATIC_FAILURE = "automatic_failure"


class Rolled(NamedTuple):
    """`values` are what the throws of a power roll read on the table."""

    total: int | None
    outcome: RollOutcome | None = None
    values: tuple[int, ...] = ()


class Dialect(NamedTuple):
    """With `doubles_decide`, a check of 2D6 succeeds on double sixes and fails on double ones."""

    default_sides: int = 6
    doubles_decide: bool = False


USUAL = Dialect()


class Notation(NamedTuple):
    """`powers` are the rows of the power table that `roll` may read."""

    formula: str
    label: str
    secret: bool
    roll: Callable[[Roller, PowerRows], Rolled]
    powers: tuple[int, ...] = ()


def is_a_roll(text: str) -> bool:
    """Whether a line is meant as a roll, however well it is written."""
    return _BEGINNING.match(formula.half_width(text[:40])) is not None


@lru_cache(maxsize=1024)
def parse(text: str, dialect: Dialect = USUAL) -> Notation:
    """Raises `BadNotation`."""
    text = text.strip()
    found = _FORMULA.match(formula.half_width(text).partition("//")[0])
    typed, label = ("".join(found[0].split()).upper(), text[found.end() :]) if found else ("", "")
    bare, label = typed.removeprefix("S"), label.strip().removeprefix("//").strip()
    notation = partial(Notation, label=label, secret=bare != typed)
    if re.match("(?:H|OH|DB)?K", bare):
        power = parse_power_roll(bare)
        return notation(formula=bare, roll=partial(_power_roll, power), powers=tuple(power.powers))
    if re.fullmatch("D66[ADNS]?", bare):
        return notation(formula=bare, roll=partial(_d66, bare[3:]))
    parser = Parser(bare, dialect.default_sides)
    roll = _successes(parser) if parser.sees("[0-9]+B") else _check(parser, dialect)
    if parser.at < len(bare):
        raise parser.stuck()
    with suppress(ValueError):  # A plain sum is written in the same way as a sheet's.
        bare = str(formula.parse(bare, dialect.default_sides))
    return notation(formula="1D66" if bare == "D66" else bare, roll=roll)


def _power_roll(power: PowerRoll, roll: Roller, rows: PowerRows) -> Rolled:
    total, values = power.roll(roll, rows)
    return Rolled(total, RollOutcome.AUTOMATIC_FAILURE if total is None else None, tuple(values))


def _d66(order: str, roll: Roller, _rows: PowerRows) -> Rolled:
    faces = roll(2, 6)
    tens, ones = faces if order in ("", "N") else sorted(faces, reverse=order == "D")
    return Rolled(10 * tens + ones)


def _successes(parser: Parser) -> Callable[[Roller, PowerRows], Rolled]:
    """`5B6>=4`: the total is the number of dice that pass."""
    count, _, sides = int(parser.expect("[0-9]{1,7}")), parser.expect("B"), int(parser.expect("[0-9]{1,7}"))
    parser.count_dice(count, sides)
    passes, target = _COMPARISONS[parser.expect(_COMPARISON)], number_of(parser.sum())
    return lambda roll, _rows: Rolled(sum(passes(face, target) for face in roll(count, sides)))


def _check(parser: Parser, dialect: Dialect) -> Callable[[Roller, PowerRows], Rolled]:
    """A sum, which may be compared with a target, or with `?` for one that the GM keeps back."""
    total, comparison = parser.sum(), parser.take(_COMPARISON)
    if not comparison:
        return lambda roll, _rows: Rolled(total.value(roll))
    target = None if parser.take(r"\?") else number_of(parser.sum())
    return partial(_judged, total, _COMPARISONS[comparison], target, dialect)


def _judged(
    total: Sum,
    passes: Callable[[int, int], bool],
    target: int | None,
    dialect: Dialect,
    roll: Roller,
    _rows: PowerRows,
) -> Rolled:
    dice: list[tuple[int, int]] = []

    def noting(count: int, sides: int) -> tuple[int, ...]:
        faces = roll(count, sides)
        dice.extend((face, sides) for face in faces)
        return faces

    value = total.value(noting)
    if dialect.doubles_decide and dice == [(1, 6), (1, 6)]:
        return Rolled(None, RollOutcome.AUTOMATIC_FAILURE)
    if dialect.doubles_decide and dice == [(6, 6), (6, 6)]:
        return Rolled(value, RollOutcome.AUTOMATIC_SUCCESS)
    if target is None:
        return Rolled(value)
    return Rolled(value, RollOutcome.SUCCESS if passes(value, target) else RollOutcome.FAILURE)
