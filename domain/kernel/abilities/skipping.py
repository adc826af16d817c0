"""Recording that an ability did not take effect."""

from typing import Annotated, Any

from ransen.domain.kernel.base.secrecy import AbsentIfFalse, Public, Who
from ransen.domain.kernel.engine.draft import MAX_WORK, Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.state import Play

TOO_MANY_TRIGGERS = "too_many_triggers"


class AbilitySkipped(Event[Play], frozen=True, tag="AbilitySkipped"):
    """Its moment came and its condition held, but it did not fire. Players see it only on a known sheet."""

    combatant: Who
    ability: Public[str]
    why: Public[str]
    rule: Public[str]
    fired: Annotated[bool, AbsentIfFalse("combatant")] = False


def skip(draft: Draft[Any], combatant_id: str, ability_id: str, why: str) -> None:
    """A command that has used up all its work records no more of these, so that its commit can be stored."""
    if not draft.is_over(MAX_WORK):
        draft.emit(AbilitySkipped(combatant_id, ability_id, why, draft.ruleset.ability_rules.rule))
