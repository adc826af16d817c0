"""Who and what is within reach (E4): near enough, and not behind a wall or a shut door."""

from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.kernel.abilities.targeting import range_of
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.board.footprints import Footprint, gap, reaches
from ransen.domain.kernel.model.abilities.ability import Activity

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

TARGET_OUT = Refusal.declare(
    "target_out",
    "{target:who} is out of the fight ({state:term}).",
    "{target:who}はもう戦闘に加わっていません（{state:term}）。",
    rule="E31",
)
NOT_ON_ITSELF = Refusal.declare(
    "bad_target", "{actor:who} cannot do that to itself.", "{actor:who}は自分自身をその対象にできません。"
)


def within(play: ElonaPlay, origin: Footprint, range_m: int) -> list[Fighter]:
    return [
        each
        for each in play.combatants.values()
        if each.standing and reaches(play.map, origin, each.footprint, range_m)
    ]


def require_reach(play: ElonaPlay, user: Footprint, target: Footprint, range_m: int, rule: str) -> None:
    play.map.require_cell(target.position)
    if reaches(play.map, user, target, range_m):
        return
    if (distance_m := gap(user, target)) > range_m:
        raise OUT_OF_RANGE(cell=target.position, distance_m=distance_m, range_m=range_m, rule=rule)
    raise BLOCKED(cell=target.position)


def range_in_m(activity: Activity) -> int:
    """A touch reaches an adjacent cell."""
    range_m = range_of(activity)
    return ADJACENT_M if range_m is None else range_m


def require_target(draft: ElonaDraft, actor: Fighter, target_id: str, range_m: int, rule: str) -> Fighter:
    draft.require(target_id)
    target = draft.play.combatants[target_id]
    if not target.standing:
        raise TARGET_OUT(target=target_id, state=target.state)
    require_reach(draft.play, actor.footprint, target.footprint, range_m, rule)
    return target


def require_other(draft: ElonaDraft, actor: Fighter, target_id: str, range_m: int, rule: str) -> Fighter:
    if target_id == actor.id:
        raise NOT_ON_ITSELF(actor=actor.id, rule=rule)
    return require_target(draft, actor, target_id, range_m, rule)
