"""Refuses an action whose actor is given a modifier, or claims one, that none of its rolls could read."""

from typing import Any

from msgspec.structs import replace

from ransen.domain.kernel.base.values import Situational
from ransen.domain.kernel.dice.sources import DiceSource
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Action
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.revising.actions import Move, PastAction
from ransen.domain.kernel.revising.trials import require_read


def refuse_unread_modifiers(ruleset: Ruleset, fight: Fight, command: Action[Any], context: Context) -> None:
    """It tries the action with stand-in dice on what the sender knows, so a refusal gives nothing away."""
    actor = command.actor
    own = [each for each in command.modifiers if each.value and each.combatant in (None, actor)]
    own += [Situational(claim.stat, claim.value) for claim in command.claims]
    play = fight.play if context.sender.is_gm else fight.without_secrets()
    draft = Draft(ruleset, fight.record, play, context, DiceSource((0, 0)))
    others = tuple(each for each in command.modifiers if each not in own)
    move = Move(0, replace(command, modifiers=others, claims=()), context.sender, context.facts, (), None)
    require_read(draft, PastAction((move,), ()), [replace(each, combatant=actor) for each in own])
