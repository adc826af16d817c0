"""Filling in the odds of a forecast."""

from msgspec.structs import replace

from ransen.domain.kernel.base.values import Order
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.model.combatant import ABILITY, Combatant
from ransen.domain.kernel.model.forecast import Affected, Forecast, Odds, Result
from ransen.domain.kernel.model.state import Play
from ransen.domain.kernel.odds.exact import Tally, count_exactly
from ransen.domain.kernel.odds.outcomes import TooManyOutcomes
from ransen.domain.kernel.odds.sampled import sample

# With fewer trial runs than this, the odds would mislead.
MIN_SAMPLES = 50
DECIMAL_PLACES = 12
_ASKING = frozenset({Order.ASK, Order.ASK_IF_DECISIVE})


def with_odds(forecast: Forecast, admitted: Draft[Play]) -> Forecast:
    """`admitted` has taken the command and has run none of its steps. It is used up."""
    wanted = [each for each in forecast.targets if each.odds is None and _may_see_odds(admitted, each)]
    if not wanted:
        return forecast
    combatants = {each.id: _with_orders(admitted, each) for each in admitted.play.combatants.values()}
    admitted.play = replace(admitted.play, combatants=combatants)
    steps = [*admitted.queued, *reversed(admitted.agenda)]
    samples = None
    try:
        tally = count_exactly(admitted, steps, [(each.combatant, each.part) for each in forecast.targets])
    except TooManyOutcomes:
        tally, samples = sample(admitted, steps)
        if samples < MIN_SAMPLES:
            return forecast
    odds = {id(each): _odds(tally, each, samples) for each in wanted}
    targets = [replace(each, odds=odds.get(id(each), each.odds)) for each in forecast.targets]
    for each in _others_struck(forecast, tally):
        if _may_see_odds(admitted, each):
            targets.append(replace(each, odds=_odds(tally, each, samples)))
    return replace(forecast, targets=tuple(targets))


def _others_struck(forecast: Forecast, tally: Tally) -> list[Affected]:
    """Those whom the action may come to only through an ability, such as a guard who steps in."""
    listed, actor = {each.combatant for each in forecast.targets}, forecast.targets[0].by
    return [
        Affected(combatant, actor, part=part)
        for (combatant, part), result in tally
        if result is Result.HIT and combatant not in listed and combatant != actor
    ]


def _may_see(draft: Draft[Play], combatant_id: str | None) -> bool:
    return draft.context.sender.is_gm or combatant_id is None or draft.known(combatant_id)


def _may_see_odds(draft: Draft[Play], affected: Affected) -> bool:
    return _may_see(draft, affected.combatant) and _may_see(draft, affected.by)


def _with_orders(draft: Draft[Play], combatant: Combatant) -> Combatant:
    """Whoever would be asked is taken to react. A player's odds leave out a concealed sheet's reactions."""
    if not _may_see(draft, combatant.id):
        return combatant.disguised()
    for_abilities = combatant.order_for_ability(ABILITY)
    if _ASKING.isdisjoint((combatant.reactions, for_abilities, *combatant.orders.values())):
        return combatant
    orders = {kind: _unasked(order) for kind, order in combatant.orders.items()}
    return replace(
        combatant,
        reactions=_unasked(combatant.reactions),
        ability_order=_unasked(for_abilities),
        orders=orders,
    )


def _unasked(order: Order) -> Order:
    return Order.IF_DECISIVE if order in _ASKING else order


def _odds(tally: Tally, affected: Affected, samples: int | None) -> Odds:
    def given_struck(result: Result) -> float:
        on_body = tally.get(((affected.combatant, None), result), 0.0)
        value = tally.get(((affected.combatant, affected.part), result), on_body) / affected.chance
        # Rounding removes the noise of summing floats, so that a certainty reads 1.
        return round(value if result is Result.DAMAGE else min(value, 1.0), DECIMAL_PLACES)

    return Odds(
        hit=given_struck(Result.HIT),
        critical=given_struck(Result.CRITICAL),
        fell=given_struck(Result.FELL),
        expected_damage=given_struck(Result.DAMAGE),
        samples=samples,
    )
