"""What changes in a Sword World fight."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Literal

from ransen.domain.kernel.base.values import Cell, CombatantState, Plain, Side
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.model.abilities.active import Ends, EndsAt, Span
from ransen.domain.kernel.model.abilities.effects import Until
from ransen.domain.kernel.model.combatant import Combatant, TimedModifier
from ransen.domain.kernel.model.state import Options, Play
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.model.sheet import SwordSheet

_GONE = frozenset({CombatantState.DEAD, CombatantState.FLED})


class StrayShots(StrEnum):
    RANDOM = "random"
    ALL = "all"


class LeavingMelee(StrEnum):
    PREPARE = "prepare"
    FREE = "free"


class SwordOptions(Options, frozen=True, kw_only=True):
    """The GM's choices: S9, S10, S18, S15 and S7, in that order."""

    diagonal_moves: bool = False
    limited_move_m: Literal[3, 9] = 9
    stray_shots: StrayShots = StrayShots.RANDOM
    leaving_melee: LeavingMelee = LeavingMelee.PREPARE
    loot_takes_time: bool = False


class Pace(StrEnum):
    LIMITED = "limited"
    NORMAL = "normal"
    FULL = "full"


class Lore(StrEnum):
    """What the party knows of a kind of monster, from least to most."""

    UNKNOWN = "unknown"
    IDENTIFIED = "identified"
    WEAKNESS = "weakness"


class Fighter(Combatant, frozen=True, kw_only=True):
    """`stance` lasts until its next turn.

    `part_hp` and `part_mp` have the further parts that have changed.
    """

    sheet: SwordSheet
    power_rows: Mapping[int, tuple[int, ...]] = {}
    part_hp: Mapping[str, int] = {}
    part_mp: Mapping[str, int] = {}
    stance: tuple[TimedModifier, ...] = ()
    withdrawing: bool = False
    looted: bool = False

    @property
    def present(self) -> bool:
        """Whether a blow or a spell can still do anything to it."""
        return self.state not in _GONE


class TurnSoFar(Plain, frozen=True, omit_defaults=True):
    """`spent` has each part whose major action is used; null stands for a body of one part.

    `trail` is the cell where its move began, and then each cell entered so far. A minor action after it
    sets `move_over`, since S5 has none in the middle of a move.
    """

    pace: Pace | None = None
    trail: tuple[Cell, ...] = ()
    spent: tuple[str | None, ...] = ()
    move_over: bool = False
    steady: bool = False
    may_withdraw: bool = False

    @property
    def steps(self) -> int:
        return len(self.trail[1:])


class MeleeArea(Plain, frozen=True, gc=True, dict=True):
    id: str
    cells: tuple[Cell, ...]
    baseline: int

    @cached_property
    def cell_set(self) -> frozenset[Cell]:
        return frozenset(self.cells)

    @cached_property
    def bounds(self) -> tuple[Cell, Cell]:
        """The top left and the bottom right of the box round it."""
        columns, rows = zip(*self.cells, strict=True)
        return (min(columns), min(rows)), (max(columns), max(rows))


class Closing(StrEnum):
    PHASE = "phase"
    ROUND = "round"


class SwordPlay(Play, frozen=True, kw_only=True):
    """`phase` is the side that is taking its turns, and `acted` is who has had one this round.

    `lore` has this fight's results by kind, and `memory` those of the play session.
    `closing` is how far the end of a phase has come, while triggers hold it up.
    """

    options: SwordOptions = SwordOptions()
    content: SwordContent = SwordContent()
    combatants: Mapping[str, Fighter] = {}
    first_side: Side | None = None
    phase: Side | None = None
    acted: tuple[str, ...] = ()
    turn: TurnSoFar = TurnSoFar()
    melee_areas: tuple[MeleeArea, ...] = ()
    areas_formed: int = 0
    lore: Mapping[str, Lore] = {}
    memory: Mapping[str, Lore] = {}
    skip_lore: tuple[str, ...] = ()
    closing: Closing | None = None

    def span(self, rounds: int | None, until: Until | None = None, by: str | None = None) -> Span:
        """S4: an effect of N rounds ends as its source's turn begins N rounds later."""
        if by is None or (rounds is None and until is not Until.NEXT_TURN):
            return super().span(rounds, until, by)
        side = self.combatants[by].side
        if rounds is None:
            had_turn = (
                by == self.holder or by in self.acted or self.phase_of(side) < self.phase_of(self.phase)
            )
            rounds = int(had_turn and self.round > 0)
        return Span(max(self.round, 1) + rounds, Ends(EndsAt.TURN, by, side))

    def phase_of(self, side: Side | None) -> int:
        return int(side is not self.first_side)


SwordDraft = Draft[SwordPlay]
