"""S5: a turn opens with its first command, has one move and then one major action, and closes."""

from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.secrecy import Mentions, Public, Who
from ransen.domain.kernel.base.values import CombatantState, Side
from ransen.domain.kernel.base.wording import message
from ransen.domain.kernel.engine.messages import RUNNING, Action, Command, Event, Step
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.vitals import StateChanged
from ransen.domain.sword_world.model.parts import parts_of, require_part
from ransen.domain.sword_world.model.state import Fighter, Pace, SwordDraft, SwordPlay, TurnSoFar
from ransen.domain.sword_world.turns.rounds import at_ease, without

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
FULL_MOVE = Refusal.declare(
    "moved_too_far",
    "A full move allows no major action.",
    "全力移動をした手番には、主動作を行えません。",
    rule="S10",
)
MAJOR_ACTION_SPENT = Refusal.declare(
    "major_action_spent",
    "{actor:who} has had its major action this turn.",
    "{actor:who}は、この手番の主動作をもう使っています。",
    rule="S5",
)
PART_SPENT = Refusal.declare(
    "major_action_spent",
    "The {part:name} of {actor:who} has acted this turn, or is disabled.",
    "{actor:who}の{part:name}は、この手番にもう行動したか、動かせません。",
    rule="S25",
)
MOVED_TOO_FAR = Refusal.declare(
    "moved_too_far",
    "A shot or a spell needs a limited move, or none.",
    "射撃や魔法を行えるのは、制限移動までの手番だけです。",
    rule="S10",
)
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
        return replace(play, holder=who.id, offered=without(play.offered, who.id), turn=turn)


class TurnEnded(Event[SwordPlay], frozen=True, tag="TurnEnded"):
    combatant: Who
    rule: Public[str] = "S5"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return replace(play, holder=None, acted=(*play.acted, self.combatant), turn=TurnSoFar())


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
            draft.emit(TurnEnded(self.actor))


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
        draft.emit(TurnEnded(self.actor))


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
            draft.emit(TurnEnded(play.holder))
        draft.emit(TurnsPassed(play.phase, passing))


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
        return draft.emit(TurnStarted(actor))
    if actor in play.acted:
        why = "It has had its turn this round."
    elif play.combatants[actor].side is not play.phase:
        why = message(OTHER_SIDES_PHASE.words, phase=play.phase)
    elif actor in play.offered:
        why = message(ANOTHER_IS_ACTING)
    else:
        why = message(UNABLE_TO_ACT)
    raise NOT_YOUR_TURN(actor=actor, why=why)


def take_turn_to_act(draft: SwordDraft, actor_id: str) -> Fighter:
    take_turn(draft, actor_id)
    actor = draft.play.combatants[actor_id]
    if not can_act(draft.play, actor):
        raise CANNOT_ACT(actor=actor_id)
    return actor


def free_parts(turn: TurnSoFar, actor: Fighter) -> list[str | None]:
    """S25: each part that has HP left has a major action."""
    if not actor.sheet.parts:
        return [] if turn.spent else [None]
    return [part.id for part in parts_of(actor) if part.hp > 0 and part.id not in turn.spent]


def require_major(turn: TurnSoFar, actor: Fighter, part: str | None) -> str | None:
    """The part whose major action it takes: the one named, or else the first that has one."""
    require_part(actor, part)
    if turn.pace is Pace.FULL:
        raise FULL_MOVE()
    free = free_parts(turn, actor)
    if not free:
        raise MAJOR_ACTION_SPENT(actor=actor.id)
    if part is not None and part not in free:
        raise PART_SPENT(actor=actor.id, part=part)
    return part or free[0]


def require_steady(turn: TurnSoFar) -> None:
    if turn.pace not in (None, Pace.LIMITED):
        raise MOVED_TOO_FAR()


def spend_major(play: SwordPlay, part: str | None) -> SwordPlay:
    return replace(play, turn=replace(play.turn, spent=(*play.turn.spent, part)))
