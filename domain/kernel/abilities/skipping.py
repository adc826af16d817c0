"""Recording that an ability did not take effect."""

from typing import Annotated, Any

from ransen.domain.kernel.abilities.allowance import is_spent
from ransen.domain.kernel.base.secrecy import AbsentIfFalse, Public, Who
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.state import Play

TOO_MANY_TRIGGERS = "too_many_triggers"
# Once a command's allowance is spent, it records no more than this many of the abilities that it skips.
MAX_SKIPS = 100


class AbilitySkipped(Event[Play], frozen=True, tag="AbilitySkipped"):
    """Its moment came and its condition held, but it did not fire. Players see it only on a known sheet."""

    combatant: Who
    ability: Public[str]
    why: Public[str]
    rule: Public[str]
    fired: Annotated[bool, AbsentIfFalse("combatant")] = False


def skip(draft: Draft[Any], combatant_id: str, ability_id: str, why: str) -> None:
    draft.emit(AbilitySkipped(combatant_id, ability_id, why, draft.ruleset.ability_rules.rule))


def gives_way(draft: Draft[Any], combatant_id: str, ability_id: str, to_come: int = 0) -> bool:
    """Skips the ability if the command's allowance is spent, and says whether it did."""
    if not is_spent(draft, to_come):
        return False
    if draft.skips < MAX_SKIPS:
        draft.skips += 1
        skip(draft, combatant_id, ability_id, TOO_MANY_TRIGGERS)
    return True
