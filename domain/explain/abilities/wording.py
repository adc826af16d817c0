"""The small parts of a description: names, quantities, tags and conditions."""

import re
from collections.abc import Iterable

from msgspec import Struct

from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.engine.names import FightNames, glossary_of, title_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.abilities.quantities import Quantity, compiled, number_of
from ransen.domain.kernel.model.abilities.when import When
from ransen.domain.kernel.model.content import Content

_NAME = re.compile(r"\{([^{}]+)\}")
_NUMBER_IN_BRACKETS = re.compile(r"(?<![a-ce-z])\(([0-9]+)\)")
_WHOLE_IN_BRACKETS = re.compile(r"\(([^()]*)\)")
_SIGNS = {"*": "×", "/": "÷", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠"}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))

_OWNED = Words("{owner}'s {name}", "{owner}の{name}")
_NOTE = Words("{text} ({note})", "{text}（{note}）")
_AND = Words(" and ", "、かつ")
_OR = Words(" or ", "、または")
_GROUP = Words("({inner})", "（{inner}）")
_NOT = Words("not ({inner})", "（{inner}）でない")
_NOT_TAGGED = Words("not {inner}", "{inner}以外")
_IS = Words("{owner} is {tags}", "{owner}が{tags}")
_ALIVE = Words("{parts} has HP", "{parts}にHPがある")
_IF = Words("if {condition}", "条件：{condition}")
# The sections that an id is looked up in, by the prefix that it follows.
_SECTIONS = {"item": ("items",), "condition": ("conditions",)}


class Wording(Struct, frozen=True):
    """It names only what `content` holds, so give it no more than the reader may see."""

    ruleset: Ruleset
    content: Content
    language: Language

    def say(self, words: Words, **values: object) -> str:
        return self.language.of(words).format(**values)

    def listed(self, items: Iterable[object]) -> str:
        return self.language.listed(str(each) for each in items if each)

    def noted(self, text: str, *notes: object) -> str:
        """With those of the notes that are not empty, in brackets."""
        note = self.listed(notes)
        return self.say(_NOTE, text=text, note=note) if note else text

    def term(self, word: str, sense: str = "") -> str:
        """A word with several meanings is in the glossary once for each, such as `on:hit` and `tag:hit`."""
        words = glossary_of(self.ruleset).terms.get(f"{sense}:{word}")
        return self.language.of(words) if words else FightNames(self.ruleset).term(word, self.language)

    def entry(self, kind: str, entry_id: str) -> str:
        """The name of an `ability`, `item`, `condition`, `creature` or `counter`."""
        if kind == "counter":
            counter = self.content.counters.get(entry_id)
            return title_of(counter, self.language) if counter else entry_id
        for section in _SECTIONS.get(kind, (*self.content.ability_sections, "creatures")):
            if found := self.content.section(section).get(entry_id):
                return title_of(found, self.language)
        return entry_id

    def number_name(self, name: str) -> str:
        """Of a stat, a resource, or what stands between braces."""
        owner, dot, rest = name.partition(".")
        if dot and owner in ("other", "source", "subject"):
            return self.say(_OWNED, owner=self.term(owner, "party"), name=self.number_name(rest))
        prefix, _, rest = name.partition(":")
        return self.entry(prefix, rest) if prefix in ("item", "counter") else self.term(name, "number")

    def constant(self, quantity: Quantity) -> int | None:
        """Its value, if that is the same every time."""
        if isinstance(quantity, int):
            return quantity
        expression = compiled(quantity, self.ruleset.default_sides)
        return None if expression.names or expression.dice else number_of(quantity, lambda _: 0)

    def quantity(self, quantity: Quantity) -> str:
        if (value := self.constant(quantity)) is not None:
            return str(value)
        text = _NUMBER_IN_BRACKETS.sub(r"\1", str(quantity))
        if whole := _WHOLE_IN_BRACKETS.fullmatch(text):
            text = whole[1]
        text = _SIGN.sub(lambda sign: _SIGNS[sign[0]], text)
        return _NAME.sub(lambda name: self.number_name(name[1].strip()), text)

    def operand(self, quantity: Quantity) -> str:
        """In brackets, if it is arithmetic."""
        is_one_term = self.constant(quantity) is not None or _NAME.fullmatch(str(quantity))
        return self.quantity(quantity) if is_one_term else f"({self.quantity(quantity)})"

    def signed(self, quantity: Quantity) -> str:
        value = self.constant(quantity)
        return f"+{self.operand(quantity)}" if value is None else f"{value:+}"

    def tag(self, tag: str) -> str:
        prefix, colon, rest = tag.partition(":")
        if not colon:
            own = self.content.section("tags").get(tag)
            return title_of(own, self.language) if own else self.term(tag, "tag")
        if tag in glossary_of(self.ruleset).terms:
            return self.term(tag)
        is_entry = prefix in ("ability", "effect", "condition")
        name = self.entry(prefix, rest) if is_entry else self.term(rest)
        return self.noted(self.term(prefix + colon).rstrip(": ："), name)

    def tags(self, tags: Iterable[str]) -> str:
        return self.listed(map(self.tag, tags))

    def only_if(self, when: When | None) -> str:
        return "" if when is None else self.say(_IF, condition=self.condition(when))

    def condition(self, when: When) -> str:
        parties = {"self": when.own, "other": when.other, "subject": when.subject, "source": when.source}
        clauses = [
            *map(self.tag, when.tags),
            *(
                self.say(_IS, owner=self.term(party, "party"), tags=self.tags(tags))
                for party, tags in parties.items()
                if tags
            ),
            *(self.say(_ALIVE, parts=part) for part in when.parts_alive),
            *([self.quantity(when.test)] if when.test else []),
            *map(self.condition, when.all_of),
        ]
        if when.any_of:
            either = self.language.of(_OR).join(map(self.condition, when.any_of))
            clauses.append(self.say(_GROUP, inner=either) if clauses or when.unless else either)
        if (unless := when.unless) is not None:
            is_one_tag = len(unless.tags) == 1 and unless == When(tags=unless.tags)
            clauses.append(self.say(_NOT_TAGGED if is_one_tag else _NOT, inner=self.condition(unless)))
        return self.language.of(_AND).join(clauses)
