"""Who and what is within reach (E4): near enough, and not behind a wall or a shut door."""

from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.board.footprints import Footprint, gap, reaches

ADJACENT_M = 1
MELEE_M = 2


OUT_OF_RANGE = Refusal.declare(
    "out_of_range",
    "{cell} is {distance_m} m away, and this reaches {range_m} m. Move closer first.",
    "{cell} は{distance_m}m先で、届くのは{range_m}mまでです。先に近づいてください。",
)
BLOCKED = Refusal.declare(
    "blocked",
    "A wall or a shut door is in the way of {cell}.",
    "{cell} との間に壁か閉じた扉があります。",
    rule="E4",
)


def within(play: ElonaPlay, origin: Footprint, range_m: int) -> list[Fighter]:
    return [
        each
        for each in play.combatants.values()
        if each.standing and reaches(play.map, origin, each.footprint, range_m)
    ]


def require_reach(play: ElonaPlay, actor: Fighter, target: Footprint, range_m: int, rule: str) -> None:
    play.map.require_cell(target.position)
    if (distance_m := gap(actor.footprint, target)) > range_m:
        raise OUT_OF_RANGE(cell=target.position, distance_m=distance_m, range_m=range_m, rule=rule)
    if not reaches(play.map, actor.footprint, target, range_m):
        raise BLOCKED(cell=target.position)


def require_target(draft: ElonaDraft, actor: Fighter, target_id: str, range_m: int, rule: str) -> Fighter:
    draft.require(target_id)
    target = draft.play.combatants[target_id]
    if not target.standing:
        raise Refusal("target_out", f"{target_id!r} is out of the fight ({target.state}).", "E31")
    require_reach(draft.play, actor, target.footprint, range_m, rule)
    return target


def require_other(draft: ElonaDraft, actor: Fighter, target_id: str, range_m: int, rule: str) -> Fighter:
    if target_id == actor.id:
        raise Refusal("bad_target", f"{actor.id!r} cannot do that to itself.", rule)
    return require_target(draft, actor, target_id, range_m, rule)
