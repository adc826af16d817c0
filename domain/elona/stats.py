"""A combatant's numbers as they stand: the sheet's, with equipment, conditions, spells and the GM's word."""

from domain.elona.state import ElonaDraft, ElonaPlay, Fighter, Spent
from domain.kernel.modifiers import lasting_modifiers, modifiers
from domain.kernel.values import Modifier, total

STATS = ("speed", "initiative", "hit", "damage", "dv", "pv", "evade", "recovery", "check", "skill:")

Terms = tuple[Modifier, ...]


def _from_gear(fighter: Fighter, stat: str) -> Terms:
    if not fighter.gear.modifiers:
        return ()
    return tuple([Modifier(each.source, each.value) for each in fighter.gear.modifiers if each.stat == stat])


def terms(draft: ElonaDraft, fighter: Fighter, stat: str) -> Terms:
    return _from_gear(fighter, stat) + modifiers(draft, fighter, stat)


def lasting(play: ElonaPlay, fighter: Fighter, stat: str) -> int:
    """The sum of the modifiers that outlast a command."""
    return total(_from_gear(fighter, stat) + lasting_modifiers(play, fighter, stat))


def term(source: str, value: int) -> Terms:
    return (Modifier(source, value),) if value else ()


def speed(draft: ElonaDraft, fighter: Fighter) -> int:
    """Never below 0 (E12)."""
    return max(fighter.sheet.speed + total(terms(draft, fighter, "speed")), 0)


def lasting_speed(play: ElonaPlay, fighter: Fighter) -> int:
    return max(fighter.sheet.speed + lasting(play, fighter, "speed"), 0)


def dv_terms(draft: ElonaDraft, fighter: Fighter) -> Terms:
    """For the rest of a round in which it ran, they add up to 0 (E27)."""
    found = term("sheet", fighter.sheet.dv) + terms(draft, fighter, "dv")
    return found + term("ran", -total(found)) if draft.play.has_spent(fighter.id, Spent.RUN) else found


def pv_terms(draft: ElonaDraft, fighter: Fighter) -> Terms:
    return term("sheet", fighter.sheet.pv) + terms(draft, fighter, "pv")


def tenth(defence: Terms) -> int:
    """Of DV or PV, rounded down (E1). Neither counts as less than 0."""
    return max(total(defence), 0) // 10
