"""A player claims a modifier with a reason. The GM can veto it, or by a fight option must approve it."""

from typing import Any

from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import Situational
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Action, Command, Event
from ransen.domain.kernel.engine.prompts import Answer, Ending, Question, open_prompt
from ransen.domain.kernel.engine.ruling import BY_GM
from ransen.domain.kernel.model.state import ClaimPolicy, Play

CLAIMS_FORBIDDEN = NotAllowed.declare(
    "forbidden",
    "This fight takes no `claims`. Ask the GM for the modifier.",
    "この戦闘では修正を自己申告できません。GM に依頼してください。",
)
INCOMPLETE_CLAIM = Refusal.declare(
    "bad_claim",
    "A claim needs a `value` other than 0, and a `reason` that the table can read.",
    "自己申告には、0 以外の値と、全員に見せる理由が必要です。",
)
NOTHING_TO_MODIFY = Refusal.declare(
    "bad_claim",
    "This {command:term} rolls nothing, so a claim would have no effect. Put it on the action that rolls.",
    "この「{command:term}」はダイスを振らないため、申告した修正は効きません。ダイスを振る行動に付けてください。",
)


class ModifierClaimed(Event[Play], frozen=True, tag="ModifierClaimed"):
    """The commit's `by` is the seat that claims it."""

    combatant: Who
    stat: Public[str]
    value: Public[int]
    reason: Public[str]


class ClaimsJudged(Event[Play], frozen=True, tag="ClaimsJudged"):
    combatant: Who
    approved: Public[bool]
    rule: Public[str] = BY_GM


class AwaitApproval(Question[Play], frozen=True, tag="AwaitApproval"):
    """Holds an action before its first roll. Unless the GM approves, it goes on without the `claimed`."""

    kind = "claim"
    rule = BY_GM

    claimed: tuple[Situational, ...]

    def run(self, draft: Draft[Play]) -> None:
        open_prompt(draft, self, self.kind, self.combatant, (ApproveClaims.tag(), VetoClaims.tag()))

    def answers(self, draft: Draft[Play], prompt_id: str) -> tuple[Answer[Play], ...]:
        # The first answer is taken at the deadline, and a GM who has not answered has not approved.
        return VetoClaims(self.combatant, prompt_id), ApproveClaims(self.combatant, prompt_id)

    def decline(self, draft: Draft[Play]) -> None:
        draft.situational = tuple(each for each in draft.situational if each not in self.claimed)
        draft.emit(ClaimsJudged(self.combatant, approved=False))


class ApproveClaims(Answer[Play], frozen=True, tag="ApproveClaims"):
    """Let the action go on with the modifiers that its player claimed."""

    gm_only = True

    def accept(self, draft: Draft[Play], question: Question[Play]) -> None:
        draft.emit(ClaimsJudged(self.actor, approved=True))


class VetoClaims(Answer[Play], frozen=True, tag="VetoClaims"):
    """Let the action go on without the modifiers that its player claimed."""

    gm_only = True
    ending = Ending.DECLINED

    def accept(self, draft: Draft[Play], question: Question[Play]) -> None:
        question.decline(draft)


def decide_with_claims(draft: Draft[Play], command: Command[Any]) -> None:
    policy = draft.play.options.player_claims
    if policy is ClaimPolicy.FORBID:
        raise CLAIMS_FORBIDDEN()
    if not isinstance(command, Action):
        raise NOTHING_TO_MODIFY(command=command.tag())
    claimed = _announce(draft, command)
    if policy is ClaimPolicy.VETO:
        draft.situational += claimed
    command.decide(draft)
    if not draft.queued and not any(each in draft.applied for each in claimed):
        raise NOTHING_TO_MODIFY(command=command.tag())
    if policy is ClaimPolicy.APPROVE:
        # Added only now, so that the command is legal whichever way the GM answers.
        draft.situational += claimed
        draft.queued.insert(0, AwaitApproval(command.actor, None, claimed))


def _announce(draft: Draft[Play], command: Action[Any]) -> tuple[Situational, ...]:
    for claim in command.claims:
        draft.ruleset.require_stat(claim.stat)
        if not claim.value or claim.reason.isspace():
            raise INCOMPLETE_CLAIM()
        draft.emit(ModifierClaimed(command.actor, claim.stat, claim.value, claim.reason))
    return tuple(
        Situational(claim.stat, claim.value, f"claim:{claim.reason}", command.actor)
        for claim in command.claims
    )
