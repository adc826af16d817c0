"""Choosing from the list of legal actions. It is slow, but needs nothing of a ruleset besides its offers."""

from ransen.domain.kernel.base.values import Cell, FightStatus
from ransen.domain.kernel.board.footprints import Footprint, on_map
from ransen.domain.kernel.engine.offers import Choice, Offer, chosen
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Fight, Play
from ransen.domain.kernel.views.legal import legal_actions
from ransen.domain.tactics.chance import Chance, pick
from ransen.domain.tactics.routes import nearest_to, opponents_of
from ransen.domain.tactics.weighing.sparring import KEYLESS

_WHEN_IDLE = ("BeginTurn", "OpenDoor", "EndTurn")
_GIVING_UP = ("Surrender",)


def next_command(ruleset: Ruleset, fight: Fight, chance: Chance, whim: float = 0.0) -> AnyCommand | None:
    """For whoever may act. With the chance `whim` it is anything legal at all, which makes varied test logs.

    None once the fight is not running, or waits for something that only the GM does.
    """
    play, prompt = fight.play, fight.prompt
    actors = play.actors if prompt is None else (prompt.combatant,)
    if not actors or (prompt is None and fight.status is not FightStatus.RUNNING):
        return None
    actor = pick(chance, actors)
    offers = legal_actions(ruleset, fight, actor, KEYLESS).actions
    if offers and (prompt is not None or chance.random() < whim):
        offer = pick(chance, offers)
        choices: list[str | Cell] = [*offer.targets, *offer.cells]
        return chosen(offer, pick(chance, choices)) if choices else offer.command
    me = play.combatants[actor]
    return attack_or_approach(play, me, opponents_of(play, me), list(offers), chance)


def attack_or_approach(
    play: Play, me: Combatant, foes: list[Combatant], offers: list[Offer], chance: Chance
) -> AnyCommand | None:
    """Attacks one of `foes` at random, or else moves toward the nearest, or else passes."""
    ids = {each.id for each in foes}
    aimed = [each for each in offers if ids.intersection(each.targets)]
    attacks = [each for each in aimed if each.command.tag() == "DeclareAttack"] or aimed
    if attacks:
        offer = pick(chance, attacks)
        return chosen(offer, pick(chance, [each for each in offer.targets if each in ids]))
    board = play.map.bitboard(me.size)
    goals = board.touching(board.mask([cell for each in foes for cell in each.footprint.cells]))
    for move in (each for each in offers if each.choose is Choice.TO):
        stops = [cell for cell in move.cells if on_map(play.map, Footprint(cell, me.size))]
        here = board.bit(me.position)
        best, _ = nearest_to(board, goals, board.mask(stops) | here, diagonal=True)
        if best and not best & here:
            return chosen(move, pick(chance, board.cells(best)))
    by_tag = {each.command.tag(): each.command for each in offers}
    passes = [by_tag[tag] for tag in _WHEN_IDLE if tag in by_tag]
    others = [each.command for each in offers if each.choose is None and each.command.tag() not in _GIVING_UP]
    return next(iter(passes or others), None)
