"""The test kit for rulesets: given a board, when a command, then events. It needs no test framework."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from random import Random
from typing import Any

import msgspec

from ransen.domain.explain.explanation import explain
from ransen.domain.kernel.abilities.checking import table_content
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import Context, Sender, SenderRole
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.log.sealing import replay
from ransen.domain.kernel.views import legal, projections
from ransen.domain.local.driver import GM, NOON, Driver
from ransen.domain.tactics.by_offers import next_command
from ransen.services.audit.log_file import Audience, LogFile, commit_lines, header_line
from ransen.services.audit.verifying.verification import Verification
from ransen.services.base.records import StoredCommit

__all__ = [
    "GM",
    "NOON",
    "OTHER_PLAYER",
    "PLAYER",
    "SPECTATOR",
    "Given",
    "check_ruleset",
    "marks",
    "only",
    "plain",
    "types",
]

PLAYER = Sender("seat-1", "Player 1", SenderRole.PLAYER)
OTHER_PLAYER = Sender("seat-2", "Player 2", SenderRole.PLAYER)
SPECTATOR = Sender("seat-3", "Spectator", SenderRole.SPECTATOR)

Events = list[dict[str, Any]]


def plain(value: object) -> Any:
    """A struct as the dicts and lists of its JSON."""
    return json.loads(msgspec.json.encode(value))


def only(events: Events, *types: str) -> Events:
    return [event for event in events if event["type"] in types]


def types(events: Events) -> list[str]:
    return [event["type"] for event in events]


def marks(board: str) -> dict[str, list[tuple[int, int]]]:
    """The cells of each character of an ASCII board whose cells are set apart by spaces."""
    found: dict[str, list[tuple[int, int]]] = {}
    for y, row in enumerate(board.strip().splitlines()):
        for x, mark in enumerate(re.split(r"\s+", row.strip())):
            found.setdefault(mark, []).append((x, y))
    return found


class Given(Driver):
    """Dice are scripted: pass `faces=` in the order of the rolls, or `dice="server"` for seeded ones.

    After every command, the stored commit is folded again and must give the live state.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        combatants: Sequence[Mapping[str, Any]],
        *,
        size: tuple[int, int] = (12, 12),
        content: Mapping[str, Any] | None = None,
        memory: Mapping[str, str] | None = None,
        key: bytes = b"k" * 32,
        **creation: Any,
    ) -> None:
        seats = [str(each.seat) for each in (GM, PLAYER, OTHER_PLAYER)]
        super().__init__(ruleset, key, memory=memory, seats=seats)
        self.load_content(content or {})
        body: dict[str, Any] = {
            "map": {"width": size[0], "height": size[1]},
            "dice": "supplied",
            "name": "A test",
        }
        body |= {"ruleset": ruleset.id, "combatants": combatants, **creation}
        self.apply(ruleset.codec.creation(json.dumps(body).encode()))

    def salt(self) -> str:
        return "salt"

    def load_content(self, content: Mapping[str, Any]) -> None:
        """Replace the table's own content. The fight takes it up with `LoadContent` or `Join`."""
        self.content = table_content(self.ruleset, self.ruleset.codec.content(json.dumps(content).encode()))

    @property
    def play(self) -> Any:
        return self.fight.play

    @property
    def prompt(self) -> Any:
        return self.fight.prompt

    @property
    def public(self) -> Any:
        """The last commit, as players get it."""
        return json.loads(self.commits[-1].public)

    @property
    def full(self) -> Any:
        return json.loads(self.commits[-1].full)

    def __getitem__(self, combatant_id: str) -> Any:
        return self.play.combatants[combatant_id]

    def send(self, type: str, by: Sender = GM, **fields: Any) -> Events:
        """The events, as the GM gets them."""
        return self.apply(self._command(type, fields), by)

    def answer(self, type: str, by: Sender = GM, **fields: Any) -> Events:
        """Answer the open prompt."""
        return self.send(type, by, actor=self.prompt.combatant, prompt=self.prompt.id, **fields)

    def refused(self, type: str, by: Sender = GM, **fields: Any) -> Refusal:
        try:
            events = self.send(type, by, **fields)
        except Refusal as refusal:
            return refusal
        raise AssertionError(f"{type} was not refused. It gave {types(events)}.")

    def apply(self, command: AnyCommand, by: Sender = GM) -> Events:
        before = self.fight
        self.perform(command, by)
        folded = replay(self.ruleset, before, [self.commits[-1].full], self.fight.record.hash)
        assert folded == self.fight, "The stored commit does not fold to the live state."
        events: Events = self.full["events"]
        return events

    def view(self, by: Sender = GM) -> Any:
        return plain(projections.view(self.ruleset, "fight", self.fight, by.is_gm))

    def initiative(self, by: Sender = GM) -> Any:
        return plain(projections.initiative(self.ruleset, self.fight, by.is_gm))

    def grid(self, by: Sender = GM) -> Any:
        return plain(projections.grid(self.ruleset, self.fight, by.is_gm))

    def actions(self, actor: str, by: Sender = GM) -> Any:
        return plain(legal.legal_actions(self.ruleset, self.fight, actor, Context(by, NOON)))["actions"]

    def preview(self, type: str, by: Sender = GM, **fields: Any) -> Any:
        command = self._command(type, fields)
        return plain(legal.preview(self.ruleset, self.fight, command, self.context(command, by)))

    def _command(self, type: str, fields: Mapping[str, Any]) -> AnyCommand:
        return self.ruleset.codec.command(json.dumps({"type": type, **fields}).encode())

    _context = Driver.context


def check_ruleset(ruleset: Ruleset, seeds: Iterable[int] = range(3), commands: int = 60) -> None:
    """Play the ruleset's demo at random, and hold it to what the server relies on.

    Each offered command must be accepted and fold from its commit, each state must have views, each commit
    must be explained to both audiences in both languages, and the log must verify after a rewind.
    """
    for seed in seeds:
        creation = json.loads(ruleset.demo.creation) | {"dice": "server"}
        del creation["ruleset"]
        given, chance = Given(ruleset, key=b"%32d" % seed, **creation), Random(seed)
        for opening in ruleset.demo.opening:
            given.apply(ruleset.codec.command(opening))
        while given.version < commands and (command := next_command(ruleset, given.fight, chance, 0.1)):
            given.apply(command)
            given.view(GM), given.view(SPECTATOR), given.initiative(SPECTATOR), given.grid(SPECTATOR)
        assert given.version > 1 + len(ruleset.demo.opening), "After the demo's opening, nobody can act."
        given.send("Rewind", to_version=given.version - 1, reason="A test")
        given.send("CloseFight")
        _explain_and_verify(given)


def _explain_and_verify(given: Given) -> None:
    ruleset, commits = given.ruleset, []
    for before, sealed in zip(given.history, given.commits, strict=False):
        for language in Language:
            explain(ruleset, language, sealed.full, before, sealed.fight, True)
            explain(ruleset, language, sealed.public, before, sealed.fight, False)
        record = sealed.fight.record
        commits.append(StoredCommit(record.version, record.hash, sealed.full, sealed.public))
    header = header_line(Audience.GM, ruleset.id, given.version, given.fight.record.hash)
    log = LogFile(BytesIO(header + commit_lines(commits, Audience.GM)))
    Verification(log, rulesets={ruleset.id: ruleset}).run()
