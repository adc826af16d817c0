"""What a table supplies as data: abilities, spells, items, conditions and the power table (S22, S23, S26)."""

from functools import cached_property
from importlib.resources import files
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.kernel.base.values import Amount
from ransen.domain.kernel.model.abilities.ability import Ability, Activity, Shape, Usage
from ransen.domain.kernel.model.abilities.effects import PowerRow
from ransen.domain.kernel.model.abilities.templates import read_templates
from ransen.domain.kernel.model.content import AbilityContent
from ransen.domain.kernel.model.entry import Entry

MAGIC_POWER = "magic_power"

_TEMPLATE_FILES = sorted((files(__package__) / "templates").iterdir(), key=lambda file: file.name)


class Usable(Ability, frozen=True, kw_only=True):
    """An ability that is always an action: a major one, unless it is `minor`."""

    minor: bool = False

    @property
    def usage(self) -> Usage:
        return self.use or (Usage.MINOR if self.minor else Usage.MAJOR)


class Spell(Usable, frozen=True, kw_only=True):
    """It takes a casting check, adds magic power to its power rolls, and allows only a limited move.

    With `fixed_total` it does none of these, as for a trap or a monster's breath.
    An imported caster knows the spells of its `school` up to its `level`.
    """

    shape: Shape = Shape.POINT
    level: Amount | None = None

    @cached_property
    def activity(self) -> Activity:
        plain = super().activity
        return plain if self.fixed_total is not None else replace(plain, check=self.check or MAGIC_POWER)


class Item(Usable, frozen=True, kw_only=True):
    """One is used up each time, unless it is `reusable`. One that `stores_mp` can pay for a spell."""

    shape: Shape = Shape.TOUCH
    reusable: bool = False
    stores_mp: Amount = 0


class PowerEntry(Entry, frozen=True, kw_only=True):
    """A row of the power table. Its id is the power, such as `20`."""

    id: Annotated[str, Meta(pattern=r"^(0|[1-9][0-9]{0,2}|1000)$(?!\n)")]
    row: PowerRow


class SwordContent(AbilityContent, frozen=True, kw_only=True):
    ability_sections = ("abilities", "spells", "items")
    templates = read_templates(*(file.read_bytes() for file in _TEMPLATE_FILES))

    spells: tuple[Spell, ...] = ()
    items: tuple[Item, ...] = ()
    power_table: tuple[PowerEntry, ...] = ()

    def power_row(self, power: int) -> tuple[int, ...] | None:
        entry = self.section("power_table").get(str(power))
        return None if entry is None else entry.row
