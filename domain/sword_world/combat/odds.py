"""The chances of a blow or a spell, counted over the same functions that resolve it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush

from ransen.domain.kernel.base.values import Order, total
from ransen.domain.kernel.dice.formula import parse
from ransen.domain.kernel.dice.odds import ways_of
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.forecast import Odds
from ransen.domain.sword_world.combat.checks import FIXED_ROLL, Check
from ransen.domain.sword_world.combat.damage import Harm, damage_of, guard_of
from ransen.domain.sword_world.combat.power import RolledAmount, read
from ransen.domain.sword_world.combat.spell_effects import (
    Casting,
    harm_of_spell,
    magic_power_of,
    resistance_of,
)
from ransen.domain.sword_world.combat.strike import EVADE, Blow, accuracy_of, evasion_of, harm_of
from ransen.domain.sword_world.model.parts import BodyPart
from ransen.domain.sword_world.model.sheet import SIDES
from ransen.domain.sword_world.model.state import Fighter, SwordDraft

_PIPS = {pips: (6 - abs(pips - 7)) / 36 for pips in range(2, 13)}
# Criticals can go on for ever. They are followed until what is left is below what a float can show.
_NEGLIGIBLE = 1e-18
_MAX_TOTALS = 20_000

# A check before it is rolled: what is added, and whether it takes a fixed value.
Unrolled = tuple[int, bool]


def _outcomes(added: int, fixed: bool) -> list[tuple[Check, float]]:
    if fixed:
        return [(Check((), FIXED_ROLL + added), 1.0)]
    return [(Check((pips // 2, pips - pips // 2), pips + added), chance) for pips, chance in _PIPS.items()]


@lru_cache(maxsize=4096)
def chance_to_win(active: Unrolled, passive: Unrolled | None) -> float:
    """Unopposed, only double ones fail."""
    if passive is None:
        return sum(chance for check, chance in _outcomes(*active) if not check.fumbled)
    replies = _outcomes(*passive)
    return sum(a * b for check, a in _outcomes(*active) for reply, b in replies if check.beats(reply))


@lru_cache(maxsize=64)
def _power_totals(row: tuple[int, ...], critical: int) -> Mapping[int, float] | None:
    """The chance of each sum of readings. What is missing from 1 is that of double ones at the start."""
    again = [(read(row, pips), chance) for pips, chance in _PIPS.items() if pips >= critical]
    last = [(read(row, pips), chance) for pips, chance in _PIPS.items() if pips < critical]
    stays = sum(chance for value, chance in again if value == 0)
    totals: dict[int, float] = defaultdict(float)
    rolling, queue = {0: 1.0}, [0]
    while queue:
        so_far = heappop(queue)
        weight = rolling.pop(so_far) / (1 - stays)
        for value, chance in last:
            totals[so_far + value] += weight * chance
        for value, chance in again:
            if value and weight > _NEGLIGIBLE:
                if so_far + value not in rolling:
                    heappush(queue, so_far + value)
                rolling[so_far + value] = rolling.get(so_far + value, 0.0) + weight * chance
        if len(totals) > _MAX_TOTALS:
            return None
    totals[0] -= _PIPS[2]
    return totals


def _totals(dose: RolledAmount) -> Mapping[int, float] | None:
    if dose.row is not None:
        return _power_totals(dose.row, dose.critical)
    ways = ways_of(parse(dose.formula or "0", SIDES))
    return None if ways is None else {rolled: count / ways.outcomes for rolled, count in ways.totals.items()}


@lru_cache(maxsize=4096)
def _loss(harm: Harm, weakness: int, defense: int, hp: int) -> tuple[float, float] | None:
    """The chance that the harm takes all of `hp`, and the damage to expect."""
    if (totals := _totals(harm.dose)) is None:
        return None
    bonus = total(harm.dose.bonus)
    fell = expected = 0.0
    for rolled, chance in totals.items():
        amount = damage_of(rolled + bonus, harm.halved, weakness, defense)
        expected += chance * amount
        fell += chance if 0 < hp <= amount else 0.0
    return fell, expected


def odds_of_harm(
    draft: SwordDraft,
    actor: Fighter,
    target: Fighter,
    part: BodyPart,
    hit: float,
    harms: Iterable[tuple[Harm, float]],
) -> Odds:
    """`harms` are what may come of it, each with its chance. `fell` is the part's losing all its HP."""
    critical, fell, expected, counted = 0.0, 0.0, 0.0, True
    for harm, chance in harms:
        if harm.dose.row is not None:
            critical += chance * sum(each for pips, each in _PIPS.items() if pips >= harm.dose.critical)
        weakness, defense = guard_of(draft, actor, target, part, harm)
        if (loss := _loss(harm, weakness, total(defense), part.hp)) is None:
            counted = False
        else:
            fell += chance * loss[0]
            expected += chance * loss[1]
    fell, expected = _tidy(fell), _tidy(expected)
    return Odds(_tidy(hit), _tidy(critical), fell if counted else None, expected if counted else None)


def _tidy(value: float) -> float:
    """Without the noise of summing floats, so that a certainty reads 1."""
    return abs(round(value, 12))


def odds_of_blow(draft: SwordDraft, blow: Blow, target: Fighter, part: BodyPart) -> Odds:
    """A target that would be asked is taken to evade."""
    actor = draft.play.combatants[blow.actor]
    evades = can_act(draft.play, target) and target.order_for(EVADE) is not Order.NEVER
    evasion = (total(evasion_of(draft, target, part.id)), target.sheet.fixed) if evades else None
    hit = chance_to_win((total(accuracy_of(draft, blow, target)), actor.sheet.fixed), evasion)
    return odds_of_harm(draft, actor, target, part, hit, [(harm_of(draft, blow), hit)])


def odds_of_spell(draft: SwordDraft, casting: Casting, target: Fighter, part: BodyPart) -> Odds:
    """`hit` is the chance that it is cast and not resisted."""
    actor, spell = draft.play.combatants[casting.actor], casting.spell
    check = (total(magic_power_of(draft, casting)), actor.sheet.fixed)
    if spell.fixed_total is not None:
        check = (spell.fixed_total - FIXED_ROLL, True)
    hit = cast = chance_to_win(check, None)
    if spell.resist is not None:
        hit = chance_to_win(check, (total(resistance_of(draft, target, spell.resist)), target.sheet.fixed))
    outcomes = [
        (harm_of_spell(draft, casting, False), hit),
        (harm_of_spell(draft, casting, True), cast - hit),
    ]
    return odds_of_harm(
        draft, actor, target, part, hit, [(harm, chance) for harm, chance in outcomes if harm]
    )
