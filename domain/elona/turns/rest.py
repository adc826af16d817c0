"""Rounds that pass while no fight is running (E25)."""

from typing import TypeVar

from msgspec.structs import replace

from ransen.domain.elona.combat.recovery import Occasion, TryRecovery, curable, due
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.elona.model.stats import lasting_speed
from ransen.domain.elona.turns.rounds import end_of_round_effects
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import FightStatus, Id
from ransen.domain.kernel.engine.messages import Action, Command, Event, Step
from ransen.domain.kernel.model.abilities.active import ActiveEffect
from ransen.domain.kernel.model.combatant import Condition, TimedModifier

OUT_OF_COMBAT = frozenset({FightStatus.SETUP, FightStatus.ENDED})

Timed = TypeVar("Timed", Condition, TimedModifier, ActiveEffect)

NOTHING_TO_RECOVER_FROM = Refusal.declare(
    "nothing_to_cure",
    "{actor:who} has no such condition to recover from.",
    "{actor:who}には、回復を試みられるその状態異常がありません。",
    rule="E25",
)
NO_CHECKS_LEFT = Refusal.declare(
    "no_checks_left",
    "This round's checks are used. Wait for the GM's PassRound.",
    "このラウンドの判定は使い切りました。GM がラウンドを進めるのを待ってください。",
    rule="E25",
)


def checks_left(draft: ElonaDraft, fighter: Fighter, condition: str) -> int:
    """2 + speed / 10 a round, for each condition."""
    return 2 + lasting_speed(draft, fighter) // 10 - draft.play.rested.get(fighter.id, ()).count(condition)


class Rested(Event[ElonaPlay], frozen=True, tag="Rested"):
    """One of the round's checks for a condition is used."""

    combatant: Who
    condition: Public[str]
    rule: Public[str] = "E25"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        used = (*play.rested.get(self.combatant, ()), self.condition)
        return replace(play, rested={**play.rested, self.combatant: used})


class Rest(Step[ElonaPlay], frozen=True, tag="Rest"):
    """One check; with `to_the_limit`, again until it is cured or the round allows no more."""

    combatant: str
    condition: str
    to_the_limit: bool

    def run(self, draft: ElonaDraft) -> None:
        fighter = draft.play.active(self.combatant)
        if fighter and fighter.condition(self.condition) and checks_left(draft, fighter, self.condition) > 0:
            draft.emit(Rested(fighter.id, self.condition))
            draft.then(TryRecovery(fighter.id, self.condition, Occasion.REST))
            if self.to_the_limit:
                draft.then(self)


class Recover(Action[ElonaPlay], frozen=True, tag="Recover"):
    """Out of combat, make one recovery check for a `condition`, or one for each."""

    statuses = OUT_OF_COMBAT

    condition: Id | None = None

    def decide(self, draft: ElonaDraft) -> None:
        play = draft.play
        actor = play.combatants[self.actor]
        named = [each for each in curable(play, actor) if actor.standing and self.condition in (None, each)]
        if not named:
            raise NOTHING_TO_RECOVER_FROM(actor=actor.id)
        if all(checks_left(draft, actor, each) <= 0 for each in named):
            raise NO_CHECKS_LEFT()
        draft.then(*(Rest(actor.id, each, to_the_limit=False) for each in named))


class PassRound(Command[ElonaPlay], frozen=True, tag="PassRound"):
    """Let a round pass out of combat: the recovery checks still allowed, then the end of a round."""

    statuses = OUT_OF_COMBAT

    def decide(self, draft: ElonaDraft) -> None:
        for fighter in draft.play.combatants.values():
            draft.then(*(Rest(fighter.id, each, to_the_limit=True) for each in due(draft.play, fighter)))
        draft.then(EndQuietRound(), CountQuietRound())


class EndQuietRound(Step[ElonaPlay], frozen=True, tag="EndQuietRound"):
    def run(self, draft: ElonaDraft) -> None:
        end_of_round_effects(draft)


class CountQuietRound(Step[ElonaPlay], frozen=True, tag="CountQuietRound"):
    def run(self, draft: ElonaDraft) -> None:
        draft.emit(RoundPassed())


class RoundPassed(Event[ElonaPlay], frozen=True, tag="RoundPassed"):
    """Only rounds of combat are numbered, so every duration ends one round sooner instead."""

    rule: Public[str] = "E25"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        combatants = {
            each.id: replace(
                each,
                conditions=_sooner(each.conditions),
                modifiers=_sooner(each.modifiers),
                effects=_sooner(each.effects),
            )
            for each in play.combatants.values()
        }
        return replace(play, combatants=combatants, rested={})


def _sooner(timed: tuple[Timed, ...]) -> tuple[Timed, ...]:
    return tuple(
        each if each.until_round is None else replace(each, until_round=each.until_round - 1)
        for each in timed
    )
