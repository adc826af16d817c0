"""An action that the GM makes up on the spot, in the shape of a content entry, so that it can be saved."""

from typing import Generic

from ransen.domain.kernel.base.values import Cell, Ids, Reason
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import UNTIL_CLOSED, Action
from ransen.domain.kernel.engine.ruling import RulingMade
from ransen.domain.kernel.engine.type_slots import OwnAction
from ransen.domain.kernel.mechanics.effects import check_references
from ransen.domain.kernel.model.state import Play


class Improvise(Action[Play], Generic[OwnAction], frozen=True, tag="Improvise"):
    """With `free`, it needs no turn and spends no action, as for a trap or a scroll that goes off."""

    gm_only = True
    statuses = UNTIL_CLOSED

    action: OwnAction
    reason: Reason
    targets: Ids = ()
    at: Cell | None = None
    free: bool = False

    def decide(self, draft: Draft[Play]) -> None:
        for target in self.targets:
            draft.require(target)
        check_references(draft.ruleset, draft.play.content, "action", self.action)
        draft.emit(RulingMade(self.tag(), self.reason, self.actor))
        draft.ruleset.improvise(draft, self)
