"""The one roll for which a player's command can be refused: its first, if no secret bears on it.

The command is tried on the fight as the players know it, so the answer is the same whatever is hidden.
"""

from typing import Any

from ransen.domain.kernel.base.secrecy import redact
from ransen.domain.kernel.base.values import RollRequest
from ransen.domain.kernel.dice.sources import DiceSource, Roll, RollAwaited
from ransen.domain.kernel.engine.admission import admit
from ransen.domain.kernel.engine.agenda import MAX_STEPS, next_step
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.prompt_commands import SupplyDice
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.state import Fight, Play


class _NoFaces(DiceSource):
    __slots__ = ()

    def fresh(self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool) -> Roll:
        raise RollAwaited(RollRequest(purpose, combatant, count, sides))


def opening_roll(
    ruleset: Ruleset, fight: Fight, command: Command[Any], context: Context
) -> RollRequest | None:
    """None if the action opens with no roll of the sender's. Later turns and rounds are not part of it."""
    if isinstance(command, SupplyDice):
        return fight.play.prompts[-1].roll
    draft = Draft(ruleset, fight.record, fight.without_secrets(), context, _NoFaces((0, 0)))
    admit(draft, command)
    request = _first_request(draft)
    if request is None or fight.record.seats.get(request.combatant or "") != context.sender.seat:
        return None
    # An event that players see only in part has read a concealed number, which may decide what is rolled.
    visibility = fight.visibility
    return request if all(redact(event, visibility) in (None, event) for event in draft.events) else None


def _first_request(draft: Draft[Play]) -> RollRequest | None:
    try:
        for _ in range(MAX_STEPS):
            if (step := next_step(draft)) is None:
                break
            step.run(draft)
    except RollAwaited as wanted:
        return wanted.request
    return None
