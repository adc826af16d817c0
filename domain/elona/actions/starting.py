"""Starting a power (E27, E30): its feats, its aim and its cost."""

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.elona.combat.powers import Release
from ransen.domain.elona.model.content import Power, harmful, is_area
from ransen.domain.elona.model.reach import range_in_m, require_target
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, LongAction
from ransen.domain.elona.model.stats import fighter_of
from ransen.domain.elona.turns.long_actions import LongActionBegan
from ransen.domain.kernel.abilities.resources import bill_for, pay
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.abilities.tags import tags_of
from ransen.domain.kernel.abilities.targeting import aims_at_a_cell, checked_aim, require_range
from ransen.domain.kernel.abilities.using import (
    begin,
    declare,
    extended,
    feats_of,
    require_condition,
    require_not_barred,
    require_usable,
    use_of,
)
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Mentions, Public, Who
from ransen.domain.kernel.base.values import MAX_COMBATANTS, Cell
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.model.abilities.ability import Activity, Shape
from ransen.domain.kernel.model.abilities.active import EndsAt
from ransen.domain.kernel.model.abilities.kit import Owned
from ransen.domain.kernel.model.abilities.uses import Aim, Feats, Target, Use
from ransen.domain.kernel.model.forecast import Forecast

NEEDS_TARGETS = Refusal.declare(
    "bad_target",
    "{power:name} covers no area. Give `targets`, and no `at`.",
    "{power:name}は範囲効果ではありません。マスではなく対象を指定してください。",
    rule="E30",
)
TARGET_NEEDED = Refusal.declare(
    "target_needed",
    "{power:name} does harm, so aim it with `{field}`.",
    "{power:name}は相手を害する効果です。狙う先を指定してください。",
    rule="E30",
)
TOO_MANY_TARGETS = Refusal.declare(
    "too_many_targets",
    "{power:name} takes at most {max_targets} targets.",
    "{power:name}の対象は {max_targets} 体までです。",
    rule="E30",
)


class PowerUsed(Event[ElonaPlay], frozen=True, tag="PowerUsed"):
    """`power` is the id of the spell, ability, skill or item. Used on oneself, it lists no `targets`."""

    actor: Who
    action: Public[str]
    power: Public[str]
    targets: Mentions
    at: Public[Cell | None]
    rule: Public[str] = "E27"


class Plan(Struct, frozen=True, gc=False):
    """What the command `action` asks for. The GM has judged the range of one that is `improvised`."""

    action: str
    power: Power
    aim: Aim
    tags: tuple[str, ...]
    rank: int = 1
    feats: Feats = ()
    improvised: bool = False


class Started(Struct, frozen=True, gc=False):
    """With more `rounds` than 1, the release waits for the last of them."""

    release: Release
    cost_mp: int
    rounds: int

    def queue(self, draft: ElonaDraft) -> None:
        use, aim = self.release.use, self.release.aim
        if self.rounds == 1:
            return draft.then(self.release)
        # E14: the round of use is the first.
        last = draft.play.round + self.rounds - 1
        held = draft.play.combatants[use.actor].effects
        brief = tuple([each for each in held if each.ends is not None and each.ends.at is EndsAt.ACTION])
        return draft.emit(
            LongActionBegan(use.actor, last, LongAction(use, aim, last, self.release.anywhere, brief))
        )

    def forecast(self, draft: ElonaDraft) -> Forecast:
        draft.queued.clear()
        if self.rounds > 1:
            draft.then(self.release)
        return replace(self.release.forecast(draft), cost_mp=self.cost_mp)


def action_tags(power: Power, kind: str) -> tuple[str, ...]:
    """`kind` is `spell`, `ability`, `skill` or `item`."""
    tags = tags_of(power.activity, kind, *(("hostile",) if harmful(power.activity) else ()))
    return (*tags, "attack") if power.attacks else tags


def start(draft: ElonaDraft, actor_id: str, plan: Plan) -> Started:
    """Refuses it, or pays for it. The step that it gives does the rest."""
    actor, power, aim = draft.play.combatants[actor_id], plan.power, plan.aim
    owned = Owned(power, None, plan.rank)
    scene = Scene(draft, actor, tags=plan.tags, targets=len(aim.targets) or 1, rank=plan.rank)
    scene.other = draft.play.combatants[aim.ids[0]] if aim.targets else None
    require_usable(scene, owned)
    declare(scene, feats_of(plan.feats), plan.aim.ids[1:])
    begin(scene, owned)
    activity = extended(scene, power.activity)
    if plan.improvised and activity.form is Shape.SELF and (aim.targets or aim.at):
        activity = replace(activity, shape=Shape.POINT)
    aim = _checked_aim(scene, activity, aim, plan.improvised)
    use = replace(use_of(scene, owned, activity, "E30"), at=aim.at)
    if not plan.improvised:
        require_not_barred(scene)
        _require_targets(scene, use, power, aim)
    bill = bill_for(scene, activity)
    # Only what the hidden do among themselves goes unseen.
    at = actor.position if is_area(activity) and activity.form is Shape.SELF else aim.at
    if at is not None or is_area(activity) or any(not draft.play.combatants[it].hidden for it in aim.ids):
        reveal(draft, actor.id, "E27")
    draft.emit(PowerUsed(actor.id, plan.action, power.id, () if aim.ids == (actor.id,) else aim.ids, at))
    pay(draft, Target(actor.id), bill, "E27")
    return Started(Release(use, aim, plan.improvised), bill.mp, power.rounds)


def _checked_aim(scene: Scene, activity: Activity, aim: Aim, improvised: bool) -> Aim:
    """Aimed at nothing, a power falls on its user, unless it does harm at a distance."""
    draft, actor, area = scene.draft, fighter_of(scene), is_area(activity)
    # To the kernel, a radius of 0 is no area.
    shaped = replace(activity, radius_m=1) if area and not activity.spreads else activity
    if aim.at is not None and not (area or aims_at_a_cell(activity)):
        raise NEEDS_TARGETS(power=activity.id)
    if activity.form is Shape.SELF:
        if aim.at is not None and actor.footprint.covers(aim.at):
            aim = replace(aim, at=None)
    elif not (aim.targets or aim.at):
        if harmful(activity) and not improvised:
            raise TARGET_NEEDED(power=activity.id, field="at" if area else "targets")
        aim = replace(aim, at=actor.position) if area else replace(aim, targets=(Target(actor.id),))
    if not improvised:
        if len(aim.targets) > activity.max_targets:
            raise TOO_MANY_TARGETS(power=activity.id, max_targets=activity.max_targets)
        for each in aim.ids:
            require_target(draft, actor, each, range_in_m(activity), "E30")
    return checked_aim(scene, shaped, aim, MAX_COMBATANTS)


def _require_targets(scene: Scene, use: Use, power: Power, aim: Aim) -> None:
    """The power's condition is tested on each target, as far as the sender knows that target."""
    if aim.at is not None:  # The range to each target has been checked with the aim.
        require_range(scene.draft, scene.who, use.activity, aim)
    if not aim.targets:
        require_condition(scene, power)
    for target in aim.targets:
        require_condition(replace(scene, other=scene.draft.play.combatants[target.id]), power)
        scene.rules.require_possible(scene.draft, use, target)
