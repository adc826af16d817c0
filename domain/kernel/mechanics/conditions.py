"""Conditions. What each one does is content."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Known, Mention, Public, Who
from ransen.domain.kernel.base.values import Id, Rounds
from ransen.domain.kernel.engine.context import MISSING_CONTENT
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import BY_GM, CombatantRuling
from ransen.domain.kernel.mechanics.vitals import alter
from ransen.domain.kernel.model.abilities.active import Ends, Span
from ransen.domain.kernel.model.combatant import ACTIVE, Combatant, Condition
from ransen.domain.kernel.model.content import ConditionRule
from ransen.domain.kernel.model.state import Play

NO_SUCH_CONDITION = Refusal.declare(
    "no_change",
    "{combatant:who} does not have {condition:name}.",
    "{combatant:who}は{condition:name}の状態ではありません。",
)


class ConditionAdded(Event[Play], frozen=True, tag="ConditionAdded"):
    """Added again to the same `part`, a condition takes this end and keeps its failed checks (E12)."""

    combatant: Who
    condition: Public[str]
    until_round: Public[int | None]
    rule: Public[str]
    part: Public[str | None] = None
    ends: Public[Ends | None] = None
    source: Annotated[str | None, Known("by")] = None
    by: Mention = None

    def evolve(self, play: Play) -> Play:
        held = {(each.id, each.part): each for each in play.combatants[self.combatant].conditions}
        key = (self.condition, self.part)
        earlier = held.get(key) or Condition(self.condition, part=self.part)
        held[key] = replace(earlier, until_round=self.until_round, ends=self.ends, source=self.source)
        return play.change(self.combatant, conditions=tuple(held.values()))


class ConditionEnded(Event[Play], frozen=True, tag="ConditionEnded"):
    """`why` is a word such as `cured`, `expired` or `damaged`."""

    combatant: Who
    condition: Public[str]
    why: Public[str]
    rule: Public[str]
    part: Public[str | None] = None

    def evolve(self, play: Play) -> Play:
        held = play.combatants[self.combatant].conditions
        left = [each for each in held if (each.id, each.part) != (self.condition, self.part)]
        return play.change(self.combatant, conditions=tuple(left))


class SetCondition(CombatantRuling[Play], frozen=True, tag="SetCondition"):
    """Give a condition, for some `rounds` or until it is cured; or end it, with `present` false.

    It is on the whole body, unless it names a `part`. To shorten one, end it first.
    """

    needs = MISSING_CONTENT

    condition: Id
    present: bool = True
    rounds: Rounds | None = None
    part: Id | None = None

    def enact(self, draft: Draft[Play]) -> None:
        draft.ruleset.require_part(draft.play.combatants[self.combatant], self.part)
        if self.present:
            draft.play.content.require("conditions", self.condition, "condition")
            add_condition(draft, self.combatant, self.condition, self.rounds, BY_GM, self.part)
        elif not end_condition(draft, self.combatant, self.condition, "cured", BY_GM, self.part):
            raise NO_SUCH_CONDITION(combatant=self.combatant, condition=self.condition)


def add_condition(
    draft: Draft[Play],
    combatant_id: str,
    condition: str,
    rounds: int | Span | None,
    rule: str,
    part: str | None = None,
    source: str | None = None,
) -> None:
    """With no rounds it lasts until it is cured.

    One that is there already keeps the later of the two ends.
    """
    entry, span = draft.play.content.section("conditions").get(condition), draft.play.as_span(rounds)
    part = None if entry is not None and entry.whole_body else part
    for held in draft.play.combatants[combatant_id].conditions:
        if (held.id, held.part) == (condition, part):
            later = draft.play.later(Span(held.until_round, held.ends), span)
            span, source = later, source if later is span else held.source
    giver = None if span.ends is None else span.ends.by
    alter(
        draft,
        combatant_id,
        ConditionAdded(combatant_id, condition, span.until_round, rule, part, span.ends, source, giver),
    )


def end_condition(
    draft: Draft[Play], combatant_id: str, condition: str, why: str, rule: str, part: str | None = None
) -> bool:
    """On that part and on the whole body, or with no part wherever it is. False if it was not there."""
    held = [
        each
        for each in draft.play.combatants[combatant_id].conditions
        if each.id == condition and each.bears_on(part)
    ]
    for each in held:
        alter(draft, combatant_id, ConditionEnded(combatant_id, condition, why, rule, each.part))
    return bool(held)


def rules_on(play: Play, combatant: Combatant, part: str | None = None) -> Iterable[ConditionRule]:
    """Those of the conditions on that part and on the whole body, or with no part of all, each once."""
    entries, rules = play.content.section("conditions"), {}
    for each in combatant.conditions:
        if each.id in entries and each.bears_on(part):
            rules[each.id] = entries[each.id]
    return rules.values()


def can_act(play: Play, combatant: Combatant, part: str | None = None) -> bool:
    """A condition on one part stops only that part."""
    if combatant.conditions:
        # No part has the empty id, so only what is on the whole body bears on it.
        for rule in rules_on(play, combatant, part or ""):
            if rule.cannot_act:
                return False
    return combatant.state is ACTIVE


def can_move(play: Play, combatant: Combatant) -> bool:
    """A part that is held holds the whole body. One that is merely asleep is carried along."""
    if not combatant.conditions:
        return True
    held = any(rule.cannot_move and not rule.cannot_act for rule in rules_on(play, combatant))
    return not (held or any(rule.cannot_move or rule.cannot_act for rule in rules_on(play, combatant, "")))


def wake_by_damage(draft: Draft[Play], combatant_id: str, rule: str, part: str | None = None) -> None:
    for condition in rules_on(draft.play, draft.play.combatants[combatant_id], part):
        if condition.ends_on_damage:
            end_condition(draft, combatant_id, condition.id, "damaged", rule, part)
