"""Ending conditions, modifiers and lasting effects when their time is up.

A ruleset calls each at its moment.
"""

from collections.abc import Callable

from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.mechanics.conditions import ConditionEnded
from ransen.domain.kernel.mechanics.lasting import end_effect
from ransen.domain.kernel.mechanics.modifiers import end_modifier
from ransen.domain.kernel.mechanics.vitals import alter
from ransen.domain.kernel.model.abilities.active import Ends, EndsAt
from ransen.domain.kernel.model.state import Play


def _end_where(draft: Draft[Play], rule: str, over: Callable[[int | None, Ends | None], bool]) -> None:
    for who in draft.play.combatants.values():
        if not (who.conditions or who.modifiers or who.effects):
            continue
        for held in who.conditions:
            if over(held.until_round, held.ends):
                alter(draft, who.id, ConditionEnded(who.id, held.id, "expired", rule, held.part))
        for timed in who.modifiers:
            if over(timed.until_round, timed.ends):
                end_modifier(draft, who.id, timed, rule)
        for effect in who.effects:
            if over(effect.until_round, effect.ends):
                end_effect(draft, who.id, effect, "expired", rule)


def expire(draft: Draft[Play], rule: str) -> None:
    """At the end of a round, end whatever lasts until it."""
    now = max(draft.play.round, 1)
    _end_where(draft, rule, lambda until_round, _: until_round is not None and until_round <= now)


def _expire_with(draft: Draft[Play], rule: str, matches: Callable[[Ends], bool]) -> None:
    now = draft.play.round

    def over(until_round: int | None, ends: Ends | None) -> bool:
        return ends is not None and ends.at is EndsAt.TURN and (until_round or 0) <= now and matches(ends)

    _end_where(draft, rule, over)


def expire_with_turn(draft: Draft[Play], combatant_id: str, rule: str) -> None:
    """As a combatant's turn begins, end what lasted until then."""
    _expire_with(draft, rule, lambda ends: ends.by == combatant_id)


def expire_with_phase(draft: Draft[Play], side: Side, rule: str) -> None:
    """As a side's phase ends, end what waited for a turn that was never taken."""
    _expire_with(draft, rule, lambda ends: ends.side is side)


def expire_brief(draft: Draft[Play], rule: str) -> None:
    """With the agenda empty, end what lasted for an action, for a turn that is over, or
    while a part lived.
    """
    play = draft.play

    def over(_: int | None, ends: Ends | None) -> bool:
        if ends is None:
            return False
        if ends.at is EndsAt.ACTION or (ends.at is EndsAt.TURN_END and play.holder is None):
            return True
        if ends.while_part is None:
            return False
        owner = play.combatants.get(ends.by or "")
        bodies = draft.ruleset.ability_rules.bodies(owner) if owner and owner.standing else ()
        return not any(each.id == ends.while_part and each.hp > 0 for each in bodies)

    _end_where(draft, rule, over)
