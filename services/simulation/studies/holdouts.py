"""Names those who kept runs from ending, and says why."""

from collections import Counter

from msgspec import Struct

from ransen.domain.kernel.base.values import Side
from ransen.domain.tactics.deadlocks.hindrances import Hindrance
from ransen.services.simulation.runs.totals import Holdup, Totals


class Holdout(Struct, frozen=True):
    """A combatant, its most usual `hindrance`, and the number of `runs` that it is listed for."""

    id: str
    name: str
    side: Side
    hindrance: Hindrance
    runs: int


def holdouts_of(totals: Totals, holdup: Holdup, listed: list[str]) -> list[Holdout]:
    """In the order of `listed`."""
    counts: dict[str, Counter[Hindrance]] = {}
    for (kind, combatant_id, hindrance), runs in sorted(totals.holdups.items()):
        if kind is holdup:
            counts.setdefault(combatant_id, Counter())[hindrance] = runs
    found = []
    for combatant_id in filter(counts.__contains__, listed):
        name, side, _ = totals.combatants[combatant_id]
        hindrances = counts[combatant_id]
        found.append(Holdout(combatant_id, name, side, hindrances.most_common(1)[0][0], hindrances.total()))
    return found
