"""Recovery checks (E22 to E24)."""

from enum import StrEnum

from msgspec.structs import replace

from ransen.domain.elona.combat.checks import check
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import Order, term
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.mechanics.conditions import ConditionAdded, ConditionEnded, end_condition
from ransen.domain.kernel.mechanics.vitals import alter
from ransen.domain.kernel.model.combatant import Condition
from ransen.domain.kernel.model.content import lookup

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


class TryRecovery(Step[ElonaPlay], frozen=True, tag="TryRecovery"):
    combatant: str
    condition: str
    occasion: Occasion

    def run(self, draft: ElonaDraft) -> None:
        if (fighter := draft.play.active(self.combatant)) is not None:
            struggle(draft, fighter, self.condition, RECOVERY, "endurance", self.occasion.value)


def struggle(
    draft: ElonaDraft, fighter: Fighter, condition_id: str, purpose: str, skill: str, rule: str
) -> None:
    """A check to be rid of a condition, if it still has it."""
    if (condition := fighter.condition(condition_id)) is None:
        return
    bonus = term("earlier_failures", recovery_bonus(condition))
    if check(draft, fighter, purpose, skill, bonus).roll(draft, rule, condition_id).outcome.passed:
        _improve(draft, fighter, condition, rule)
    else:
        failed = replace(condition, failures=condition.failures + 1)
        draft.emit(ConditionPersisted(fighter.id, failed.id, failed.failures, recovery_bonus(failed), "E23"))


def _improve(draft: ElonaDraft, fighter: Fighter, condition: Condition, rule: str) -> None:
    affliction = lookup(draft.play.content.conditions, condition.id)
    if affliction is None or affliction.improves_to is None:
        end_condition(draft, fighter.id, condition.id, "cured", rule)
        return
    # E23: the milder condition is a new one, so its bonus starts at 0.
    ended = ConditionEnded(fighter.id, condition.id, "improved", "E23")
    milder = ConditionAdded(fighter.id, affliction.improves_to, condition.until_round, "E23")
    if fighter.condition(milder.condition):
        alter(draft, fighter.id, ended)
    else:
        alter(draft, fighter.id, ended, milder)
