"""The abilities of one sheet, sorted by when they matter, so that a roll looks only at the few that could."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ransen.domain.kernel.model.abilities.ability import (
    OTHERS,
    Ability,
    AbilityRef,
    Bonus,
    Counter,
    Trigger,
    ref_of,
)
from ransen.domain.kernel.model.abilities.when import On, When

# In place of a tag, for what needs none.
ANY_ACTION = ""


class Owned(NamedTuple):
    """With no `part`, it belongs to the whole body."""

    ability: Ability
    part: str | None
    rank: int


class Kit:
    """`bonuses` are by stat, and then by one tag that an action must have for them to apply.

    `on_others` are the stats that it modifies for whoever its owner deals with.
    """

    __slots__ = ("bonuses", "counters", "grants", "on_others", "owned", "triggers")

    def __init__(self, listed: Iterable[str | AbilityRef], abilities: Mapping[str, Ability]) -> None:
        self.owned: dict[str, list[Owned]] = {}
        self.bonuses: dict[str, dict[str, list[tuple[Owned, Bonus]]]] = {}
        self.triggers: dict[On, list[tuple[Owned, int, Trigger]]] = {}
        self.grants: dict[str, list[Owned]] = {}
        self.on_others: set[str] = set()
        self.counters: dict[str, Counter] = {}
        for ref in map(ref_of, listed):
            if (ability := abilities.get(ref.id)) is not None:
                self.add(Owned(ability, ref.part, ref.rank))

    def add(self, owned: Owned) -> None:
        ability = owned.ability
        self.owned.setdefault(ability.id, []).append(owned)
        self.counters.update({each.id: each for each in ability.counters})
        if not ability.always_on:
            return
        for bonus in ability.modifiers:
            by_tag = self.bonuses.setdefault(bonus.stat, defaultdict(list))
            by_tag[_needed_tag(bonus.when)].append((owned, bonus))
            if bonus.stat.startswith(OTHERS):
                self.on_others.add(bonus.stat.removeprefix(OTHERS))
        for place, trigger in enumerate(ability.triggers):
            self.triggers.setdefault(trigger.on, []).append((owned, place, trigger))
        for tag in ability.grants:
            self.grants.setdefault(tag, []).append(owned)


def _needed_tag(when: When | None) -> str:
    return when.tags[-1] if when is not None and when.tags else ANY_ACTION


NO_KIT = Kit((), {})
