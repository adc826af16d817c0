"""The `smart` tactics: a best-first search over tools and targets.

Each pair is first given the most that it could be worth, wherever the actor stands. Only the best is then
checked against the map, so most turns look for one route and test one line.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import count, islice
from typing import NamedTuple

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell, CombatantState
from ransen.domain.kernel.board.footprints import Footprint, around, gap, reaches
from ransen.domain.kernel.engine.playbook import Tool
from ransen.domain.kernel.log.decide import check
from ransen.domain.kernel.model.abilities.uses import Target
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Fight
from ransen.domain.tactics.orders import Choice, Motive
from ransen.domain.tactics.turn import Turn
from ransen.domain.tactics.weighing.scales import Scales, Worth
from ransen.domain.tactics.weighing.sparring import KEYLESS

# Besides any that it is to go for, it weighs only the nearest so many foes, and as many allies.
MAX_CONSIDERED = 6
MAX_CENTRES = 3
MAX_SPOTS_WEIGHED = 3
# A wider area is tried only on a combatant's own cell.
MAX_SEARCHED_RADIUS_CELLS = 2
# An action that must wait for a later turn keeps this share of its worth, and less the further off it is.
LATER, LATER_HALVED_AT_CELLS = 0.3, 10
# A tool that reaches further than this is better used from a distance.
MELEE_CELLS = 2
# What takes no action goes first.
FREE_FIRST = 1e9
_OUT = (CombatantState.DEAD, CombatantState.FLED, CombatantState.SURRENDERED)


class Idea(NamedTuple):
    """A tool on a target, or on the area `at` a cell. It `waits` if it cannot be used in this turn."""

    tool: Tool
    target: Combatant
    worth: Worth
    at: Cell | None = None
    waits: bool = False


class Search:
    def __init__(self, turn: Turn, scales: Scales, focus: list[Combatant], spent: set[str]) -> None:
        """`spent` are the free tools that it has used in this turn."""
        self.turn, self.scales, self.spent = turn, scales, spent
        nearest = [each for _, each in turn.foes[:MAX_CONSIDERED]]
        self.foes = list({each.id: each for each in (*focus, *nearest)}.values()) if focus else nearest
        self._allies: list[Combatant] | None = None

    def choices(self) -> Iterator[Choice]:
        numbers, approached = count(), set()
        queue: list[tuple[float, int, Idea | Choice]]
        queue = [(-value, next(numbers), idea) for value, idea in self._ideas() if value > 0]
        heapify(queue)
        while queue:
            value, _, item = heappop(queue)
            if isinstance(item, Choice):
                yield item
            elif item.waits:
                if item.target.id not in approached and (choice := self._approach(item)):
                    yield choice
                approached.add(item.target.id)
            elif (placed := self._placed(item)) is not None:
                if placed[0] > 0:
                    heappush(queue, (-placed[0] - FREE_FIRST * item.tool.is_free, -next(numbers), placed[1]))
            elif item.tool.range_cells and not item.tool.is_free:
                later = LATER / (1 + gap(self.turn.body, item.target.footprint) / LATER_HALVED_AT_CELLS)
                heappush(queue, (value * later, next(numbers), item._replace(waits=True)))

    @property
    def allies(self) -> list[Combatant]:
        """Itself too, and those who are down."""
        if self._allies is None:
            me, body = self.turn.me, self.turn.body
            side = [
                it for it in self.turn.play.combatants.values() if it.side is me.side and it.state not in _OUT
            ]
            self._allies = sorted(side, key=lambda each: gap(body, each.footprint))[:MAX_CONSIDERED]
        return self._allies

    def _ideas(self) -> Iterator[tuple[float, Idea]]:
        turn, worth_of = self.turn, self.scales.worth
        for tool in self.scales.profile.tools:
            if not turn.playbook.may_use(turn.play, turn.me, tool) or (
                tool.is_free and tool.id in self.spent
            ):
                continue
            first = FREE_FIRST * tool.is_free
            if tool.radius_cells is not None:
                yield from ((value + first, idea) for value, idea in self._areas(tool) if value > 0)
                continue
            most_struck = max(tool.max_targets, 1 + tool.strays * (not tool.is_weapon))
            for target in self._subjects(tool):
                if (worth := worth_of(tool, target)).value > 0 or worth.side_effect > 0:
                    yield worth.value * most_struck + worth.side_effect + first, Idea(tool, target, worth)

    def _subjects(self, tool: Tool) -> list[Combatant]:
        if tool.hostile:
            return self.foes if tool.range_cells or tool.radius_cells else []
        if not tool.range_cells and tool.radius_cells is None:
            return [self.turn.me]
        # What allows no resistance and deals no damage may still be meant for a foe.
        return [*self.allies, *self.foes[:2]] if tool.range_cells > 1 else self.allies

    def _areas(self, tool: Tool) -> Iterator[tuple[float, Idea]]:
        turn, radius = self.turn, tool.radius_cells or 0
        worths = [(it, self.scales.worth(tool, it)) for it in self._subjects(tool)]
        wanted = [(who, worth) for who, worth in worths if worth.value > 0]
        if not wanted:
            return
        if not tool.aims_at_cell:
            total = sum([worth.value for _, worth in wanted])
            yield from ((total, Idea(tool, who, worth)) for who, worth in wanted)
            return
        if tool.hostile:
            worths += [(each, self.scales.worth(tool, each)) for each in self.allies]
        centres: dict[Cell, float] = defaultdict(float)
        for who, worth in worths:
            if radius <= MAX_SEARCHED_RADIUS_CELLS:
                cells = around(turn.play.map, who.footprint, radius)
            else:
                cells = [it.position for it, _ in wanted if gap(it.footprint, who.footprint) <= radius]
            for cell in cells if worth.value else ():
                centres[cell] += worth.value
        for cell in sorted(centres, key=centres.__getitem__, reverse=True)[:MAX_CENTRES]:
            who, worth = min(wanted, key=lambda each: gap(each[0].footprint, Footprint(cell)))
            yield centres[cell], Idea(tool, who, worth, cell)

    def _placed(self, idea: Idea) -> tuple[float, Choice] | None:
        """Its real worth from the best place to stand. None if it cannot be used in this turn."""
        turn, tool = self.turn, idea.tool
        aim = idea.target.footprint if idea.at is None else Footprint(idea.at)
        on_itself = not tool.range_cells or (idea.at is None and idea.target is turn.me)
        best = self._from(idea, None) if on_itself or turn.reaches(tool, aim) else None
        wary = tool.range_cells > MELEE_CELLS
        if best is not None and (
            on_itself or tool.is_free or not (wary and self._should_move(idea, best[0]))
        ):
            return best
        gaits = [] if tool.is_free else turn.gaits_before(tool)
        for cell in islice(turn.spots(tool, aim, gaits, wary), MAX_SPOTS_WEIGHED):
            value, action = self._from(idea, cell)
            if best is None or value > best[0] or (value == best[0] and self._is_safer(cell)):
                if not self._will_be_legal(tool, action, cell):
                    return 0.0, action
                best = value, turn.move_then(cell, gaits, action)
            if value >= idea.worth.value:
                break
        return best

    def _should_move(self, idea: Idea, value: float) -> bool:
        """To get a clear shot, or to back away from a foe."""
        turn = self.turn
        if not turn.gaits_before(idea.tool):
            return False
        return value < idea.worth.value / 2 or bool(turn.dangers[0] & turn.legs.board.bit(turn.me.position))

    def _is_safer(self, cell: Cell) -> bool:
        bit = self.turn.legs.board.bit
        return any(zone & bit(self.turn.me.position) and not zone & bit(cell) for zone in self.turn.dangers)

    def _will_be_legal(self, tool: Tool, action: Choice, cell: Cell) -> bool:
        """So that it does not walk somewhere for an ability that is used up."""
        turn = self.turn
        if tool.is_weapon and not turn.me.sheet.abilities:
            return True
        moved = Fight(turn.fight.record, turn.play.change(turn.me.id, position=cell))
        try:
            check(turn.ruleset, moved, action.command, KEYLESS)
        except Refusal:
            return False
        return True

    def _from(self, idea: Idea, cell: Cell | None) -> tuple[float, Choice]:
        """Counts everyone who would be struck, with the actor at that cell or where it is."""
        turn, worth_of = self.turn, self.scales.worth
        tool, target, worth, at, _ = idea
        me = turn.me if cell is None else replace(turn.me, position=cell)
        targets, value = [Target(target.id, worth.part)], worth.value
        if tool.radius_cells is not None:
            centre = Footprint(at) if at else (target if tool.range_cells else me).footprint
            inside = [
                each
                for each in {**turn.play.combatants, me.id: me}.values()
                if each.state not in _OUT
                and reaches(turn.play.map, centre, each.footprint, tool.radius_cells)
            ]
            values = {each.id: worth_of(tool, turn.play.combatants[each.id]).value for each in inside}
            value = sum(values.values())
            if at or not tool.range_cells:
                targets = [Target(each) for each in values if values[each] > 0]
        elif tool.strays:
            play = turn.play if cell is None else turn.play.change(me.id, position=cell)
            struck = turn.playbook.struck(play, me, tool, target)
            value = sum([chance * worth_of(tool, who).value for who, chance in struck])
        elif tool.max_targets > 1:
            near = [
                it
                for it in self._subjects(tool)
                if it is not target and turn.reaches(tool, it.footprint, cell)
            ]
            others = sorted([(worth_of(tool, each), each.id) for each in near], key=lambda it: -it[0].value)
            for other, other_id in others[: self.scales.most_targets(tool, target) - 1]:
                if other.value > 0:
                    targets.append(Target(other_id, other.part))
                    value += other.value
        return value + worth.side_effect, turn.use(tool, targets, at, worth.motive)

    def _approach(self, idea: Idea) -> Choice | None:
        turn, tool, target = self.turn, idea.tool, idea.target
        may_act = any(not each.is_weapon for each in self.scales.profile.tools)
        guarded = [each for each in turn.legs.gaits if not each.exposes]
        wary = tool.range_cells > MELEE_CELLS
        for gaits in (guarded[:1], guarded):
            if cell := next(turn.spots(tool, target.footprint, gaits, wary), None):
                return turn.go(cell, Motive.APPROACH, (target.id,), may_act)
        if turn.reaches(tool, target.footprint):
            return None
        return turn.approach([target], Motive.APPROACH, may_act=may_act, careful=True)
