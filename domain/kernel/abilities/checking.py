"""Refusing bad content when it is saved, with the path and the cause."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct

from ransen.domain.kernel.abilities.ignored_fields import check_nothing_ignored
from ransen.domain.kernel.abilities.placing import sheet_of
from ransen.domain.kernel.abilities.scene import (
    COMBATANT_NUMBERS,
    COUNTER,
    ITEM,
    OWNERS_OF_NUMBERS,
    SITUATION_NUMBERS,
)
from ransen.domain.kernel.abilities.soundness import (
    MAX_HP,
    check_ability,
    check_activity,
    check_effect,
    check_when,
    unread,
)
from ransen.domain.kernel.abilities.tags import ACTION_TAGS, COMBATANT_TAGS, PREFIXED_COMBATANT_TAGS, SOURCE
from ransen.domain.kernel.abilities.unreachable import (
    check_branches,
    check_can_hold,
    check_not_about_resisting,
)
from ransen.domain.kernel.base.causes import cause_of
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.names import DID_YOU_MEAN, did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.base.vocabulary import Respeller
from ransen.domain.kernel.base.wording import message
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.engine.spelling import content_respeller, respelled_content
from ransen.domain.kernel.model.abilities.ability import (
    OTHERS,
    Ability,
    Activity,
    Bonus,
    Cost,
    Shape,
    Trigger,
)
from ransen.domain.kernel.model.abilities.effects import (
    AddModifier,
    ChangeResource,
    Effect,
    EndEffect,
    Summon,
)
from ransen.domain.kernel.model.abilities.quantities import Expression, compiled
from ransen.domain.kernel.model.abilities.templates import expanded
from ransen.domain.kernel.model.abilities.when import When
from ransen.domain.kernel.model.content import Content, Creature
from ransen.domain.kernel.stored.validation import validated

AT_PATH = Words("{path}: {cause}", "{path}：{cause}")
UNKNOWN_ENTRY = Refusal.declare(
    "unknown_content",
    "There is no {what} '{name}'. Add it to `{section}`. {hint}",
    "「{name}」がありません。`{section}` に追加してください。{hint}",
)
UNKNOWN_TAG = Refusal.declare(
    "unknown_tag",
    "Nothing has the tag `{tag}`. Add a tag of your own to `tags`. {hint}",
    "タグ `{tag}` を持つものはありません。独自のタグは `tags` に追加してください。{hint}",
)
UNKNOWN_TEMPLATE = Refusal.declare(
    "unknown_template",
    "There is no template `{name}` for this section. {hint}",
    "この項目に使えるテンプレート `{name}` はありません。{hint}",
)
MISSING_PARAMETER = Refusal.declare(
    "missing_parameter",
    "The template `{template}` needs `{name}` ({label}), as {kind}.",
    "テンプレート `{template}` には `{name}`（{label}）が必要です。形式：{kind}。",
)
NOT_ONE_OF = Refusal.declare(
    "bad_ability",
    "`{name}` is not one of: {choices}. {hint}",
    "`{name}` は使えません。次から選んでください：{choices}。{hint}",
)
MALFORMED = Refusal.declare("bad_ability", "{cause}.", "書き方が正しくありません（{cause}）。")
NO_DICE = Refusal.declare(
    "bad_ability",
    "`{text}` is worked out before any roll, so it can have no dice.",
    "`{text}` はダイスを振る前に計算されるため、ダイスを含められません。",
)
NO_COMPARISON = Refusal.declare(
    "bad_ability",
    "`{text}` compares nothing. A `test` has one of <, <=, >, >=, == and !=.",
    "`{text}` は比較になっていません。`test` には <、<=、>、>=、==、!= のどれかを使います。",
)
BY_ZERO = Refusal.declare("bad_ability", "`{text}` divides by 0.", "`{text}` は 0 で割っています。")
ALWAYS_ZERO = Refusal.declare(
    "bad_ability",
    "`{text}` is always 0, so it could have no effect.",
    "`{text}` は常に 0 なので、効果がありません。",
)
ROLLS_NO_DICE = Refusal.declare(
    "bad_ability", "`{text}` has dice whose number is always 0.", "`{text}` のダイスの個数が常に 0 です。"
)
NEVER_TRUE = Refusal.declare("bad_ability", "`{text}` is never true.", "`{text}` は決して成立しません。")
NEVER_POSITIVE = Refusal.declare(
    "bad_ability",
    "`{text}` is below 0. Give the amount itself: the effect says whether it harms or heals.",
    "`{text}` は負の値です。ダメージか回復かは効果の種別で決まるので、量をそのまま書いてください。",
)

_THE_WHOLE = Words(
    "100 leaves the stat as it is. For twice as much, give 200.",
    "100 では値が変わりません。2倍にするなら 200 を指定してください。",
)

_ROLLED = frozenset({"formula", "rounds", "by", "distance_m"})
_QUANTITIES = _ROLLED | {
    "value",
    "percent",
    "bonus",
    "amount",
    "test",
    "cost_mp",
    "fixed_total",
    "check_modifier",
    "resist_modifier",
}


def table_content(ruleset: Ruleset, own: Content) -> Content:
    """The starter set with a table's own entries laid over it. Raises `Refusal`, naming entry and field."""
    written = ruleset.starter.overlaid(own)
    # A slip is left as it was typed at first, so that its refusal has a path where it can.
    content = respelled_content(ruleset, written, refusing=False)
    check_references(ruleset, content, "content", content)
    respelled_content(ruleset, written, refusing=True)
    content.check()
    return content


def check_references(ruleset: Ruleset, content: Content, where: str, value: object) -> None:
    """Refuses anything, at any depth of `value`, that names nothing or could have no effect."""
    checker = Checker(ruleset, content)
    try:
        checker.check(where, value)
    except Refusal as refusal:
        refusal.message = message(AT_PATH, path=checker.path, cause=refusal.message)
        raise


class Checker:
    """`path` is where it is looking."""

    def __init__(self, ruleset: Ruleset, content: Content) -> None:
        self.ruleset = ruleset
        self.content = content
        self.path = ""
        # A template's number may be 0, to leave out the piece that it fills in.
        self._in_template = False

    def check(self, path: str, value: object) -> None:
        if isinstance(value, tuple):
            for place, item in enumerate(value):
                self.check(f"{path}[{getattr(item, 'id', None) or place!r}]", item)
        elif isinstance(value, Struct):
            was_in_template = self._in_template
            if isinstance(value, Ability) and (value.template is not None or value.arguments):
                value, self._in_template = self._expanded(path, value), True
            self.path = path
            self._whole(value)
            for field, written in zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True):
                if held := getattr(value, field):
                    self.path = f"{path}.{written}"
                    self._field(value, field, held)
                    self.check(self.path, held)
            self._in_template = was_in_template

    def _expanded(self, path: str, entry: Ability) -> Ability:
        self.path = f"{path}.template"
        fitting = {
            key: each.names
            for key, each in self.content.templates.items()
            if each.section == "abilities" or isinstance(entry, self.content.entry_type(each.section))
        }
        if entry.template not in fitting:
            raise UNKNOWN_TEMPLATE(
                name=entry.template or "", hint=did_you_mean(entry.template or "", fitting)
            )
        template, self.path = self.content.templates[entry.template], f"{path}.with"
        for name in entry.arguments:
            self._one_of(name, [each.id for each in template.parameters])
        for each in template.parameters:
            given = entry.arguments.get(each.id)
            if (each.required or given is not None) and (kind := each.fault(given)) is not None:
                raise MISSING_PARAMETER(
                    template=template.id, name=each.id, label=Words(each.label, each.label_ja), kind=kind
                )
        try:
            return validated(expanded(entry, template))
        except msgspec.ValidationError as error:
            raise MALFORMED(cause=cause_of(error)) from None

    def _whole(self, value: Struct) -> None:
        if self.ruleset.abilities is not None:
            self.ruleset.abilities.check_holder(value)
        if isinstance(value, Activity | Effect):
            if self.ruleset.abilities is not None:
                self.ruleset.abilities.check_entry(value)
            elif isinstance(value, Trigger):
                raise unread("triggers")
        if isinstance(value, Activity):
            check_activity(value)
            check_branches(value)
        elif isinstance(value, Effect):
            check_effect(value)
        elif isinstance(value, Bonus | Cost):
            check_not_about_resisting(value.when)
        if not self._in_template:
            self._require_a_change(value)
        if isinstance(value, Ability):
            check_ability(value)
        elif isinstance(value, When):
            check_when(value)
            check_can_hold(value)
        elif isinstance(value, Creature):
            try:
                sheet = sheet_of(self.ruleset, value, value.id, Side.HOSTILE, (0, 0))
            except msgspec.ValidationError as error:
                raise MALFORMED(cause=cause_of(error)) from None
            self.check(f"{self.path}.sheet", sheet)
        check_nothing_ignored(value)

    def _require_a_change(self, value: Struct) -> None:
        match value:
            case Bonus(percent=100):
                raise unread("percent", _THE_WHOLE)
            case Bonus() | AddModifier() if value.value is not None:
                self._require_not_zero(str(value.value))
            case ChangeResource():
                self._require_not_zero(str(value.by))
            case Cost():
                self._require_not_zero(str(value.amount))

    def _field(self, owner: Struct, field: str, held: Any) -> None:
        if isinstance(owner, When) and field in ("tags", "own", "other", "subject", "source"):
            self._tags(held, self._action_tags if field == "tags" else self._combatant_tags)
        elif field in ("declared_on", "tagged") or (field == "tags" and isinstance(owner, Effect)):
            self._tags([held] if isinstance(held, str) else held, self._action_tags)
        elif field == "formula":
            self._formula(str(held))
        elif not isinstance(held, str):
            return
        elif field in ("element", "school"):
            self._speller.name(field, held)
        elif field == "stat":
            if not (isinstance(owner, Bonus) and held == MAX_HP):
                self.ruleset.require_stat(held.removeprefix(OTHERS) if isinstance(owner, Bonus) else held)
        elif field == "condition":
            self._entry("conditions", "condition", held)
        elif isinstance(owner, Summon) and field == "creature":
            self._entry("creatures", "creature", held)
        elif isinstance(owner, EndEffect) and field == "ability":
            self._ability(held)
        elif field in ("resource", "taken_from"):
            self._number(held, ("hp", "mp", COUNTER, ITEM))
        elif field in _QUANTITIES and self.ruleset.abilities is not None:
            self._quantity(
                held, field, may_roll=field in _ROLLED or (field == "value" and isinstance(owner, Effect))
            )

    def _require_not_zero(self, text: str) -> None:
        with suppress(ValueError):  # A text that is no quantity is refused with its field.
            expression = compiled(text, self.ruleset.default_sides)
            if not (
                expression.names or expression.dice or expression.divides_by_zero or expression.rest(len)
            ):
                raise ALWAYS_ZERO(text=text)

    def _formula(self, text: str) -> None:
        expression = self._quantity(text, "formula", may_roll=True)
        if not (expression.names or expression.dice) and expression.rest(len) < 0:
            raise NEVER_POSITIVE(text=text)

    def _quantity(self, text: str, field: str, may_roll: bool) -> Expression:
        try:
            expression = compiled(text, self.ruleset.default_sides)
        except ValueError as error:
            raise MALFORMED(cause=cause_of(error)) from None
        if expression.dice and not may_roll:
            raise NO_DICE(text=text)
        if field == "test" and not expression.compares:
            raise NO_COMPARISON(text=text)
        if field == "test" and not expression.names and not expression.rest(len):
            raise NEVER_TRUE(text=text)
        if not (expression.names or self._in_template) and any(it(len) < 1 for it, _, _ in expression.dice):
            raise ROLLS_NO_DICE(text=text)
        if expression.divides_by_zero:
            raise BY_ZERO(text=text)
        own = (*COMBATANT_NUMBERS, *(self.ruleset.abilities.numbers if self.ruleset.abilities else ()))
        for name in expression.names:
            owner, dot, rest = name.partition(".")
            if dot and owner in OWNERS_OF_NUMBERS:
                self._number(rest, own)
            else:
                self._number(name, (*own, *SITUATION_NUMBERS))
        return expression

    def _number(self, name: str, choices: tuple[str, ...]) -> None:
        prefix, colon, rest = name.partition(":")
        self._one_of(prefix + colon, choices)
        if prefix + colon == COUNTER and rest not in self._counters:
            hint = did_you_mean(rest, self._counters)
            raise UNKNOWN_ENTRY(what="counter", name=rest, section="counters", hint=hint)
        # An item need not be in the content, but a name that is close to one of its items is a slip.
        if prefix + colon == ITEM and (meant := self._speller.name("item", rest)) != rest:
            raise UNKNOWN_ENTRY(
                what="item", name=rest, section="items", hint=message(DID_YOU_MEAN, meant=meant)
            )

    def _tags(self, tags: Iterable[str], known: set[str]) -> None:
        for tag in tags:
            prefix, colon, rest = tag.partition(":")
            if tag not in known and not (rest and prefix + colon in known):
                raise UNKNOWN_TAG(tag=tag, hint=did_you_mean(tag, known))
            if prefix + colon == "condition:":
                self._entry("conditions", "condition", rest)
            elif prefix + colon in ("effect:", "ability:"):
                self._ability(rest)
            elif prefix + colon in ("element:", "school:"):
                if (meant := self._speller.name(prefix, rest)) != rest:
                    raise UNKNOWN_TAG(tag=tag, hint=message(DID_YOU_MEAN, meant=f"{prefix}:{meant}"))
            elif prefix + colon == "shape:":
                self._one_of(rest, [each.value for each in Shape])
            elif prefix + colon == "roll:" and self.ruleset.ability_rules.rolls:
                self._one_of(rest, self.ruleset.ability_rules.rolls)

    def _one_of(self, name: str, choices: Iterable[str]) -> None:
        if name not in (choices := list(choices)):
            raise NOT_ONE_OF(name=name, choices=choices, hint=did_you_mean(name, choices))

    def _entry(self, section: str, what: str, name: str) -> None:
        if name not in (entries := self.content.section(section)):
            raise UNKNOWN_ENTRY(what=what, name=name, section=section, hint=did_you_mean(name, list(entries)))

    def _ability(self, name: str) -> None:
        if self.content.any_ability(name) is None and name not in self.content.templates:
            self._entry("abilities", "ability", name)

    @cached_property
    def _speller(self) -> Respeller:
        return content_respeller(self.ruleset, self.content)

    @cached_property
    def _abilities(self) -> list[Ability]:
        """Those whose templates can be filled in. Any other is refused in its turn."""
        found = []
        for entry in (each for name in self.content.ability_sections for each in getattr(self.content, name)):
            template = self.content.templates.get(entry.template or "")
            with suppress(msgspec.ValidationError):
                found.append(entry if template is None else expanded(entry, template))
        return found

    @cached_property
    def _counters(self) -> set[str]:
        return {counter.id for each in self._abilities for counter in each.counters}

    @cached_property
    def _own_tags(self) -> set[str]:
        return given_tags(self.ruleset, self.content, self._abilities)

    @cached_property
    def _action_tags(self) -> set[str]:
        return {*ACTION_TAGS, *self._own_tags}

    @cached_property
    def _combatant_tags(self) -> set[str]:
        return {SOURCE, *COMBATANT_TAGS, *PREFIXED_COMBATANT_TAGS, *self._own_tags}


def given_tags(ruleset: Ruleset, content: Content, abilities: Iterable[Ability]) -> set[str]:
    """The ruleset's tags, the table's own, and any that an ability has or grants."""
    tags = {*ruleset.ability_rules.tags, *content.section("tags")}
    tags.update(tag for each in content.templates.values() for tag in each.ability.get("tags", ()))
    for each in abilities:
        for holder in filter(None, (each.traits, each.lasting)):
            tags.update(holder.grants, *(trigger.tags for trigger in holder.triggers))
        tags.update(each.tags)
    return tags
