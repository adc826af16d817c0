"""The exact odds of an attack or a power, from the very checks and dice that its steps roll.

A reaction counts as taken, unless the standing order for it is `never`.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from msgspec import Struct

from ransen.domain.elona.combat.attack import (
    Blow,
    damage_dice,
    damage_terms,
    evasion_check,
    hit_check,
    ways_to_evade,
)
from ransen.domain.elona.combat.harm import armour_against, defenders, is_fatal, lay_hands_bar, net_damage
from ransen.domain.elona.combat.powers import (
    covered,
    resistance,
    shaman_bar,
    shaman_check,
    shamans,
    users_check,
)
from ransen.domain.elona.model.content import Damage, Power
from ransen.domain.elona.model.state import ElonaDraft, Fighter, Outcome, Use
from ransen.domain.elona.model.stats import dv_terms, tenth
from ransen.domain.kernel.base.values import Order, total
from ransen.domain.kernel.board.lines import burst, line
from ransen.domain.kernel.dice.formula import Formula, parse
from ransen.domain.kernel.dice.odds import ways_of
from ransen.domain.kernel.model.forecast import Affected, Forecast, Odds

NEVER = Fraction(0)
CERTAIN = Fraction(1)


class Hurt(Struct, frozen=True):
    """With this `chance`, a roll of damage is made."""

    chance: Fraction
    formula: Formula
    element: str
    bonus: int = 0


def forecast_blow(draft: ElonaDraft, blow: Blow) -> Forecast:
    actor, target = draft.play.combatants[blow.actor], draft.play.combatants[blow.target]
    to_hit = hit_check(draft, blow, dv_terms(draft, target))
    critical = to_hit.chance_of(Outcome.CRITICAL)
    plain = to_hit.chance_of(Outcome.SUCCESS) * (1 - _evades(draft, target))
    bonus, element = total(damage_terms(draft, blow)), blow.weapon.element
    hurts: list[Hurt] | None = [
        Hurt(plain, damage_dice(blow, critical=False), element, bonus),
        Hurt(critical, damage_dice(blow, critical=True), element, bonus),
    ]
    if blow.power is not None and blow.power.damaging:
        chance = (plain + critical) * _takes_hold(draft, actor, target, blow.power)
        hurts = _hurts_of(blow.power, chance) if blow.weapon.damage == "0" else None
    odds = _odds(draft, target, plain + critical, critical, hurts)
    return Forecast(
        line=tuple(line(actor.position, target.position)), targets=(Affected(target.id, actor.id, odds=odds),)
    )


def forecast_use(draft: ElonaDraft, actor: Fighter, use: Use) -> Forecast:
    power = use.power
    needed = users_check(draft, actor, power)
    works = CERTAIN if needed is None else needed.chance
    critical = NEVER if needed is None else needed.chance_of(Outcome.CRITICAL)
    affected = []
    for target in covered(draft.play, actor, use):
        chance = works * _takes_hold(draft, actor, target, power)
        odds = _odds(draft, target, chance, critical, _hurts_of(power, chance))
        affected.append(Affected(target.id, actor.id, odds=odds))
    cells = () if use.at is None else tuple(burst(draft.play.map, use.at, power.radius_m or 0))
    return Forecast(cells=cells, cost_mp=power.mp, targets=tuple(affected))


def _evades(draft: ElonaDraft, target: Fighter) -> Fraction:
    ways = ways_to_evade(draft, target) if target.order_for("evade") is not Order.NEVER else []
    return evasion_check(draft, target, shield=ways[0]).chance if ways else NEVER


def _willing(draft: ElonaDraft, fighters: Iterable[Fighter], kind: str) -> list[Fighter]:
    """A player's odds leave out the feats of a concealed sheet."""
    known = [each for each in fighters if draft.context.sender.is_gm or draft.known(each.id)]
    return [each for each in known if each.order_for(kind) is not Order.NEVER]


def _takes_hold(draft: ElonaDraft, actor: Fighter, target: Fighter, power: Power) -> Fraction:
    opposing = _willing(draft, shamans(draft.play, actor.id, target), "shaman") if power.curse else []
    checks = [shaman_check(draft, each) for each in opposing if shaman_bar(draft.play, each) is None]
    if (resisting := resistance(draft, target, power)) is not None:
        checks.append(resisting)
    return prod((1 - each.chance for each in checks), start=CERTAIN)


def _hurts_of(power: Power, chance: Fraction) -> list[Hurt] | None:
    """None if other effects come before some damage, and so may change it."""
    if any(isinstance(effect, Damage) for effect in power.effects[1:]):
        return None
    first = [effect for effect in power.effects[:1] if isinstance(effect, Damage)]
    return [Hurt(chance, parse(effect.formula), effect.element) for effect in first]


def _odds(
    draft: ElonaDraft, target: Fighter, hit: Fraction, critical: Fraction, hurts: list[Hurt] | None
) -> Odds:
    uncounted = Odds(float(hit), float(critical), None, None)
    if hurts is None:
        return uncounted
    fell = expected = NEVER
    for hurt in hurts:
        if (ways := ways_of(hurt.formula)) is None:
            return uncounted
        absorbed = tenth(armour_against(draft, target, hurt.element))
        damages = [
            (net_damage(rolled + hurt.bonus, absorbed), count) for rolled, count in ways.totals.items()
        ]
        each = hurt.chance / ways.outcomes
        expected += each * sum(damage * count for damage, count in damages)
        fell += each * sum(count for damage, count in damages if is_fatal(target.hp - damage))
    if fell and _is_defended(draft, target):
        fell = NEVER
    return Odds(float(hit), float(critical), float(fell), float(expected))


def _is_defended(draft: ElonaDraft, owner: Fighter) -> bool:
    pets = [draft.play.combatants[each] for each in defenders(draft.play, owner)]
    return any(lay_hands_bar(draft.play, pet) is None for pet in _willing(draft, pets, "lay_hands"))
