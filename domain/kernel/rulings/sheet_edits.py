"""Correcting a combatant's sheet in the middle of a fight."""

from typing import Annotated, Generic

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.board.footprints import (
    Footprint,
)
from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import CombatantRuling
from ransen.domain.kernel.engine.type_slots import OwnSheet
from ransen.domain.kernel.mechanics.joining import combatant_from
from ransen.domain.kernel.mechanics.vitals import require_free
from ransen.domain.kernel.model.combatant import Combatant, Sheet
from ransen.domain.kernel.model.state import Play

WRONG_ID = Refusal.declare(
    "wrong_id", "The sheet's id must stay '{combatant}'.", "シートの ID は「{combatant}」から変更できません。"
)


class SheetEdited(Event[Play], Generic[OwnSheet], frozen=True, tag="SheetEdited"):
    combatant: Who
    name: Public[str]
    sheet: Annotated[OwnSheet, OWNERS]
    max_hp: Annotated[int, OWNERS]
    max_mp: Annotated[int, OWNERS]
    size: Public[int] = 1

    def evolve(self, play: Play) -> Play:
        now = play.combatants[self.combatant]
        hp, mp = min(now.hp, self.max_hp), min(now.mp, self.max_mp)
        return play.change(
            self.combatant, sheet=self.sheet, max_hp=self.max_hp, max_mp=self.max_mp, hp=hp, mp=mp
        )


class EditCombatant(CombatantRuling[Play], Generic[OwnSheet], frozen=True, tag="EditCombatant"):
    """Replace the sheet. HP, position, pack and all else that changes in a fight stay as they are.

    A `max_hp` or `max_mp` that is left out stays too, or rises to the sheet's `hp` or `mp`.
    """

    needs = frozenset({Need.TABLE})

    sheet: OwnSheet

    def enact(self, draft: Draft[Play]) -> None:
        if self.sheet.id != self.combatant:
            raise WRONG_ID(combatant=self.combatant)
        before = draft.play.combatants[self.combatant]
        if self.sheet.size != before.size:
            require_free(draft.play, Footprint(before.position, self.sheet.size), before.id, before.standing)
        edited = combatant_from(draft, _with_maximums(self.sheet, before))
        sheet = replace(edited.sheet, max_hp=self.sheet.max_hp, max_mp=self.sheet.max_mp)
        draft.emit(SheetEdited(before.id, edited.name, sheet, edited.max_hp, edited.max_mp, edited.size))
        draft.ruleset.changed(draft, before, draft.play.combatants[before.id])


def _with_maximums(sheet: Sheet, before: Combatant) -> Sheet:
    """A wounded combatant's sheet, sent back with no maximums, must not make its wounds permanent."""
    return replace(
        sheet,
        max_hp=max(before.max_hp, sheet.hp) if sheet.max_hp is None else sheet.max_hp,
        max_mp=max(before.max_mp, sheet.mp) if sheet.max_mp is None else sheet.max_mp,
    )
