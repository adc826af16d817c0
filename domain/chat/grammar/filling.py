"""Every way to put a line's words into the fields of a command."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ransen.domain.chat.grammar.lexicon import Kind, Meaning, spelled
from ransen.domain.chat.grammar.naming import PART_NUMBERS, PARTS, Speaker, parts_of
from ransen.domain.chat.grammar.scanning import MODIFIER, Word
from ransen.domain.chat.grammar.tokens import SIGNED
from ransen.domain.chat.grammar.verbs import Slot, Verb

# The readings that are followed up for one verb. A line with more is too vague to ask about.
MAX_READINGS = 50
YES = frozenset({"yes", "y", "true", "on", "ok", "はい"})
NO = frozenset({"no", "n", "false", "off", "いいえ"})
# Their things are parts or feats, and nothing else will do.
_PARTICULAR = frozenset({"part", "with_part", "feats"})
# The lists of a sheet whose entries can be declared.
_FEATS = ("abilities", "feats")
# `hp imp 5` sets it, and `hp imp -5` changes it.
_BY_DIFFERENCE = {"SetHp": "ChangeHp", "SetMp": "ChangeMp"}
# `hp crab claw 5` sets a part's, in a ruleset that has this command.
_SET_PART_HP = "SetPartHp"
# In place of a cell to go to, this field holds a combatant. The answer is the cells nearest to it.
TOWARDS = "towards"

Fields = dict[str, Any]


class Reading(NamedTuple):
    """`strain` counts the words that went into a field not meant for their kind. The least strained win."""

    verb: Verb
    fields: Fields
    strain: int = 0

    def with_value(self, slot: Slot, value: object, strain: int = 0) -> "Reading":
        value = [*self.fields.get(slot.name, ()), value] if slot.many else value
        return Reading(self.verb, self.fields | {slot.name: value}, self.strain + strain)

    def free(self, kind: Kind) -> list[Slot]:
        return [it for it in self.verb.by_kind.get(kind, ()) if it.many or it.name not in self.fields]

    @property
    def missing(self) -> list[str]:
        return [name for name in self.verb.required if name not in self.fields]


def verbs_in(speaker: Speaker, words: Sequence[Word]) -> Iterator[tuple[Verb, list[Word]]]:
    """Each verb that the line could have, and its other words. A spell's name, say, implies its verb."""
    verbs = speaker.grammar.verbs
    has_a_verb = only_a_verb = False
    for at, word in enumerate(words):
        if word.field is None and (tags := [it.value for it in word.meanings if it.kind is Kind.VERB]):
            if spelled(word.typed) in ("hp", "mp") and any(map(_is_signed, words)):
                tags = [_BY_DIFFERENCE.get(tag, tag) for tag in tags]
            if "SetHp" in tags and _SET_PART_HP in verbs and any(map(_is_a_part, words)):
                tags = [_SET_PART_HP if tag == "SetHp" else tag for tag in tags]
            yield from ((verbs[tag], [*words[:at], *words[at + 1 :]]) for tag in tags)
            has_a_verb |= "EndTurn" not in tags
            only_a_verb |= len(tags) == len(word.meanings) and "EndTurn" not in tags
    if not only_a_verb:
        implying = (Kind.THING, Kind.ENUM)
        meanings = [each for word in words for each in word.meanings if each.kind in implying]
        actions = [it for it in verbs.values() if meanings and it.has_actor and not it.command.gm_only]
        implied = [verb for verb in actions if _is_implied(verb, meanings)]
        if not has_a_verb and any(each.group.endswith(_FEATS) for each in meanings):
            implied += (verb for verb in actions if verb.tag == "DeclareAttack" and verb not in implied)
        yield from ((verb, list(words)) for verb in implied)


def _is_signed(word: Word) -> bool:
    return word.field is None and any(each.group == SIGNED for each in word.meanings)


def _is_a_part(word: Word) -> bool:
    """A word that could also name a combatant is taken for that."""
    is_a_name = any(each.kind is Kind.WHO for each in word.meanings)
    return not is_a_name and any(each.group in (PARTS, PART_NUMBERS) for each in word.meanings)


def _is_implied(verb: Verb, meanings: list[Meaning]) -> bool:
    things = [slot for slot in verb.by_kind.get(Kind.THING, ()) if slot.name not in _PARTICULAR]
    return any(each.group in slot.groups for slot in things for each in meanings) or any(
        each.kind is Kind.ENUM and each.value in slot.values
        for slot in verb.by_kind.get(Kind.ENUM, ())
        for each in meanings
    )


def fill(speaker: Speaker, verb: Verb, given: Fields, words: Sequence[Word]) -> list[Reading] | Word:
    """The readings, or else the first word that fits nowhere."""
    readings = [Reading(verb, given)]
    for word in _with_cells(verb, words):
        ways = (way for reading in readings for way in _ways(speaker, reading, word))
        if not (readings := list(islice(ways, MAX_READINGS))):
            return word
    return readings


def _with_cells(verb: Verb, words: Sequence[Word]) -> Sequence[Word]:
    """`move 3 4` is `move 3,4`."""
    if Kind.CELL not in verb.by_kind:
        return words
    numbers = [it for it in words if not it.field and it.meanings and it.meanings[0].kind is Kind.NUMBER]
    if len(numbers) != 2:
        return words
    cell = Meaning(Kind.CELL, tuple(each.meanings[0].value for each in numbers))
    return [*(each for each in words if each not in numbers), Word(numbers[0].typed, (cell,))]


def _ways(speaker: Speaker, reading: Reading, word: Word) -> Iterator[Reading]:
    if word.field is not None:
        yield from _named_field(speaker, reading, word, word.field)
        return
    for meaning in word.meanings:
        kind, value, _ = meaning
        if kind is Kind.WHO:
            yield from _combatant(speaker, reading, value)
        elif meaning.group == PART_NUMBERS:
            for part in _parts_numbered(speaker, reading, int(value)):
                yield from _part(speaker, reading, part)
        elif kind is Kind.THING:
            yield from _part(speaker, reading, value) if meaning.group == PARTS else _thing(reading, meaning)
        elif kind is Kind.CELL:
            yield from _cell(reading, value)
            yield from _occupant(speaker, reading, value)
        else:
            yield from _plain(reading, kind, value)


def _plain(reading: Reading, kind: Kind, value: Any) -> Iterator[Reading]:
    if kind is Kind.VERB:  # In `attack goblin end`, EndTurn stands for `end_turn`.
        kind, value = Kind.FLAG, re.sub("(?<=.)([A-Z])", r"_\1", value).lower()
    for slot in reading.free(kind):
        if kind is Kind.FLAG:
            if slot.name == value:
                yield reading.with_value(slot, True)
        elif value in slot.values if kind is Kind.ENUM else slot.required:
            yield reading.with_value(slot, value)
            return


def _combatant(speaker: Speaker, reading: Reading, who: str) -> Iterator[Reading]:
    fields, slots = reading.fields, reading.verb.slots
    if "targets" in slots and "target" in fields:
        rest = {name: value for name, value in fields.items() if name != "target"}
        reading = reading._replace(fields=rest | {"targets": [fields["target"]]})
    if "targets" in reading.fields:
        yield _with_part_in_target(reading).with_value(slots["targets"], who)
        return
    if free := [slot for slot in reading.free(Kind.WHO) if slot.name != "spare"]:
        yield reading.with_value(free[0], who)
    elif unclaimed := [slot for slot in reading.free(Kind.THING) if slot.required]:
        yield reading.with_value(unclaimed[0], who, 2)
    elif "path" in slots and fields.keys().isdisjoint(("to", "path", TOWARDS)):
        yield reading._replace(fields=fields | {TOWARDS: who})
    if "at" in slots and "at" not in fields:  # An area is centred on whoever is named.
        yield reading.with_value(slots["at"], speaker.combatants[who].position, 1)


def _with_part_in_target(reading: Reading) -> Reading:
    """Once there are several targets, each carries its own part."""
    fields = dict(reading.fields)
    if (part := fields.pop("part", None)) is not None:
        fields["targets"] = [{"id": each, "part": part} for each in fields["targets"]]
    return reading._replace(fields=fields)


def _named_last(fields: Fields) -> Any:
    targets = fields.get("targets", [])
    return targets[-1] if targets else fields.get("target") or fields.get("combatant")


def _parts_numbered(speaker: Speaker, reading: Reading, number: int) -> Iterable[str]:
    """The id of that part of the combatant named last. Until one is named, it could be anyone's."""
    owner = _named_last(reading.fields)
    bodies = (parts_of(each.sheet) for each in speaker.combatants.values() if owner in (None, each.id))
    return dict.fromkeys(parts[number - 1].id for parts in bodies if number <= len(parts))


def _part(speaker: Speaker, reading: Reading, part: str) -> Iterator[Reading]:
    """It belongs to the combatant named last, or else to the actor."""
    fields, slots = reading.fields, reading.verb.slots

    def has(owner: object) -> bool:
        combatant = speaker.combatants.get(owner) if isinstance(owner, str) else None
        return combatant is not None and any(each.id == part for each in parts_of(combatant.sheet))

    targets, owner = fields.get("targets", []), _named_last(fields)
    if len(targets) > 1:
        if has(owner):
            yield reading._replace(fields=fields | {"targets": [*targets[:-1], {"id": owner, "part": part}]})
    elif owner is None and "with_part" in slots and has(fields.get("actor")):
        yield reading.with_value(slots["with_part"], part)
    elif "part" in slots and "part" not in fields and (owner is None or has(owner)):
        yield reading.with_value(slots["part"], part)


def _thing(reading: Reading, thing: Meaning) -> Iterator[Reading]:
    free = reading.free(Kind.THING)
    if any(
        thing.group in it.groups and reading.fields.get(name) == thing.value
        for name, it in reading.verb.slots.items()
    ):
        yield reading  # `shoot the imp with the bow` names the bow twice.
    elif own := [slot for slot in free if thing.group in slot.groups]:
        yield reading.with_value(own[0], thing.value)
    elif thing.group.endswith(_FEATS):
        yield from (reading.with_value(slot, thing.value) for slot in free if slot.name == "feats")
    else:
        yield from (reading.with_value(it, thing.value, 2) for it in free if it.name not in _PARTICULAR)


def _cell(reading: Reading, cell: tuple[int, int]) -> Iterator[Reading]:
    fields, slots = reading.fields, reading.verb.slots
    if "path" in slots and "to" in fields:
        rest = {name: value for name, value in fields.items() if name != "to"}
        yield reading._replace(fields=rest | {"path": [fields["to"], cell]})
    elif free := reading.free(Kind.CELL):
        yield reading.with_value(slots["path"] if "path" in fields else free[0], cell)


def _occupant(speaker: Speaker, reading: Reading, cell: tuple[int, int]) -> Iterator[Reading]:
    """A cell stands for whoever is in it, as the first target."""
    aims = {"target", "targets"}
    slot = next((each for each in reading.free(Kind.WHO) if each.name in aims), None)
    if slot is not None and aims.isdisjoint(reading.fields):
        for each in speaker.combatants.values():
            if each.footprint.covers(cell):
                yield reading.with_value(slot, each.id, 1)


def _named_field(speaker: Speaker, reading: Reading, word: Word, field: str) -> Iterator[Reading]:
    """A value that is not known is passed on as it was typed, for the rules to take or refuse."""
    if field.startswith(MODIFIER + " "):
        modifier = {"stat": field.removeprefix(MODIFIER + " "), "value": word.meanings[0].value}
        modifiers = [*reading.fields.get("modifiers", ()), modifier]
        yield reading._replace(fields=reading.fields | {"modifiers": modifiers})
        return
    names = speaker.grammar.fields.get(spelled(field), ())
    slot = next((reading.verb.slots[name] for name in names if name in reading.verb.slots), None)
    if slot is None and "rank" in names and (feats := reading.fields.get("feats")):
        ranks = (each.value for each in word.meanings if each.kind is Kind.NUMBER)
        for rank in ranks if isinstance(feats[-1], str) else ():  # It is the rank of the feat before it.
            yield reading._replace(
                fields=reading.fields | {"feats": [*feats[:-1], {"id": feats[-1], "rank": rank}]}
            )
    if slot is None or (slot.name in reading.fields and not slot.many):
        return
    values = list(dict.fromkeys(each.value for each in word.meanings if each.kind is slot.kind))
    if slot.kind is Kind.FLAG:
        answer = spelled(word.typed)
        values = [answer in YES] if answer in YES | NO else []
    elif slot.kind is Kind.TEXT or (not values and slot.kind in (Kind.WHO, Kind.THING, Kind.ENUM)):
        values = [word.typed]
    yield from (reading.with_value(slot, value) for value in values)
