"""Refuses the parts of an ability that could never apply: a condition that cannot hold, and a branch for a
resistance or an amount that does not exist.
"""

from collections.abc import Iterable, Iterator

from ransen.domain.kernel.abilities.soundness import NEEDS, WITHOUT_OTHER, unread, within
from ransen.domain.kernel.abilities.tags import RESISTED
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.model.abilities.ability import Activity, Resisted, Trigger
from ransen.domain.kernel.model.abilities.effects import CHANGES_MOMENT, Damage, Effect, Recipient, Timed
from ransen.domain.kernel.model.abilities.when import On, When

AMOUNT = "{amount}"
ROLL = "{roll}"

NEVER_BOTH = Refusal.declare(
    "bad_ability",
    "Nothing is both `{first}` and `{second}`, and all the tags must hold. For either one, use `any`.",
    "タグはすべて満たす必要がありますが、`{first}` と `{second}` は両立しません。"
    "どちらか一方でよいなら `any` を使ってください。",
)
ALSO_RULED_OUT = Refusal.declare(
    "bad_ability",
    "This condition never holds: `not` rules out what it asks for.",
    "求めている内容を `not` が除外しているため、この条件は成立しません。",
)
NEVER_OF_ITSELF = Refusal.declare(
    "bad_ability",
    "The owner is never its own `{tag}`. Ask that of `other` or `subject`.",
    "持ち主自身が `{tag}` になることはありません。`other` か `subject` に指定してください。",
)
NOTHING_TO_HALVE = Refusal.declare(
    "bad_ability",
    "`halved` halves only a `damage` effect on the target, and there is none, "
    "so resisting would stop it all. If that is meant, set `resisted` to negated. "
    "For an effect that lasts less long, use shortened; for a weaker one, partial.",
    "半減（`halved`）で半分になるのは対象への `damage` 効果だけですが、それがないため、"
    "抵抗されると何も起きません。それでよければ `resisted` を消滅（`negated`）に、"
    "効果時間を縮めるなら短縮（`shortened`）に、弱い効果を残すなら `partial` にしてください。",
)
NOTHING_TO_SHORTEN = Refusal.declare(
    "bad_ability",
    "`shortened` cuts an effect on the target to 1 round, and none lasts for rounds or for the fight, "
    "so resisting would change nothing. Set `resisted` to negated, or for damage to halved.",
    "短縮（`shortened`）は対象への効果を1ラウンドに縮めますが、縮められる効果がないため、抵抗しても何も変わりません。"
    "`resisted` を消滅（`negated`）に、ダメージなら半減（`halved`）にしてください。",
)
NOTHING_PARTIAL = Refusal.declare(
    "bad_ability",
    "With `partial`, each effect's `when` decides by the tag `resisted`, and none asks for it, "
    "so resisting would change nothing. Add such a `when`, or set `resisted` to negated.",
    "`partial` では各効果の `when` がタグ `resisted` で結果を決めますが、それを使う効果がないため、"
    "抵抗しても何も変わりません。そのような `when` を付けるか、"
    "`resisted` を消滅（`negated`）にしてください。",
)

_ONLY_WHILE_ROLLING = Words(
    "Only a trigger's own `when`, and an effect that changes the roll, can read the dice.",
    "出目を参照できるのは、トリガー自体の `when` と、その判定を変える効果だけです。",
)
_ONLY_WITH_AN_AMOUNT = Words(
    "It is the damage, healing or total that set off one of `triggers`, and there is none here.",
    "これは `triggers` のきっかけになったダメージ・回復量・達成値ですが、ここにはありません。",
)
_NO_ACTION = Words("That moment belongs to no action.", "このタイミングには行動がありません。")
_ONLY_ON_AN_EFFECT = Words(
    "Only the `when` of an effect on the target knows whether it resisted.",
    "抵抗されたかどうかを条件にできるのは、対象への効果の `when` だけです。",
)

# Nothing has two tags of one group, nor two with one of these prefixes.
_EXCLUSIVE_TAGS = (
    {"melee", "ranged"},
    {"physical", "magic"},
    {"failed", "succeeded"},
    {"self", "ally", "opponent"},
)
_EXCLUSIVE_PREFIXES = ("kind:", "part:", "roll:")
_TAG_FIELDS = ("tags", "own", "other", "subject", "source")
_WITH_AMOUNT = (
    *(On.TARGETED, On.AFTER_ROLL, On.DEALT_DAMAGE),
    *(On.BEFORE_DAMAGE, On.WOULD_FALL, On.DAMAGED, On.BEFORE_HEAL),
)


def check_can_hold(when: When) -> None:
    for field in _TAG_FIELDS:
        tags = list(dict.fromkeys(getattr(when, field)))
        groups = [[tag for tag in tags if tag in group] for group in _EXCLUSIVE_TAGS]
        groups += [[tag for tag in tags if tag.startswith(prefix)] for prefix in _EXCLUSIVE_PREFIXES]
        if clash := next((each for each in groups if len(each) > 1), None):
            raise NEVER_BOTH(first=clash[0], second=clash[1])
    for tag in ("ally", "opponent", "adjacent"):
        if tag in when.own:
            raise NEVER_OF_ITSELF(tag=tag)
    if when.unless is not None and _follows_from(when, when.unless):
        raise ALSO_RULED_OUT()


def _follows_from(given: When, asked: When) -> bool:
    if asked.inner or asked.parts_alive or asked.test not in (None, given.test):
        return False
    return all(set(getattr(asked, field)) <= set(getattr(given, field)) for field in _TAG_FIELDS)


def check_not_about_resisting(when: When | None) -> None:
    """For a condition that is tested before anyone resists."""
    if _asks_if_resisted(when):
        raise unread(RESISTED, _ONLY_ON_AN_EFFECT)


def _asks_if_resisted(when: When | None) -> bool:
    return any(RESISTED in each.tags for each in within(when))


def check_branches(activity: Activity) -> None:
    _check_resisting(activity)
    on = activity.on if isinstance(activity, Trigger) else None
    if on not in _WITH_AMOUNT and any(AMOUNT in each for each in _quantities(activity)):
        raise unread(AMOUNT, _ONLY_WITH_AN_AMOUNT)
    later = (each for each in activity.effects if not isinstance(each, CHANGES_MOMENT))
    if any(ROLL in quantity for effect in later for quantity in _quantities_of(effect)):
        raise unread(ROLL, _ONLY_WHILE_ROLLING)
    if on in WITHOUT_OTHER and activity.when is not None and activity.when.tags:
        raise unread("when", _NO_ACTION)


def _check_resisting(activity: Activity) -> None:
    check_not_about_resisting(activity.when)
    asking = [each for each in activity.effects if _asks_if_resisted(each.when)]
    if activity.resist is None and (asking or activity.resisted is not Resisted.NEGATED):
        raise NEEDS(field=RESISTED, needed="`resist`")
    for effect in asking:
        if effect.to is Recipient.SELF:
            check_not_about_resisting(effect.when)
        if effect.when and RESISTED in effect.when.tags and not _reaches_one_who_resists(activity, effect):
            needed = Words("`resisted` set to partial", "`resisted` の partial")
            raise NEEDS(field="when", needed=needed)
    if (refusal := idle_resistance(activity.resisted, activity.effects)) is not None:
        raise refusal


def idle_resistance(resisted: Resisted, effects: Iterable[Effect]) -> Refusal | None:
    """The refusal, if none of these effects is one that `resisted` could change."""
    aimed = [each for each in effects if each.to is Recipient.TARGET]
    asked = any(_asks_if_resisted(each.when) for each in aimed)
    match resisted:
        case Resisted.HALVED if not any(isinstance(each, Damage) for each in aimed):
            return NOTHING_TO_HALVE()
        case Resisted.SHORTENED if not (asked or any(_can_be_shortened(each) for each in aimed)):
            return NOTHING_TO_SHORTEN()
        case Resisted.PARTIAL if not asked:
            return NOTHING_PARTIAL()
    return None


def _can_be_shortened(effect: Effect) -> bool:
    return isinstance(effect, Timed) and effect.until is None


def _reaches_one_who_resists(activity: Activity, effect: Effect) -> bool:
    if activity.resisted is Resisted.HALVED:
        return isinstance(effect, Damage)
    return activity.resisted is not Resisted.NEGATED


def _quantities(activity: Activity) -> Iterator[str]:
    """Those of its effects and of its conditions."""
    yield from (each.test for each in within(activity.when) if each.test)
    for effect in activity.effects:
        yield from _quantities_of(effect)


def _quantities_of(effect: Effect) -> Iterator[str]:
    yield from (each.test for each in within(effect.when) if each.test)
    for field in ("formula", "bonus", "value", "by", "rounds", "distance_m"):
        yield str(getattr(effect, field, ""))
