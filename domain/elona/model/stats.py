"""A combatant's numbers as they stand: the sheet's, with equipment, conditions, abilities and rulings."""

from ransen.domain.elona.model.state import ElonaDraft, Fighter, Spent
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.values import Modifiers, term, total
from ransen.domain.kernel.mechanics.modifiers import timed_on

STATS = (
    *("speed", "initiative", "hit", "damage", "spell_damage", "dv", "pv", "evade", "recovery", "check"),
    "skill:",
)


def fighter_of(scene: Scene) -> Fighter:
    assert isinstance(scene.who, Fighter)
    return scene.who


def terms(scene: Scene, stat: str, base: Modifiers = ()) -> Modifiers:
    assert isinstance(scene.who, Fighter)
    gear = scene.who.gear.modifiers
    return scene.stat(stat, base + timed_on(stat, gear) if gear else base)


def lasting(draft: ElonaDraft, fighter: Fighter, stat: str, base: int = 0) -> int:
    """`base`, with the modifiers that outlast a command."""
    return Scene(draft, fighter).peek(stat, base + total(timed_on(stat, fighter.gear.modifiers)))


def speed(draft: ElonaDraft, fighter: Fighter) -> int:
    """Never below 0 (E12)."""
    return max(
        total(terms(Scene(draft, fighter, spends=False), "speed", term("sheet", fighter.sheet.speed))), 0
    )


def lasting_speed(draft: ElonaDraft, fighter: Fighter) -> int:
    return max(lasting(draft, fighter, "speed", fighter.sheet.speed), 0)


def dv_terms(scene: Scene) -> Modifiers:
    """For the rest of a round in which it ran, they add up to 0 (E27)."""
    found = terms(scene, "dv", term("sheet", fighter_of(scene).sheet.dv))
    return (
        found + term("ran", -total(found)) if scene.draft.play.has_spent(scene.who.id, Spent.RUN) else found
    )


def pv_terms(scene: Scene) -> Modifiers:
    return terms(scene, "pv", term("sheet", fighter_of(scene).sheet.pv))


def tenth(defence: Modifiers) -> int:
    """Of DV or PV, rounded down (E1). Neither counts as less than 0."""
    added = total(defence)
    return added // 10 if added > 0 else 0
