"""A ruleset's commands as verbs. Their fields say what a line may hold, and the glossary how it is said."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from typing import Any

from msgspec import inspect

from ransen.domain.chat.grammar.everyday import SYNONYMS
from ransen.domain.chat.grammar.lexicon import (
    MAX_SPELLING,
    Kind,
    Lexicon,
    Meaning,
    Spelling,
    spelled,
    whole_words,
)
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.names import glossary_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.vitals import ChangeHp

_USE = ("use", "使う", "使用")
# The short forms that people reach for, beside each command's own name.
ALIASES = {
    "BeginTurn": ("begin",),
    "CastSpell": ("cast", "魔法", "行使", *_USE),
    "Decline": ("見送り",),
    "DrinkPotion": _USE,
    "EndTurn": ("end", "done", "pass", "終了", "終わり", "パス"),
    "Evade": ("dodge",),
    "Loot": ("剥ぎ取り",),
    "Move": ("go",),
    "PrepareWithdrawal": ("withdraw",),
    "ReadScroll": _USE,
    "SetHp": ("hp",),
    "SetMp": ("mp",),
    "StartFight": ("start", "開始"),
    "UseAbility": _USE,
    "UseItem": _USE,
    "UseSkill": _USE,
    "WaveWand": _USE,
}
# Two more ways to say ChangeHp, each with the sign that it gives the amount.
_HP_VERBS = {"Damage": (-1, ("damage", "ダメージ")), "Healing": (1, ("healing", "回復"))}
# These are filled in from the line as a whole, or from the fight.
_NOT_SLOTS = frozenset({"actor", "prompt", "faces", "entropy", "modifiers", "claims"})
_COMBATANT_FIELDS = frozenset({"target", "targets", "combatant", "actors", "spare", "ambushers", "unaware"})
_ID_LENGTH = 80
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")


@dataclass(frozen=True, slots=True)
class Slot:
    """A field that a word can fill. `groups` are the lists that hold its things: `spells` for `spell`."""

    name: str
    kind: Kind
    required: bool
    many: bool
    groups: frozenset[str]
    values: frozenset[str]


@dataclass(frozen=True, slots=True, eq=False)
class Verb:
    tag: str
    command: type[Command[Any]]
    slots: Mapping[str, Slot]
    by_kind: Mapping[Kind, tuple[Slot, ...]]
    required: tuple[str, ...]
    has_actor: bool
    has_prompt: bool
    sign: int = 0

    @property
    def says_the_rest(self) -> bool:
        """Whether all that follows it in a line is its text, as with `say`."""
        return self.has_actor and [self.slots[each].kind for each in self.required] == [Kind.TEXT]


@dataclass(frozen=True, slots=True)
class Grammar:
    """`fields` has each field by its name and its term. `rulings` are the verbs that only a GM may use."""

    verbs: Mapping[str, Verb]
    actions: Lexicon
    rulings: Lexicon
    fields: Mapping[str, tuple[str, ...]]
    stats: Lexicon
    groups: frozenset[str]


@cache
def grammar_of(ruleset: Ruleset) -> Grammar:
    kinds = (*ruleset.types.catalogue.kernel.commands, *ruleset.types.commands)
    verbs = {kind.tag(): verb for kind in kinds if issubclass(kind, Command) and (verb := _verb(kind))}
    spellings = {tag: list(_spellings(ruleset, verb)) for tag, verb in verbs.items()}
    fields: dict[str, dict[str, None]] = {"actor": {"actor": None}}
    for slot in (slot for verb in verbs.values() for slot in verb.slots.values()):
        for name in names_of(ruleset, slot.name):
            fields.setdefault(spelled(name), {})[slot.name] = None
    for tag, (sign, names) in _HP_VERBS.items():
        verbs[tag] = replace(verbs[ChangeHp.tag()], sign=sign)
        spellings[tag] = [Spelling(name, Meaning(Kind.VERB, tag), MAX_SPELLING) for name in names]
    for tag in SYNONYMS.keys() & verbs.keys():
        spellings[tag] += whole_words(Meaning(Kind.VERB, tag), SYNONYMS[tag], partial=True)

    def lexicon(gm_only: bool) -> Lexicon:
        tags = (tag for tag, verb in verbs.items() if verb.command.gm_only is gm_only)
        return Lexicon(each for tag in tags for each in spellings[tag])

    stats = (
        Spelling(name, Meaning(Kind.THING, it)) for it in ruleset.stats for name in names_of(ruleset, it)
    )
    return Grammar(
        verbs,
        lexicon(gm_only=False),
        lexicon(gm_only=True),
        {key: tuple(names) for key, names in fields.items()},
        Lexicon(stats),
        frozenset(group for verb in verbs.values() for slot in verb.slots.values() for group in slot.groups),
    )


def names_of(ruleset: Ruleset, word: str) -> tuple[str, ...]:
    """The word itself, and its term in each language."""
    term = glossary_of(ruleset).terms.get(word)
    return (word,) if term is None else (word, term.en, term.ja)


def without_articles(name: str) -> str:
    return " ".join(_ARTICLE.sub("", name).split())


def _spellings(ruleset: Ruleset, verb: Verb) -> Iterator[Spelling]:
    """A ruling must be typed whole. An action may be cut short, or said by its Japanese verb alone."""
    gm_only = verb.command.gm_only

    def said(meaning: Meaning, names: tuple[str, ...]) -> Iterator[Spelling]:
        for name in {*names, *map(without_articles, names)}:
            yield Spelling(name, meaning, MAX_SPELLING if gm_only else 3 if name.isascii() else 2)

    meaning, names = Meaning(Kind.VERB, verb.tag), names_of(ruleset, verb.tag)
    yield from said(meaning, (*names, *ALIASES.get(verb.tag, ())))
    alone = re.split("を|から", names[-1])[-1]
    if not gm_only and alone not in ALIASES["EndTurn"]:  # One combatant's パス is not the whole side's.
        yield from said(meaning, (alone,))
    for slot in verb.slots.values():
        if slot.kind is Kind.FLAG:
            yield from said(Meaning(Kind.FLAG, slot.name), names_of(ruleset, slot.name))
        for value in slot.values:
            yield from said(Meaning(Kind.ENUM, value), names_of(ruleset, value))


def _verb(command: type[Command[Any]]) -> Verb | None:
    """None for a command that needs more than a line can hold, such as a whole sheet."""
    info = inspect.type_info(command)
    assert isinstance(info, inspect.StructType)
    slots, by_kind = {}, dict[Kind, tuple[Slot, ...]]()
    for field in sorted(info.fields, key=lambda field: not field.required):
        if field.name in _NOT_SLOTS:
            continue
        if slot := _slot(field):
            slots[slot.name] = slot
            by_kind[slot.kind] = (*by_kind.get(slot.kind, ()), slot)
        elif field.required:
            return None
    required = tuple(name for name, slot in slots.items() if slot.required)
    names = command.__struct_fields__
    return Verb(command.tag(), command, slots, by_kind, required, "actor" in names, "prompt" in names)


def _slot(field: inspect.Field) -> Slot | None:
    name, shape, many = field.name, _bare(field.type), False
    if isinstance(shape, inspect.VarTupleType):
        shape, many = _bare(shape.item_type), True
    values: frozenset[str] = frozenset()
    groups: frozenset[str] = frozenset()
    match shape:
        case inspect.BoolType():
            kind = Kind.FLAG
        case inspect.IntType():
            kind = Kind.NUMBER
        case inspect.TupleType(item_types=(_, _)):
            kind = Kind.CELL
        case inspect.EnumType(cls=members) if issubclass(members, Enum):
            kind, values = Kind.ENUM, frozenset(each.value for each in members)
        case inspect.StrType() if name in _COMBATANT_FIELDS:
            kind = Kind.WHO
        case inspect.StrType(max_length=int() as most) if most <= _ID_LENGTH:
            kind, groups = Kind.THING, frozenset({re.sub("y$", "ie", name.removesuffix("s")) + "s"})
        case inspect.StrType():
            kind = Kind.TEXT
        case _:
            return None
    return Slot(name, kind, field.required, many, groups, values)


def _bare(shape: inspect.Type) -> inspect.Type:
    """Of a union, the first member: the plain id where an id or a struct will do."""
    if isinstance(shape, inspect.Metadata):
        return _bare(shape.type)
    return _bare(shape.types[0]) if isinstance(shape, inspect.UnionType) else shape
