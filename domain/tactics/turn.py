"""One combatant's turn as tactics see it: who is where, and the moves and commands that follow from that."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from operator import itemgetter

from msgspec.structs import replace

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.footprints import Footprint, gap
from ransen.domain.kernel.engine.playbook import Gait, Playbook, Tool
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import diceless
from ransen.domain.kernel.model.abilities.uses import Target
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Fight
from ransen.domain.tactics.orders import Choice, Motive
from ransen.domain.tactics.routes import Legs, opponents_of, ring_round
from ransen.domain.tactics.weighing.sparring import KEYLESS

# How many cells are tested for a clear line, for one target.
MAX_SPOTS = 24
# An archer or a caster wants a foe no nearer than this.
SAFE_GAP_CELLS = 5


class Turn:
    """`fight` holds only what the side knows. With `stays`, the combatant does not move."""

    def __init__(self, ruleset: Ruleset, playbook: Playbook, fight: Fight, actor: str, stays: bool) -> None:
        self.ruleset = ruleset
        self.playbook = playbook
        self.fight = fight
        self.play = play = fight.play
        self.me = me = play.combatants[actor]
        self.body = me.footprint
        self.stays = stays
        self.opponents = opponents_of(play, me)

    @cached_property
    def foes(self) -> list[tuple[int, Combatant]]:
        """Its opponents, the nearest first, each with its distance."""
        return sorted([(gap(self.body, it.footprint), it) for it in self.opponents], key=itemgetter(0))

    def has_foe_within(self, cells: int) -> bool:
        for each in self.opponents:  # noqa: SIM110 (quicker than `any`)
            if gap(self.body, each.footprint) <= cells:
                return True
        return False

    @cached_property
    def legs(self) -> Legs:
        draft = diceless(self.ruleset, self.fight, KEYLESS)
        gaits = [] if self.stays else [each for each in self.playbook.gaits(draft, self.me) if each.steps]
        return Legs(self.playbook, self.play, self.me, gaits, self.me.id in self.fight.record.seats)

    def staying(self) -> "Turn":
        return Turn(self.ruleset, self.playbook, self.fight, self.me.id, stays=True)

    def head_for(self, cell: Cell) -> Choice | None:
        """To the cell, or as near as it can get."""
        legs = self.legs
        stop = legs.toward(legs.board.bit(cell), legs.gaits)[0] if legs.gaits else None
        return None if stop is None else self.go(stop, Motive.POSITION, (), may_act=True)

    def reaches(self, tool: Tool, target: Footprint, cell: Cell | None = None) -> bool:
        body = self.body if cell is None else Footprint(cell, self.body.size)
        return self.playbook.reaches(self.play.map, body, target, tool)

    def gaits_before(self, tool: Tool) -> list[Gait]:
        """Those that leave it able to use the tool in this turn."""
        if not self.playbook.moves_and_acts:
            return []
        return [it for it in self.legs.gaits if it.leaves_action and (it.steady or not tool.needs_steady)]

    def spots(self, tool: Tool, target: Footprint, gaits: list[Gait], wary: bool) -> Iterator[Cell]:
        """Cells to move to and use the tool from: the safest first if `wary`, or else the nearest."""
        if not gaits or gap(self.body, target) > tool.range_cells + gaits[-1].steps:
            return
        legs = self.legs
        board = legs.board
        places = legs.places(gaits[-1]) & board.inside & ring_round(board, target, tool.range_cells)
        tested = 0
        for tier in self._by_safety(places) if wary and places else (places,):
            for cell in sorted(board.cells(tier), key=legs.effort) if tier else ():
                if self.reaches(tool, target, cell):
                    yield cell
                if (tested := tested + 1) == MAX_SPOTS:
                    return

    def _by_safety(self, places: int) -> Iterator[int]:
        for danger in self.dangers:
            yield places & ~danger
            places &= danger
        yield places

    @cached_property
    def dangers(self) -> list[int]:
        """The places in a melee or near a foe, for ever smaller meanings of near."""
        board = self.legs.board
        melee = board.touching(board.mask(self.playbook.melee_cells(self.play)))
        zones = []
        for distance in (SAFE_GAP_CELLS - 1, 1):
            zone = melee
            for _, foe in self.foes[:MAX_SPOTS]:
                zone |= ring_round(board, foe.footprint, distance)
            zones.append(zone)
        return zones

    @cached_property
    def could_back_away(self) -> bool:
        """A foe is near, and no melee holds it."""
        near = self.has_foe_within(SAFE_GAP_CELLS - 1)
        return near and self.me.position not in self.playbook.melee_cells(self.play)

    def is_safer(self, cell: Cell) -> bool:
        here, there = map(self.legs.board.bit, (self.me.position, cell))
        return any(zone & here and not zone & there for zone in self.dangers)

    def mp_for(self, tool: Tool) -> int:
        """Its own MP, and that of the fullest item that can pay."""
        stores = self.playbook.mp_stores(self.play, self.me)
        own = self.playbook.mp_for(self.me, self._way_to_use(tool, inf))
        return own + (max(stores)[0] if stores else 0)

    def _way_to_use(self, tool: Tool, cost_mp: float) -> Tool:
        """By the first part that has the MP, or else by the one that has the most."""
        ways = self.playbook.ways_to_use(self.play, self.me, tool)
        if len(ways) == 1:
            return ways[0]
        return max(ways, key=lambda each: min(self.playbook.mp_for(self.me, each), cost_mp))

    def use(
        self,
        tool: Tool,
        targets: Sequence[Target],
        at: Cell | None,
        motive: Motive,
        cost_mp: int = 0,
        spare: tuple[str, ...] = (),
    ) -> Choice:
        """If its own MP fall short, the smallest item that makes up for them pays."""
        tool = self._way_to_use(tool, cost_mp)
        aimed = () if at is not None or not tool.range_cells else targets
        command = self.playbook.aim(tool, self.me.id, aimed, at)
        if spare:
            command = replace(command, spare=spare)
        if cost_mp > 0 and (short := cost_mp - self.playbook.mp_for(self.me, tool)) > 0:
            enough = [each for each in self.playbook.mp_stores(self.play, self.me) if each[0] >= short]
            command = replace(command, pay_from=min(enough)[1]) if enough else command
        command = self.playbook.closing_turn(self.play, self.me, command, tool)
        named = tuple(dict.fromkeys([each.id for each in targets]))
        return Choice(command, motive, named, tool.id, part=tool.part)

    def move_then(self, cell: Cell, gaits: list[Gait], action: Choice) -> Choice:
        return Choice(self.legs.move(gaits, cell)[1], Motive.POSITION, action.targets, then=action)

    def go(self, cell: Cell, motive: Motive, targets: tuple[str, ...], may_act: bool) -> Choice:
        """The move ends the turn, unless it `may_act` afterwards and the gait allows that."""
        gait, command = self.legs.move(self.legs.gaits, cell)
        if not (may_act and gait.leaves_action):
            command = self.playbook.closing_turn(self.play, self.me, command, None)
        return Choice(command, motive, targets)

    def approach(
        self, targets: list[Combatant], motive: Motive, *, may_act: bool, careful: bool
    ) -> Choice | None:
        """Toward the nearest of them by way of the map. If `careful`, it does not arrive exposed."""
        legs = self.legs
        if not legs.gaits:
            return None
        cells = [cell for each in targets for cell in each.footprint.cells]
        goals = legs.board.touching(legs.board.mask(cells))
        guarded = [each for each in legs.gaits if not each.exposes]
        nearest = min(targets, key=lambda each: gap(self.body, each.footprint))
        cell, steps_left = legs.toward(goals, guarded) if careful and guarded else (None, 0)
        if not (careful and guarded) or steps_left > guarded[-1].steps + 1:
            cell, _ = legs.toward(goals, legs.gaits)
        if cell is not None:
            return self.go(cell, motive, (nearest.id,), may_act)
        command = legs.door_toward(legs.board.mask(cells))
        return None if command is None else Choice(command, Motive.DOOR, (nearest.id,))
