"""S5: a turn opens with its first command, has one move and then one major action, and closes."""

from msgspec.structs import replace

from ransen.domain.kernel.abilities.moments import announce
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.secrecy import Mentions, Public, Who
from ransen.domain.kernel.base.values import CombatantState, Side
from ransen.domain.kernel.base.wording import message
from ransen.domain.kernel.engine.messages import RUNNING, Action, Command, Event, Step
from ransen.domain.kernel.mechanics.expiry import expire_with_turn
from ransen.domain.kernel.mechanics.vitals import StateChanged
from ransen.domain.kernel.model.abilities.active import NEW_TURN
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay, TurnSoFar
from ransen.domain.sword_world.turns.rounds import able, at_ease, pass_turn, without

TURN_BEGUN = Refusal.declare(
    "no_change",
    "The turn of {actor:who} has already begun.",
    "{actor:who}の手番はもう始まっています。",
    rule="S5",
)
OTHER_SIDES_PHASE = Refusal.declare(
    "not_your_turn", "It is the phase of the {phase:term} side.", "今は{phase:term}側の手番です。", rule="S4"
)
PASS_FOR_OTHERS = NotAllowed.declare(
    "forbidden",
    "Only the GM passes for combatants that your seat does not command.",
    "担当していない参加者の手番をパスできるのは GM だけです。",
)
NOT_YOUR_TURN = Refusal.declare(
    "not_your_turn",
    "It is not the turn of {actor:who}. {why}",
    "今は{actor:who}の手番ではありません。{why}",
    rule="S4",
)
CANNOT_ACT = Refusal.declare(
    "cannot_act",
    "{actor:who} is unable to act. End its turn.",
    "{actor:who}は行動できない状態です。手番を終了してください。",
    rule="S5",
)
HAS_ACTED = Words("It has had its turn this round.", "このラウンドの手番は終わっています。")
ANOTHER_IS_ACTING = Words("Another's turn must end first.", "ほかの参加者の手番が終わるのを待ってください。")
UNABLE_TO_ACT = Words("It is unable to act.", "行動できない状態です。")


class TurnStarted(Event[SwordPlay], frozen=True, tag="TurnStarted"):
    """What lasted until this turn ends."""

    combatant: Who
    rule: Public[str] = "S5"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        who = play.combatants[self.combatant]
        if who.stance or who.withdrawing:
            play = play.change(who.id, stance=(), withdrawing=False)
        turn = TurnSoFar(may_withdraw=who.withdrawing)
        return replace(
            play, holder=who.id, offered=without(play.offered, who.id), turn=turn, this_turn=NEW_TURN
        )


class TurnEnded(Event[SwordPlay], frozen=True, tag="TurnEnded"):
    combatant: Who
    rule: Public[str] = "S5"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return replace(
            play, holder=None, acted=(*play.acted, self.combatant), turn=TurnSoFar(), this_turn=NEW_TURN
        )


class TurnsPassed(Event[SwordPlay], frozen=True, tag="TurnsPassed"):
    side: Public[Side]
    combatants: Mentions
    rule: Public[str] = "S4"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        passed = set(self.combatants)
        offered = tuple(each for each in play.offered if each not in passed)
        return replace(at_ease(play, passed), offered=offered, acted=play.acted + self.combatants)


class FinishTurn(Step[SwordPlay], frozen=True, tag="FinishTurn"):
    actor: str

    def run(self, draft: SwordDraft) -> None:
        if draft.play.holder == self.actor:
            end_turn(draft, self.actor)


class TurnAction(Action[SwordPlay], frozen=True, kw_only=True):
    """Something done in one's own turn."""

    end_turn: bool = False

    def act(self, draft: SwordDraft, actor: Fighter) -> None:
        raise NotImplementedError

    def decide(self, draft: SwordDraft) -> None:
        self.act(draft, take_turn_to_act(draft, self.actor))
        if self.end_turn:
            draft.then(FinishTurn(self.actor))


class BeginTurn(Action[SwordPlay], frozen=True, tag="BeginTurn"):
    """Claim the turn without doing anything yet. Any action claims it too."""

    def decide(self, draft: SwordDraft) -> None:
        if draft.play.holder == self.actor:
            raise TURN_BEGUN(actor=self.actor)
        take_turn(draft, self.actor)


class EndTurn(Action[SwordPlay], frozen=True, tag="EndTurn"):
    """Close the turn, or pass it."""

    def decide(self, draft: SwordDraft) -> None:
        take_turn(draft, self.actor)
        end_turn(draft, self.actor)


class EndSideTurn(Command[SwordPlay], frozen=True, tag="EndSideTurn"):
    """Pass for all of the side who have not acted. A player may, if they are all that seat's."""

    gm_only = False
    statuses = RUNNING

    side: Side | None = None

    def decide(self, draft: SwordDraft) -> None:
        play, sender = draft.play, draft.context.sender
        assert play.phase is not None
        if self.side not in (None, play.phase):
            raise OTHER_SIDES_PHASE(phase=play.phase)
        passing = play.offered
        if not sender.is_gm:
            passing = tuple(each for each in passing if _seen(play, each))
            stopped = passing if play.holder is None else (play.holder, *passing)
            if not stopped or any(draft.record.seats.get(each) != sender.seat for each in stopped):
                raise PASS_FOR_OTHERS()
        if play.holder is not None:
            end_turn(draft, play.holder)
        draft.emit(TurnsPassed(play.phase, passing))
        for each in passing:
            expire_with_turn(draft, each, "S4")
            pass_turn(draft, draft.play.combatants[each])


class Surrender(TurnAction, frozen=True, tag="Surrender"):
    """Give up, and take no further part (S6)."""

    def act(self, draft: SwordDraft, actor: Fighter) -> None:
        draft.emit(StateChanged(actor.id, CombatantState.SURRENDERED, "S6"))


def _seen(play: SwordPlay, combatant_id: str) -> bool:
    return combatant_id in play.combatants and not play.combatants[combatant_id].hidden


def take_turn(draft: SwordDraft, actor: str) -> None:
    """S4: any of the side who has yet to act may go next, once the open turn is over."""
    play = draft.play
    if play.holder == actor:
        return None
    if play.holder is None and actor in play.offered:
        draft.emit(TurnStarted(actor))
        expire_with_turn(draft, actor, "S4")
        return announce(draft, On.TURN_START, draft.play.combatants[actor])
    if actor in play.acted:
        why = message(HAS_ACTED)
    elif play.combatants[actor].side is not play.phase:
        why = message(OTHER_SIDES_PHASE.words, phase=play.phase)
    elif actor in play.offered:
        why = message(ANOTHER_IS_ACTING)
    else:
        why = message(UNABLE_TO_ACT)
    raise NOT_YOUR_TURN(actor=actor, why=why)


def end_turn(draft: SwordDraft, actor: str) -> None:
    draft.emit(TurnEnded(actor))
    announce(draft, On.TURN_END, draft.play.combatants[actor])


def take_turn_to_act(draft: SwordDraft, actor_id: str) -> Fighter:
    take_turn(draft, actor_id)
    actor = draft.play.combatants[actor_id]
    if not able(draft.play, actor):
        raise CANNOT_ACT(actor=actor_id)
    return actor
