"""Who and what is within reach (E4): near enough, and not behind a wall or a shut door."""

from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.grid import distance
from ransen.domain.kernel.board.lines import clear

ADJACENT_M = 1
MELEE_M = 2


def reaches(play: ElonaPlay, origin: Cell, cell: Cell, range_m: int) -> bool:
    return distance(origin, cell) <= range_m and clear(play.map, origin, cell)


def within(play: ElonaPlay, origin: Cell, range_m: int) -> list[Fighter]:
    return [
        each
        for each in play.combatants.values()
        if each.standing and reaches(play, origin, each.position, range_m)
    ]


def require_cell(play: ElonaPlay, actor: Fighter, cell: Cell, range_m: int, rule: str) -> None:
    play.map.require_cell(cell)
    if (distance_m := distance(actor.position, cell)) > range_m:
        detail = f"{list(cell)} is {distance_m} m away, and this reaches {range_m} m. Move closer first."
        raise Refusal("out_of_range", detail, rule)
    if not clear(play.map, actor.position, cell):
        raise Refusal("blocked", f"A wall or a shut door is in the way of {list(cell)}.", "E4")


def require_target(draft: ElonaDraft, actor: Fighter, target_id: str, range_m: int, rule: str) -> Fighter:
    draft.require(target_id)
    target = draft.play.combatants[target_id]
    if not target.standing:
        raise Refusal("target_out", f"{target_id!r} is out of the fight ({target.state}).", "E31")
    require_cell(draft.play, actor, target.position, range_m, rule)
    return target


def require_other(draft: ElonaDraft, actor: Fighter, target_id: str, range_m: int, rule: str) -> Fighter:
    if target_id == actor.id:
        raise Refusal("bad_target", f"{actor.id!r} cannot do that to itself.", rule)
    return require_target(draft, actor, target_id, range_m, rule)
