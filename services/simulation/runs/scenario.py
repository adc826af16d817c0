"""Where runs start, and how one run is played."""

import hmac
import pickle
from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.kernel.engine.context import Need, TableFacts
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import AnyCommand, Decision
from ransen.domain.kernel.model.content import interned
from ransen.domain.kernel.model.revisions import Revisions
from ransen.domain.kernel.model.state import Fight
from ransen.domain.local.driver import Driver
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.playing_out import driver_for, play_out
from ransen.services.base.errors import Unprocessable
from ransen.services.base.requests import decoding
from ransen.services.simulation.requests import CommandJson, Playing, Seed

NOT_A_CHANGE = Unprocessable.declare(
    "not_a_change",
    "A variant cannot hold {command}, which works on the log. To start earlier, give `at`.",
    "{command} はログに対する操作のため、比較案には使えません。時点は `at` で指定してください。",
)


def run_key(seed: Seed, run: int) -> bytes:
    """All of a run's dice and choices follow from this. No key of a real fight goes into it."""
    return hmac.digest(str(seed).encode(), b"simulated run %d" % run, "sha256")


class Scenario:
    """A moment of a fight, and the GM's commands that make a variant of it.

    Raises `Refusal` if the rules refuse one of them. Only these commands read the `table`'s content.
    """

    def __init__(self, fight: Fight, table: TableFacts, changes: Sequence[AnyCommand] = ()) -> None:
        self.ruleset: Ruleset = RULESETS[fight.record.ruleset]
        self.fight = Fight(replace(fight.record, revisions=Revisions()), fight.play)
        self.table = table if changes else replace(table, content=fight.play.content)
        self.changes = tuple(changes)
        driver = self.driver(self.fight, run_key(0, 0))
        rolls = [decision.rolls for decision in self.make_changes(driver)]
        self.changed = driver.fight
        # Changes that roll, such as a newcomer's initiative, are made again with the dice of each run.
        self._changes_roll = any(rolls)
        self._memory = driver.memory

    def driver(self, fight: Fight, key: bytes) -> Driver:
        driver = driver_for(self.ruleset, fight, key)
        driver.memory, driver.seats = dict(self.table.memory), self.table.seats
        return driver

    def make_changes(self, driver: Driver) -> Iterator[Decision]:
        driver.content = self.table.content
        for command in self.changes:
            yield driver.perform(command)
        driver.content = driver.fight.play.content

    def ready(self, key: bytes) -> Driver:
        """A driver with the changes made, for the run that has this key."""
        if not self._changes_roll:
            driver = self.driver(self.changed, key)
            driver.memory.update(self._memory)
            return driver
        driver = self.driver(self.fight, key)
        list(self.make_changes(driver))
        return driver

    def require_playable(self) -> None:
        """Raises the `Refusal` of a fight that cannot start."""
        if self.changed.play.status is FightStatus.SETUP:
            next(play_out(self.ready(run_key(0, 0))), None)

    def packed(self) -> bytes:
        """For another process of this program, and never for storage."""
        return pickle.dumps((self.fight, self.table, self.changes))


def variant_of(fight: Fight, table: TableFacts, changes: Sequence[CommandJson]) -> Scenario:
    codec, commands = RULESETS[fight.record.ruleset].codec, []
    for change in changes:
        with decoding(codec.command_type, text := msgspec.json.encode(change)):
            command = codec.command(text)
        if command.looks_back() or Need.SEEDS in command.needs:
            raise NOT_A_CHANGE(command=command.tag())
        commands.append(command)
    return Scenario(fight, table, commands)


@lru_cache(maxsize=4)
def unpacked(packed: bytes) -> Scenario:
    """Tactics keep what they learn with the content object, so all scenarios with equal content share one."""
    fight, table, changes = pickle.loads(packed)
    return Scenario(
        Fight(fight.record, replace(fight.play, content=interned(fight.play.content))), table, changes
    )


class Batch(Struct, frozen=True):
    """Some runs of one packed scenario, by their numbers."""

    scenario: bytes
    playing: Playing
    runs: range
