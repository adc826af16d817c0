"""A row of results, printed as a line of a Markdown table."""

from dataclasses import dataclass

HEADER = "| What | Measured | Result | Target | |\n|---|---|---|---|---|"


@dataclass
class Row:
    what: str
    measured: str
    value: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "×"

    def __str__(self):
        result = "" if self.value is None else f"{self.value:.{2 if self.unit == '×' else 0}f}{self.unit}"
        target = verdict = ""
        if self.at_least is not None:
            target, verdict = f"≥ {self.at_least:g}{self.unit}", _verdict(self.value >= self.at_least)
        if self.at_most is not None:
            target, verdict = f"≤ {self.at_most:g}{self.unit}", _verdict(self.value <= self.at_most)
        return f"| {self.what} | {self.measured} | {result} | {target} | {verdict} |"


def _verdict(holds):
    return "met" if holds else "**missed**"
