"""A ruling is a change that the GM makes outside the rules, with its reason in the log."""

from typing import Generic

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import MaybeWho, Public
from ransen.domain.kernel.base.values import Id, Reason
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command, Event, P
from ransen.domain.kernel.model.state import Play

# What events cite in place of a rule's id when the GM decided.
BY_GM = "GM"

REASON_NEEDED = Refusal.declare(
    "reason_needed", "A ruling needs a reason that the table can read.", "裁定の理由を入力してください。"
)


class RulingMade(Event[Play], frozen=True, tag="RulingMade"):
    ruling: Public[str]
    reason: Public[str]
    combatant: MaybeWho


class RulingOf(Command[P], Generic[P], frozen=True, kw_only=True):
    during_prompt = True
    is_edit = True

    reason: Reason

    @property
    def subject(self) -> str | None:
        return None

    def enact(self, draft: Draft[P]) -> None:
        raise NotImplementedError

    def decide(self, draft: Draft[P]) -> None:
        self.announce(draft)
        self.enact(draft)

    def announce(self, draft: Draft[P]) -> None:
        if self.reason.isspace():
            raise REASON_NEEDED()
        if self.subject is not None:
            draft.require(self.subject)
        draft.emit(RulingMade(self.tag(), self.reason, self.subject))


class Ruling(RulingOf[Play], frozen=True):
    """A ruling that works the same in every ruleset."""


class CombatantRuling(RulingOf[P], frozen=True):
    combatant: Id

    @property
    def subject(self) -> str:
        return self.combatant
