"""A player takes back a move, as long as it has shown them nothing."""

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Id, Reason
from ransen.domain.kernel.engine.admission import authorise
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import RUNNING, Action
from ransen.domain.kernel.engine.prompts import PromptOpened
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.hiding import CombatantRevealed
from ransen.domain.kernel.model.state import Fight, Play, Record
from ransen.domain.kernel.revising.going_back import GoingBack, go_back, refuse_modifiers

NO_MOVE = Refusal.declare(
    "cannot_take_back",
    "{actor:who} can take back a move only in the same turn, while nothing else has happened since.",
    "{actor:who}が移動を取り消せるのは、同じ手番のうちで、その後に何も起きていないときだけです。",
)
MOVE_TOLD_SOMETHING = Refusal.declare(
    "cannot_take_back",
    "The move of {actor:who} rolled a die or revealed something, so only the GM can undo it.",
    "{actor:who}の移動でダイスが振られたか何かが明らかになったため、取り消せるのは GM だけです。",
)


class TakeBackMove(GoingBack, frozen=True, kw_only=True, tag="TakeBackMove"):
    """Undo one's own last Move, if it is the fight's latest commit. Sent again, it undoes the one before."""

    gm_only = False
    statuses = RUNNING
    during_prompt = False

    actor: Id
    reason: Reason = "A move is taken back"

    def first_candidate(self, record: Record) -> int:
        return record.version - 1

    def next_candidate(self, ruleset: Ruleset, record: Record, then: Fight, following: bytes) -> int | None:
        commit = ruleset.codec.commit(following)
        return (
            record.revisions.before(commit.version) - 1 if isinstance(commit.command, TakeBackMove) else None
        )

    def decide(self, draft: Draft[Play]) -> None:
        """It is the player's own act, so it is logged as no ruling."""
        refuse_modifiers(self)
        draft.require(self.actor)
        if not draft.context.sender.is_gm:
            authorise(draft, self, self.actor)
        earlier = draft.context.earlier
        if earlier is None or draft.play.holder != self.actor:
            raise NO_MOVE(actor=self.actor)
        commit = draft.ruleset.codec.commit(earlier.later[0])
        move = commit.command
        if not (isinstance(move, Action) and move.is_move and move.actor == self.actor):
            raise NO_MOVE(actor=self.actor)
        # Secret rolls do not count: they told the player nothing, and a refusal would.
        rolled = any(not roll.secret for roll in commit.rolls)
        if rolled or any(isinstance(event, CombatantRevealed | PromptOpened) for event in commit.events):
            raise MOVE_TOLD_SOMETHING(actor=self.actor)
        go_back(draft, earlier)
