"""The tools and targets that a turn could use, each with the most that it could be worth."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.values import Cell, CombatantState
from ransen.domain.kernel.board.footprints import Footprint, around, gap
from ransen.domain.kernel.engine.playbook import Tool
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.tactics.orders import Choice
from ransen.domain.tactics.turn import Turn
from ransen.domain.tactics.weighing.scales import Scales, Worth

# Besides any that it is to go for, it weighs only the nearest so many foes, and as many allies.
MAX_CONSIDERED = 6
MAX_CENTRES = 3
# A wider area is tried only on a combatant's own cell.
MAX_SEARCHED_RADIUS_CELLS = 2
OUT = frozenset({CombatantState.DEAD, CombatantState.FLED, CombatantState.SURRENDERED})


class Idea(Struct, frozen=True, gc=False):
    """A tool on a target, or on the area `at` a cell. It `waits` if it cannot be used in this turn."""

    tool: Tool
    target: Combatant
    worth: Worth
    at: Cell | None = None
    waits: bool = False


class Ideas:
    def __init__(self, turn: Turn, scales: Scales, focus: list[Combatant]) -> None:
        self._turn, self._scales = turn, scales
        # In joining order, so that of foes who seem alike, a whole side picks the same one.
        self._foes = turn.opponents
        if focus or len(turn.opponents) > MAX_CONSIDERED:
            considered = {each.id for _, each in turn.foes[:MAX_CONSIDERED]} | {each.id for each in focus}
            self._foes = [each for each in turn.play.combatants.values() if each.id in considered]
        self._allies: list[Combatant] = []

    def listed(self, sent: Sequence[Choice]) -> list[tuple[float, Idea]]:
        """`sent` is what it has done in this turn. No part uses a free tool twice."""
        turn, scales = self._turn, self._scales
        by_tool: dict[Tool, list[Idea]] = defaultdict(list)
        for target in self._foes + self._side() if scales.profile.can_help else self._foes:
            for tool, worth in scales.wanted(target):
                by_tool[tool].append(Idea(tool, target, worth))
        found: list[tuple[float, Idea]] = []
        for tool, ideas in by_tool.items():
            if tool.is_free and sent and any(it.tool == tool.id and it.part == tool.part for it in sent):
                continue
            if not turn.playbook.may_use(turn.play, turn.me, tool):
                continue
            worth = ideas[0].worth
            if (worth.cost_mp > 0 or worth.spends_item) and not self._can_pay(tool, worth):
                continue
            if tool.radius_cells is not None:
                found += self._areas(tool, tool.radius_cells, ideas)
                continue
            for idea in ideas:
                most = idea.worth.value * tool.max_targets
                found.append((scales.with_side_effect(most, tool, idea.worth), idea))
        return found

    def _can_pay(self, tool: Tool, worth: Worth) -> bool:
        me = self._turn.me
        if worth.spends_item and all(each.item != tool.id for each in me.pack):
            return False
        return worth.cost_mp <= 0 or worth.cost_mp <= self._turn.mp_for(tool)

    def subjects(self, tool: Tool) -> list[Combatant]:
        return self._foes if tool.hostile else [*self._foes, *self._side()]

    def _side(self) -> list[Combatant]:
        """Itself too, and those who are down."""
        if not self._allies:
            me, body = self._turn.me, self._turn.body
            side = [
                it for it in self._turn.play.combatants.values() if it.side is me.side and it.state not in OUT
            ]
            if len(side) > MAX_CONSIDERED:
                side.sort(key=lambda each: gap(body, each.footprint))
            self._allies = side[:MAX_CONSIDERED]
        return self._allies

    def _areas(self, tool: Tool, radius: int, wanted: list[Idea]) -> Iterator[tuple[float, Idea]]:
        if not tool.aims_at_cell:
            total = sum([each.worth.value for each in wanted])
            yield from ((total, each) for each in wanted)
            return
        values = [(each.target.footprint, each.worth.value) for each in wanted]
        bodies = [body for body, _ in values]
        if tool.hostile and not tool.spares:
            values += [(each.footprint, self._scales.worth(tool, each).value) for each in self._side()]
        centres: dict[Cell, float] = defaultdict(float)
        for body, value in values:
            if radius <= MAX_SEARCHED_RADIUS_CELLS:
                cells = around(self._turn.play.map, body, radius)
            else:
                cells = [each.position for each in bodies if gap(each, body) <= radius]
            for cell in cells:
                centres[cell] += value
        for cell in sorted(centres, key=centres.__getitem__, reverse=True)[:MAX_CENTRES]:
            centre = Footprint(cell)
            covered = (it for it, body in zip(wanted, bodies, strict=True) if gap(body, centre) <= radius)
            yield centres[cell], replace(next(covered, wanted[0]), at=cell)
