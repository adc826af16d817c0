"""Chooses the next command of an autoplay order, and when to stop. The server and the library share it."""

from collections.abc import Callable, Collection
from enum import StrEnum

from msgspec import Struct

from ransen.domain.kernel.base.values import FightStatus, Side
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.autoplay import SetAutoplay
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.state import Autoplay, Fight
from ransen.domain.tactics.deadlocks.hindrances import Hindrance, hindrance_of
from ransen.domain.tactics.deadlocks.standstill import is_unchanged, waits_for_a_round
from ransen.domain.tactics.orders import Choice
from ransen.domain.tactics.pilot import Pilot
from ransen.domain.tactics.suggesting import first_legal
from ransen.domain.tactics.weighing.sparring import KEYLESS

MAX_COMMANDS = 1000
# A fight with no person playing could go on for ever, so autoplay pauses at each multiple of this.
MAX_UNATTENDED_ROUNDS = 50
_NOT_ATTACKING = (Hindrance.NO_ATTACK, Hindrance.OUT_OF_REACH, Hindrance.SEES_NO_FOE, Hindrance.STAYS_PUT)


class Stop(StrEnum):
    """Why an order stopped. `stuck`: no command was legal. `taken_back`: the GM went back meanwhile."""

    TURN = "turn"
    PROMPT = "prompt"
    ENDED = "ended"
    LIMIT = "limit"
    STUCK = "stuck"
    TAKEN_BACK = "taken_back"


class Autoplayed(Struct, frozen=True):
    """`version` is the fight's afterwards, and `commits` is how many the order made."""

    version: int
    commits: int
    stopped: Stop


def next_choice(pilot: Pilot, fight: Fight, among: Collection[str]) -> tuple[str, Choice] | Stop:
    if (actor := pilot.next_actor(fight, among)) is None:
        return stop_at(fight)
    found = first_legal(pilot, fight, actor, KEYLESS)
    return Stop.STUCK if found is None else (actor, found[0])


def stop_at(fight: Fight) -> Stop:
    if fight.prompt is not None:
        return Stop.PROMPT
    return Stop.TURN if fight.status is FightStatus.RUNNING else Stop.ENDED


def left_on_autoplay(this_round: int) -> Callable[[Fight], Collection[str]]:
    """Selects those on autoplay, but only during this round, so that Undo takes back one round at most."""
    return lambda now: _playing(now) if now.play.round == this_round else ()


def goes_on(ruleset: Ruleset, before: Fight, played: Autoplayed, after: Fight) -> bool:
    """Whether standing autoplay can go on after its order for one round."""
    if played.stopped is Stop.STUCK:
        return False
    if after.play.round == before.play.round or not _is_unattended(after):
        return True
    at_limit = after.play.round // MAX_UNATTENDED_ROUNDS > before.play.round // MAX_UNATTENDED_ROUNDS
    return not (at_limit or (is_unchanged(before.play, after.play) and _nobody_attacks(ruleset, after)))


def _nobody_attacks(ruleset: Ruleset, fight: Fight) -> bool:
    """As when the last foe is hidden and has no weapon. It is then for the GM to end the fight."""
    standing = (it for it in fight.play.combatants.values() if it.standing and it.side is not Side.NEUTRAL)
    is_hindered = all(hindrance_of(ruleset, fight, each) in _NOT_ATTACKING for each in standing)
    return is_hindered and not waits_for_a_round(ruleset, fight.play)


def _playing(fight: Fight) -> set[str]:
    states = fight.record.autoplay
    return {each for each in states if states[each] is Autoplay.PLAYING and each in fight.play.combatants}


def _is_unattended(fight: Fight) -> bool:
    """Nobody who is played by a person is offered a turn: they are all out, or cannot act."""
    playing = _playing(fight)
    return all(it.id in playing or not can_act(fight.play, it) for it in fight.play.combatants.values())


def pause(fight: Fight) -> SetAutoplay | None:
    playing = tuple(sorted(_playing(fight)))
    return SetAutoplay(actors=playing, state=Autoplay.PAUSED) if playing and not fight.record.closed else None
