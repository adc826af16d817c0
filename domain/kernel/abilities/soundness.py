"""The faults that an ability can have in itself: fields that could have no effect, loops,
and too much work.
"""

from collections.abc import Iterator

from ransen.domain.kernel.abilities.scene import AbilityStat
from ransen.domain.kernel.abilities.tags import GRANTED, TRIGGERED
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.model.abilities.ability import (
    OTHERS,
    Ability,
    Activity,
    Affects,
    Party,
    Shape,
    Trigger,
    Usage,
    Whose,
)
from ransen.domain.kernel.model.abilities.effects import (
    CHANGES_MOMENT,
    Attach,
    Cancel,
    ChangeAmount,
    ChangeDice,
    Damage,
    Effect,
    GrantAction,
    Heal,
    MakeAttack,
    Movement,
    MoveTarget,
    Recipient,
    Redirect,
    Summon,
)
from ransen.domain.kernel.model.abilities.when import On, When

# It is read once, as its owner joins the fight.
MAX_HP = "max_hp"
MAX_DEPTH = 4
# An ability's effects, modifiers, triggers and conditions, counted together.
MAX_PIECES = 200

UNREAD = Refusal.declare(
    "bad_ability",
    "`{field}` could have no effect here. {why}",
    "ここでは `{field}` は効果を持ちません。{why}",
)
NEEDS = Refusal.declare("bad_ability", "`{field}` needs {needed}.", "`{field}` には{needed}が必要です。")
ENDLESS = Refusal.declare(
    "endless_loop",
    "Its `{effect}` would set it off again, for ever. Give it a `limit`, "
    "a cost, or a `when` that rules that out.",
    "`{effect}` がこの能力自身を際限なく引き起こします。`limit` "
    "かコスト、またはそれを防ぐ `when` を付けてください。",
)
TOO_BIG = Refusal.declare(
    "too_much_work",
    "An ability has at most {pieces} effects, modifiers, triggers and "
    "conditions, nested {depth} deep. Split it.",
    "1つの能力に入れられる効果・修正・トリガー・条件は合計{pieces}個、入れ子は{depth}段までです。分けてください。",
)

_IN_A_TRIGGER = Words(
    "Put it in one of `triggers` or `modifiers`.", "`triggers` か `modifiers` の中に入れてください。"
)
_NOT_AIMED = Words(
    "A feat that is declared on an action has no targets or checks of its own.",
    "ほかの行動に宣言する特技は、独自の対象や判定を持ちません。",
)
_BEFORE_TARGETS = Words(
    "It is settled before the action, so it cannot depend on the other's sheet.",
    "行動の前に決まるため、相手のシートには依存できません。",
)
_ONLY_THE_HOLDER = Words(
    "Only the triggers of a passive or a reaction watch others.",
    "他者を見張れるのは、常時型かリアクションのトリガーだけです。",
)
_ON_JOINING = Words(
    "It takes a plain `value` in a passive's `modifiers`.",
    "常時型の `modifiers` に、条件なしの `value` で指定します。",
)
_ONLY_ITS_USER = Words(
    "With no `range_m` or `radius_m`, it reaches only its user.",
    "`range_m` も `radius_m` もないため、使用者にしか届きません。",
)
_ONE_OR_THE_OTHER = Words("Another field takes its place.", "ほかの項目と同時には使えません。")

# The moments that each effect can change.
_CHANGEABLE: dict[type, tuple[On, ...]] = {
    Redirect: (On.TARGETED,),
    Cancel: (On.TARGETED, On.BEFORE_DAMAGE, On.WOULD_FALL, On.BEFORE_HEAL),
    ChangeDice: (On.AFTER_ROLL,),
    ChangeAmount: (On.AFTER_ROLL, On.BEFORE_DAMAGE, On.WOULD_FALL, On.BEFORE_HEAL),
}
WITHOUT_OTHER = (On.FIGHT_START, On.ROUND_START, On.ROUND_END, On.TURN_START, On.TURN_END)
_NOT_THE_USER = (Affects.OTHERS, Affects.OTHER_ALLIES, Affects.OPPONENTS)
_AIMING = ("range_m", "radius_m", "area_cap", "check", "fixed_total", "resist")
_SETTLED_EARLY = frozenset(AbilityStat) - {
    AbilityStat.DAMAGE_TAKEN,
    AbilityStat.HEALING_TAKEN,
    AbilityStat.ROUNDS,
}


def unread(field: str, why: Words | None = None) -> Refusal:
    return UNREAD(field=field, why=why)


def _tag(effect: object) -> str:
    return str(type(effect).__struct_config__.tag)  # type: ignore[attr-defined]


def check_when(when: When, depth: int = 1) -> None:
    if depth > MAX_DEPTH:
        raise TOO_BIG(pieces=MAX_PIECES, depth=MAX_DEPTH)
    if when == When():
        raise unread("when")
    for each in when.inner:
        check_when(each, depth + 1)


def check_activity(activity: Activity) -> None:
    if activity.range_m is not None and activity.shape in (Shape.SELF, Shape.TOUCH):
        raise NEEDS(
            field="range_m",
            needed=Words("the `shape` point, shot or line", "`shape` の point、shot、line のどれか"),
        )
    if activity.max_targets > 1 and (
        activity.spreads or activity.form is Shape.SELF or isinstance(activity, Trigger)
    ):
        raise unread(
            "max_targets",
            Words("An area or a line has an `area_cap`.", "範囲と直線には `area_cap` を使います。"),
        )
    if activity.area_cap is not None and not activity.spreads:
        raise NEEDS(field="area_cap", needed=Words("a `radius_m` or a line", "`radius_m` か直線"))
    if activity.radius_m and activity.shape is Shape.LINE:
        raise unread("radius_m", _ONE_OR_THE_OTHER)
    if activity.check is not None and activity.fixed_total is not None:
        raise unread("check", _ONE_OR_THE_OTHER)
    if activity.check_modifier and activity.activity.check is None:
        raise NEEDS(field="check_modifier", needed="`check`")
    if activity.resist_modifier and activity.resist is None:
        raise NEEDS(field="resist_modifier", needed="`resist`")
    if isinstance(activity.cost_mp, int) and activity.cost_mp < 0:
        raise NEEDS(field="cost_mp", needed=Words("a number that is not below 0", "0以上の数"))
    on = activity.on if isinstance(activity, Trigger) else None
    for effect in activity.effects:
        if isinstance(effect, CHANGES_MOMENT) and on not in (moments := _CHANGEABLE[type(effect)]):
            listed = ", ".join(moments)
            raise NEEDS(
                field=_tag(effect), needed=Words(f"a trigger `on`: {listed}", f"`on` が {listed} のトリガー")
            )
    if isinstance(activity, Trigger):
        _check_trigger(activity)
    elif activity.form is Shape.SELF and activity.radius_m is None and activity.affects in _NOT_THE_USER:
        raise unread("affects", _ONLY_ITS_USER)


def check_effect(effect: Effect) -> None:
    match effect:
        case MoveTarget(how=Movement.PUSH | Movement.PULL) if not effect.distance_m:
            raise NEEDS(field=effect.how.value, needed="`distance_m`")
        case MoveTarget(how=Movement.SWAP) if effect.distance_m is not None:
            raise unread("distance_m")
        case Summon(whole_body=True):
            raise unread("whole_body")
        case Damage(physical=True, pure=True):
            raise unread("physical", _ONE_OR_THE_OTHER)
        case ChangeAmount(by=0, percent=100):
            raise NEEDS(field=_tag(effect), needed="`by` / `percent`")


def _check_trigger(trigger: Trigger) -> None:
    if not trigger.effects:
        raise NEEDS(field="triggers", needed="`effects`")
    if trigger.on in WITHOUT_OTHER and (
        trigger.target is Party.OTHER or (trigger.when and trigger.when.reads_other)
    ):
        raise unread(
            "other", Words("That moment involves nobody else.", "このタイミングには相手がいません。")
        )
    if trigger.resist is not None and any(isinstance(each, CHANGES_MOMENT) for each in trigger.effects):
        raise unread(
            "resist",
            Words(
                "A change to the moment takes a `check`.",
                "タイミングの内容を変える効果には `check` を使います。",
            ),
        )
    for effect in trigger.effects:
        on_self = trigger.target is Party.SELF or effect.to is Recipient.SELF
        if isinstance(effect, MakeAttack) and on_self and not trigger.spreads:
            raise NEEDS(field="attack", needed='`"target": "other"`')
        feeds = {
            Damage: (On.BEFORE_DAMAGE, On.DAMAGED) if on_self else (),
            Heal: (On.BEFORE_HEAL,) if on_self else (),
            MakeAttack: (On.HIT, On.MISSED),
        }.get(type(effect), ())
        if trigger.on in feeds and not _bounded(trigger, TRIGGERED):
            raise ENDLESS(effect=_tag(effect))
        if (
            isinstance(effect, GrantAction)
            and trigger.on not in WITHOUT_OTHER
            and not _grant_is_bounded(trigger, effect)
        ):
            raise ENDLESS(effect=_tag(effect))


def _bounded(activity: Activity, unless_tag: str | None = None) -> bool:
    ruled_out = (
        activity.when is not None
        and activity.when.unless is not None
        and activity.when.unless.tags == (unless_tag,)
    )
    return bool(activity.limit or activity.cost or activity.cost_mp or ruled_out)


def _grant_is_bounded(activity: Activity, effect: GrantAction) -> bool:
    """Only an action that is granted for some `tags` is marked `granted`."""
    return _bounded(activity, GRANTED if effect.tags else None)


def check_ability(ability: Ability) -> None:
    triggers = (*ability.triggers, *(ability.lasting.triggers if ability.lasting else ()))
    modifiers = (*ability.modifiers, *(ability.lasting.modifiers if ability.lasting else ()))
    effects = [each for activity in (ability, *triggers) for each in activity.effects]
    costs = [each for activity in (ability, *triggers) for each in activity.cost]
    pieces = (ability, *triggers, *modifiers, *effects, *costs)
    if len(pieces) + sum(len(list(within(each.when))) for each in pieces) > MAX_PIECES:
        raise TOO_BIG(pieces=MAX_PIECES, depth=MAX_DEPTH)
    if any(isinstance(each, Attach) for each in effects) != (ability.lasting is not None):
        raise (
            NEEDS(field="lasting", needed="`attach`")
            if ability.lasting
            else NEEDS(field="attach", needed="`lasting`")
        )
    _check_usage(ability)
    for trigger in triggers:
        if trigger.whose is not Whose.SELF and not (ability.always_on and trigger in ability.triggers):
            raise unread("whose", _ONLY_THE_HOLDER)
        if trigger.while_unable and not (trigger.optional or ability.usage is Usage.REACTION):
            raise NEEDS(field="while_unable", needed="`optional`")
    for bonus in modifiers:
        passive = ability.always_on and bonus in ability.modifiers
        if bonus.stat == MAX_HP and not (passive and bonus.when is None and bonus.value is not None):
            raise unread(MAX_HP, _ON_JOINING)
        reads_other = bonus.stat.startswith(OTHERS) or (bonus.when is not None and bonus.when.reads_other)
        if reads_other and bonus.stat.removeprefix(OTHERS) in _SETTLED_EARLY:
            raise unread(bonus.stat, _BEFORE_TARGETS)
    if any(OTHERS in str(each) for each in (ability.cost_mp, *(cost.amount for cost in ability.cost))):
        raise unread("cost", _BEFORE_TARGETS)


def _check_usage(ability: Ability) -> None:
    if ability.always_on:
        for field in ("effects", "when", "limit", "cost", "cost_mp", "declared_on", *_AIMING):
            if getattr(ability, field):
                raise unread(field, _IN_A_TRIGGER)
        if ability.usage is Usage.REACTION and not ability.triggers:
            raise NEEDS(field="reaction", needed="`triggers`")
        if not (ability.traits or ability.counters):
            raise NEEDS(field="abilities", needed="`effects` / `modifiers` / `triggers` / `template`")
    elif ability.declared_on:
        if ability.usage is not Usage.DECLARED:
            raise NEEDS(field="declared_on", needed='`"use": "declared"`')
        for field in _AIMING:
            if getattr(ability, field) is not None:
                raise unread(field, _NOT_AIMED)
        if ability.when is not None and ability.when.reads_other:
            raise unread("when", _BEFORE_TARGETS)
    elif ability.needs_effects and not ability.effects and not getattr(ability, "stores_mp", 0):
        raise NEEDS(field=ability.usage.value, needed="`effects`")
    counted = ability.usage is Usage.DECLARED and ability.declarations
    for effect in ability.effects:
        # A major action that grants one of another kind ends there, unless it is of that kind itself.
        other_kind = (
            isinstance(effect, GrantAction) and ability.usage is Usage.MAJOR and not _fits(ability, effect)
        )
        if isinstance(effect, GrantAction) and not (
            counted or other_kind or _grant_is_bounded(ability, effect)
        ):
            raise ENDLESS(effect=_tag(effect))


def _fits(ability: Ability, grant: GrantAction) -> bool:
    return "attack" not in grant.tags or ability.attacks


def within(when: When | None) -> Iterator[When]:
    """It and every condition inside it."""
    if when is not None:
        yield when
        for each in when.inner:
            yield from within(each)
