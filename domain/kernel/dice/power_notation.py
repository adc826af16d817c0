"""Power rolls in BCDice's notation, such as `K20+5@10$+1`. The rows of the power table come from outside."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.dice.arithmetic import BadNotation, Parser, Roller, constant, number_of

HIGHEST_POWER = 100
USUAL_CRITICAL = 10
NEVER_CRITICAL = 13

# By power, as text. Each has the ten numbers for the rolls 3 to 12.
PowerRows = Mapping[str, tuple[int, ...]]

_TWICE = Words(
    "'{option}' repeats or contradicts an earlier option", "「{option}」が前の指定と重複しています"
)
_ENDLESS = Words("its critical value must be {least} or more", "クリティカル値は {least} 以上にしてください")
_SCALES = {"H": Fraction(1, 2), "OH": Fraction(3, 2), "DB": Fraction(2)}
# Options that exclude each other share a name here.
_EXCLUSIVE = {"[": "@", "-": "+", "GF": "die", "SF": "die", "TF": "die"} | dict.fromkeys(_SCALES, "scale")


@dataclass
class PowerRoll:
    """Each field is one option: see docs/chat.md. `fixed_die` stands in for one of the two dice."""

    power: int
    bonus: int = 0
    critical: int = USUAL_CRITICAL
    scale: Fraction = Fraction(1)
    after_scaling: int = 0
    first_is: int = 0
    first_plus: int = 0
    first_plus_up_to: int = 12
    each_plus: int = 0
    power_per_critical: int = 0
    damage_per_critical: int = 0
    doubled_die: bool = False
    fixed_die: int = 0
    fixed_only_first: bool = False
    zero_up_to: int = 2

    def power_at(self, criticals: int) -> int:
        return min(max(self.power + criticals * self.power_per_critical, 0), max(self.power, HIGHEST_POWER))

    @property
    def powers(self) -> list[int]:
        """Every row that it could read."""
        return sorted({self.power_at(count) for count in range(1001 if self.power_per_critical else 1)})

    def roll(self, roll: Roller, rows: PowerRows) -> tuple[int | None, list[int]]:
        """The total, which is None for an automatic failure, and what each throw read on the table."""
        values: list[int] = []
        while True:
            thrown = self._throw(roll, is_first=not values)
            pips = thrown + (self.first_plus if not values and thrown <= self.first_plus_up_to else 0)
            pips = 2 if thrown <= 2 else min(max(pips + (self.each_plus if pips != 2 else 0), 2), 12)
            if pips == 2 and not values:
                return None, []
            values.append(rows[str(self.power_at(len(values)))][pips - 3] if pips > self.zero_up_to else 0)
            if pips < self.critical:
                total = sum(values) + self.bonus + self.damage_per_critical * (len(values) - 1)
                return ceil(total * self.scale) + self.after_scaling, values

    def _throw(self, roll: Roller, is_first: bool) -> int:
        if self.fixed_die and (is_first or not self.fixed_only_first):
            thrown = roll(1, 6)[0] + self.fixed_die
        else:
            thrown = 2 * roll(1, 6)[0] if self.doubled_die else sum(roll(2, 6))
        return self.first_is if is_first and self.first_is else thrown


def parse_power_roll(text: str) -> PowerRoll:
    parser = Parser(text, 6, rounding="C")
    prefix = parser.take("H|OH|DB")
    parser.expect("K")
    roll = PowerRoll(int(parser.expect("[0-9]{1,4}")), scale=_SCALES.get(prefix, Fraction(1)))
    seen = {"scale"} if prefix else set()
    while parser.at < len(text):
        option = "+" if parser.sees("[+-]") else parser.expect(r"[\[@$#RH]|OH|DB|AD|GF|SF|TF|SZ")
        name = _EXCLUSIVE.get(option, option)
        if name in seen and option != prefix:
            raise BadNotation(_TWICE, option=option)
        seen.add(name)
        prefix = "" if option == prefix else prefix
        _read_option(parser, roll, option)
    if "@" not in seen and roll.scale in (_SCALES["H"], _SCALES["OH"]):
        roll.critical = NEVER_CRITICAL
    always_fixed = 0 if roll.fixed_only_first else roll.fixed_die
    least = 3 if always_fixed <= 1 else min(max(always_fixed + roll.each_plus + 2, 3), NEVER_CRITICAL)
    if roll.critical < least:
        raise BadNotation(_ENDLESS, least=least)
    return roll


def _read_option(parser: Parser, roll: PowerRoll, option: str) -> None:
    match option:
        case "+":
            roll.bonus = number_of(parser.sum(constant(0)))
        case "@" | "[":
            roll.critical = number_of(parser.signed())
            if option == "[":
                parser.expect(r"\]")
        case "$" if parser.sees("[0-9]"):
            roll.first_is = int(parser.take("[0-9]{1,3}"))
        case "$":
            roll.first_plus_up_to = 10 if parser.take(r"~(?=\+)") else 12
            roll.first_plus = int(parser.expect("[+-][0-9]{1,3}"))
        case "#":
            roll.each_plus = number_of(parser.signed())
        case "R":
            roll.power_per_critical = number_of(parser.signed())
        case "AD":
            roll.damage_per_critical = number_of(parser.signed())
        case "GF":
            roll.doubled_die = True
        case "SF" | "TF":
            roll.fixed_die = min(max(int(parser.expect("[0-9]{1,3}")), 1), 6)
            roll.fixed_only_first = option == "TF"
        case "SZ":
            roll.zero_up_to = max(int(parser.expect("[0-9]{1,3}")), 2)
        case _:
            roll.scale = _SCALES[option]
            roll.after_scaling = number_of(parser.signed()) if parser.sees("[0-9(+-]") else 0
