"""Dice formulas as people type them: `2D6+1`, `2d10 + 5`, `２Ｄ１０＋５`."""

import re
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.values import MAX_NUMBER

MAX_DICE = 100
MAX_SIDES = 1000

FormulaText = Annotated[str, Meta(min_length=1, max_length=200)]

# Not NFKC, which reads `2d6²` as `2d62` and leaves the dashes of a Japanese keyboard alone.
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_HALF_WIDTH |= {ord(dash): ord("-") for dash in "ーｰ−‐–—"}
_TERM = re.compile(r"\s*([+-])\s*(?:([0-9]{0,7})[dD]([0-9]{0,7})|([0-9]{1,7}))\s*")


class Dice(Struct, frozen=True, gc=False):
    count: int
    sides: int
    sign: int = 1


class Formula(Struct, frozen=True, gc=False):
    dice: tuple[Dice, ...]
    bonus: int = 0

    def __str__(self) -> str:
        text = ""
        for dice in self.dice:
            text += f"{dice.sign * dice.count:+}D{dice.sides}"
        if self.bonus or not text:
            text += f"{self.bonus:+}"
        return text.removeprefix("+")


def half_width(text: str) -> str:
    return text.translate(_HALF_WIDTH)


@lru_cache(maxsize=4096)
def parse(text: str, default_sides: int | None = None) -> Formula:
    """Raises ValueError, so a struct's `validate` can check a formula by calling this."""
    rest = half_width(text).strip()
    rest = rest if rest.startswith(("+", "-")) else "+" + rest
    dice, bonus = [], 0
    while rest:
        term = _TERM.match(rest)
        if term is None or int(term[4] or 0) > MAX_NUMBER:
            raise InvalidValue(
                f"{text!r} is not a dice formula. Write one such as 2D6+1",
                f"「{text}」はダイスの式ではありません。2D6+1 のように書いてください",
                value=text,
            )
        sign, count, sides, number = term.groups()
        if number is not None:
            bonus += int(sign + number)
        elif faces := sides or default_sides:
            dice.append(Dice(int(count or 1), int(faces), int(sign + "1")))
        else:
            raise InvalidValue(
                f"{text!r} does not say how many sides its dice have. Write one such as 2D6+1",
                f"「{text}」にダイスの面数がありません。2D6+1 のように書いてください",
                value=text,
            )
        rest = rest[term.end() :]
    if sum(each.count for each in dice) > MAX_DICE:
        raise InvalidValue(
            f"{text!r} has more than {MAX_DICE} dice",
            f"「{text}」のダイスが {MAX_DICE} 個を超えています",
            value=text,
        )
    if not all(each.count >= 1 and 1 <= each.sides <= MAX_SIDES for each in dice):
        raise InvalidValue(
            f"{text!r} needs at least one die in each term, of 1 to {MAX_SIDES:,} sides",
            f"「{text}」の各項は、1～{MAX_SIDES:,} 面のダイス 1 個以上にしてください",
            value=text,
        )
    return Formula(tuple(dice), bonus)
