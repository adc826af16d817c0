"""A chat palette: a dice bot's lines, whose `{variables}` come from `//name=value` lines and the piece."""

import re
from collections.abc import Mapping

from ransen.domain.kernel.model.abilities.quantities import compiled
from ransen.services.imports.typed import composed

MAX_LINES = 5000
MAX_LINE_CHARS = 300
MAX_FORMULA_CHARS = 200
MAX_DEPTH = 12

_DEFINITION = re.compile(r"//([^=]+)=(.*)")
_VARIABLE = re.compile(r"\{([^{}]+)\}")


class Palette:
    """`lines` has each command with the label after it."""

    def __init__(self, text: str, values: Mapping[str, str]) -> None:
        lines = [composed(line.strip()[:MAX_LINE_CHARS]) for line in text.splitlines()[:MAX_LINES]]
        defined = {
            found[1].strip(): found[2].strip() for line in lines if (found := _DEFINITION.fullmatch(line))
        }
        self.variables = defined | dict(values)
        self.lines = [line for line in lines if line and not line.startswith(("//", "###"))]
        self._numbers: dict[str, int | None] = {}

    def find(self, pattern: str) -> list[re.Match[str]]:
        return [found for line in self.lines if (found := re.fullmatch(pattern, line))]

    def text(self, formula: str) -> str:
        """With its variables written out once, for a formula that has dice."""
        return _VARIABLE.sub(lambda name: self.variables.get(name[1], "0")[:MAX_FORMULA_CHARS], formula)

    def number(self, formula: str) -> str:
        """The value of arithmetic such as `{冒険者}+({生命}/6)`, or "" if it has none."""
        value = self._evaluate(formula, 0)
        return "" if value is None else str(value)

    def _evaluate(self, formula: str, depth: int) -> int | None:
        try:
            expression = compiled(formula[:MAX_FORMULA_CHARS].strip())
        except (ValueError, RecursionError):
            return None
        values = {name: self._variable(name, depth + 1) for name in expression.names}
        if expression.dice or None in values.values():
            return None
        return max(min(expression.rest(lambda name: values[name] or 0), 10**6), -(10**6))

    def _variable(self, name: str, depth: int) -> int | None:
        if name not in self._numbers:
            self._numbers[name] = None  # so that one that names itself has no value
            if name in self.variables and depth < MAX_DEPTH:
                self._numbers[name] = self._evaluate(self.variables[name] or "0", depth)
        return self._numbers[name]
