"""Refuses a field that the rules would never read, because of the other fields that stand beside it."""

from ransen.domain.kernel.abilities.soundness import NEEDS, WITHOUT_OTHER, unread
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.abilities.ability import (
    Ability,
    Activity,
    Affects,
    Counter,
    Party,
    Shape,
    Trigger,
    Usage,
    Whose,
)
from ransen.domain.kernel.model.abilities.effects import (
    Attach,
    Cancel,
    ChangeAmount,
    ChangeDice,
    ChangeResource,
    Effect,
    GrantAction,
    MakeAttack,
    Movement,
    MoveTarget,
    Recipient,
)
from ransen.domain.kernel.model.content import ConditionRule

_NOT_AN_ACTION = Words(
    "It is for an ability that is used as an action of its own.",
    "単独の行動として使う能力に指定する項目です。",
)
_RANK_OF_THE_SHEET = Words(
    "No command uses this ability, so none can choose a rank. Give `rank` on the sheet.",
    "この能力は操作で使わないため、ランクを選べません。シートに `rank` を指定してください。",
)
_ON_THE_EFFECT = Words(
    "To reach all of a target's parts, put it on the effect.",
    "対象の全部位に及ぼすには、効果のほうに指定してください。",
)
_NOTHING_SPENDS = Words(
    "Only the `modifiers` and `triggers` of `lasting` spend a use, and it has none.",
    "回数を消費するのは `lasting` の `modifiers` と `triggers` だけですが、どちらもありません。",
)
_NO_SOURCE = Words(
    "Only a trigger in `lasting` has one. For the owner, use `self`.",
    "これを使えるのは `lasting` のトリガーだけです。持ち主なら `self` を使ってください。",
)
_ONLY_ITS_BEARER = Words(
    "A condition's triggers watch only its bearer.",
    "状態のトリガーが見張るのは、その状態にある本人だけです。",
)
_ONLY_IN_AN_AREA = Words(
    "It picks among those in an area or on a line. To test a trigger's one target, use `when`.",
    "これは範囲や直線の中から対象を選ぶ項目です。トリガーの対象1体を絞るには `when` を使ってください。",
)
_RANGE_TO_ITSELF = Words(
    "It is the distance to `target`, which is the owner. To watch only those near, give `target` subject.",
    "これは `target` までの距離ですが、対象が持ち主自身です。"
    "近くの者だけを見張るなら `target` を subject にしてください。",
)
_MOVES_ITS_USER = Words(
    "It moves someone else in relation to the user, but here it would go to the user.",
    "使用者を基準にほかの者を動かす効果ですが、ここでは使用者自身が対象になります。",
)
_NO_EARLIER_ATTACK = Words(
    "It refers to the action that a trigger answers or a feat is declared on, and there is none here.",
    "これはトリガーのきっかけや宣言先の行動を指しますが、ここにはありません。",
)
_CHANGES_THE_MOMENT = Words(
    "This effect changes what set off the trigger, and goes to nobody.",
    "この効果はトリガーのきっかけを変えるもので、対象を取りません。",
)
_ATTACKS_ITSELF = Words("Nobody can attack itself.", "自分自身は攻撃できません。")
_ON_THE_ATTACK = Words(
    "Put it on the `attack`, and not on its `damage`.", "`damage` ではなく `attack` に指定してください。"
)
_SAME_RESOURCE = Words("It names the same resource as `resource`.", "`resource` と同じものを指しています。")
_ONLY_A_GAIN = Words(
    "Only a gain is taken from another resource, and `by` is below 0.",
    "ほかから移せるのは増える分だけですが、`by` が負の値です。",
)


def check_nothing_ignored(value: object) -> None:
    """`value` is any one piece of content. The pieces inside it are checked in their own turn."""
    match value:
        case Ability():
            _check_use(value)
            _check_what_it_leaves(value)
        case Trigger():
            _check_trigger(value)
        case Effect():
            _check_effect(value)
        case ConditionRule():
            _check_no_source(value.triggers)
            if any(each.whose is not Whose.SELF for each in value.triggers):
                raise unread("whose", _ONLY_ITS_BEARER)
        case Counter() if value.start > value.max:
            raise NEEDS(field="start", needed=Words("a number that is not above `max`", "`max` 以下の数"))


def _check_use(ability: Ability) -> None:
    if ability.declarations != 1 and ability.usage is not Usage.DECLARED:
        raise NEEDS(field="declarations", needed='`declared_on` / `"use": "declared"`')
    if ability.always_on or ability.declared_on:
        given = {
            "shape": ability.shape not in (None, Shape.SELF),
            "max_targets": ability.max_targets > 1,
            "affects": ability.affects is not Affects.ALL,
            "steady": ability.steady,
        }
        for field in (name for name, is_given in given.items() if is_given):
            raise unread(field, _NOT_AN_ACTION)
    if ability.always_on:
        _check_no_source(ability.triggers)
        if ability.ranks > 1:
            raise unread("ranks", _RANK_OF_THE_SHEET)
    if ability.declared_on:
        _check_moves_nobody(ability)
    elif any(isinstance(each, GrantAction) and each.other_weapon for each in ability.effects):
        raise unread("other_weapon", _NO_EARLIER_ATTACK)


def _check_what_it_leaves(ability: Ability) -> None:
    if ability.whole_body and ability.traits is None and ability.form is not Shape.SELF:
        raise unread("whole_body", _ON_THE_EFFECT)
    if ability.lasting is not None and not (ability.lasting.modifiers or ability.lasting.triggers):
        effects = (each for activity in (ability, *ability.triggers) for each in activity.effects)
        if any(isinstance(each, Attach) and each.uses for each in effects):
            raise unread("uses", _NOTHING_SPENDS)


def _check_no_source(triggers: tuple[Trigger, ...]) -> None:
    if any(each.target is Party.SOURCE for each in triggers):
        raise unread("source", _NO_SOURCE)


def _check_trigger(trigger: Trigger) -> None:
    # In Elona, a radius of 0 is an area too.
    if not trigger.spreads and trigger.radius_m is None:
        if trigger.affects is not Affects.ALL:
            raise unread("affects", _ONLY_IN_AN_AREA)
        if trigger.target is Party.SELF:
            if trigger.range_m is not None:
                raise unread("range_m", _RANGE_TO_ITSELF)
            _check_moves_nobody(trigger)
    for effect in trigger.effects if trigger.on in WITHOUT_OTHER else ():
        if isinstance(effect, GrantAction) and (effect.same_target or effect.other_weapon):
            raise unread("same_target" if effect.same_target else "other_weapon", _NO_EARLIER_ATTACK)


def _check_moves_nobody(activity: Activity) -> None:
    """For an activity whose effects all go to its user."""
    for effect in activity.effects:
        _check_not_moved_by_itself(effect)


def _check_not_moved_by_itself(effect: Effect) -> None:
    if isinstance(effect, MoveTarget) and effect.how is not Movement.TELEPORT:
        raise unread(effect.how.value, _MOVES_ITS_USER)


def _check_effect(effect: Effect) -> None:
    match effect:
        case MoveTarget(to=Recipient.SELF):
            _check_not_moved_by_itself(effect)
        case Cancel() | ChangeDice() | ChangeAmount() if effect.to is Recipient.SELF:
            raise unread("to", _CHANGES_THE_MOMENT)
        case MakeAttack(to=Recipient.SELF):
            raise unread("to", _ATTACKS_ITSELF)
        case MakeAttack(damage=damage) if damage and (damage.when or damage.to is Recipient.SELF):
            raise unread("when" if damage.when else "to", _ON_THE_ATTACK)
        case ChangeResource() if effect.taken_from == effect.resource:
            raise unread("from", _SAME_RESOURCE)
        case ChangeResource(by=int(by)) if effect.taken_from is not None and by < 0:
            raise unread("from", _ONLY_A_GAIN)
