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
from ransen.domain.kernel.model.state import Fight
from ransen.domain.local.driver import Driver
from ransen.domain.tactics.chance import SeededChance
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
    A fight that is still running at the end was cut off, after `max_rounds` more rounds.
    """
    pilot = Pilot(driver.ruleset, tactics or {}, SeededChance(driver.key))
    last_round, ended = driver.fight.play.round + max_rounds, FightStatus.ENDED
    for _ in range(MAX_COMMANDS_EACH * len(driver.fight.play.combatants)):
        fight = driver.fight
        play = fight.play
        if (play.status is ended and not play.prompts) or play.round > last_round:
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
                yield decision
                break
        else:
            return


def _as_gm(driver: Driver) -> Iterator[Choice]:
    if (prompt := driver.fight.prompt) is not None:
        yield Choice(SupplyDice(prompt.id), Motive.REACT)
    else:
        with suppress(msgspec.ValidationError):  # The ruleset has no such command.
            yield Choice(driver.ruleset.codec.command(_GO_ON[driver.fight.play.status]), Motive.REACT)
