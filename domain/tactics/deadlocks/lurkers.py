"""What a GM does about a side that has only hidden combatants left, who do not come out by themselves.

By the rules they keep the fight going (S6, E31), and tactics cannot go for whom they do not see. So those
who could fight are revealed, and the others are taken out of the fight, which may then end.
"""

from ransen.domain.kernel.base.values import FightStatus, Side
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.mechanics.hiding import Reveal
from ransen.domain.kernel.mechanics.joining import Remove
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Fight, Play
from ransen.domain.tactics.deadlocks.hindrances import cannot_fight
from ransen.domain.tactics.routes import opponents_of
from ransen.domain.tactics.weighing.profiles import arena_of


def dealing_with_lurkers(ruleset: Ruleset, fight: Fight, round_ago: Play | None) -> list[AnyCommand]:
    """They have a round to show themselves, unless they have nothing at all to use.

    `round_ago` is the game as the last round began. It is given only as a new round begins.
    """
    play = fight.play
    if play.status is not FightStatus.RUNNING or play.prompts:
        return []
    for side in (Side.HOSTILE, Side.FRIENDLY):
        if not (lurkers := _lurkers(play, side)):
            continue
        earlier = [] if round_ago is None else _lurkers(round_ago, side)
        have_waited = [(it.id, it.position) for it in earlier] == [(it.id, it.position) for it in lurkers]
        if have_waited or not any(_has_tools(ruleset, play, each) for each in lurkers):
            commands = [it for each in lurkers if (it := _command_for(ruleset, fight, each)) is not None]
            if commands:
                return commands
    return []


def _lurkers(play: Play, side: Side) -> list[Combatant]:
    """Those who stand on the side, if all of them are hidden."""
    found = []
    for each in play.combatants.values():
        if each.side is side and each.standing:
            if not each.hidden:
                return []
            found.append(each)
    return found


def _has_tools(ruleset: Ruleset, play: Play, who: Combatant) -> bool:
    return ruleset.playbook is None or bool(arena_of(ruleset, play).profile_of(who).tools)


def _command_for(ruleset: Ruleset, fight: Fight, who: Combatant) -> AnyCommand | None:
    """A side that is itself all hidden is not handed the win."""
    if not cannot_fight(ruleset, fight, who):
        return Reveal(who.id)
    return None if all(foe.hidden for foe in opponents_of(fight.play, who)) else Remove(who.id)
