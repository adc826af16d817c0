"""The tags that every ruleset has: those of an action, and those that a combatant has by itself."""

from collections.abc import Callable
from functools import lru_cache

from ransen.domain.kernel.board.footprints import gap
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.abilities.ability import Activity
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Play

GRANTED = "granted"
TRIGGERED = "triggered"
RESISTED = "resisted"
# The tag of whoever left the lasting effect that asks.
SOURCE = "source"

# One that ends in a colon is a prefix. `granted` marks an action that another ability granted, and
# `triggered` all that a trigger does. A roll has `failed` or `succeeded`, and `roll:` with its purpose.
ACTION_TAGS = (
    *("attack", "melee", "ranged", "spell", "item", "ability", "area", "hostile", "healing", "lasting"),
    *("physical", "magic", "critical", "failed", "succeeded", GRANTED, TRIGGERED, RESISTED),
    *("ability:", "weapon:", "school:", "element:", "shape:", "roll:", "condition:"),
)

# Each takes the combatant in question, and then the ability's owner.
COMBATANT_TAGS: dict[str, Callable[[Play, Combatant, Combatant], bool]] = {
    "self": lambda _, who, owner: who.id == owner.id,
    "ally": lambda _, who, owner: who.side is owner.side and who.id != owner.id,
    "opponent": lambda _, who, owner: who.side is not owner.side,
    "adjacent": lambda _, who, owner: gap(who.footprint, owner.footprint) == 1,
    "pc": lambda _play, who, _: who.sheet.pc,
    "standing": lambda _play, who, _: who.standing,
    "can_act": lambda play, who, _: can_act(play, who),
    "has_turn": lambda play, who, _: play.holder == who.id,
}


def _has_condition(who: Combatant, part: str | None, name: str) -> bool:
    return any(each.id == name and (part is None or each.part in (None, part)) for each in who.conditions)


def _has_effect(who: Combatant, _part: str | None, name: str) -> bool:
    return any(each.ability == name for each in who.effects) or any(it.source == name for it in who.modifiers)


PREFIXED_COMBATANT_TAGS: dict[str, Callable[[Combatant, str | None, str], bool]] = {
    "kind:": lambda who, _, name: who.sheet.kind == name,
    "part:": lambda _, part, name: part == name,
    "condition:": _has_condition,
    "effect:": _has_effect,
}


def tags_of(activity: Activity, *more: str) -> tuple[str, ...]:
    """Of an action that uses it: its own, and those that follow from what it does."""
    return tuple(dict.fromkeys(more + activity.all_tags))


@lru_cache(maxsize=1024)
def damage_tags(action_tags: tuple[str, ...], element: str | None, *more: str) -> tuple[str, ...]:
    """Those of its action, with only its own element: a spell may deal two kinds of damage."""
    kept = [tag for tag in action_tags if not tag.startswith("element:") and tag not in ("physical", "magic")]
    return (*kept, *more) if element is None else (*kept, *more, f"element:{element}")
