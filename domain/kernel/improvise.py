"""An action that the GM makes up on the spot, in the shape of a content entry, so that it can be saved."""

from typing import Generic

from domain.kernel.draft import Draft
from domain.kernel.effects import check_references
from domain.kernel.messages import UNTIL_CLOSED, Action
from domain.kernel.own import OwnAction
from domain.kernel.ruling import RulingMade
from domain.kernel.state import Play
from domain.kernel.values import Cell, Ids, Reason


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
