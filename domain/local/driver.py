"""Plays one fight in memory. The library, the test kit and the simulator are all built on it."""

import hmac
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from datetime import UTC, datetime, timedelta
from typing import Self

from msgspec.structs import replace

from ransen.domain.kernel.engine.context import Context, Need, Sender, SenderRole, TableFacts
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import AnyCommand, Decision, context_for, decide
from ransen.domain.kernel.log.sealing import Sealed, seal
from ransen.domain.kernel.mechanics.memory import TableTaught
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.revising.going_back import find_earlier

GM = Sender("gm", "GM", SenderRole.GM)
NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)
SALT_DIGITS = 32
_SECOND = timedelta(seconds=1)


class Driver:
    """It stands in for the table too: `content` is the whole of it, starter set included.

    `key` gives the server's dice. Without a `clock`, each commit is dated a second after the one before,
    so the same key and commands always give the same bytes.

    `history` has the fight at each version from 0, and `commits` what was sealed. With `sealing` off, nothing
    is encoded or hashed, and only the latest state is kept, so there is no log and no going back.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        key: bytes,
        *,
        content: Content | None = None,
        memory: Mapping[str, str] | None = None,
        seats: Iterable[str] = (),
        clock: Callable[[], datetime] | None = None,
        sealing: bool = True,
    ) -> None:
        self.ruleset = ruleset
        self.key = key
        self.content = ruleset.starter if content is None else content
        self.memory = dict(memory or {})
        self.seats = tuple(seats)
        self.clock = clock
        self.sealing = sealing
        self.history: list[Fight] = [ruleset.blank]
        self.commits: list[Sealed] = []

    @classmethod
    def unsealed(cls, ruleset: Ruleset, fight: Fight, key: bytes) -> "Driver":
        """Plays on from any state, with the dice of `key`, and keeps no log."""
        content = fight.play.content if fight.record.version else None
        driver = Driver(ruleset, key, content=content, seats=fight.record.seats.values(), sealing=False)
        driver.history = [fight]
        return driver

    @property
    def fight(self) -> Fight:
        return self.history[-1]

    @property
    def version(self) -> int:
        return self.fight.record.version

    def perform(self, command: AnyCommand, by: Sender = GM) -> Decision:
        """The first command creates the fight. A `Refusal` leaves everything as it was."""
        decision = decide(self.ruleset, self.history[-1], command, self.context(command, by))
        if self.sealing:
            self.append(seal(self.ruleset, decision, self.salt()))
        else:
            record = replace(decision.record, version=decision.record.version + 1)
            self.history[-1] = Fight(record, decision.plays[-1])
        for event in decision.events:
            if type(event) is TableTaught:
                self.memory.setdefault(event.topic, event.level)
        return decision

    def append(self, sealed: Sealed) -> None:
        """Add a commit that follows the latest, such as one from an export."""
        self.history.append(sealed.fight)
        self.commits.append(sealed)

    def context(self, command: AnyCommand, by: Sender = GM) -> Context:
        table = earlier = None
        if command.needs and Need.TABLE in command.needs:
            table = TableFacts(self.content, dict(self.memory), self.seats)
        if self.sealing and command.looks_back():
            fulls = [sealed.full for sealed in self.commits]
            earlier = find_earlier(self.ruleset, command, self.history.__getitem__, fulls)
        return context_for(self.history[-1], command, by, self.now(), self.key, table, earlier)

    def now(self) -> datetime:
        return self.clock() if self.clock else NOON + _SECOND * self.history[-1].record.version

    def fork(self, version: int | None = None, key: bytes | None = None) -> Self:
        """An independent copy, as at `version`. It rolls the same dice, unless given a new `key`."""
        twin = copy(self)
        twin.key = key or self.key
        twin.memory = dict(self.memory)
        twin.history = self.history[: None if version is None else version + 1]
        twin.commits = self.commits[:version]
        return twin

    def salt(self) -> str:
        """For the next commit. Players cannot work it out without the key."""
        return hmac.digest(self.key, b"salt" + self.fight.record.hash, "sha256").hex()[:SALT_DIGITS]
