"""Plays one run again, and this time writes its log."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain

from msgspec.structs import replace

from ransen.domain.kernel.base.values import DiceMode
from ransen.domain.kernel.engine.context import Sender, SenderRole
from ransen.domain.kernel.log.decide import AnyCommand, Decision
from ransen.domain.kernel.log.sealing import Sealed
from ransen.domain.kernel.mechanics.seating import AssignSeat
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.rulings.seeds import CloseFight
from ransen.domain.local.driver import Driver
from ransen.domain.tactics.playing_out import play_out
from ransen.services.simulation.requests import Playing
from ransen.services.simulation.runs.scenario import Scenario, run_key

SIMULATOR = Sender("simulator", "Simulator", SenderRole.GM)


def sealed_run(fight: Fight, scenario: Scenario, playing: Playing, run: int) -> list[Sealed]:
    """The commits that follow `fight`, the scenario's moment. The last one closes the fight."""
    key = run_key(playing.seed, run)
    log = Driver(scenario.ruleset, key, content=fight.play.content, clock=lambda: datetime.now(UTC))
    log.history = [fight]
    is_supplied = fight.record.dice is DiceMode.SUPPLIED
    if is_supplied:  # Play would otherwise wait for each player's own dice.
        for combatant_id in fight.record.seats.keys() & fight.play.combatants.keys():
            log.perform(AssignSeat(combatant_id, None), SIMULATOR)
    # The run is played as it was in the simulation, and the log takes each of its commands in turn.
    player = scenario.driver(log.fight, key)
    log.memory, log.seats = dict(player.memory), player.seats
    played: Iterator[Decision] = play_out(player, playing.tactics, playing.max_rounds)
    for decision in chain(scenario.make_changes(player), played):
        log.content = player.content
        log.perform(_with_faces(decision) if is_supplied else decision.command, SIMULATOR)
    log.perform(CloseFight(), SIMULATOR)
    return log.commits


def _with_faces(decision: Decision) -> AnyCommand:
    faces = tuple(face for roll in decision.rolls for face in roll.faces)
    return replace(decision.command, faces=faces or None)
