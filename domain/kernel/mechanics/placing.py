"""Players place their own tokens during set-up, where the GM allows."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import Cell, FightStatus
from ransen.domain.kernel.board.footprints import Footprint, astride_wall, on_map
from ransen.domain.kernel.board.paths import nearest_free
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Action, Command, Event
from ransen.domain.kernel.engine.ruling import BY_GM
from ransen.domain.kernel.mechanics.vitals import MAP_FULL, Placed, alter, require_free
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Play

SETUP = frozenset({FightStatus.SETUP})

NOT_A_STARTING_CELL = NotAllowed.declare(
    "forbidden",
    "The GM has not opened {cell} to players. The view's `starting_cells` lists the cells that are open.",
    "{cell} は、GM が配置を認めたマスではありません。",
)
ALREADY_THERE = Refusal.declare(
    "no_change", "{actor:who} is already at {cell}.", "{actor:who}はすでに {cell} にいます。"
)


class StartingCellsSet(Event[Play], frozen=True, tag="StartingCellsSet"):
    cells: Public[tuple[Cell, ...]]

    def evolve(self, play: Play) -> Play:
        return replace(play, starting_cells=self.cells)


class SetStartingCells(Command[Play], frozen=True, tag="SetStartingCells"):
    """Let players place their own tokens on these `cells` until the fight starts. With none, they may not."""

    statuses = SETUP
    is_edit = True

    cells: Annotated[tuple[Cell, ...], Meta(max_length=10_000)]

    def decide(self, draft: Draft[Play]) -> None:
        for cell in self.cells:
            draft.play.map.require_cell(cell)
        draft.emit(StartingCellsSet(tuple(sorted(set(self.cells)))))


class Place(Action[Play], frozen=True, tag="Place"):
    """Before the fight starts, put one's own combatant on a free cell among the `starting_cells`."""

    statuses = SETUP

    to: Cell

    def decide(self, draft: Draft[Play]) -> None:
        actor = draft.play.combatants[self.actor]
        body, allowed = Footprint(self.to, actor.size), set(draft.play.starting_cells)
        if closed := [cell for cell in body.cells if cell not in allowed]:
            raise NOT_A_STARTING_CELL(cell=closed[0])
        if self.to == actor.position:
            raise ALREADY_THERE(actor=actor.id, cell=self.to)
        seen = draft.play if actor.hidden else draft.play.as_players_know_it()
        require_free(seen, body, actor.id, actor.standing)
        alter(draft, actor.id, Placed(actor.id, self.to, BY_GM))
        # A refusal or a reveal would let a player search the room, so whoever hides there steps aside unseen.
        for lurker in draft.play.occupants(body) if actor.standing else ():
            if lurker.id != actor.id:
                _step_aside(draft, lurker)


def _step_aside(draft: Draft[Play], lurker: Combatant) -> None:
    others = [each for each in draft.play.combatants.values() if each.standing and each.id != lurker.id]
    taken = [cell for each in others for cell in each.footprint.cells]
    if (cell := nearest_free(draft.play.map, lurker.position, taken, lurker.size)) is None:
        raise MAP_FULL()
    alter(draft, lurker.id, Placed(lurker.id, cell, BY_GM))


def places_for(play: Play, combatant: Combatant) -> list[Cell]:
    """Where `Place` can put it, in the fight as its sender knows it."""
    others = [each for each in play.combatants.values() if each.standing and each.id != combatant.id]
    free = set(play.starting_cells).difference(*(each.footprint.cells for each in others))
    bodies = (Footprint(cell, combatant.size) for cell in play.starting_cells if cell != combatant.position)
    return [
        body.position
        for body in bodies
        if free.issuperset(body.cells) and on_map(play.map, body) and not astride_wall(play.map, body)
    ]
