"""Conditions. What each one does is content."""

from collections.abc import Iterator

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import Id, Rounds
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import BY_GM, CombatantRuling
from ransen.domain.kernel.mechanics.vitals import alter
from ransen.domain.kernel.model.combatant import Combatant, Condition
from ransen.domain.kernel.model.content import ConditionRule, lookup, require
from ransen.domain.kernel.model.state import Play

NO_SUCH_CONDITION = Refusal.declare(
    "no_change",
    "{combatant:who} does not have {condition:name}.",
    "{combatant:who}は{condition:name}の状態ではありません。",
)


class ConditionAdded(Event[Play], frozen=True, tag="ConditionAdded"):
    """Added again, a condition takes the new duration and keeps its failed checks (E12)."""

    combatant: Who
    condition: Public[str]
    until_round: Public[int | None]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        held = {each.id: each for each in play.combatants[self.combatant].conditions}
        earlier = held.get(self.condition) or Condition(self.condition)
        held[self.condition] = replace(earlier, until_round=self.until_round)
        return play.change(self.combatant, conditions=tuple(held.values()))


class ConditionEnded(Event[Play], frozen=True, tag="ConditionEnded"):
    """`why` is a word such as `cured`, `expired` or `damaged`."""

    combatant: Who
    condition: Public[str]
    why: Public[str]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        held = play.combatants[self.combatant].conditions
        return play.change(
            self.combatant, conditions=tuple(each for each in held if each.id != self.condition)
        )


class SetCondition(CombatantRuling[Play], frozen=True, tag="SetCondition"):
    """Give a condition, for some `rounds` or until it is cured; or end it, with `present` false."""

    condition: Id
    present: bool = True
    rounds: Rounds | None = None

    def enact(self, draft: Draft[Play]) -> None:
        if self.present:
            require(draft.play.content.conditions, self.condition, "condition")
            add_condition(draft, self.combatant, self.condition, self.rounds, BY_GM)
        elif not end_condition(draft, self.combatant, self.condition, "cured", BY_GM):
            raise NO_SUCH_CONDITION(combatant=self.combatant, condition=self.condition)


def add_condition(
    draft: Draft[Play], combatant_id: str, condition: str, rounds: int | None, rule: str
) -> None:
    alter(draft, combatant_id, ConditionAdded(combatant_id, condition, draft.play.until_round(rounds), rule))


def end_condition(draft: Draft[Play], combatant_id: str, condition: str, why: str, rule: str) -> bool:
    """False if it was not there."""
    present = draft.play.combatants[combatant_id].condition(condition) is not None
    if present:
        alter(draft, combatant_id, ConditionEnded(combatant_id, condition, why, rule))
    return present


def rules_on(play: Play, combatant: Combatant) -> Iterator[ConditionRule]:
    for condition in combatant.conditions:
        if (rule := lookup(play.content.conditions, condition.id)) is not None:
            yield rule


def can_act(play: Play, combatant: Combatant) -> bool:
    if not combatant.conditions:
        return combatant.standing
    return combatant.standing and not any(rule.cannot_act for rule in rules_on(play, combatant))


def can_move(play: Play, combatant: Combatant) -> bool:
    return not any(rule.cannot_move or rule.cannot_act for rule in rules_on(play, combatant))


def wake_by_damage(draft: Draft[Play], combatant_id: str, rule: str) -> None:
    for condition in rules_on(draft.play, draft.play.combatants[combatant_id]):
        if condition.ends_on_damage:
            end_condition(draft, combatant_id, condition.id, "damaged", rule)
