"""An action that the GM makes up on the spot, in the shape of a content entry, so that it can be saved."""

from typing import Generic

from msgspec.structs import replace

from ransen.domain.kernel.abilities.checking import check_references
from ransen.domain.kernel.abilities.targeting import targets_of
from ransen.domain.kernel.base.values import Cell, Id, Reason
from ransen.domain.kernel.engine.context import MISSING_CONTENT
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import UNTIL_CLOSED, Action
from ransen.domain.kernel.engine.ruling import RulingMade
from ransen.domain.kernel.engine.type_slots import OwnAction
from ransen.domain.kernel.model.abilities.uses import Targets
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.kernel.model.selection import whole
from ransen.domain.kernel.model.state import Play


class Improvise(Action[Play], Generic[OwnAction], frozen=True, tag="Improvise"):
    """With `free`, it needs no turn and spends no action, as for a trap or a scroll that goes off."""

    gm_only = True
    statuses = UNTIL_CLOSED
    needs = MISSING_CONTENT

    action: OwnAction
    reason: Reason
    targets: Targets = ()
    at: Cell | None = None
    free: bool = False
    part: Id | None = None
    with_part: Id | None = None

    def decide(self, draft: Draft[Play]) -> None:
        for target in targets_of(self.targets, self.part):
            draft.require(target.id)
            draft.ruleset.require_part(draft.play.combatants[target.id], target.part)
        draft.ruleset.require_part(draft.play.combatants[self.actor], self.with_part)
        check_references(draft.ruleset, draft.play.content, "action", self.action)
        draft.emit(RulingMade(self.tag(), self.reason, self.actor))
        draft.ruleset.improvise(draft, replace(self, action=whole(draft.play.content, self.action)))

    def forecast(self, draft: Draft[Play]) -> Forecast | None:
        filled_in = replace(self, action=whole(draft.play.content, self.action))
        return draft.ruleset.forecast_improvised(draft, filled_in)
