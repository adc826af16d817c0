"""A whole entry of content in sentences: how it is used, what it costs and reaches, and what it does."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import fields

from ransen.domain.explain.abilities.effects import effect_clause, modifier_clause
from ransen.domain.explain.abilities.wording import Wording
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.engine.names import title_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.abilities.ability import (
    Ability,
    Activity,
    Affects,
    Bonus,
    Lasting,
    Limit,
    Party,
    Shape,
    Trigger,
    Usage,
    Whose,
)
from ransen.domain.kernel.model.abilities.effects import Effect
from ransen.domain.kernel.model.content import ConditionRule, Content
from ransen.domain.kernel.model.entry import Entry
from ransen.domain.kernel.model.selection import whole

_fields_of = cache(fields)

_SENTENCE = Words("{text}.", "{text}。")
_HEADED = Words("{head}: {text}", "{head}：{text}")
_THEN = Words("; ", "、")
_DECLARED_ON = Words("declared on: {actions}", "宣言できる行動：{actions}")
_RANKS = Words("ranks 1 to {ranks}", "ランク1〜{ranks}")
_COSTS = Words("costs {costs}", "消費：{costs}")
_USES = Words("{uses} per {period}", "{period}ごとに{uses}回")
_COOLDOWN = Words("rounds before it comes back: {rounds}", "使用後{rounds}ラウンドは使えない")
_RANGE = Words("range {metres} m", "射程{metres}m")
_RADIUS = Words("radius {metres} m", "半径{metres}m")
_AROUND_USER = Words("around the user", "自分を中心に")
_UP_TO = Words("up to {count} targets", "{count}体まで")
_ONLY = Words("reaches {whom}", "対象は{whom}")
_ROLLS = Words("check: {check}", "判定：{check}")
_TOTAL = Words("total {total}", "達成値{total}")
_RESISTS = Words("resisted by {resist}", "{resist}で抵抗")
_GIVES = Words("counts as {tags}", "{tags}として扱う")
_LASTS = Words("while the effect lasts", "効果が続く間")
_MAY = Words("by choice", "任意")
_AIMED = Words("on {party}", "{party}に")
_COUNTS = Words("keeps a count of {names}", "カウンター：{names}")
# A ruleset's short ways to give the use and the cost, which are told as those.
_SHORTHANDS = ("minor", "mp")


class Description(Struct, frozen=True):
    """`summary` is made from the entry's data, and `text` is what its author wrote."""

    section: str
    id: str
    name: str
    summary: str
    text: str


class Descriptions(Struct, frozen=True):
    lang: Language
    entries: list[Description]


def describe(ruleset: Ruleset, content: Content, entry: Entry, language: Language) -> str:
    """The sentences for a valid ability, spell, item or condition. `content` names what it refers to."""
    wording, entry = Wording(ruleset, content, language), whole(content, entry)
    clauses = [*_ability(wording, entry)] if isinstance(entry, Ability) else [*_condition(wording, entry)]
    sentences = (each[0].upper() + each[1:] for each in clauses if each)
    return language.prose(wording.say(_SENTENCE, text=each) for each in sentences)


def descriptions(ruleset: Ruleset, content: Content, language: Language) -> Descriptions:
    """Of all the abilities, spells, items and conditions in `content`."""
    found = []
    for section in (*content.ability_sections, "conditions"):
        for entry in (whole(content, each) for each in getattr(content, section)):
            texts = Words(getattr(entry, "text", ""), getattr(entry, "text_ja", ""))
            summary = describe(ruleset, content, entry, language)
            text = language.of(texts) or texts.ja
            found.append(Description(section, entry.id, title_of(entry, language), summary, text))
    return Descriptions(language, found)


def _ability(wording: Wording, ability: Ability) -> Iterator[str]:
    say = wording.say
    if ability.declared_on:
        use = say(_DECLARED_ON, actions=wording.tags(ability.declared_on))
    else:
        use = wording.term(ability.usage) if ability.effects or ability.traits else ""
    ranks = ability.ranks > 1 and say(_RANKS, ranks=ability.ranks)
    yield wording.noted(use, ranks, ability.steady and wording.term("steady"))
    yield from _terms_of_use(wording, ability.activity)
    if ability.traits is not None:
        yield from _traits(wording, ability.traits, ability.usage is Usage.REACTION)
    yield _effects(wording, ability)
    if ability.lasting is not None:
        held = wording.language.of(_THEN).join(filter(None, _traits(wording, ability.lasting)))
        yield say(_HEADED, head=say(_LASTS), text=held)
    if ability.counters:
        yield say(_COUNTS, names=wording.listed(title_of(it, wording.language) for it in ability.counters))
    yield _other_fields(wording, ability, (*Ability.__struct_fields__, *_SHORTHANDS))


def _condition(wording: Wording, condition: Entry) -> Iterator[str]:
    yield _other_fields(wording, condition, Entry.__struct_fields__)
    if isinstance(condition, ConditionRule):
        modifiers = tuple([Bonus(each.stat, each.value) for each in condition.modifiers])
        yield from _traits(wording, Lasting(modifiers=modifiers, triggers=condition.triggers))


def _other_fields(wording: Wording, entry: Entry, told: Iterable[str]) -> str:
    """The fields that a ruleset has added, where they are not at their defaults."""
    clauses = []
    for field in _fields_of(type(entry)):
        value = getattr(entry, field.name)
        if field.name in told or value == field.default:
            continue
        if value is True:
            clauses.append(wording.term(field.name, "field"))
        elif isinstance(value, tuple) and all(isinstance(each, Effect) for each in value):
            effects = wording.listed(effect_clause(wording, each) for each in value)
            clauses.append(wording.say(_HEADED, head=wording.term(field.name), text=effects))
        elif value and isinstance(value, int | str):
            clauses.append(wording.say(_HEADED, head=wording.term(field.name), text=wording.term(str(value))))
    return wording.listed(clauses)


def _terms_of_use(wording: Wording, activity: Activity) -> Iterator[str]:
    """Its condition, cost, limit, reach and check."""
    yield wording.only_if(activity.when)
    costs = [f"MP {wording.quantity(activity.cost_mp)}"] if activity.cost_mp else []
    for cost in activity.cost:
        amount = f"{wording.number_name(cost.resource)} ×{wording.operand(cost.amount)}"
        costs.append(wording.noted(amount, wording.only_if(cost.when)))
    yield wording.say(_COSTS, costs=wording.listed(costs)) if costs else ""
    yield _limit(wording, activity.limit) if activity.limit else ""
    yield _reach(wording, activity) if activity.effects else ""
    yield _check(wording, activity)


def _limit(wording: Wording, limit: Limit) -> str:
    uses = limit.uses and wording.say(_USES, uses=limit.uses, period=wording.term(limit.per))
    return wording.listed([uses, limit.cooldown and wording.say(_COOLDOWN, rounds=limit.cooldown)])


def _reach(wording: Wording, activity: Activity) -> str:
    say, form, most = wording.say, activity.form, activity.area_cap or activity.max_targets
    return wording.listed(
        [
            form is Shape.SELF and activity.spreads and say(_AROUND_USER),
            form not in (Shape.SELF, Shape.POINT) and wording.term(form),
            activity.range_m is not None and say(_RANGE, metres=activity.range_m),
            activity.radius_m and say(_RADIUS, metres=activity.radius_m),
            (most > 1 or activity.area_cap) and say(_UP_TO, count=most),
            activity.affects is not Affects.ALL and say(_ONLY, whom=wording.term(activity.affects)),
        ]
    )


def _check(wording: Wording, activity: Activity) -> str:
    def modified(name: str, modifier: int | str) -> str:
        return wording.term(name) + (f" {wording.signed(modifier)}" if modifier else "")

    clauses = []
    if activity.check is not None:
        clauses.append(wording.say(_ROLLS, check=modified(activity.check, activity.check_modifier)))
    if activity.resist is not None:
        if activity.fixed_total is not None:
            clauses.append(wording.say(_TOTAL, total=wording.quantity(activity.fixed_total)))
        resists = wording.say(_RESISTS, resist=modified(activity.resist, activity.resist_modifier))
        clauses.append(wording.noted(resists, wording.term(activity.resisted)))
    return wording.listed(clauses)


def _effects(wording: Wording, activity: Activity) -> str:
    return wording.language.of(_THEN).join(effect_clause(wording, each) for each in activity.effects)


def _traits(wording: Wording, traits: Lasting, optional: bool = False) -> Iterator[str]:
    yield wording.listed(modifier_clause(wording, each) for each in traits.modifiers)
    yield wording.say(_GIVES, tags=wording.tags(traits.grants)) if traits.grants else ""
    for trigger in traits.triggers:
        yield _trigger(wording, trigger, optional or trigger.optional)


def _trigger(wording: Wording, trigger: Trigger, optional: bool) -> str:
    party = wording.term(trigger.target, "party")
    head = wording.noted(
        wording.term(trigger.on, "on"),
        trigger.whose is not Whose.SELF and wording.term(trigger.whose, "whose"),
        optional and wording.say(_MAY),
        trigger.while_unable and wording.term("while_unable"),
        *_terms_of_use(wording, trigger),
    )
    aimed = trigger.target is not Party.SELF and wording.say(_AIMED, party=party)
    return wording.say(_HEADED, head=head, text=wording.listed([aimed, _effects(wording, trigger)]))
