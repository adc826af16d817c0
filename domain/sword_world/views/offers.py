"""What a combatant might do now. The kernel keeps those that the commands themselves accept."""

from collections.abc import Iterator
from functools import partial

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.kernel.engine.offers import Choice, Offer, OfferOf
from ransen.domain.kernel.mechanics.walking import leaves_map
from ransen.domain.sword_world.actions.movement import Move, PrepareWithdrawal, paces, require_move, walk
from ransen.domain.sword_world.aftermath.loot import Loot, lootable
from ransen.domain.sword_world.melee.melee_areas import areas_holding
from ransen.domain.sword_world.model.state import Fighter, SwordDraft
from ransen.domain.sword_world.turns.turns import EndSideTurn, EndTurn, Surrender, take_turn
from ransen.domain.sword_world.views.action_offers import attack_offers, use_offers


def offers(draft: SwordDraft, actor: Fighter) -> Iterator[Offer]:
    if draft.play.status is FightStatus.ENDED:
        beaten = [each.id for each in draft.play.combatants.values() if lootable(each)]
        yield OfferOf(Loot(actor.id), choose=Choice.TARGETS, targets=beaten, max_targets=len(beaten))
    if draft.play.status is not FightStatus.RUNNING:
        yield from use_offers(draft, actor)
        return
    try:
        take_turn(draft, actor.id)
    except Refusal:
        return
    play, actor = draft.play, draft.play.combatants[actor.id]
    yield from attack_offers(draft, actor)
    yield from use_offers(draft, actor)
    yield from _moves(draft, actor)
    if areas_holding(play, actor):
        yield OfferOf(PrepareWithdrawal(actor.id))
    yield OfferOf(EndTurn(actor.id))
    if play.offered:
        yield OfferOf(EndSideTurn(side=play.phase))
    yield OfferOf(Surrender(actor.id))


def _moves(draft: SwordDraft, actor: Fighter) -> Iterator[Offer]:
    """Each pace lists the cells that no slower one reaches."""
    play = draft.play
    try:
        require_move(play, actor)
    except Refusal:
        return
    allowed = paces(draft, actor)
    ways, listed = walk(play, actor, max(allowed.values())), set()
    for pace, steps in allowed.items():
        if stops := [cell for cell in ways.stops(steps) if cell not in listed]:
            listed.update(stops)
            # The offer's own command goes to the first cell, which should not be a flight by accident.
            stops.sort(key=partial(leaves_map, play, actor))
            yield OfferOf(Move(actor.id, pace=pace), choose=Choice.TO, cells=stops)
