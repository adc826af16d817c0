"""Sums of dice and numbers in BCDice's notation: `2D6+3`, `(2D+2)/2U`, `4D6KH3`."""

import re
from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.dice.formula import MAX_DICE, MAX_SIDES

# No total may pass this, so every client can hold it exactly.
MAX_TOTAL = 10**12
MAX_DEPTH = 20

# Given how many dice and of how many sides, their faces.
Roller = Callable[[int, int], tuple[int, ...]]

_UNREADABLE = Words("it cannot be read from '{rest}' on", "「{rest}」から先を読めません")
_UNFINISHED = Words("it ends too soon", "式が途中で終わっています")
_DICE_LIMITS = Words(
    f"a formula has 1 to {MAX_DICE} dice, of 1 to {MAX_SIDES:,} sides",
    f"ダイスは 1～{MAX_DICE} 個、1～{MAX_SIDES:,} 面までです",
)
_TOO_LARGE = Words("its total could be too large", "合計が大きくなりすぎます")
_TOO_DEEP = Words("its brackets or signs go too deep", "括弧や符号の入れ子が深すぎます")
_NOT_A_NUMBER = Words("it has dice where only a number can stand", "数値しか書けない場所にダイスがあります")

_ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "F": floor,
    "U": ceil,
    "C": ceil,
    "R": lambda exact: floor(abs(exact) + Fraction(1, 2)) * (-1 if exact < 0 else 1),
}
# Of the faces in rising order, those that count.
_FILTERS: dict[str, Callable[[list[int], int], list[int]]] = {
    "KH": lambda faces, count: faces[::-1][:count],
    "KL": lambda faces, count: faces[:count],
    "DH": lambda faces, count: faces[::-1][count:],
    "DL": lambda faces, count: faces[count:],
}
_SHORTHANDS = {"MAX": "KH", "MIN": "KL"}


class BadNotation(ValueError):
    def __init__(self, cause: Words, **values: object) -> None:
        self.cause = Words(cause.en.format(**values), cause.ja.format(**values))
        super().__init__(self.cause.en)


class Sum(NamedTuple):
    """`most` bounds its size, whatever is rolled."""

    value: Callable[[Roller], int]
    most: int
    has_dice: bool = False


def constant(number: int) -> Sum:
    return Sum(lambda _: number, abs(number))


def number_of(term: Sum) -> int:
    if term.has_dice:
        raise BadNotation(_NOT_A_NUMBER)
    return term.value(lambda _count, _sides: ())


class Parser:
    """Reads upper-case text without spaces. `rounding` is that of a `/` that names none, outside brackets."""

    def __init__(self, text: str, default_sides: int, rounding: str = "F") -> None:
        self.text, self.at, self.rounding = text, 0, rounding
        self._default_sides, self._dice, self._depth = default_sides, 0, 0

    def take(self, pattern: str) -> str:
        found = re.compile(pattern).match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found[0] if found else ""

    def sees(self, pattern: str) -> bool:
        return re.compile(pattern).match(self.text, self.at) is not None

    def expect(self, pattern: str) -> str:
        if not (taken := self.take(pattern)):
            raise self.stuck()
        return taken

    def stuck(self) -> BadNotation:
        rest = self.text[self.at :]
        return BadNotation(_UNREADABLE, rest=rest) if rest else BadNotation(_UNFINISHED)

    def count_dice(self, count: int, sides: int) -> None:
        self._dice += count
        if count < 1 or self._dice > MAX_DICE or not 1 <= sides <= MAX_SIDES:
            raise BadNotation(_DICE_LIMITS)

    def sum(self, first: Sum | None = None) -> Sum:
        total = first or self._product()
        while sign := self.take("[+-]"):
            total = _combined(total, sign, self._product())
        return total

    def _product(self) -> Sum:
        product = self.signed()
        while operator := self.take("[*/]"):
            other = self.signed()
            named = self.take("[FUCR]") if operator == "/" and (self._depth or self.rounding == "F") else ""
            rounding = named or ("F" if self._depth else self.rounding)
            product = _combined(product, "*" if operator == "*" else rounding, other)
        return product

    def signed(self) -> Sum:
        signs = self.take("[+-]*")
        term = self._dice_or_number()
        return _combined(constant(0), "-", term) if signs.count("-") % 2 else term

    def _dice_or_number(self) -> Sum:
        counted = constant(1) if self.sees("D[0-9(]") else self.term()
        if not self.take("D(?!B)"):
            return counted
        count, sides = (
            number_of(counted),
            number_of(self.term()) if self.sees("[0-9(]") else self._default_sides,
        )
        self.count_dice(count, sides)
        if not (name := self.take("KH|KL|DH|DL|MAX|MIN")):
            return Sum(lambda roll: sum(roll(count, sides)), count * sides, True)
        kept = number_of(self.term()) if name in _FILTERS and self.sees("[0-9(]") else 1
        if kept < 0:
            raise BadNotation(_DICE_LIMITS)
        keep = _FILTERS[_SHORTHANDS.get(name, name)]
        return Sum(lambda roll: sum(keep(sorted(roll(count, sides)), kept)), count * sides, True)

    def term(self) -> Sum:
        if not self.take(r"\("):
            return constant(int(self.expect("[0-9]{1,7}")))
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise BadNotation(_TOO_DEEP)
        inner = self.sum()
        self.expect(r"\)")
        self._depth -= 1
        return inner


def _combined(left: Sum, operator: str, right: Sum) -> Sum:
    """`operator` is + - *, or the rounding of a division. Dividing by 0 gives 1, as in BCDice."""

    def value(roll: Roller) -> int:
        first, second = left.value(roll), right.value(roll)
        if operator in _ROUNDINGS:
            return _ROUNDINGS[operator](Fraction(first, second)) if second else 1
        return first * second if operator == "*" else first + second if operator == "+" else first - second

    most = {"*": left.most * right.most, "+": left.most + right.most, "-": left.most + right.most}
    if (bound := most.get(operator, max(left.most, 1))) > MAX_TOTAL:
        raise BadNotation(_TOO_LARGE)
    return Sum(value, bound, left.has_dice or right.has_dice)
