"""Using an ability by a command: finding it on the sheet, declaring feats on it, and its limits.

These run in a command's `decide`, so they refuse, and never roll.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ransen.domain.kernel.abilities.effects import apply_effects
from ransen.domain.kernel.abilities.firing import CANNOT_ACT, PART_DISABLED
from ransen.domain.kernel.abilities.limits import UseCounted, count_use, require_use
from ransen.domain.kernel.abilities.moments import OfferAbility
from ransen.domain.kernel.abilities.resources import bill_for, pay
from ransen.domain.kernel.abilities.scene import AbilityStat, Scene
from ransen.domain.kernel.abilities.tags import tags_of
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.prompts import Ending, require_asked, resume
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.lasting import attach
from ransen.domain.kernel.model.abilities.ability import MAX_METRES, Ability, Activity, Shape, Usage
from ransen.domain.kernel.model.abilities.active import DURING_ACTION, ActiveEffect, Ends, EndsAt, TurnUse
from ransen.domain.kernel.model.abilities.kit import Owned
from ransen.domain.kernel.model.abilities.uses import Declared, Feats, Target, Use
from ransen.domain.kernel.model.state import Play

NO_FEAT = Refusal.declare(
    "no_feat",
    "{actor:who} has no feat `{feat}` to declare here, or it is named twice. {hint}",
    "{actor:who}はここで特技 `{feat}` を宣言できないか、2回指定されています。{hint}",
)
WRONG_ACTION = Refusal.declare(
    "cannot_declare",
    "{ability:name} is declared on: {actions:term}.",
    "{ability:name}を宣言できる行動：{actions:term}。",
)
TOO_MANY_DECLARED = Refusal.declare(
    "too_many_declarations",
    "{actor:who} can declare {most} in a turn, so {ability:name} is one too many.",
    "{actor:who}が1手番に宣言できるのは{most}つまでです。{ability:name}は宣言できません。",
)
CONDITION_UNMET = Refusal.declare(
    "condition_unmet",
    "The condition of {ability:name} does not hold for this action.",
    "この行動は{ability:name}の条件を満たしていません。",
)
NO_SUCH_RANK = Refusal.declare(
    "no_such_rank", "{ability:name} has the ranks 1 to {ranks}.", "{ability:name}のランクは1〜{ranks}です。"
)
BARRED = Refusal.declare(
    "barred",
    "{source:name} keeps {actor:who} from doing that.",
    "{source:name}のため、{actor:who}はその行動をとれません。",
)
OTHER_ABILITY = Refusal.declare(
    "wrong_answer",
    "This prompt offers {ability:name}, and takes nothing but `actor` and `prompt`.",
    "この確認は{ability:name}についてのものです。`actor` と `prompt` 以外は指定できません。",
)


class AbilityDeclared(Event[Play], frozen=True, tag="AbilityDeclared"):
    combatant: Who
    part: Public[str | None]
    ability: Public[str]
    rank: Public[int | None]
    rule: Public[str]


def take_offer(
    draft: Draft[Any], actor: str, prompt_id: str, tag: str, ability: str | None, more: bool
) -> None:
    """`UseAbility` as the answer to a prompt.

    `more` is whether it has fields that such an answer cannot use.
    """
    prompt = require_asked(draft, actor, prompt_id, tag)
    if more or ability not in (None, prompt.ability):
        raise OTHER_ABILITY(ability=prompt.ability)
    question = resume(draft, Ending.ANSWERED)
    assert isinstance(question, OfferAbility)
    question.accept(draft)


def ranked(owned: Owned, chosen: int | None) -> Owned:
    """At the rank that the command chose, or else at the sheet's."""
    if chosen is None:
        return owned
    if chosen > owned.ability.ranks:
        raise NO_SUCH_RANK(ability=owned.ability.id, ranks=owned.ability.ranks)
    return owned._replace(rank=chosen) if owned.ability.ranks > 1 else owned


def require_not_barred(scene: Scene) -> None:
    terms = scene.stat(AbilityStat.BARRED)
    if terms and sum(each.value for each in terms) > 0:
        raise BARRED(actor=scene.who.id, source=max(terms, key=lambda each: each.value).source)


def require_usable(scene: Scene, owned: Owned) -> None:
    """That its part can act, and that its limit allows one more use."""
    ability, who, play = owned.ability, scene.who, scene.draft.play
    if not scene.alive(who, owned.part):
        raise PART_DISABLED(actor=who.id, part=owned.part)
    if owned.part is not None and not can_act(play, who, owned.part):
        raise CANNOT_ACT(actor=who.id)
    if ability.limit is not None:
        require_use(play, who, ability.id, owned.part, ability.limit, ability.id)


def require_condition(scene: Scene, ability: Ability) -> None:
    """A condition on a concealed target refuses nothing.

    It is tested when the ability reaches that target.
    """
    draft, other, when = scene.draft, scene.other, ability.when
    if when is None:
        return
    unknown = other is None or not (draft.context.sender.is_gm or draft.known(other.id))
    if not (when.reads_other and (unknown or ability.spreads)) and not scene.holds(when):
        raise CONDITION_UNMET(ability=ability.id)


def begin(scene: Scene, owned: Owned) -> None:
    """Counts the use, and makes the ability's own modifiers and triggers hold for this action."""
    ability, draft, who = owned.ability, scene.draft, scene.who
    if ability.usage is Usage.DECLARED and ability.declarations:
        _count_declaration(scene, ability)
    if ability.limit is not None:
        count_use(draft, who.id, ability.id, owned.part, ability.limit)
    if ability.traits is not None:
        effect = ActiveEffect(
            key=ability.id + DURING_ACTION,
            ability=ability.id,
            name=ability.name,
            name_ja=ability.name_ja,
            by=who.id,
            part=None if ability.whole_body else scene.part,
            ends=Ends(EndsAt.ACTION),
            lasting=ability.traits,
            rank=owned.rank,
            tags=ability.tags,
        )
        attach(draft, who.id, effect, scene.rules.rule)
    scene.who = draft.play.combatants[who.id]


def _count_declaration(scene: Scene, ability: Ability) -> None:
    """Each part of a monster has its own declarations."""
    who, made = scene.who, scene.draft.play.this_turn.uses
    so_far = sum(it.declarations for it in made if it.combatant == who.id and it.part == scene.part)
    if so_far + ability.declarations > (most := scene.peek(AbilityStat.DECLARATIONS, 1)):
        raise TOO_MANY_DECLARED(actor=who.id, ability=ability.id, most=max(most, 0))
    scene.draft.emit(UseCounted(who.id, None, TurnUse(who.id, "", scene.part, ability.declarations)))


def feats_of(listed: Feats) -> list[Declared]:
    return [Declared(each) if isinstance(each, str) else each for each in listed]


def declarable(scene: Scene) -> dict[str, Owned]:
    """The feats of the acting part, or of the whole body, that go on another action."""
    return {
        each.ability.id: each
        for same in scene.draft.play.kit_of(scene.who).owned.values()
        for each in same
        if each.ability.declared_on and (each.part is None or scene.part == each.part)
    }


def declare(scene: Scene, feats: Sequence[Declared], others: tuple[str, ...] = ()) -> None:
    """Puts the feats on the action of the scene. Their effects go to their user, before the action.

    `others` are its targets after the first.
    """
    if not feats:
        return
    draft, rule, left = scene.draft, scene.rules.rule, declarable(scene)
    for feat in feats:
        if (owned := left.pop(feat.id, None)) is None:
            hint = did_you_mean(
                feat.id, {key: (it.ability.name, it.ability.name_ja) for key, it in left.items()}
            )
            raise NO_FEAT(actor=scene.who.id, feat=feat.id, hint=hint)
        owned = ranked(owned, feat.rank if feat.rank > 1 else None)
        ability, user = owned.ability, Target(scene.who.id, scene.part)
        if not any(tag in scene.tags for tag in ability.declared_on):
            raise WRONG_ACTION(ability=ability.id, actions=ability.declared_on)
        require_usable(scene, owned)
        require_condition(replace(scene, rank=owned.rank), ability)
        bill = bill_for(replace(scene, rank=owned.rank, tags=tags_of(ability), other=None), ability)
        draft.emit(
            AbilityDeclared(user.id, user.part, ability.id, owned.rank if ability.ranks > 1 else None, rule)
        )
        pay(draft, user, bill, rule)
        begin(scene, owned)
        if ability.effects:
            use = use_of(scene, owned, ability.activity, rule)
            apply_effects(draft, replace(use, tags=tags_of(ability), context=scene.tags, others=others), user)


def use_of(scene: Scene, owned: Owned, activity: Activity, rule: str) -> Use:
    other = (
        None
        if scene.other is None or activity.form is not Shape.SELF
        else Target(scene.other.id, scene.other_part)
    )
    lasting = owned.ability.lasting
    return Use(
        scene.who.id, activity, rule, scene.part, scene.tags, lasting, owned.rank, scene.targets, other=other
    )


def extended(scene: Scene, activity: Activity) -> Activity:
    """With the range, radius and number of targets that modifiers give it."""
    changes = {}
    for stat in (AbilityStat.RANGE, AbilityStat.RADIUS):
        if base := getattr(activity, stat):
            changes[stat.value] = min(max(scene.adjusted(stat, base), 1), MAX_METRES)
    if not activity.spreads and activity.form is not Shape.SELF:
        changes["max_targets"] = max(scene.adjusted(AbilityStat.MAX_TARGETS, activity.max_targets), 1)
    changes = {field: value for field, value in changes.items() if value != getattr(activity, field)}
    return replace(activity, **changes) if changes else activity
