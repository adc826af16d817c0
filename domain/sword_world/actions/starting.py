"""Starting a spell, an item or an ability: what it takes of the turn (S5, S10), and what
it costs (S23, S26).
"""

from enum import StrEnum
from typing import Annotated, ClassVar, NamedTuple

from msgspec.structs import replace

from ransen.domain.kernel.abilities.grants import spend_grant
from ransen.domain.kernel.abilities.limits import UseCounted, uses_this_turn
from ransen.domain.kernel.abilities.moments import announce
from ransen.domain.kernel.abilities.resources import bill_for, pay
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.abilities.tags import tags_of
from ransen.domain.kernel.abilities.targeting import checked_aim, require_range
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
from ransen.domain.kernel.base.secrecy import ACTORS, Mentions, Public, Who
from ransen.domain.kernel.base.values import MAX_COMBATANTS, Cell, FightStatus
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.model.abilities.ability import Ability, Shape, Usage
from ransen.domain.kernel.model.abilities.active import TurnUse
from ransen.domain.kernel.model.abilities.effects import MakeAttack
from ransen.domain.kernel.model.abilities.kit import Owned
from ransen.domain.kernel.model.abilities.uses import Aim, Feats, Target, Use
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.sword_world.combat.casting import Release
from ransen.domain.sword_world.combat.power import rolled_in, row_of
from ransen.domain.sword_world.combat.resisting import cause_of
from ransen.domain.sword_world.combat.spell_effects import weapon_for
from ransen.domain.sword_world.combat.weapons import require_reachable, weapon_tags
from ransen.domain.sword_world.model.parts import mp_of, require_part, with_mp
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay
from ransen.domain.sword_world.turns.major_actions import (
    PART_SPENT,
    MajorAction,
    require_major,
    require_steady,
    spend_major,
    working_parts,
)

NOTHING_HOSTILE = Refusal.declare(
    "fight_ended",
    "The fight has ended, so nothing hostile can be used.",
    "戦闘が終わっているため、相手を害するものは使えません。",
    rule="S6",
)
NOT_AN_ACTION = Refusal.declare(
    "not_an_action",
    "{ability:name} is not used this way. It works by itself, pays in `pay_from`, or is declared in `feats`.",
    "{ability:name}は単独では使えません。自動で働くか、MPの支払いに使うか、ほかの行動に宣言するものです。",
    rule="S26",
)
BEFORE_THE_FIGHT = Refusal.declare(
    "already_running",
    "{ability:name} is used before the fight starts.",
    "{ability:name}は戦闘が始まる前に使います。",
    rule="S26",
)
OTHER_PARTS_ABILITY = Refusal.declare(
    "unknown_part",
    "{ability:name} belongs to the {part:name} of {actor:who}.",
    "{ability:name}は{actor:who}の{part:name}の能力です。",
    rule="S25",
)
ONCE_FOR_THE_BODY = Refusal.declare(
    "used_up",
    "{ability:name} belongs to the whole of {actor:who}, which has used it this turn.",
    "{ability:name}は{actor:who}の全身の能力で、この手番にはもう使っています。",
    rule="S25",
)


class Cost(StrEnum):
    """What it takes of a turn. A `granted` action takes one that an ability gave."""

    MAJOR = "major_action"
    MINOR = "minor_action"
    GRANTED = "granted"
    FREE = "no_action"


class Used(Event[SwordPlay], frozen=True):
    """`steady` is set where the rest of the turn allows no more than a limited move."""

    action_tag: ClassVar[str] = "spell"
    cites: ClassVar[str] = "S23"

    actor: Who
    entry: Annotated[str, ACTORS]
    name: Annotated[str, ACTORS]
    targets: Mentions
    at: Public[Cell | None]
    cost: Public[Cost]
    with_part: Public[str | None]
    steady: Public[bool]
    cost_mp: Annotated[int, ACTORS]
    mp: Annotated[int, ACTORS]
    rule: Public[str] = "S23"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        if self.cost_mp:
            play = with_mp(play, self.actor, self.with_part, self.mp)
        if self.cost is Cost.MINOR and play.turn.trail:
            play = replace(play, turn=replace(play.turn, move_over=True))
        if self.steady:
            play = replace(play, turn=replace(play.turn, steady=True))
        return spend_major(play, self.with_part) if self.cost is Cost.MAJOR else play


class SpellCast(Used, frozen=True, tag="SpellCast"):
    pass


class ItemUsed(Used, frozen=True, tag="ItemUsed"):
    action_tag = "item"


class ActionImprovised(Used, frozen=True, tag="ActionImprovised"):
    pass


class AbilityUsed(Used, frozen=True, tag="AbilityUsed"):
    """An ability that is used is seen by all, even on a concealed sheet."""

    action_tag = "ability"
    cites = "S26"

    entry: Public[str]
    name: Public[str]


class Plan(NamedTuple):
    """What a command asks for. One that is `free` is the GM's, and takes no turn."""

    owned: Owned
    aim: Aim
    with_part: str | None = None
    feats: Feats = ()
    pay_from: str | None = None
    free: bool = False


class Started(NamedTuple):
    release: Release
    cost_mp: int

    def queue(self, draft: SwordDraft) -> None:
        use, aimed = self.release.use, next(iter(self.release.aim.targets), None)
        draft.then(self.release)
        user, others = draft.play.combatants[use.actor], self.release.aim.ids[1:]
        announce(draft, On.ACTION_DONE, user, use.part, aimed, use.tags, others=others)

    def forecast(self, draft: SwordDraft) -> Forecast:
        draft.queued.clear()
        return replace(self.release.forecast(draft), cost_mp=self.cost_mp)


def action_tags(play: SwordPlay, actor: Fighter, owned: Owned, kind: type[Used]) -> tuple[str, ...]:
    tags = tags_of(owned.ability, kind.action_tag)
    for effect in owned.ability.effects:
        if isinstance(effect, MakeAttack):
            tags += weapon_tags(weapon_for(play, actor, owned.part, effect, None), effect.ranged)
    return tuple(dict.fromkeys(tags))


def start(draft: SwordDraft, actor: Fighter, plan: Plan, kind: type[Used]) -> Started:
    """Refuses it, or pays for it. The step that it gives does the rest."""
    owned, ability, aim = plan.owned, plan.owned.ability, plan.aim
    in_turn = draft.play.status is FightStatus.RUNNING and not plan.free
    if not plan.free:
        _require_its_time(draft.play, ability)
    tags = action_tags(draft.play, actor, owned, kind)
    action, cost = _take_action(draft, actor, plan, tags, in_turn)
    # S10: only a spell that is cast with a check needs a steady hand, unless the ability says so.
    steady = in_turn and (
        ability.steady if ability.steady is not None else kind is SpellCast and ability.fixed_total is None
    )
    if steady:
        require_steady(draft.play.turn)
    scene = Scene(
        draft, actor, action.part, tags=tags + action.tags, targets=len(aim.targets) or 1, rank=owned.rank
    )
    if aim.targets:
        scene.other, scene.other_part = draft.play.combatants.get(aim.targets[0].id), aim.targets[0].part
    require_usable(scene, owned)
    declare(scene, feats_of(plan.feats), plan.aim.ids[1:])
    begin(scene, owned)
    activity = extended(scene, ability.activity)
    improvised = kind is ActionImprovised and activity.shape is not Shape.SHOT
    whole_body = activity.form is Shape.SELF and (owned.part is None or ability.whole_body)
    aimer = replace(scene, part=None) if whole_body else scene
    aim = checked_aim(aimer, activity, aim, MAX_COMBATANTS if improvised else activity.max_targets)
    use = replace(use_of(scene, owned, activity, kind.cites), at=aim.at)
    if not plan.free:
        require_not_barred(scene)
        _require_targets(scene, use, ability, aim)
    for effect in rolled_in(ability):
        row_of(draft.play, actor, effect, ability.title)
    bill = bill_for(scene, activity, plan.pay_from)
    engages = in_turn and activity.hostile
    for each in (actor.id, *aim.ids) if engages else ():
        reveal(draft, each, kind.cites)
    mp = mp_of(draft.play.combatants[actor.id], action.part)[0] - bill.mp
    draft.emit(
        kind(
            actor.id,
            ability.id,
            ability.title,
            aim.ids,
            aim.at,
            cost,
            action.part,
            steady,
            bill.mp,
            mp,
            kind.cites,
        )
    )
    pay(draft, Target(actor.id, action.part), bill._replace(mp=0), kind.cites)
    # An attack forms its own melee area, once it is known where it lands.
    return Started(Release(use, aim, engages and not activity.attacks), bill.mp + bill.stored_mp)


def _require_its_time(play: SwordPlay, ability: Ability) -> None:
    if ability.always_on or ability.declared_on or not ability.effects:
        raise NOT_AN_ACTION(ability=ability.id)
    if ability.usage is Usage.OPENING and play.status is not FightStatus.SETUP:
        raise BEFORE_THE_FIGHT(ability=ability.id)
    if ability.hostile and play.status is FightStatus.ENDED:
        raise NOTHING_HOSTILE()


def _take_action(
    draft: SwordDraft, actor: Fighter, plan: Plan, tags: tuple[str, ...], in_turn: bool
) -> tuple[MajorAction, Cost]:
    play, owned, ability = draft.play, plan.owned, plan.owned.ability
    require_part(actor, plan.with_part)
    if owned.part is not None and plan.with_part not in (None, owned.part):
        raise OTHER_PARTS_ABILITY(ability=ability.id, actor=actor.id, part=owned.part)
    part = owned.part or plan.with_part
    if not in_turn or ability.usage is not Usage.MAJOR:
        if in_turn and actor.sheet.parts:
            working = working_parts(play, actor)
            if (part := part or working[0]) not in working:
                raise PART_SPENT(actor=actor.id, part=part)
        return MajorAction(part), Cost.MINOR if in_turn else Cost.FREE
    action = require_major(play, actor, part, tags, plan.aim.ids)
    if action.grant is not None:
        spend_grant(draft, action.grant)
        return action, Cost.GRANTED
    # S25: what belongs to no one part may take any part's action, but not one of each.
    if actor.sheet.parts and owned.part is None and "item" not in tags:
        if uses_this_turn(play, actor, f"{ability.id}#body", None):
            raise ONCE_FOR_THE_BODY(ability=ability.id, actor=actor.id)
        draft.emit(UseCounted(actor.id, None, TurnUse(actor.id, f"{ability.id}#body")))
    return action, Cost.MAJOR


def _require_targets(scene: Scene, use: Use, ability: Ability, aim: Aim) -> None:
    """The ability's condition is tested on each target, as far as the sender knows that target."""
    draft = scene.draft
    require_range(draft, scene.who, use.activity, aim)
    if not aim.targets:
        require_condition(scene, ability)
    for target in aim.targets:
        require_condition(
            replace(scene, other=draft.play.combatants[target.id], other_part=target.part), ability
        )
        scene.rules.require_possible(draft, use, target)
        if target.id != use.actor and not use.activity.spreads:
            require_reachable(draft, cause_of(use), target)
