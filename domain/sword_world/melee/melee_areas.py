"""Melee areas form (S11), last (S12), grow (S13) and merge (S14).

The hidden count for nothing here until they are revealed, so no area's shape gives one away.
"""

from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import NamedTuple

from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.footprints import (
    around,
)
from ransen.domain.kernel.model.combatant import ACTIVE
from ransen.domain.sword_world.melee.area_events import (
    MeleeAreaDissolved,
    MeleeAreaFormed,
    MeleeAreaGrew,
    MeleeAreaSet,
    MeleeAreasMerged,
)
from ransen.domain.sword_world.model.reach import adjacent
from ransen.domain.sword_world.model.state import Fighter, MeleeArea, SwordDraft, SwordPlay

Heads = Mapping[Cell, Fighter]


class Outline(NamedTuple):
    """An area as its events carry it."""

    cells: tuple[Cell, ...]
    members: tuple[str, ...]
    baseline: int
    grows_at: int


def heads_of(play: SwordPlay) -> Heads:
    """Who counts, by cell, in joining order: those standing (S12), each one head on all its cells (S25)."""
    heads = {}
    for each in play.combatants.values():
        if each.state is ACTIVE and not each.hidden:
            for cell in each.cells:
                heads[cell] = each
    return heads


def members(cells: Iterable[Cell], heads: Heads) -> list[Fighter]:
    """Whoever has a cell among these."""
    return list({heads[cell].id: heads[cell] for cell in cells if cell in heads}.values())


def holds_both_sides(inside: list[Fighter]) -> bool:
    return len({each.side for each in inside}) == 2


def grows_at(baseline: int) -> int:
    """S13: one more than the baseline rounded up to fives."""
    return -(-baseline // 5) * 5 + 1


def outline(cells: Iterable[Cell], heads: Heads, baseline: int | None = None) -> Outline:
    """The baseline is the head count, unless one is given."""
    ordered = tuple(sorted(cells, key=itemgetter(1, 0)))
    inside = tuple([each.id for each in members(ordered, heads)])
    baseline = baseline or len(inside)
    return Outline(ordered, inside, baseline, grows_at(baseline))


def next_id(play: SwordPlay) -> str:
    return f"melee-{play.areas_formed + 1}"


def areas_holding(play: SwordPlay, who: Fighter) -> list[MeleeArea]:
    """The areas in which it has a cell. Only a large body can be in several."""
    if not play.melee_areas:
        return []
    cells = who.cells
    return [area for area in play.melee_areas if not area.cell_set.isdisjoint(cells)]


def areas_near(play: SwordPlay, cell: Cell, steps: int) -> list[MeleeArea]:
    """Every area that so many steps could reach, and perhaps a few more."""
    x, y = cell
    near = []
    for area in play.melee_areas:
        (left, top), (right, bottom) = area.bounds
        if left - steps <= x <= right + steps and top - steps <= y <= bottom + steps:
            near.append(area)
    return near


def engage(draft: SwordDraft, attacker: Fighter, target: Fighter) -> None:
    """S11: a combat action between opponents in contact forms an area, unless they already share one."""
    play = draft.play
    if attacker.side is target.side or not (attacker.standing and target.standing):
        return
    if not adjacent(attacker.footprint, target.footprint):
        return
    for area in areas_holding(play, target):
        if not area.cell_set.isdisjoint(attacker.cells):
            return
    heads = heads_of(play)
    draft.emit(MeleeAreaFormed(next_id(play), *outline(_chain(play, target, heads), heads), "S11"))
    merge_overlapping(draft, draft.play.melee_areas[-1], heads)


def _chain(play: SwordPlay, target: Fighter, heads: Heads) -> set[Cell]:
    """The target's cells and those round it; then the same for each who is inside, until nobody is new."""
    cells: set[Cell] = set()
    inside, waiting = {target.id}, [target]
    while waiting:
        added = around(play.map, waiting.pop().footprint, 1)
        cells.update(added)
        newcomers = [each for each in members(added, heads) if each.id not in inside]
        inside.update(each.id for each in newcomers)
        waiting += newcomers
    return cells


def upkeep(draft: SwordDraft) -> None:
    """S14: dissolve, then grow, then merge. Each takes a new baseline, so no growth sets off another."""
    if not draft.play.melee_areas:
        return
    heads = heads_of(draft.play)
    crowded = []
    for area in draft.play.melee_areas:
        inside = members(heads.keys() & area.cell_set, heads)
        if not holds_both_sides(inside):
            draft.emit(MeleeAreaDissolved(area.id, "S12"))
        elif len(inside) >= grows_at(area.baseline):
            crowded.append((area, len(inside)))
        elif not draft.play.map.holds(area.bounds[1]):
            clipped = outline(filter(draft.play.map.holds, area.cells), heads, area.baseline)
            draft.emit(MeleeAreaSet(area.id, *clipped, "S11"))
    for area, count in crowded:
        wider = {near for cell in area.cells for near in draft.play.map.square(cell, 1)}
        draft.emit(MeleeAreaGrew(area.id, *outline(wider, heads), "S13", count, grows_at(area.baseline)))
    for area, _ in crowded:
        if (grown := area_named(draft.play, area.id)) is not None:
            merge_overlapping(draft, grown, heads)


def area_named(play: SwordPlay, area_id: str) -> MeleeArea | None:
    return next((area for area in play.melee_areas if area.id == area_id), None)


def merge_overlapping(draft: SwordDraft, start: MeleeArea, heads: Heads) -> None:
    """S14: areas that share a cell with this one, or with one that does, merge. Touching is not enough."""
    areas = draft.play.melee_areas
    joined, unsearched = {start.id}, [start]
    while unsearched:
        cells = unsearched.pop().cell_set
        met = [area for area in areas if area.id not in joined and not cells.isdisjoint(area.cell_set)]
        joined.update(area.id for area in met)
        unsearched += met
    if len(joined) > 1:
        oldest, *absorbed = [area for area in areas if area.id in joined]
        whole = outline(oldest.cell_set.union(*(area.cell_set for area in absorbed)), heads)
        draft.emit(MeleeAreasMerged(oldest.id, *whole, "S14", tuple(area.id for area in absorbed)))
