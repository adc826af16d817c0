"""Carrying a combatant over from one fight to the next."""

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell, CombatantState
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.state import Fight

NOT_IN_EARLIER_FIGHT = Refusal.declare(
    "unknown_combatant",
    "The earlier fight has no combatant '{combatant}'.",
    "前の戦闘に参加者「{combatant}」はいません。",
)


def carried_over(ruleset: Ruleset, fight: Fight, combatant_id: str, position: Cell) -> Sheet:
    """The sheet on which a combatant enters the next fight as it left this one."""
    if (was := fight.play.combatants.get(combatant_id)) is None:
        raise NOT_IN_EARLIER_FIGHT(combatant=combatant_id)
    spent = max(fight.play.round, 1) - 1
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
        conditions=tuple(each.id for each in was.conditions),
        condition_rounds={
            each.id: max(each.until_round - spent, 1) for each in was.conditions if each.until_round
        },
        seat=fight.record.seats.get(combatant_id),
        hidden=was.hidden,
        reactions=was.reactions,
        orders=was.orders,
    )
    return ruleset.carry(was, sheet)
