"""Where a spell or an item is aimed (S17), and whom its area takes in (S20)."""

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell, Plain
from ransen.domain.kernel.board.footprints import (
    Footprint,
    reaches,
)
from ransen.domain.sword_world.actions.attacking import require_target
from ransen.domain.sword_world.model.content import Affects, Shape, Usable
from ransen.domain.sword_world.model.parts import require_part
from ransen.domain.sword_world.model.reach import cells, line_to, require_reach
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

_ANY_DISTANCE_M = 10_000

STARTS_FROM_USER = Refusal.declare(
    "bad_target",
    "{usable:name} starts from its user. Give no target.",
    "{usable:name}は使用者を起点とします。対象は指定しないでください。",
    rule="S20",
)
NEEDS_A_CENTRE = Refusal.declare(
    "bad_target",
    "Centre the area on one of `targets`, or `at` a cell.",
    "範囲の中心として、対象一体かマス一つを指定してください。",
    rule="S20",
)
NEEDS_TARGETS = Refusal.declare(
    "bad_target",
    "Name 1 to {most} different `targets`, and no cell.",
    "マスではなく、異なる対象を 1～{most} 体指定してください。",
    rule="S23",
)
PART_OF_AN_AREA = Refusal.declare(
    "bad_target",
    "`part` is for a lone target. An area hits every part.",
    "部位を選べるのは単体の対象だけです。範囲効果はすべての部位に当たります。",
    rule="S25",
)


class Aim(Plain, frozen=True, omit_defaults=True):
    """At `targets`, or at a cell. `part` is of a lone target."""

    targets: tuple[str, ...] = ()
    at: Cell | None = None
    part: str | None = None


def range_of(usable: Usable) -> int | None:
    """In metres; None for the neighbouring cells."""
    if usable.shape in (Shape.SELF, Shape.TOUCH):
        return None
    return _ANY_DISTANCE_M if usable.range_m is None else usable.range_m


def checked_aim(draft: SwordDraft, actor: Fighter, usable: Usable, aim: Aim, most: int) -> Aim:
    """That it suits the shape, with at `most` so many targets. What is left out of a `self` is filled in."""
    if usable.shape is Shape.SELF:
        if aim.at is not None or aim.targets not in ((), (actor.id,)):
            raise STARTS_FROM_USER(usable=usable.id)
        aim = Aim((actor.id,), None, aim.part)
    elif usable.radius_m and usable.shape is not Shape.SHOT:
        if len(aim.targets) + (aim.at is not None) != 1:
            raise NEEDS_A_CENTRE()
    elif aim.at is not None or not 1 <= len(set(aim.targets)) == len(aim.targets) <= most:
        raise NEEDS_TARGETS(most=most)
    if aim.at is not None:
        draft.play.map.require_cell(aim.at)
    if aim.part is not None and (usable.radius_m or len(aim.targets) > 1):
        raise PART_OF_AN_AREA()
    for target in aim.targets:
        require_part(require_target(draft, target), aim.part)
    return aim


def aimed_at(play: SwordPlay, aim: Aim) -> list[Footprint]:
    if aim.at is not None:
        return [Footprint(aim.at)]
    return [play.combatants[each].footprint for each in aim.targets if each in play.combatants]


def centre_on(play: SwordPlay, actor: Fighter, target: Footprint) -> Footprint:
    """An area spreads from the whole of its own user, or from the cell where the line meets the target."""
    return target if target == actor.footprint else Footprint(line_to(play.map, actor.footprint, target).end)


def require_range(play: SwordPlay, actor: Fighter, usable: Usable, aim: Aim) -> None:
    for target in aimed_at(play, aim):
        require_reach(play.map, actor.footprint, target, range_of(usable))


def covered(play: SwordPlay, actor: Fighter, usable: Usable, centre: Footprint) -> list[Fighter]:
    """In joining order, but the hidden last, so that waiting for their dice holds up nobody else's."""
    radius = cells(usable.radius_m)
    inside = [
        each
        for each in play.combatants.values()
        if each.present
        and _affected(usable.affects, actor, each)
        and reaches(play.map, centre, each.footprint, radius)
    ]
    return sorted(inside, key=lambda each: each.hidden)


def _affected(affects: Affects, actor: Fighter, who: Fighter) -> bool:
    match affects:
        case Affects.ALL:
            return True
        case Affects.OTHERS:
            return who.id != actor.id
        case Affects.ALLIES:
            return who.side is actor.side
        case Affects.OPPONENTS:
            return who.side is not actor.side
