"""Plays a fight to its end with nobody at the table. The simulator is built on this."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import DiceMode, FightStatus, Side
from ransen.domain.kernel.engine.prompt_commands import SupplyDice
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import Decision
from ransen.domain.kernel.model.state import Fight, Play
from ransen.domain.local.driver import Driver
from ransen.domain.tactics.chance import SeededChance
from ransen.domain.tactics.deadlocks.lurkers import dealing_with_lurkers
from ransen.domain.tactics.deadlocks.standstill import STILL_ROUNDS, Played, is_at_a_standstill, is_unchanged
from ransen.domain.tactics.orders import Choice, Motive
from ransen.domain.tactics.pilot import Pilot, Tactics

MAX_ROUNDS = 50
# For each combatant, so that a ruleset whose rounds never end is cut off too.
MAX_COMMANDS_EACH = 1000

# What a GM sends to set play going, and to go on after a round in which nobody could act.
_GO_ON = {FightStatus.SETUP: b'{"type": "StartFight"}', FightStatus.RUNNING: b'{"type": "Continue"}'}


def driver_for(ruleset: Ruleset, fight: Fight, key: bytes) -> Driver:
    """Keeps no log, and rolls the dice of `key`, even if the fight is closed or its dice were supplied."""
    record = replace(fight.record, dice=DiceMode.SERVER, closed=False)
    return Driver.unsealed(ruleset, Fight(record, fight.play), key)


def play_out(
    driver: Driver, tactics: Mapping[Side, Tactics] | None = None, max_rounds: int = MAX_ROUNDS
) -> Iterator[Decision]:
    """Yields each decision as it is made. A side that `tactics` leaves out plays `smart`.

    All follows from the driver's state and key, and is the same whether or not the driver seals.
    A fight that is still running at the end was cut off: after `max_rounds` more rounds, or as soon as
    nothing could change any more. A `Reveal` or a `Remove` is the GM's, for the hidden who never came out.
    """
    pilot = Pilot(driver.ruleset, tactics or {}, SeededChance(driver.key))
    last_round, ended = driver.fight.play.round + max_rounds, FightStatus.ENDED
    rounds = _Rounds(driver.fight.play)
    for _ in range(MAX_COMMANDS_EACH * len(driver.fight.play.combatants)):
        fight = driver.fight
        play = fight.play
        if (play.status is ended and not play.prompts) or play.round > last_round:
            return
        is_new_round = play.round != rounds.number and not play.prompts
        round_ago = rounds.begin(play) if is_new_round else None
        if rounds.has_hidden and (commands := dealing_with_lurkers(driver.ruleset, fight, round_ago)):
            yield from map(driver.perform, commands)
            continue
        is_still = is_new_round and rounds.still >= STILL_ROUNDS
        if is_still and is_at_a_standstill(driver.ruleset, play, rounds.played):
            return
        actor = pilot.next_actor(fight)
        for choice in pilot.choices(fight, actor) if actor else _as_gm(driver):
            try:
                decision = driver.perform(choice.command)
            except Refusal:
                if play.status is FightStatus.SETUP:
                    raise
            else:
                pilot.took(actor or "", choice)
                rounds.played.append((actor, choice, decision))
                yield decision
                break
        else:
            return


class _Rounds:
    """`still` counts the latest rounds that changed nothing, and `played` is what was played in them."""

    def __init__(self, play: Play) -> None:
        self.number = play.round
        self.has_hidden = any(each.hidden for each in play.combatants.values())
        self.still = 0
        self.played: list[Played] = []
        # The run may start in the middle of a round, which is then not a whole one.
        self._began: Play | None = None

    def begin(self, play: Play) -> Play | None:
        """Notes that a round begins. Gives the game as the last one began."""
        round_ago, self._began, self.number = self._began, play, play.round
        self.has_hidden = any(each.hidden for each in play.combatants.values())
        self.still = self.still + 1 if round_ago is not None and is_unchanged(round_ago, play) else 0
        if not self.still:
            self.played = []
        return round_ago


def _as_gm(driver: Driver) -> Iterator[Choice]:
    if (prompt := driver.fight.prompt) is not None:
        yield Choice(SupplyDice(prompt.id), Motive.REACT)
    else:
        with suppress(msgspec.ValidationError):  # The ruleset has no such command.
            yield Choice(driver.ruleset.codec.command(_GO_ON[driver.fight.play.status]), Motive.REACT)
