"""A combatant's way across the map: through its own side, round others, and into the hidden."""

from collections.abc import Iterable

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.footprints import (
    Footprint,
    gap,
    on_map,
)
from ransen.domain.kernel.board.paths import Terrain
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.model.combatant import ACTIVE, Combatant
from ransen.domain.kernel.model.state import Play

WHERE_TO = Refusal.declare(
    "where_to", "Give either `to` or `path`.", "移動先か経路の、どちらか一方を指定してください。"
)
ALREADY_THERE = Refusal.declare("no_change", "It already stands at {goal}.", "すでに {goal} にいます。")
CELL_TAKEN = Refusal.declare("cell_taken", "Someone stands at {goal}.", "{goal} は空いていません。")
OUT_OF_REACH = Refusal.declare(
    "out_of_reach",
    "No way that it may take reaches {goal} in this move.",
    "この移動では {goal} まで行けません。",
)
PATH_TOO_LONG = Refusal.declare(
    "out_of_reach",
    "The path has {steps} steps, more than this move allows.",
    "経路が {steps} 歩あり、この移動で進める距離を超えています。",
)
BAD_PATH = Refusal.declare(
    "bad_path",
    "The path jumps, crosses a wall or an opponent, or leaves a melee.",
    "経路が途切れているか、壁や敵を通り抜けているか、乱戦エリアを出ています。",
)


class Walk:
    """Planned as if the hidden were not there, so that no refusal gives one away."""

    def __init__(
        self,
        play: Play,
        mover: Combatant,
        *,
        diagonal: bool,
        areas: Iterable[Iterable[Cell]] = (),
        may_leave: bool = False,
    ) -> None:
        blocked: list[Cell] = []
        friendly: list[Cell] = []
        for each in play.combatants.values():
            if each.state is ACTIVE and each is not mover and (mover.hidden or not each.hidden):
                (friendly if each.side is mover.side else blocked).extend(each.cells)
        self.terrain = Terrain(
            play.map,
            mover.position,
            diagonal=diagonal,
            blocked=blocked,
            areas=areas,
            may_leave=may_leave,
            size=mover.size,
        )
        board = self.terrain.board
        # The places where some cell of the mover would be on somebody.
        self._crowded = board.touching(board.mask(friendly)) | ~self.terrain.passable

    def stops(self, max_steps: int) -> list[Cell]:
        """Where it can end. A place that is off the map, even in part, is a way to flee."""
        return self.terrain.board.cells(self.places(max_steps))

    def places(self, max_steps: int) -> int:
        """The same cells, as bits."""
        return self.terrain.places(max_steps) & ~self._crowded

    def route(
        self, to: Cell | None, path: tuple[Cell, ...] | None, max_steps: int, rule: str
    ) -> tuple[Cell, ...]:
        """The cells entered: a shortest way `to` a cell, or a `path`, which may begin with the start."""
        if (to is None) == (path is None):
            raise WHERE_TO()
        start = self.terrain.start
        if path is not None and path[0] == start:
            path = path[1:]
        goal = to or (path[-1] if path else start)
        if goal == start and not path:
            raise ALREADY_THERE(goal=goal)
        if self.terrain.board.bit(goal) & self._crowded:
            raise CELL_TAKEN(goal=goal, rule=rule)
        if path is None:
            path = self.terrain.shortest(goal, max_steps)
            if path is None:
                raise OUT_OF_REACH(goal=goal, rule=rule)
        elif len(path) > max_steps:
            raise PATH_TOO_LONG(steps=len(path), rule=rule)
        elif not self.terrain.allows(path):
            raise BAD_PATH(rule=rule)
        return path


def run_into_hidden(
    draft: Draft[Play], mover: Combatant, path: tuple[Cell, ...], rule: str
) -> tuple[Cell, ...]:
    """The part of the path that is walked, perhaps none. Whoever cuts it short is revealed."""
    everyone = draft.play.combatants.values()
    if not [each for each in everyone if each.hidden and each.standing and each.id != mover.id]:
        return path
    others = [each for each in everyone if each.standing and each.id != mover.id]

    def met_at(cell: Cell) -> list[Combatant]:
        body = Footprint(cell, mover.size)
        return [each for each in others if gap(each.footprint, body) == 0]

    for place, cell in enumerate(path):
        if foes := [each for each in met_at(cell) if each.side is not mover.side]:
            for foe in foes:
                reveal(draft, foe.id, rule)
            path = path[:place]
            break
    while path and (in_the_way := met_at(path[-1])):
        for each in in_the_way:
            reveal(draft, each.id, rule)
        path = path[:-1]
    return path


def leaves_map(play: Play, mover: Combatant, cell: Cell) -> bool:
    """Whether a move that ends there is flight: some cell of the mover is off the map."""
    return not on_map(play.map, Footprint(cell, mover.size))
