"""A player that picks among the legal actions at random, for demos, benchmarks and tests."""

from datetime import UTC, datetime
from random import Random

from ransen.domain.kernel.base.values import Cell, FightStatus
from ransen.domain.kernel.board.grid import distance
from ransen.domain.kernel.engine.context import Context, Sender, SenderRole
from ransen.domain.kernel.engine.offers import Offer, chosen
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.mechanics.walking import leaves_map
from ransen.domain.kernel.model.state import Fight, Play
from ransen.domain.kernel.views.legal import legal_actions

_AS_GM = Context(Sender(None, "", SenderRole.GM), datetime.fromtimestamp(0, UTC))


def next_command(ruleset: Ruleset, fight: Fight, chance: Random, whim: float = 0.0) -> AnyCommand | None:
    """It closes in and attacks, except that with the chance `whim` it does anything legal at all.

    None once the fight is not running, or waits for something that only the GM does.
    """
    play, prompt = fight.play, fight.prompt
    actors = play.actors if prompt is None else (prompt.combatant,)
    if not actors or (prompt is None and fight.status is not FightStatus.RUNNING):
        return None
    actor = chance.choice(actors)
    offers = legal_actions(ruleset, fight, actor, _AS_GM).actions
    if not offers:
        return None
    if prompt is not None or chance.random() < whim:
        offer = chance.choice(offers)
        choices: list[str | Cell] = [*offer.targets, *offer.cells]
        return chosen(offer, chance.choice(choices)) if choices else offer.command
    return _purposeful(play, actor, list(offers), chance)


def _purposeful(play: Play, actor: str, offers: list[Offer], chance: Random) -> AnyCommand:
    me = play.combatants[actor]
    foes = {
        each.id: each.position
        for each in play.combatants.values()
        if each.standing and each.side is not me.side
    }
    by_type: dict[str, list[Offer]] = {}
    for offer in offers:
        by_type.setdefault(offer.command.tag(), []).append(offer)
    if attacks := [
        (offer, foe) for offer in by_type.get("DeclareAttack", ()) for foe in offer.targets if foe in foes
    ]:
        return chosen(*chance.choice(attacks))

    def gap(cell: Cell) -> int:
        return min((distance(cell, foe) for foe in foes.values()), default=0)

    for move in by_type.get("Move", ()):
        cells = [cell for cell in move.cells if not leaves_map(play, me, cell)]
        closer = [cell for cell in cells if gap(cell) < gap(me.position)]
        # Now and then a step to anywhere, to get round a wall.
        if closer or chance.random() >= 0.3:
            cells = closer
        if cells:
            return chosen(move, min(chance.sample(cells, min(len(cells), 8)), key=gap))
    fallback = by_type.get("BeginTurn") or by_type.get("OpenDoor") or by_type.get("EndTurn") or offers
    return chance.choice(fallback).command
