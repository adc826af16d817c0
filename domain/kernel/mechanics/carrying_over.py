"""Carrying a combatant over from one fight to the next."""

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell, CombatantState, Ids, Order
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.abilities.active import EndsAt
from ransen.domain.kernel.model.combatant import Condition, Sheet
from ransen.domain.kernel.model.state import Fight

NOT_IN_EARLIER_FIGHT = Refusal.declare(
    "unknown_combatant",
    "The earlier fight has no combatant '{combatant}'.",
    "前の戦闘に参加者「{combatant}」はいません。",
)


def carried_over(
    ruleset: Ruleset, fight: Fight, combatant_id: str, position: Cell, without_conditions: Ids = ()
) -> Sheet:
    """The sheet on which a combatant enters the next fight as it left this one."""
    if (was := fight.play.combatants.get(combatant_id)) is None:
        raise NOT_IN_EARLIER_FIGHT(combatant=combatant_id)
    spent = max(fight.play.round, 1) - 1
    # A sheet has no place for a condition on one part, or for one that ends with a turn or an action.
    lasting = [it for it in was.conditions if it.part is None and not _brief(it)]
    lasting = [it for it in lasting if it.id not in without_conditions]
    sheet = replace(
        was.sheet,
        position=position,
        side=was.side,
        state=was.state if was.state in (CombatantState.DOWN, CombatantState.DEAD) else CombatantState.ACTIVE,
        hp=was.hp,
        max_hp=was.max_hp,
        mp=was.mp,
        max_mp=was.max_mp,
        pack=was.pack,
        conditions=tuple(each.id for each in lasting),
        condition_rounds={
            each.id: max(each.until_round - spent - _with_turn(each), 1)
            for each in lasting
            if each.until_round
        },
        counters={
            name: value for name, value in was.counters.items() if name in fight.play.kit_of(was).counters
        },
        seat=fight.record.seats.get(combatant_id),
        hidden=was.hidden,
        reactions=was.reactions if was.ability_order or was.reactions is not Order.ALWAYS else None,
        orders=was.orders,
    )
    return ruleset.carry(was, sheet)


def _with_turn(condition: Condition) -> bool:
    """Whether it ends early in its last round, as a turn begins."""
    return condition.ends is not None and condition.ends.at is EndsAt.TURN


def _brief(condition: Condition) -> bool:
    ends = condition.ends
    return ends is not None and condition.until_round is None and (ends.at or ends.while_part) is not None
