"""What keeps a combatant from bringing the fight to an end."""

from dataclasses import replace
from enum import StrEnum

from ransen.domain.kernel.engine.playbook import Tool
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.combatant import Combatant, Temperament
from ransen.domain.kernel.model.state import Fight
from ransen.domain.tactics.routes import nearest_to, without_doors
from ransen.domain.tactics.turn import Turn
from ransen.domain.tactics.weighing.profiles import arena_of
from ransen.domain.tactics.weighing.sparring import Relation, outcome_of


class Hindrance(StrEnum):
    """`out_of_reach`: no way leads to a foe. `stays_put`: one does, but it will not or cannot move.

    `idle`: it could fight but does not, as when it is out of MP. `none`: it is still fighting.
    """

    HIDDEN = "hidden"
    NO_ATTACK = "no_attack"
    OUT_OF_REACH = "out_of_reach"
    CANNOT_ACT = "cannot_act"
    SEES_NO_FOE = "sees_no_foe"
    STAYS_PUT = "stays_put"
    CANNOT_HARM = "cannot_harm"
    IDLE = "idle"
    NONE = "none"


def cannot_fight(ruleset: Ruleset, fight: Fight, who: Combatant) -> bool:
    """Whether it has no attack, or no foe that it could ever get at."""
    if (playbook := ruleset.playbook) is None:
        return False
    attacks = _attacks_of(ruleset, fight, who)
    return not attacks or _is_out_of_reach(Turn(ruleset, playbook, fight, who.id, stays=False), attacks)


def hindrance_of(ruleset: Ruleset, fight: Fight, who: Combatant) -> Hindrance:
    """As a round begins. Whether it is itself `hidden` or `idle` is for the caller to say."""
    play, playbook = fight.play, ruleset.playbook
    if playbook is None:
        return Hindrance.NONE
    if not (attacks := _attacks_of(ruleset, fight, who)):
        return Hindrance.NO_ATTACK
    turn = Turn(ruleset, playbook, fight, who.id, stays=False)
    if _is_out_of_reach(turn, attacks):
        return Hindrance.OUT_OF_REACH
    if not can_act(play, who):
        return Hindrance.CANNOT_ACT
    if not (seen := [each for each in turn.opponents if not each.hidden]):
        return Hindrance.SEES_NO_FOE
    holds = who.sheet.temperament in (Temperament.HOLD, Temperament.PROTECT)
    if (holds or not turn.legs.gaits) and not _has_foe_in_range(turn, attacks):
        return Hindrance.STAYS_PUT
    arena = arena_of(ruleset, play)
    trials = (
        outcome_of(arena.profile_of(who).bare, tool, arena.profile_of(foe), Relation.FOE, point.part)
        for foe in seen
        for point in playbook.weakpoints(foe)
        for tool in attacks
    )
    return Hindrance.NONE if any(each.mean_damage for each in trials) else Hindrance.CANNOT_HARM


def _attacks_of(ruleset: Ruleset, fight: Fight, who: Combatant) -> list[Tool]:
    return [each for each in arena_of(ruleset, fight.play).profile_of(who).tools if each.hostile]


def _is_out_of_reach(turn: Turn, attacks: list[Tool]) -> bool:
    return not (_has_foe_in_range(turn, attacks) or _has_a_way(turn))


def _has_foe_in_range(turn: Turn, attacks: list[Tool]) -> bool:
    """An area reaches as far as its range and its radius together."""
    widened = [replace(it, range_cells=it.range_cells + (it.radius_cells or 0)) for it in attacks]
    return any(turn.reaches(tool, foe.footprint) for foe in turn.opponents for tool in widened)


def _has_a_way(turn: Turn) -> bool:
    """To any foe, by the walls and the doors alone."""
    playbook, fight, play, who = turn.playbook, turn.fight, turn.play, turn.me
    board = without_doors(play.map, playbook.doors_opened(who.id in fight.record.seats)).bitboard(who.size)
    goals = board.touching(board.mask([cell for foe in turn.opponents for cell in foe.cells]))
    diagonal = playbook.walk(play, who, 1).terrain.diagonal
    return bool(nearest_to(board, goals, board.bit(who.position), diagonal)[0])
