"""The preview of a command: what it would do, and the odds, before any die is rolled."""

from enum import Enum, auto
from typing import Annotated

from msgspec import Struct

from ransen.domain.kernel.base.secrecy import Known, Mention, Public, Who
from ransen.domain.kernel.base.values import Cell, Plain


class Result(Enum):
    """What a step reports of a target, so that a preview can count how often it happens."""

    HIT = auto()
    CRITICAL = auto()
    DAMAGE = auto()
    FELL = auto()


class Odds(Plain, frozen=True, omit_defaults=True):
    """Chances from 0 to 1, given that this is who is struck. `hit` allows for the target's evasion.

    They are exact, unless `samples` says from how many trial runs they were estimated.
    """

    hit: float
    critical: float
    fell: float | None
    expected_damage: float | None
    samples: int | None = None


class Affected(Struct, frozen=True, gc=False):
    """A combatant that the command may affect. `chance` is the chance that it is the one struck."""

    combatant: Who
    by: Mention
    chance: Public[float] = 1.0
    odds: Annotated[Odds | None, Known("combatant", "by")] = None
    part: Public[str | None] = None


class Forecast(Struct, frozen=True, gc=False, kw_only=True):
    """`line` is the line of a shot, and `cells` what an area covers.

    With `can_spare`, the command's `spare` may name someone for the area to leave out.
    """

    version: Public[int] = 0
    path: Public[tuple[Cell, ...]] = ()
    cost_m: Public[int | None] = None
    pace: Public[str | None] = None
    flees: Public[bool] = False
    line: Public[tuple[Cell, ...]] = ()
    cells: Public[tuple[Cell, ...]] = ()
    cost_mp: Public[int | None] = None
    targets: Public[tuple[Affected, ...]] = ()
    can_spare: Public[bool] = False
