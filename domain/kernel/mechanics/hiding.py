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

ALREADY_HIDDEN = Refusal.declare(
    "no_change", "{combatant:who} is already hidden.", "{combatant:who}はすでに隠れています。"
)
HIDDEN_WITH_SEAT = Refusal.declare(
    "hidden_with_seat",
    "Take {combatant:who} from its seat with AssignSeat first.",
    "プレイヤーが担当する参加者は隠せません。先に{combatant:who}の担当を外してください。",
)
ALREADY_SEEN = Refusal.declare(
    "no_change",
    "Players already see that much of {combatant:who}.",
    "{combatant:who}は、そこまではもうプレイヤーに見えています。",
)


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

    is_edit = True
    during_prompt = True

    combatant: Id

    def decide(self, draft: Draft[Play]) -> None:
        draft.require(self.combatant)
        if draft.play.combatants[self.combatant].hidden:
            raise ALREADY_HIDDEN(combatant=self.combatant)
        if self.combatant in draft.record.seats:
            raise HIDDEN_WITH_SEAT(combatant=self.combatant)
        draft.emit(CombatantHidden(self.combatant))


class Reveal(Command[Play], frozen=True, tag="Reveal"):
    """Show a hidden combatant to the players; with `sheet`, its numbers too."""

    is_edit = True
    during_prompt = True

    combatant: Id
    sheet: bool = False

    def decide(self, draft: Draft[Play]) -> None:
        draft.require(self.combatant)
        combatant = draft.play.combatants[self.combatant]
        if not combatant.hidden and (combatant.known or not self.sheet):
            raise ALREADY_SEEN(combatant=self.combatant)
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
