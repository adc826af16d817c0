"""Autoplay for a fight that is held in memory, as the library has it."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import SERVER, Sender
from ransen.domain.kernel.model.state import Fight
from ransen.domain.local.driver import GM, Driver
from ransen.domain.tactics.group_orders import GroupOrder
from ransen.domain.tactics.pilot import Pilot
from ransen.services.autoplay.choosing import (
    MAX_COMMANDS,
    Autoplayed,
    Stop,
    goes_on,
    left_on_autoplay,
    next_choice,
    pause,
)


def give(driver: Driver, order: GroupOrder) -> Autoplayed:
    pilot, actors = order.briefed(driver.ruleset, driver.fight)
    return _play(driver, pilot, lambda _fight: actors, GM)


def play_standing(driver: Driver) -> None:
    """Plays until no combatant that is left on autoplay can act or answer."""
    while driver.fight.waits_for_autoplay:
        before = driver.fight
        try:
            played = _play(driver, Pilot(driver.ruleset, {}), left_on_autoplay(before.play.round), SERVER)
            may_go_on = goes_on(driver.ruleset, before, played, driver.fight)
        except Refusal:
            may_go_on = False
        if not may_go_on and (command := pause(driver.fight)):
            driver.perform(command, SERVER)


def _play(driver: Driver, pilot: Pilot, among: Callable[[Fight], Collection[str]], by: Sender) -> Autoplayed:
    by = replace(by, autoplay=driver.version + 1)
    for commits in range(MAX_COMMANDS):
        chosen = next_choice(pilot, driver.fight, among(driver.fight))
        if isinstance(chosen, Stop):
            return Autoplayed(driver.version, commits, chosen)
        actor, choice = chosen
        driver.perform(choice.command, by)
        pilot.took(actor, choice)
    return Autoplayed(driver.version, MAX_COMMANDS, Stop.LIMIT)
