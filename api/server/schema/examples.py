"""Examples from real play: the start of each ruleset's sample fight, decided in memory."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from random import Random

import msgspec

from ransen.api.server.schema.shapes import Shape
from ransen.domain.kernel.engine.context import Need, Sender, SenderRole, TableFacts
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.commit import wire
from ransen.domain.kernel.log.decide import AnyCommand, context_for, decide
from ransen.domain.kernel.log.sealing import Sealed, seal
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.views import projections
from ransen.domain.tactics.by_offers import next_command

MOVES = 40
ID = "0123456789abcdef01234567"
GM = Sender(ID, "GM", SenderRole.GM)
NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


@cache
def examples_of(ruleset: Ruleset) -> dict[Shape, dict[str, object]]:
    """JSON values by shape and name. Answers are as a player gets them."""
    played: dict[str, tuple[AnyCommand, Sealed]] = {}
    for command, sealed in _play(ruleset):
        played.setdefault(command.tag(), (command, sealed))
    _, last = list(played.values())[-1]
    fight = last.fight
    single = {
        Shape.CREATION: msgspec.Raw(ruleset.demo.creation),
        Shape.COMMIT: msgspec.Raw(wire(fight.record.hash, last.public, last.full, for_gm=False)),
        Shape.VIEW: projections.view(ruleset, ID, fight, for_gm=False),
        Shape.INITIATIVE: projections.initiative(ruleset, fight, for_gm=False),
        Shape.GRID: projections.grid(ruleset, fight, for_gm=False),
    }
    examples = {shape: {ruleset.id: _plain(value)} for shape, value in single.items()}
    commands = {f"{ruleset.id}-{tag}": _plain(command) for tag, (command, _) in played.items()}
    return examples | {Shape.COMMAND: commands}


def _play(ruleset: Ruleset) -> Iterator[tuple[AnyCommand, Sealed]]:
    fight = commit(ruleset, ruleset.blank, ruleset.codec.creation(ruleset.demo.creation)).fight
    opening, chance = map(ruleset.codec.command, ruleset.demo.opening), Random(0)
    for _ in range(MOVES):
        if (command := next(opening, None) or next_command(ruleset, fight, chance)) is None:
            return
        sealed = commit(ruleset, fight, command)
        fight = sealed.fight
        yield command, sealed


def commit(ruleset: Ruleset, fight: Fight, command: AnyCommand) -> Sealed:
    table = TableFacts(ruleset.starter) if Need.TABLE in command.needs else None
    context = context_for(fight, command, GM, NOON, bytes(32), table, None)
    return seal(ruleset, decide(ruleset, fight, command, context), ID)


def _plain(value: object) -> object:
    return msgspec.json.decode(msgspec.json.encode(value))
