"""Granted actions: one more attack, spell or major action in the turn under way."""

from typing import Annotated, Any

from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.abilities.active import Grant
from ransen.domain.kernel.model.abilities.effects import GrantAction
from ransen.domain.kernel.model.abilities.uses import Target, Use
from ransen.domain.kernel.model.state import Play

_WEAPON = "weapon:"


class ActionGranted(Event[Play], frozen=True, tag="ActionGranted"):
    combatant: Who
    ability: Public[str]
    tags: Annotated[tuple[str, ...], OWNERS]
    grant: Grant
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return replace(play, this_turn=replace(play.this_turn, grants=(*play.this_turn.grants, self.grant)))


class GrantSpent(Event[Play], frozen=True, tag="GrantSpent"):
    """`place` is its place among this turn's."""

    combatant: Who
    ability: Public[str]
    place: int
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        grants = play.this_turn.grants
        left = grants[: self.place] + grants[self.place + 1 :]
        return replace(play, this_turn=replace(play.this_turn, grants=left))


def grant_action(draft: Draft[Any], use: Use, effect: GrantAction, target: Target) -> None:
    """Outside the turn of whoever gets it, it does nothing."""
    if draft.play.holder != target.id:
        return
    same_target = use.other.id if effect.same_target and use.other is not None else None
    weapon = (
        next((tag for tag in use.context if tag.startswith(_WEAPON)), None) if effect.other_weapon else None
    )
    others = tuple([each for each in dict.fromkeys(use.others) if each != same_target]) if same_target else ()
    grant = Grant(use.activity.id, target.id, target.part, effect.tags, same_target, weapon, others)
    draft.emit(ActionGranted(target.id, grant.ability, grant.tags, grant, use.rule))


def grants_of(play: Play, combatant_id: str) -> list[Grant]:
    return [each for each in play.this_turn.grants if each.combatant == combatant_id]


def grant_for(
    play: Play, combatant_id: str, part: str | None, tags: tuple[str, ...], targets: tuple[str, ...]
) -> Grant | None:
    """The narrowest that allows such an action, so that the wider ones stay for later."""
    fitting = [
        each
        for each in grants_of(play, combatant_id)
        if (each.part is None or part in (None, each.part))
        and all(tag in tags for tag in each.tags)
        and each.not_with not in tags
        and (each.target is None or (targets and set(targets) <= set(each.targets)))
    ]
    return max(
        fitting,
        key=lambda each: (each.not_with is not None, each.target is not None, len(each.tags)),
        default=None,
    )


def spend_grant(draft: Draft[Any], grant: Grant) -> None:
    place = draft.play.this_turn.grants.index(grant)
    draft.emit(GrantSpent(grant.combatant, grant.ability, place, draft.ruleset.ability_rules.rule))
