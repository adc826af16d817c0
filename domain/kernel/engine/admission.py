"""The checks that come before any command's own."""

from typing import Any

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.values import FightStatus, Situational
from ransen.domain.kernel.engine.context import SenderRole
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Action, Command
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.model.state import Play


def admit(draft: Draft[Play], command: Command[Any]) -> None:
    """Raises a `Refusal` that knows the names of this fight."""
    try:
        _admit(draft, command)
    except Refusal as refusal:
        refusal.names = FightNames(draft.ruleset, draft.play, draft.record, draft.context.sender.is_gm)
        raise


def _admit(draft: Draft[Play], command: Command[Any]) -> None:
    actor = command.actor if isinstance(command, Action) else None
    if actor is not None:
        draft.require(actor)
    if not draft.context.sender.is_gm:
        authorise(draft, command, actor)
    status = FightStatus.CLOSED if draft.record.closed else draft.play.status
    if status not in command.statuses:
        raise _wrong_time(status, command.tag())
    if draft.play.prompts and not command.during_prompt:
        raise Refusal("prompt_open", "Play is waiting for a prompt to be answered.")
    if command.modifiers and command.looks_back() is None:
        draft.situational += situational(draft, command.modifiers, actor)
    command.decide(draft)


def authorise(draft: Draft[Play], command: Command[Any], actor: str | None) -> None:
    sender = draft.context.sender
    if sender.role is SenderRole.SPECTATOR:
        raise NotAllowed("A spectator sends no commands.")
    if command.gm_only:
        raise NotAllowed(f"Only the GM sends {command.tag()}.")
    if actor is not None and draft.record.seats.get(actor) != sender.seat:
        raise NotAllowed(f"Your seat does not command {actor!r}. The GM can hand it over with AssignSeat.")
    if command.modifiers:
        raise NotAllowed("Only the GM gives `modifiers` that are not on the sheet.")


def situational(
    draft: Draft[Play], modifiers: tuple[Situational, ...], actor: str | None
) -> tuple[Situational, ...]:
    """Each with its combatant named."""
    named = []
    for modifier in modifiers:
        draft.ruleset.require_stat(modifier.stat)
        owner = modifier.combatant or actor
        if owner is None:
            raise Refusal("whose_modifier", f"Say in `combatant` whose {modifier.stat!r} is modified.")
        draft.require(owner)
        named.append(replace(modifier, combatant=owner))
    return tuple(named)


def _wrong_time(status: FightStatus, tag: str) -> Refusal:
    match status:
        case FightStatus.SETUP:
            return Refusal(
                "not_started", f"The fight has not started, so {tag} must wait for the GM's StartFight."
            )
        case FightStatus.RUNNING:
            return Refusal(
                "already_running", f"The fight has started and has not ended, so it takes no {tag}."
            )
        case FightStatus.ENDED:
            return Refusal("fight_ended", f"The fight has ended, so it takes no {tag}.")
        case FightStatus.CLOSED:
            return Refusal("fight_closed", f"The fight is closed, so it takes no {tag}. Fork it to play on.")
