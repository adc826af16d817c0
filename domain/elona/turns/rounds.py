"""What happens by itself: the next turn, the next round, and the end of the fight (E8 to E15, E31)."""

from msgspec.structs import replace

from ransen.domain.elona.combat.checks import suffer
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Stage
from ransen.domain.elona.turns.initiative import next_up, roll_initiative
from ransen.domain.elona.turns.long_actions import work_on
from ransen.domain.elona.turns.turns import TurnEnding, TurnOffered, begin_turn, end_turn, has_granted_action
from ransen.domain.kernel.abilities.moments import announce_to_all
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.kernel.engine.messages import RUNNING, Command, Event, Step
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.expiry import expire, expire_brief, expire_with_turn
from ransen.domain.kernel.mechanics.lifecycle import end_if_decided, sides_standing
from ransen.domain.kernel.model.abilities.when import On

# A crowd of fast sleepers must not make one command endless. Continue takes up where it stopped.
MAX_EVENTS = 5000

NOT_PAUSED = Refusal.declare(
    "not_paused", "Play is not waiting for Continue.", "進行は止まっていません。", rule="E15"
)


class RoundStarted(Event[ElonaPlay], frozen=True, tag="RoundStarted"):
    round: Public[int]
    rule: Public[str] = "E7"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(
            play,
            round=self.round,
            between_rounds=False,
            idle=True,
            counts={},
            spent={},
            checked={},
            rested={},
            postponed={},
        )


class RoundEnded(Event[ElonaPlay], frozen=True, tag="RoundEnded"):
    round: Public[int]
    rule: Public[str] = "E11"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, between_rounds=True, offered=(), surprised=())


class PlayPaused(Event[ElonaPlay], frozen=True, tag="PlayPaused"):
    """After a round in which nobody could act, or else after very many turns that passed by themselves."""

    after_idle_round: Public[bool]
    rule: Public[str] = "E15"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, paused=True, offered=())


class PlayContinued(Event[ElonaPlay], frozen=True, tag="PlayContinued"):
    rule: Public[str] = "E15"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, paused=False)


class Continue(Command[ElonaPlay], frozen=True, tag="Continue"):
    """Go on when play has paused, as after a whole round in which nobody could act."""

    statuses = RUNNING

    def decide(self, draft: ElonaDraft) -> None:
        if not draft.play.paused:
            raise NOT_PAUSED()
        draft.emit(PlayContinued())


class StartRound(Step[ElonaPlay], frozen=True, tag="StartRound"):
    def run(self, draft: ElonaDraft) -> None:
        nobody_could_act = draft.play.idle
        if draft.play.round:
            # The GM may have cut the last round's end short, by cancelling a prompt in it.
            expire(draft, "E14")
        draft.emit(RoundStarted(draft.play.round + 1))
        roll_initiative(draft, [each for each in draft.play.combatants.values() if each.standing])
        if nobody_could_act:
            draft.emit(PlayPaused(after_idle_round=True))
        announce_to_all(draft, On.ROUND_START)


class Expire(Step[ElonaPlay], frozen=True, tag="Expire"):
    def run(self, draft: ElonaDraft) -> None:
        expire(draft, "E14")
        # What waits for a turn that will never come ends with the round.
        play = draft.play
        held = (
            it
            for each in play.combatants.values()
            for it in (*each.conditions, *each.modifiers, *each.effects)
        )
        for by in sorted({it.ends.by for it in held if it.ends is not None and it.ends.by is not None}):
            if play.status is not FightStatus.RUNNING or play.active(by) is None:
                expire_with_turn(draft, by, "E14")


def end_of_round_effects(draft: ElonaDraft) -> None:
    """E11: poison and the like do their work. E14: then whatever lasts until this round ends."""
    for fighter in draft.play.combatants.values():
        if fighter.conditions and fighter.standing:
            for affliction in draft.play.afflictions(fighter):
                suffer(draft, fighter.id, affliction.id, affliction.each_round, "E11")
    announce_to_all(draft, On.ROUND_END)
    draft.then(Expire())


def settle(draft: ElonaDraft) -> None:
    """It reads only the state, so play goes on rightly after any ruling, even one that abandons an action."""
    expire_brief(draft, "E14")
    undecided = None
    while draft.play.status is FightStatus.RUNNING and not draft.queued:
        if (holder := draft.play.holder) is not None:
            _settle_turn(draft, draft.play.combatants[holder])
            if draft.play.holder is None and not draft.queued:
                expire_brief(draft, "E14")
        if draft.queued or (draft.play.combatants is not undecided and end_if_decided(draft, "E31")):
            return
        undecided = draft.play.combatants
        if draft.play.holder is not None or draft.play.paused:
            return
        if len(draft.events) > MAX_EVENTS:
            draft.emit(PlayPaused(after_idle_round=False))
        elif draft.play.between_rounds:
            draft.then(StartRound())
        elif tied := next_up(draft.play):
            if not _hand_on(draft, tied):
                return
        else:
            draft.emit(RoundEnded(draft.play.round))
            end_of_round_effects(draft)


def _settle_turn(draft: ElonaDraft, holder: Fighter) -> None:
    play = draft.play
    if not holder.standing:
        end_turn(draft, holder.id, TurnEnding.OUT)
    elif play.stage is Stage.OPEN:
        if not can_act(play, holder):
            end_turn(draft, holder.id, TurnEnding.FORFEITED)
        elif holder.long_action is not None:
            work_on(draft, holder, holder.long_action)
            if not draft.queued:
                end_turn(draft, holder.id, TurnEnding.FINISHED)
    elif (
        (play.stage is Stage.DONE and (holder.long_action or not has_granted_action(play, holder.id)))
        or not can_act(play, holder)
        or len(sides_standing(play)) < 2
    ):
        end_turn(draft, holder.id, TurnEnding.FINISHED)


def _hand_on(draft: ElonaDraft, tied: list[Fighter]) -> bool:
    """E9: whether a turn began, or else is on offer to several."""
    if len(tied) == 1 or not any(can_act(draft.play, fighter) for fighter in tied):
        begin_turn(draft, tied[0])
        return True
    if (offered := tuple([fighter.id for fighter in tied])) != draft.play.offered:
        draft.emit(TurnOffered(offered, _unseen_cause(draft.play, offered)))
    return False


def _unseen_cause(play: ElonaPlay, offered: tuple[str, ...]) -> str | None:
    """One of the hidden, if nobody else joins or leaves the offer."""
    differing = sorted(set(offered) ^ set(play.offered))
    return differing[0] if differing and all(play.combatants[each].hidden for each in differing) else None
