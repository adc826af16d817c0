"""Hidden combatants and concealed sheets. A reveal is an event that carries what it reveals."""

from typing import Annotated, Generic

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import Cell, CombatantState, Id, Side
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command, Event
from ransen.domain.kernel.engine.ruling import BY_GM
from ransen.domain.kernel.engine.type_slots import OwnCombatant
from ransen.domain.kernel.model.combatant import Condition
from ransen.domain.kernel.model.state import Play


class CombatantHidden(Event[Play], frozen=True, tag="CombatantHidden"):
    # Not `Who`: players must be told to take it off their boards.
    combatant: Public[str]

    def evolve(self, play: Play) -> Play:
        return play.change(self.combatant, hidden=True)


class CombatantRevealed(Event[Play], Generic[OwnCombatant], frozen=True, tag="CombatantRevealed"):
    combatant: Who
    name: Public[str]
    side: Public[Side]
    state: Public[CombatantState]
    position: Public[Cell]
    conditions: Public[tuple[Condition, ...]]
    entry: Annotated[OwnCombatant, OWNERS]
    rule: Public[str]
    size: Public[int] = 1

    def evolve(self, play: Play) -> Play:
        return play.change(self.combatant, hidden=False)


class SheetRevealed(Event[Play], Generic[OwnCombatant], frozen=True, tag="SheetRevealed"):
    combatant: Who
    entry: Annotated[OwnCombatant, OWNERS]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return play.change(self.combatant, known=True)


class Hide(Command[Play], frozen=True, tag="Hide"):
    """Take a combatant out of the players' sight."""

    during_prompt = True

    combatant: Id

    def decide(self, draft: Draft[Play]) -> None:
        draft.require(self.combatant)
        if draft.play.combatants[self.combatant].hidden:
            raise Refusal("no_change", f"{self.combatant!r} is already hidden.")
        if self.combatant in draft.record.seats:
            raise Refusal("hidden_with_seat", f"Take {self.combatant!r} from its seat with AssignSeat first.")
        draft.emit(CombatantHidden(self.combatant))


class Reveal(Command[Play], frozen=True, tag="Reveal"):
    """Show a hidden combatant to the players; with `sheet`, its numbers too."""

    during_prompt = True

    combatant: Id
    sheet: bool = False

    def decide(self, draft: Draft[Play]) -> None:
        draft.require(self.combatant)
        combatant = draft.play.combatants[self.combatant]
        if not combatant.hidden and (combatant.known or not self.sheet):
            raise Refusal("no_change", f"Players already see that much of {self.combatant!r}.")
        reveal(draft, self.combatant, BY_GM)
        if self.sheet:
            reveal_sheet(draft, self.combatant)


def reveal(draft: Draft[Play], combatant_id: str, rule: str) -> None:
    it = draft.play.combatants[combatant_id]
    if it.hidden:
        draft.emit(
            CombatantRevealed(
                it.id, it.name, it.side, it.state, it.position, it.conditions, it, rule, it.size
            )
        )
        draft.ruleset.changed(draft, it, draft.play.combatants[combatant_id])


def reveal_sheet(draft: Draft[Play], combatant_id: str, rule: str = BY_GM) -> None:
    combatant = draft.play.combatants[combatant_id]
    if not combatant.known:
        draft.emit(SheetRevealed(combatant_id, combatant, rule))
