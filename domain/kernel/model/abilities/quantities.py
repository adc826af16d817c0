"""Quantities: a number, or arithmetic on dice and named values, such as `({level} / 5 + 1)d6 + {rank}`.

Python's parser reads the arithmetic, and only the few kinds of node below are accepted. Nothing is executed.
"""

import ast
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.values import MAX_NUMBER, Number
from ransen.domain.kernel.dice.formula import MAX_DICE, MAX_SIDES, Dice, Formula, half_width, parse

MAX_NODES = 200

QuantityText = Annotated[str, Meta(min_length=1, max_length=200)]
Quantity = Number | QuantityText

# Gives the value of a name that stood in braces.
Lookup = Callable[[str], int]
Evaluate = Callable[[Lookup], int]
_DiceTerm = tuple[Evaluate, int, int]

_NAME = re.compile(r"\{([^{}]+)\}")
_DIE = re.compile(r"(?<=[0-9)_])[dD]([0-9]*)|(?<![a-z])[dD]([0-9]+)")
# A template puts its numbers in brackets.
_SIDES_IN_BRACKETS = re.compile(r"([dD])\(([0-9]+)\)")
_ARITHMETIC: dict[type[ast.AST], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: a // b if b else 0,
    ast.Mod: lambda a, b: a % b if b else 0,
}
_COMPARISONS: dict[type[ast.AST], Callable[[int, int], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_FUNCTIONS: dict[str, Callable[[list[int]], int]] = {
    "min": min,
    "max": max,
    "pick": lambda values: values[min(max(values[0], 1), len(values) - 1)],
}


class Expression(NamedTuple):
    """`dice` has each term's count, sides and sign, and `rest` is all that is added to them."""

    names: tuple[str, ...]
    dice: tuple[_DiceTerm, ...]
    rest: Evaluate
    compares: bool = False
    divides_by_zero: bool = False


def bounded(value: int) -> int:
    return MAX_NUMBER if value > MAX_NUMBER else -MAX_NUMBER if value < -MAX_NUMBER else value


def number_of(quantity: int | str, lookup: Lookup) -> int:
    """Of a quantity that has no dice."""
    return quantity if isinstance(quantity, int) else bounded(compiled(quantity).rest(lookup))


def formula_of(quantity: int | str, lookup: Lookup, default_sides: int | None) -> Formula:
    """The dice to roll, once every name has its value. Dice past the most that a formula has are left out."""
    if isinstance(quantity, int):
        return Formula((), quantity)
    expression, dice, room = compiled(quantity, default_sides), [], MAX_DICE
    for count_of, sides, sign in expression.dice:
        if (count := min(count_of(lookup), room)) > 0:
            dice.append(Dice(count, sides, sign))
            room -= count
    return Formula(tuple(dice), bounded(expression.rest(lookup)))


@lru_cache(maxsize=8192)
def compiled(text: str, default_sides: int | None = None) -> Expression:
    """Raises ValueError."""
    with suppress(ValueError):
        plain = parse(text, default_sides)
        terms = tuple((_constant(each.count), each.sides, each.sign) for each in plain.dice)
        return Expression((), terms, _constant(plain.bonus))
    names: list[str] = []

    def placeholder(found: re.Match[str]) -> str:
        names.append(found[1].strip())
        return f"_{len(names) - 1}_"

    def power(found: re.Match[str]) -> str:
        return f"1**{found[2]}" if found[2] else f"**{found[1] or default_sides or 0}"

    # Dice become `**`, which binds tighter than all else, as `d` does.
    text_with_sides = _SIDES_IN_BRACKETS.sub(r"\1\2", text)
    source = half_width(_NAME.sub(placeholder, text_with_sides.replace("｛", "{").replace("｝", "}"))).strip()
    try:
        if "**" in source or "#" in source:
            raise SyntaxError
        tree = ast.parse(_DIE.sub(power, source), mode="eval").body
        if sum(1 for _ in ast.walk(tree)) > MAX_NODES:
            raise SyntaxError
        dice: list[_DiceTerm] = []
        rest = _summed(tree, 1, names, dice)
    except (SyntaxError, IndexError, KeyError):
        example = "2D6+1, or ({level} / 2)d6 + {rank}"
        raise InvalidValue(
            f"{text!r} is not a dice formula. Write one such as {example}",
            f"「{text}」はダイスの式ではありません。2D6+1 のように書いてください",
            value=text,
        ) from None
    if not all(1 <= sides <= MAX_SIDES for _, sides, _ in dice):
        raise InvalidValue(
            f"{text!r} must say how many sides its dice have, from 1 to {MAX_SIDES:,}",
            f"「{text}」のダイスの面数を 1～{MAX_SIDES:,} で指定してください",
            value=text,
        )
    if not names and sum(count(len) for count, _, _ in dice) > MAX_DICE:
        raise InvalidValue(
            f"{text!r} has more than {MAX_DICE} dice",
            f"「{text}」のダイスが {MAX_DICE} 個を超えています",
            value=text,
        )
    by_zero = any(_divides_by_zero(node) for node in ast.walk(tree))
    return Expression(tuple(names), tuple(dice), rest, isinstance(tree, ast.Compare), by_zero)


def _divides_by_zero(node: ast.AST) -> bool:
    """Whether its divisor is always 0. One that is 0 only in some fights gives 0 there."""
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div | ast.Mod)):
        return False
    varies = any(isinstance(it, ast.Name) and it.id not in _FUNCTIONS for it in ast.walk(node.right))
    return not varies and _arithmetic(node.right, [])(len) == 0


def _constant(value: int) -> Evaluate:
    return lambda _: value


def _summed(node: ast.expr, sign: int, names: list[str], dice: list[_DiceTerm]) -> Evaluate:
    """Dice can only be added or subtracted, so each term of them is taken out into `dice`."""
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            first = _summed(left, sign, names, dice)
            second = _summed(right, sign if isinstance(op, ast.Add) else -sign, names, dice)
            return lambda lookup: first(lookup) + second(lookup)
        case ast.UnaryOp(ast.UAdd() | ast.USub() as unary, operand):
            return _summed(operand, sign if isinstance(unary, ast.UAdd) else -sign, names, dice)
        case ast.BinOp(count, ast.Pow(), ast.Constant(int(sides))):
            dice.append((_arithmetic(count, names), sides, sign))
            return _constant(0)
    value = _arithmetic(node, names)
    return value if sign > 0 else lambda lookup: -value(lookup)


def _arithmetic(node: ast.expr, names: list[str]) -> Evaluate:
    match node:
        case ast.Constant(value) if type(value) is int:
            return _constant(value)
        case ast.Name(placeholder) if re.fullmatch(r"_[0-9]+_", placeholder):
            name = names[int(placeholder[1:-1])]
            return lambda lookup: lookup(name)
        case ast.UnaryOp(ast.UAdd() | ast.USub() as unary, operand):
            inner = _arithmetic(operand, names)
            return inner if isinstance(unary, ast.UAdd) else lambda lookup: -inner(lookup)
        case ast.BinOp(left, op, right):
            return _applied(_ARITHMETIC[type(op)], _arithmetic(left, names), _arithmetic(right, names))
        case ast.Compare(left, [comparison], [right]):
            compare = _COMPARISONS[type(comparison)]
            return _applied(compare, _arithmetic(left, names), _arithmetic(right, names))
        case ast.Call(ast.Name(function_name), [_, _, *_] as arguments, []):
            function, values = _FUNCTIONS[function_name], [_arithmetic(each, names) for each in arguments]
            return lambda lookup: function([value(lookup) for value in values])
    raise SyntaxError


def _applied(function: Callable[[int, int], int], left: Evaluate, right: Evaluate) -> Evaluate:
    return lambda lookup: int(function(left(lookup), right(lookup)))
