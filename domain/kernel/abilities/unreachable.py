"""Refuses the parts of an ability that could never apply: a condition that cannot hold, and a branch for a
resistance or an amount that does not exist.
"""

from collections.abc import Iterator

from ransen.domain.kernel.abilities.soundness import NEEDS, WITHOUT_OTHER, unread, within
from ransen.domain.kernel.abilities.tags import RESISTED
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.model.abilities.ability import Activity, Resisted, Trigger
from ransen.domain.kernel.model.abilities.effects import Damage, Effect, Recipient
from ransen.domain.kernel.model.abilities.when import On, When

AMOUNT = "{amount}"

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


def _reaches_one_who_resists(activity: Activity, effect: Effect) -> bool:
    if activity.resisted is Resisted.HALVED:
        return isinstance(effect, Damage)
    return activity.resisted is not Resisted.NEGATED


def _quantities(activity: Activity) -> Iterator[str]:
    """Those of its effects and of its conditions."""
    for holder in (activity, *activity.effects):
        yield from (each.test for each in within(holder.when) if each.test)
    for effect in activity.effects:
        for field in ("formula", "bonus", "value", "by", "rounds", "distance_m"):
            yield str(getattr(effect, field, ""))
