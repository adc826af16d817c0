"""Real play, worked out beforehand. A fight with the same master key gets the same dice, on any server."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random

import msgspec

from ransen.domain.kernel.engine.context import Context, Need, Sender, SenderRole, TableFacts
from ransen.domain.kernel.engine.offers import chosen
from ransen.domain.kernel.log.decide import context_for, decide
from ransen.domain.kernel.log.sealing import seal
from ransen.domain.kernel.views.legal import legal_actions
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.by_offers import next_command
from ransen.services.base.records import StoredCommit
from tests.bench.armies import creation

WANDERING = 0.15
GM = Sender("bench-gm", "GM", SenderRole.GM)
PLAYER = Sender("bench-player", "Player", SenderRole.PLAYER)


def context_of(ruleset, fight, command, sender, master_key, content=None):
    table = (
        TableFacts(content or ruleset.starter, {}, (PLAYER.seat,)) if Need.TABLE in command.needs else None
    )
    return context_for(fight, command, sender, datetime.now(UTC), master_key, table)


@dataclass
class Step:
    body: bytes
    sender: Sender
    actor: str | None
    commit: StoredCommit
    events: int


@dataclass
class Recording:
    """`steps[n]` makes version n + 1."""

    ruleset_id: str
    master_key: bytes
    steps: list[Step] = field(default_factory=list)
    fallen: int = 0


def _play(ruleset, fight, chance):
    """Some attacks become moves, or fighters would only stand and trade blows."""
    command = next_command(ruleset, fight, chance)
    if command.tag() == "DeclareAttack" and chance.random() < WANDERING:
        offers = legal_actions(ruleset, fight, command.actor, Context(GM, datetime.now(UTC))).actions
        moves = [(offer, cell) for offer in offers if offer.command.tag() == "Move" for cell in offer.cells]
        if moves := [(offer, cell) for offer, cell in moves if fight.play.map.holds(cell)]:
            return chosen(*chance.choice(moves))
    return command


def record(
    ruleset_id, commits, combatants=10, side_cells=20, seed=0, besides=None, content=None, master_key=None
):
    """`besides` adds to each sheet, as `armies.lively` does. `content` is the table's."""
    ruleset, chance = RULESETS[ruleset_id], Random(seed)
    recording, fight = Recording(ruleset_id, master_key or chance.randbytes(32)), ruleset.blank
    opening = [
        ruleset.codec.creation(creation(ruleset_id, combatants, side_cells, PLAYER.seat, besides)),
        ruleset.codec.command(b'{"type": "StartFight"}'),
    ]
    for place in range(commits):
        command = opening[place] if place < len(opening) else _play(ruleset, fight, chance)
        actor = getattr(command, "actor", None)
        sender = PLAYER if actor in fight.record.seats else GM
        context = context_of(ruleset, fight, command, sender, recording.master_key, content)
        decision = decide(ruleset, fight, command, context)
        sealed = seal(ruleset, decision, chance.randbytes(16).hex())
        fight = sealed.fight
        commit = StoredCommit(fight.record.version, fight.record.hash, sealed.full, sealed.public)
        recording.steps.append(
            Step(msgspec.json.encode(command), sender, actor, commit, len(decision.events))
        )
    recording.fallen = sum(not each.standing for each in fight.play.combatants.values())
    return recording
