"""Actions that take several rounds (E14)."""

from typing import Annotated

from ransen.domain.elona.combat.powers import Release
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, LongAction
from ransen.domain.elona.turns.turns import ActionTaken, after_action
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.engine.messages import Action, Event
from ransen.domain.kernel.mechanics.lasting import attach

NOTHING_UNDER_WAY = Refusal.declare(
    "no_change", "{actor:who} has no action under way.", "{actor:who}に継続中の行動はありません。", rule="E14"
)


class LongActionBegan(Event[ElonaPlay], frozen=True, tag="LongActionBegan"):
    combatant: Who
    done_in_round: Annotated[int, OWNERS]
    action: LongAction
    rule: Public[str] = "E14"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return play.change(self.combatant, long_action=self.action)


class LongActionEnded(Event[ElonaPlay], frozen=True, tag="LongActionEnded"):
    """`why` is `completed`, `cancelled` or `cannot_act`."""

    combatant: Who
    why: Public[str]
    rule: Public[str] = "E14"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return play.change(self.combatant, long_action=None)


def work_on(draft: ElonaDraft, actor: Fighter, action: LongAction) -> None:
    """It uses every turn of its actor, and completes with the first turn of its last round."""
    draft.emit(ActionTaken(actor.id, "long_action", keeps_turn=False, rule="E14"))
    if draft.play.round >= action.done_in_round:
        draft.emit(LongActionEnded(actor.id, "completed"))
        for effect in action.effects:
            attach(draft, actor.id, effect, "E14")
        draft.then(Release(action.use, action.aim, action.improvised))
        after_action(draft, actor, action.use.tags, next(iter(action.aim.targets), None))
    else:
        after_action(draft, actor, ())


class CancelAction(Action[ElonaPlay], frozen=True, tag="CancelAction"):
    """Give up an action of several rounds, in anyone's turn. What it cost is lost."""

    during_prompt = True

    def decide(self, draft: ElonaDraft) -> None:
        if draft.play.combatants[self.actor].long_action is None:
            raise NOTHING_UNDER_WAY(actor=self.actor)
        draft.emit(LongActionEnded(self.actor, "cancelled"))
