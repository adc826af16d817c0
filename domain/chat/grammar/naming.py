"""The names that one sender may use in a fight. Nothing here holds what that sender may not see."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict

from ransen.domain.chat.grammar.everyday import ONESELF, SHOOTING
from ransen.domain.chat.grammar.lexicon import Kind, Lexicon, Meaning, Spelling, spellings_of, whole_words
from ransen.domain.chat.grammar.verbs import grammar_of, names_of
from ransen.domain.explain.voice import NUMBERED_PART
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Combatant, Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Fight

PARTS = "parts"
# The group of a word such as `part 2`. Which part that is depends on whose it is.
PART_NUMBERS = "part numbers"
# The group of a word such as `me`, which names a target and never the actor.
SELF = "self"
# A sheet keeps what has been worked out from it under this key, so that both are freed together.
_KEPT = "_typed_names"

# A meaning, and every name for it.
Named = tuple[Meaning, tuple[str, ...]]


@lru_cache(maxsize=1024)
def lexicon_of(named: tuple[Named, ...]) -> Lexicon:
    return Lexicon(each for meaning, names in named for each in spellings_of(meaning, names))


@lru_cache(maxsize=1024)
def _roster(names: tuple[tuple[str, str], ...]) -> Lexicon:
    return Lexicon(each for both in names for each in spellings_of(Meaning(Kind.WHO, both[0]), both))


@lru_cache(maxsize=64)
def _part_numbers(count: int) -> Lexicon:
    """What the log calls the parts of a concealed monster."""
    return Lexicon(
        spelling
        for number in map(str, range(1, count + 1))
        for spelling in whole_words(
            Meaning(Kind.THING, number, PART_NUMBERS),
            (language.of(NUMBERED_PART).format(number=number) for language in Language),
        )
    )


class Speaker:
    """Someone who types a line. `fight` is as they know it, and `commands` are their combatants."""

    def __init__(self, ruleset: Ruleset, fight: Fight, context: Context) -> None:
        self.ruleset, self.grammar, self.context = ruleset, grammar_of(ruleset), context
        self.is_gm = context.sender.is_gm
        self.fight = fight if self.is_gm else Fight(fight.record, fight.play.as_players_know_it())
        self.combatants = self.fight.play.combatants
        seats, seat = fight.record.seats, context.sender.seat
        self.commands = [each for each in self.combatants if self.is_gm or seats.get(each, "") == seat]
        prompt = fight.prompt
        self.prompt = prompt if prompt and (self.is_gm or prompt.combatant in self.combatants) else None
        self.roster = _roster(tuple([(each.id, each.sheet.name) for each in self.combatants.values()]))

    def knows(self, combatant: Combatant) -> bool:
        return self.is_gm or combatant.known or combatant.id in self.fight.record.seats

    def likely_actors(self) -> list[str]:
        """Whom a line is for if it does not say: those of the sender's who are awaited, or else all."""
        awaited = (self.prompt.combatant,) if self.prompt else self.fight.play.actors
        own = set(self.commands)
        return [each for each in awaited if each in own] or self.commands

    def lexicons(self, actor: str | None) -> list[Lexicon]:
        found = [self.grammar.actions, self.roster]
        if self.is_gm:
            found += (self.grammar.rulings, self.fight.play.content.cached(_conditions))
        if actor is not None:
            found.append(self._on_sheet(self.combatants[actor].sheet))
        if others := (*self._held(actor), *self._around()):
            found.append(lexicon_of(others))
        if most := max((len(parts_of(each.sheet)) for each in self.combatants.values()), default=0):
            found.append(_part_numbers(most))
        return found

    def named(self, group: str, thing_id: str) -> Named:
        content = self.fight.play.content
        entry = content.section(group).get(thing_id) if group in content.__struct_fields__ else None
        names = names_of(self.ruleset, thing_id) if entry is None else (thing_id, entry.name, entry.name_ja)
        return Meaning(Kind.THING, thing_id, group), names

    def _held(self, actor: str | None) -> Iterator[Named]:
        if actor is not None:
            combatant = self.combatants[actor]
            yield from (self.named("items", stack.item) for stack in combatant.pack)
            yield from (self.named("conditions", each.id) for each in combatant.conditions)

    def _around(self) -> Iterator[Named]:
        """Doors, and parts. A part's id is public, and its name only once the sheet is known."""
        for door in self.fight.play.map.doors:
            yield Meaning(Kind.THING, door.id, "doors"), (door.id,)
        for combatant in self.combatants.values():
            for part in parts_of(combatant.sheet):
                yield Meaning(Kind.THING, part.id, PARTS), (part.id, part.name * self.knows(combatant))

    def _on_sheet(self, sheet: Sheet) -> Lexicon:
        content, kept = self.fight.play.content, vars(sheet).get(_KEPT)
        if kept is None or kept[0] is not content:
            spellings = (it for meaning, names in self._listed(sheet) for it in spellings_of(meaning, names))
            kept = vars(sheet)[_KEPT] = content, Lexicon([*spellings, *_everyday(sheet)])
        lexicon: Lexicon = kept[1]
        return lexicon

    def _listed(self, sheet: Sheet) -> Iterator[Named]:
        """What the sheet lists that has a name of its own, or that some command has a field for."""
        for group, listed in asdict(sheet).items():
            if not isinstance(listed, tuple | Mapping) or group in (PARTS, "conditions"):
                continue
            for each in listed:
                if hasattr(each, "id") and hasattr(each, "name"):
                    yield Meaning(Kind.THING, each.id, group), (each.id, each.name)
                elif group in self.grammar.groups and isinstance(thing := getattr(each, "id", each), str):
                    yield self.named(group, thing)


def parts_of(sheet: Sheet) -> Sequence[Any]:
    """Each has an `id` and a `name`. A body of one part has none."""
    parts = getattr(sheet, PARTS, ())
    return (main, *parts) if parts and (main := getattr(sheet, "main_part", None)) else parts


def _everyday(sheet: Sheet) -> Iterator[Spelling]:
    yield from whole_words(Meaning(Kind.WHO, sheet.id, SELF), ONESELF)
    for weapon in getattr(sheet, "weapons", ()):
        if getattr(weapon, "kind", None) == "ranged":
            yield from whole_words(Meaning(Kind.THING, weapon.id, "weapons"), SHOOTING)


def _conditions(content: Content) -> Lexicon:
    named = (
        (Meaning(Kind.THING, it.id, "conditions"), (it.id, it.name, it.name_ja)) for it in content.conditions
    )
    return Lexicon(each for meaning, names in named for each in spellings_of(meaning, names))
