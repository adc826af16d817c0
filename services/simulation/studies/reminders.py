"""Finds the abilities that the table settles by hand, and that a simulation therefore leaves out."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from ransen.domain.kernel.model.abilities.ability import Ability
from ransen.domain.kernel.model.abilities.effects import Remind
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.selection import names_within
from ransen.domain.kernel.model.state import Play


class UnplayedAbility(Struct, frozen=True):
    """`partly` is true if its other effects were played. `combatants` are those who have it."""

    id: str
    name: str
    partly: bool
    combatants: list[str]


def reminders_in(play: Play) -> list[UnplayedAbility]:
    owners: defaultdict[str, dict[str, None]] = defaultdict(dict)
    found: dict[str, Ability] = {}
    for who in play.combatants.values():
        for ability in _abilities_of(play, who):
            if any(isinstance(each, Remind) for each in _parts_of(ability)):
                found[ability.id], owners[ability.id][who.id] = ability, None
    return [
        UnplayedAbility(
            key, each.title, not all(isinstance(part, Remind) for part in _parts_of(each)), [*owners[key]]
        )
        for key, each in found.items()
    ]


def _abilities_of(play: Play, who: Combatant) -> Iterator[Ability]:
    """Spells and items too. A sheet lists those of each section in the field of that name."""
    for section in play.content.ability_sections:
        listed = getattr(who.sheet, section, who.pack)
        entries = play.content.section(section)
        yield from (entries[name] for name in names_within(msgspec.to_builtins(listed)) if name in entries)


def _parts_of(ability: Ability) -> Iterator[object]:
    """Every effect, modifier and granted tag."""
    yield from ability.effects
    for traits in filter(None, (ability.traits, ability.lasting)):
        yield from (*traits.modifiers, *traits.grants)
        yield from (effect for trigger in traits.triggers for effect in trigger.effects)
