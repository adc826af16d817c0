"""A combatant's numbers as they stand: the sheet's, with equipment, conditions, spells and the GM's word."""

from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Spent
from ransen.domain.kernel.base.values import Modifiers, term, total
from ransen.domain.kernel.mechanics.modifiers import lasting_modifiers, modifiers, timed_on

STATS = ("speed", "initiative", "hit", "damage", "dv", "pv", "evade", "recovery", "check", "skill:")


def terms(draft: ElonaDraft, fighter: Fighter, stat: str) -> Modifiers:
    return timed_on(stat, fighter.gear.modifiers) + modifiers(draft, fighter, stat)


def lasting(play: ElonaPlay, fighter: Fighter, stat: str) -> int:
    """The sum of the modifiers that outlast a command."""
    return total(timed_on(stat, fighter.gear.modifiers) + lasting_modifiers(play, fighter, stat))


def speed(draft: ElonaDraft, fighter: Fighter) -> int:
    """Never below 0 (E12)."""
    return max(fighter.sheet.speed + total(terms(draft, fighter, "speed")), 0)


def lasting_speed(play: ElonaPlay, fighter: Fighter) -> int:
    return max(fighter.sheet.speed + lasting(play, fighter, "speed"), 0)


def dv_terms(draft: ElonaDraft, fighter: Fighter) -> Modifiers:
    """For the rest of a round in which it ran, they add up to 0 (E27)."""
    found = term("sheet", fighter.sheet.dv) + terms(draft, fighter, "dv")
    return found + term("ran", -total(found)) if draft.play.has_spent(fighter.id, Spent.RUN) else found


def pv_terms(draft: ElonaDraft, fighter: Fighter) -> Modifiers:
    return term("sheet", fighter.sheet.pv) + terms(draft, fighter, "pv")


def tenth(defence: Modifiers) -> int:
    """Of DV or PV, rounded down (E1). Neither counts as less than 0."""
    return max(total(defence), 0) // 10
