"""Recovery checks (E22 to E24)."""

from enum import StrEnum
from typing import ClassVar

from msgspec.structs import replace

from ransen.domain.elona.combat.checks import Check, Checking, Roller, Thrown, check
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import Order, term
from ransen.domain.kernel.engine.draft import AnyEvent
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.conditions import ConditionAdded, ConditionEnded, end_condition
from ransen.domain.kernel.mechanics.vitals import alter
from ransen.domain.kernel.model.abilities.active import Span
from ransen.domain.kernel.model.combatant import Condition

RECOVERY = "recovery"
BONUS_PER_FAILURE = 10


class Occasion(StrEnum):
    """Why a check is made, as the id of the rule that allows it."""

    TURN = "E22"
    GRANTED = "E24"
    REST = "E25"


class ConditionPersisted(Event[ElonaPlay], frozen=True, tag="ConditionPersisted"):
    combatant: Who
    condition: Public[str]
    failures: Public[int]
    recovery_bonus: Public[int]
    rule: Public[str]

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        conditions = tuple(
            replace(each, failures=self.failures) if each.id == self.condition else each
            for each in play.combatants[self.combatant].conditions
        )
        return play.change(self.combatant, conditions=conditions)


def recovery_bonus(condition: Condition) -> int:
    """E23: +10 for each failure, for each condition by itself."""
    return condition.failures * BONUS_PER_FAILURE


def curable(play: ElonaPlay, fighter: Fighter) -> list[str]:
    """Its conditions that allow a recovery check."""
    return [each.id for each in play.afflictions(fighter) if each.recovery and each.escape_skill is None]


def due(play: ElonaPlay, fighter: Fighter) -> list[str]:
    """E22: a standing order of `never` skips these checks."""
    return [] if fighter.orders.get(RECOVERY) is Order.NEVER else curable(play, fighter)


class Struggling(Checking, frozen=True):
    """A check to be rid of a condition, if the combatant still has it."""

    purpose: ClassVar[str]

    combatant: str
    condition: str

    def skill_and_rule(self) -> tuple[str, str]:
        raise NotImplementedError

    def roller(self, draft: ElonaDraft) -> Roller | None:
        fighter = draft.play.active(self.combatant)
        if fighter is None or fighter.condition(self.condition) is None:
            return None
        return Roller(Scene(draft, fighter), self.purpose)

    def _held(self, play: ElonaPlay) -> Condition:
        return next(each for each in play.combatants[self.combatant].conditions if each.id == self.condition)

    def prepare(self, roller: Roller) -> Check:
        bonus = term("earlier_failures", recovery_bonus(self._held(roller.scene.draft.play)))
        return check(roller.scene, self.purpose, self.skill_and_rule()[0], bonus)

    def finish(self, draft: ElonaDraft, thrown: Thrown) -> None:
        held, rule = self._held(draft.play), self.skill_and_rule()[1]
        if thrown.record(draft, rule, held.id).outcome.passed:
            _improve(draft, self.combatant, held, rule)
        else:
            failed = replace(held, failures=held.failures + 1)
            draft.emit(
                ConditionPersisted(self.combatant, held.id, failed.failures, recovery_bonus(failed), "E23")
            )


class TryRecovery(Struggling, frozen=True, tag="TryRecovery"):
    purpose = RECOVERY

    occasion: Occasion

    def skill_and_rule(self) -> tuple[str, str]:
        return "endurance", self.occasion.value


def _improve(draft: ElonaDraft, combatant_id: str, condition: Condition, rule: str) -> None:
    affliction = draft.play.content.section("conditions").get(condition.id)
    if affliction is None or affliction.improves_to is None:
        end_condition(draft, combatant_id, condition.id, "cured", rule)
        return
    # E23: the milder condition is a new one, so its bonus starts at 0. E12: it keeps the later end.
    span, milder = Span(condition.until_round, condition.ends), affliction.improves_to
    if (held := draft.play.combatants[combatant_id].condition(milder)) is not None:
        span = draft.play.later(Span(held.until_round, held.ends), span)
    events: list[AnyEvent] = [ConditionEnded(combatant_id, condition.id, "improved", "E23")]
    if held is None or span != Span(held.until_round, held.ends):
        events.append(ConditionAdded(combatant_id, milder, span.until_round, "E23", ends=span.ends))
    alter(draft, combatant_id, *events)
