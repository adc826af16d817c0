"""The `smart` tactics: a best-first search over tools and targets.

Each idea is first given the most that it could be worth, wherever the actor stands. Only the best is then
checked against the map, so most turns look for one route and test one line.
"""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.footprints import Footprint, gap, reaches
from ransen.domain.kernel.engine.playbook import Tool
from ransen.domain.kernel.log.decide import check
from ransen.domain.kernel.model.abilities.uses import Target
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Fight
from ransen.domain.tactics.ideas import OUT, Idea, Ideas
from ransen.domain.tactics.orders import Choice, Motive
from ransen.domain.tactics.turn import Turn
from ransen.domain.tactics.weighing.appraising import share_of_best
from ransen.domain.tactics.weighing.scales import Scales
from ransen.domain.tactics.weighing.sparring import KEYLESS

MAX_SPOTS_WEIGHED = 3
# An action that must wait for a later turn keeps this share of its worth, and less the further off it is.
LATER, LATER_HALVED_AT_CELLS = 0.15, 10
# An action that keeps this share of its promise is taken without weighing the rest.
GOOD_ENOUGH = 0.9
# A tool that reaches further than this is better used from a distance.
MELEE_CELLS = 2
# A weapon is feeble if it deals less than this share of what its owner's best tool does.
FEEBLE = 1 / 3
# What takes no action goes first.
FREE_FIRST = 1e9


class Placed(Struct, frozen=True, gc=False):
    """An idea's real worth from a `cell`, or from where the actor is. Someone else may be `in_the_way`."""

    value: float
    idea: Idea
    targets: list[Target]
    cell: Cell | None
    in_the_way: bool = False
    spare: tuple[str, ...] = ()


class Search:
    def __init__(self, turn: Turn, scales: Scales, focus: list[Combatant]) -> None:
        self.turn, self.scales = turn, scales
        self.ideas = Ideas(turn, scales, focus)
        self._has_focus = bool(focus)

    def choices(self, sent: Sequence[Choice]) -> Iterator[Choice]:
        """The best first. `sent` is what it has done in this turn."""
        queue: list[tuple[float, int, Idea | Placed]] = [
            (-value - FREE_FIRST * idea.tool.is_free, number, idea)
            for number, (value, idea) in enumerate(self.ideas.listed(sent))
            if value > 0
        ]
        heapify(queue)
        approached = set()
        while queue:
            rank, number, item = heappop(queue)
            if isinstance(item, Placed):
                if choice := self._choice(item):
                    yield choice
            elif item.waits:
                if item.target.id not in approached and (choice := self._approach(item)):
                    yield choice
                approached.add(item.target.id)
            elif (placed := self._placed(item)) is not None:
                if placed.value > 0:
                    real = -placed.value / GOOD_ENOUGH - FREE_FIRST * item.tool.is_free
                    heappush(queue, (real, number, placed))
            elif item.tool.range_cells and not item.tool.is_free:
                later = LATER / (1 + gap(self.turn.body, item.target.footprint) / LATER_HALVED_AT_CELLS)
                heappush(queue, (rank * later, number, replace(item, waits=True)))

    def _choice(self, placed: Placed) -> Choice | None:
        turn, tool, worth, cell = self.turn, placed.idea.tool, placed.idea.worth, placed.cell
        cost_mp = worth.cost_mp * (len(placed.targets) if _charges_for_each(tool) else 1)
        action = turn.use(tool, placed.targets, placed.idea.at, worth.motive, cost_mp, placed.spare)
        if cell is None:
            return action
        if turn.me.uses or (turn.me.sheet.abilities and not tool.is_weapon):
            # So that it does not walk somewhere for an ability that is used up or barred.
            moved = Fight(turn.fight.record, turn.play.change(turn.me.id, position=cell))
            try:
                check(turn.ruleset, moved, action.command, KEYLESS)
            except Refusal:
                return None
        return turn.move_then(cell, turn.gaits_before(tool), action)

    def _placed(self, idea: Idea) -> Placed | None:
        """From the best place to stand. None if it cannot be used in this turn."""
        turn, tool = self.turn, idea.tool
        if not tool.range_cells or (idea.at is None and idea.target is turn.me):
            return self._from(idea, None)
        aim = idea.target.footprint if idea.at is None else Footprint(idea.at)
        best = self._from(idea, None) if turn.reaches(tool, aim) else None
        wary = tool.range_cells > MELEE_CELLS
        if best is None and not wary and self._hangs_back(tool):
            return Placed(0.0, idea, [], None)
        if tool.is_free or not turn.playbook.moves_and_acts:
            return best
        if best is not None and not (wary and (best.in_the_way or turn.could_back_away)):
            return best
        for cell in islice(turn.spots(tool, aim, turn.gaits_before(tool), wary), MAX_SPOTS_WEIGHED):
            placed = self._from(idea, cell)
            if (
                best is None
                or placed.value > best.value
                or (placed.value == best.value and turn.is_safer(cell))
            ):
                best = placed
            if not placed.in_the_way:
                break
        return best

    def _hangs_back(self, tool: Tool) -> bool:
        """An archer or a caster does not close in with a feeble weapon while an ally fights in melee."""
        turn, scales = self.turn, self.scales
        if not tool.is_weapon or scales.profile.reach_cells <= MELEE_CELLS or self._has_focus:
            return False
        allies = (it for it in turn.play.combatants.values() if it.side is turn.me.side and it.standing)
        return share_of_best(scales.profile, tool) < FEEBLE and any(
            0 < scales.subject(each).profile.reach_cells <= MELEE_CELLS for each in allies
        )

    def _from(self, idea: Idea, cell: Cell | None) -> Placed:
        """Counts everyone who would be struck, with the actor at that cell or where it is."""
        turn, worth_of = self.turn, self.scales.worth
        tool, target, worth, at = idea.tool, idea.target, idea.worth, idea.at
        me = turn.me if cell is None else replace(turn.me, position=cell)
        targets, value, in_the_way = [Target(target.id, worth.part)], worth.value, False
        spare: tuple[str, ...] = ()
        if (radius := tool.radius_cells) is not None:
            centre = Footprint(at) if at else (target if tool.range_cells else me).footprint
            values = {
                each.id: worth_of(tool, each).value
                for each in turn.play.combatants.values()
                if each.state not in OUT
                and reaches(turn.play.map, centre, (me if each is turn.me else each).footprint, radius)
            }
            if tool.spares:
                spare = tuple([each for each in values if values[each] < 0])
            value = sum([values[each] for each in values if each not in spare])
            if at or not tool.range_cells:
                targets = [Target(each) for each in values if values[each] > 0]
        elif tool.strays:
            struck = turn.playbook.struck(turn.play, me, tool, target)
            value = sum([chance * worth_of(tool, who).value for who, chance in struck])
            in_the_way = all(who.id != target.id for who, _ in struck)
        elif tool.max_targets > 1:
            value += self._add_targets(idea, cell, targets)
        if (plain := tool.plain) is not None:
            unused = not spare if tool.spares else tool.max_targets > plain.max_targets >= len(targets)
            if unused and worth_of(plain, target).value >= worth.value:
                return Placed(0.0, idea, targets, cell)  # The feat would be declared for nothing.
        return Placed(
            self.scales.with_side_effect(value, tool, worth), idea, targets, cell, in_the_way, spare
        )

    def _add_targets(self, idea: Idea, cell: Cell | None, targets: list[Target]) -> float:
        """The best others in reach. Gives what they add."""
        turn, tool, target, worth = self.turn, idea.tool, idea.target, idea.worth
        most = tool.max_targets
        if worth.cost_mp > 0 and _charges_for_each(tool):
            most = min(most, turn.mp_for(tool) // worth.cost_mp)
        near = [
            it
            for it in self.ideas.subjects(tool)
            if it is not target and turn.reaches(tool, it.footprint, cell)
        ]
        others = sorted([(self.scales.worth(tool, it), it.id) for it in near], key=lambda it: -it[0].value)
        added = [(other, other_id) for other, other_id in others[: max(most - 1, 0)] if other.value > 0]
        targets += [Target(other_id, other.part) for other, other_id in added]
        return sum([other.value for other, _ in added])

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


def _charges_for_each(tool: Tool) -> bool:
    """A feat that adds targets may cost its MP again for each."""
    return tool.plain is not None and tool.max_targets > tool.plain.max_targets and tool.radius_cells is None
