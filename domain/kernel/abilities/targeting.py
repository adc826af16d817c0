"""Where an ability is aimed, and whom it reaches: chosen targets or their parts, an area, or a line."""

from typing import Any

from ransen.domain.kernel.abilities.scene import AbilityStat, Scene
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.footprints import Footprint, burst_around, gap, reaches
from ransen.domain.kernel.board.lines import line
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.model.abilities.ability import MAX_METRES, Activity, Affects, Shape
from ransen.domain.kernel.model.abilities.effects import Movement, MoveTarget, Summon
from ransen.domain.kernel.model.abilities.uses import Aim, Target, Targets
from ransen.domain.kernel.model.combatant import Combatant

STARTS_FROM_USER = Refusal.declare(
    "bad_target",
    "{ability:name} starts from its user. Give no target.",
    "{ability:name}は使用者自身が起点です。対象は指定しません。",
)
ONE_PLACE = Refusal.declare(
    "bad_target",
    "Aim {ability:name} at one of `targets`, or `at` a cell.",
    "{ability:name}は、対象1体かマス1つを指定してください。",
)
HOW_MANY = Refusal.declare(
    "bad_target",
    "Name 1 to {most} different `targets`, and no cell.",
    "異なる対象を1〜{most}体指定してください。マスは指定できません。",
)
LONE_PART = Refusal.declare(
    "bad_target",
    "`part` is for a lone target. With several, give each as an object with its `id` and `part`.",
    "`part` は対象が1体のときに使います。複数のときは、対象ごとに `id` と `part` を指定してください。",
)
EVERY_PART = Refusal.declare(
    "bad_target",
    "An area or a line hits every part. Name none.",
    "範囲と直線はすべての部位に及びます。部位は指定しません。",
)
OUT_OF_THE_FIGHT = Refusal.declare(
    "bad_target",
    "{target:who} is out of the fight: {state:term}.",
    "{target:who}は戦闘から外れています（{state:term}）。",
)
NOT_AFFECTED = Refusal.declare(
    "bad_target",
    "{ability:name} is not for {target:who}. It reaches: {affects:term}.",
    "{ability:name}は{target:who}を対象にできません（対象：{affects:term}）。",
)
CANNOT_SPARE = Refusal.declare(
    "cannot_spare",
    "{actor:who} can leave {most} out of {ability:name}.",
    "{actor:who}が{ability:name}から除外できるのは{most}体までです。",
)


def targets_of(listed: Targets, part: str | None = None) -> tuple[Target, ...]:
    """As a command lists them. `part` is of a lone one."""
    targets = tuple([Target(each, part) if isinstance(each, str) else each for each in listed])
    if part is not None and (len(targets) != 1 or targets[0].part != part):
        raise LONE_PART()
    return targets


def require_target(draft: Draft[Any], target: Target) -> Any:
    draft.require(target.id)
    who = draft.play.combatants[target.id]
    if not draft.ruleset.ability_rules.present(who):
        raise OUT_OF_THE_FIGHT(target=who.id, state=who.state)
    if target.part is not None:
        draft.ruleset.require_part(who, target.part)
    return who


def require_different(draft: Draft[Any], targets: tuple[Target, ...], most: int) -> None:
    """A target that names no part counts as its first with HP left."""
    if len(targets) == 1:
        return
    body, combatants = draft.ruleset.ability_rules.body, draft.play.combatants
    struck = {(each.id, body(combatants[each.id], each.part).id) for each in targets}
    if not 1 <= len(struck) == len(targets) <= most:
        raise HOW_MANY(most=most)


def aims_at_a_cell(activity: Activity) -> bool:
    if activity.form in (Shape.SELF, Shape.SHOT):
        return False
    return activity.spreads or any(
        isinstance(each, Summon) or (isinstance(each, MoveTarget) and each.how is Movement.TELEPORT)
        for each in activity.effects
    )


def checked_aim(scene: Scene, activity: Activity, aim: Aim, most: int) -> Aim:
    """Refuses an aim that does not suit the shape. The user is filled in as the target of a `self` shape."""
    draft, actor = scene.draft, scene.who
    for each in (*aim.targets, *map(Target, aim.spare)):
        require_target(draft, each)
    if activity.form is Shape.SELF:
        if aim.at is not None or aim.ids not in ((), (actor.id,)) or len(aim.targets) > 1:
            raise STARTS_FROM_USER(ability=activity.id)
        aim = Aim(
            aim.targets or (Target(actor.id, None if activity.spreads else scene.part),), None, aim.spare
        )
    elif aims_at_a_cell(activity) and (activity.spreads or aim.at is not None):
        if len(aim.targets) + (aim.at is not None) != 1:
            raise ONE_PLACE(ability=activity.id)
    elif aim.at is not None:
        raise HOW_MANY(most=most)
    else:
        require_different(draft, aim.targets, most)
    if aim.at is not None:
        draft.play.map.require_cell(aim.at)
    for each in aim.targets:
        if activity.spreads and each.part is not None:
            raise EVERY_PART()
        if not (activity.spreads or affected(activity.affects, actor, draft.play.combatants[each.id])):
            raise NOT_AFFECTED(ability=activity.id, target=each.id, affects=activity.affects)
    if aim.spare and len(aim.spare) > (spared := scene.adjusted(AbilityStat.SPARED, 0) * activity.spreads):
        raise CANNOT_SPARE(actor=actor.id, ability=activity.id, most=max(spared, 0))
    return aim


def range_of(activity: Activity) -> int | None:
    """In metres, or None for a touch."""
    if activity.form in (Shape.SELF, Shape.TOUCH):
        return None
    return MAX_METRES if activity.range_m is None else activity.range_m


def aimed_at(draft: Draft[Any], aim: Aim) -> list[Footprint]:
    if aim.at is not None:
        return [Footprint(aim.at)]
    combatants = draft.play.combatants
    return [combatants[each].footprint for each in aim.ids if each in combatants]


def require_range(draft: Draft[Any], actor: Combatant, activity: Activity, aim: Aim) -> None:
    for place in aimed_at(draft, aim):
        draft.ruleset.ability_rules.require_reach(draft.play, actor.footprint, place, range_of(activity))


def centre_on(draft: Draft[Any], actor: Combatant, place: Footprint) -> Footprint:
    """An area spreads from the whole of its own user, or from the cell where the line meets its target."""
    if place == actor.footprint:
        return place
    return Footprint(draft.ruleset.ability_rules.line_to(draft.play, actor.footprint, place).end)


def cells_of(draft: Draft[Any], actor: Combatant, activity: Activity, place: Footprint) -> list[Cell]:
    """Those of an area or a line."""
    rules = draft.ruleset.ability_rules
    if activity.shape is Shape.LINE:
        return line(*rules.line_to(draft.play, actor.footprint, place))
    return burst_around(draft.play.map, centre_on(draft, actor, place), rules.cells(activity.radius_m or 0))


def covered(
    draft: Draft[Any], actor: Combatant, activity: Activity, place: Footprint, spare: tuple[str, ...] = ()
) -> list[Combatant]:
    """Whom an area or a line strikes: in joining order, but the nearest first on a line or under a cap.

    The hidden come last, so that waiting for their dice holds up nobody, and they take nobody's place.
    """
    play, rules = draft.play, draft.ruleset.ability_rules
    inside = [
        each
        for each in play.combatants.values()
        if rules.present(each) and affected(activity.affects, actor, each) and each.id not in spare
    ]
    if activity.shape is Shape.LINE:
        centre, passed = actor.footprint, set(cells_of(draft, actor, activity, place))
        inside = [
            each for each in inside if each is not actor and not passed.isdisjoint(each.footprint.cells)
        ]
    else:
        centre, radius = centre_on(draft, actor, place), rules.cells(activity.radius_m or 0)
        inside = [each for each in inside if reaches(play.map, centre, each.footprint, radius)]
    if activity.shape is Shape.LINE or activity.area_cap is not None:
        inside.sort(key=lambda each: (not each.standing, gap(centre, each.footprint)))
    return sorted(inside, key=lambda each: each.hidden)[: activity.area_cap]


def affected(affects: Affects, actor: Combatant, who: Combatant) -> bool:
    match affects:
        case Affects.ALL:
            return True
        case Affects.OTHERS:
            return who.id != actor.id
        case Affects.ALLIES:
            return who.side is actor.side
        case Affects.OTHER_ALLIES:
            return who.side is actor.side and who.id != actor.id
        case Affects.OPPONENTS:
            return who.side is not actor.side
