"""A fight in memory, driven through JSON: given a board, when a command, then events."""

import json
import re
from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import Context, Need, Sender, SenderRole, TableFacts
from ransen.domain.kernel.log.decide import context_for, decide
from ransen.domain.kernel.log.sealing import replay, seal
from ransen.domain.kernel.mechanics.effects import table_content
from ransen.domain.kernel.revising.going_back import find_earlier
from ransen.domain.kernel.views import legal, projections

GM = Sender("gm", "GM", SenderRole.GM)
PLAYER = Sender("seat-1", "Player 1", SenderRole.PLAYER)
OTHER_PLAYER = Sender("seat-2", "Player 2", SenderRole.PLAYER)
SPECTATOR = Sender("seat-3", "Spectator", SenderRole.SPECTATOR)
NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)


def plain(value):
    return json.loads(msgspec.json.encode(value))


def only(events, *types):
    return [event for event in events if event["type"] in types]


def types(events):
    return [event["type"] for event in events]


def marks(board):
    """The cells of each character of an ASCII board whose cells are set apart by spaces."""
    found = {}
    for y, row in enumerate(board.strip().splitlines()):
        for x, mark in enumerate(re.split(r"\s+", row.strip())):
            found.setdefault(mark, []).append((x, y))
    return found


class Given:
    """Dice are scripted: pass `faces=` in the order of the rolls, or `dice="server"` for seeded ones.

    After every command, the stored commit is folded again and must give the live state.
    """

    def __init__(
        self, ruleset, combatants, *, size=(12, 12), content=None, memory=None, key=b"k" * 32, **creation
    ):
        self.ruleset = ruleset
        self.key = key
        self.memory = dict(memory or {})
        self.load_content(content or {})
        self.history = [ruleset.blank]
        self.commits = []
        body = {
            "map": {"width": size[0], "height": size[1]},
            "dice": "supplied",
            "name": "A test",
            **creation,
        }
        self.apply(
            ruleset.codec.creation(json.dumps({"ruleset": ruleset.id, "combatants": combatants, **body}))
        )

    def load_content(self, content):
        self.content = table_content(self.ruleset, self.ruleset.codec.content(json.dumps(content)))

    @property
    def fight(self):
        return self.history[-1]

    @property
    def play(self):
        return self.fight.play

    @property
    def version(self):
        return self.fight.record.version

    @property
    def prompt(self):
        return self.fight.prompt

    @property
    def public(self):
        """The last commit, as players get it."""
        return json.loads(self.commits[-1].public)

    @property
    def full(self):
        return json.loads(self.commits[-1].full)

    def __getitem__(self, combatant_id):
        return self.play.combatants[combatant_id]

    def send(self, type, by=GM, **fields):
        """The events, as the GM gets them."""
        return self.apply(self._command(type, fields), by)

    def answer(self, type, by=GM, **fields):
        return self.send(type, by, actor=self.prompt.combatant, prompt=self.prompt.id, **fields)

    def refused(self, type, by=GM, **fields):
        with pytest.raises(Refusal) as refusal:
            self.send(type, by, **fields)
        return refusal.value

    def apply(self, command, by=GM):
        before = self.fight
        sealed = seal(self.ruleset, decide(self.ruleset, before, command, self._context(command, by)), "salt")
        assert replay(self.ruleset, before, [sealed.full], sealed.fight.record.hash) == sealed.fight
        self.history.append(sealed.fight)
        self.commits.append(sealed)
        events = self.full["events"]
        for lesson in only(events, "TableTaught"):
            self.memory.setdefault(lesson["topic"], lesson["level"])
        return events

    def view(self, by=GM):
        return plain(projections.view(self.ruleset, "fight", self.fight, by.is_gm))

    def initiative(self, by=GM):
        return plain(projections.initiative(self.ruleset, self.fight, by.is_gm))

    def grid(self, by=GM):
        return plain(projections.grid(self.ruleset, self.fight, by.is_gm))

    def actions(self, actor, by=GM):
        return plain(legal.legal_actions(self.ruleset, self.fight, actor, Context(by, NOON)))["actions"]

    def preview(self, type, by=GM, **fields):
        command = self._command(type, fields)
        return plain(legal.preview(self.ruleset, self.fight, command, self._context(command, by)))

    def _command(self, type, fields):
        return self.ruleset.codec.command(json.dumps({"type": type, **fields}))

    def _context(self, command, by):
        table = earlier = None
        if Need.TABLE in command.needs:
            table = TableFacts(self.content, dict(self.memory), (GM.seat, PLAYER.seat, OTHER_PLAYER.seat))
        if command.looks_back():
            fulls = [sealed.full for sealed in self.commits]
            earlier = find_earlier(self.ruleset, command, self.history.__getitem__, fulls)
        at = NOON + timedelta(seconds=self.version)
        return context_for(self.fight, command, by, at, self.key, table, earlier)
