"""Content is data that a table supplies: lists of entries, laid over a ruleset's starter set by id."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from hashlib import sha256
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args
from weakref import WeakValueDictionary

import msgspec
from msgspec import Meta
from msgspec.structs import astuple, fields

from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Plain, StatModifier
from ransen.domain.kernel.model.abilities.ability import OTHERS, Ability, Counter, Triggers, Whose
from ransen.domain.kernel.model.abilities.templates import Templates
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.entry import Entry as Entry

MAX_ENTRIES = 2000

StatModifiers = Annotated[tuple[StatModifier, ...], Meta(max_length=50)]

UNKNOWN_CONTENT = Refusal.declare(
    "unknown_content",
    "The fight's content has no {what} '{entry}'. Add it to the table's, and send LoadContent.",
    "この戦闘のデータに、{what:term}「{entry}」はありません。卓のデータに追加してから取り込んでください。",
)


class ConditionRule(Entry, frozen=True, kw_only=True):
    """On a monster with parts it belongs to the part that got it, unless it says `whole_body`."""

    modifiers: StatModifiers = ()
    triggers: Triggers = ()
    whole_body: bool = False
    cannot_act: bool = False
    cannot_move: bool = False
    ends_on_damage: bool = False


class Creature(Entry, frozen=True, kw_only=True):
    """What an ability can summon. Its `sheet` has no `id`, `side` or `position`."""

    sheet: Mapping[str, Any]


E = TypeVar("E", bound=Entry)
T = TypeVar("T")


class Content(Plain, frozen=True, kw_only=True, omit_defaults=True, gc=True, dict=True, weakref=True):
    """A table's or a fight's content.

    Every field, here and in a ruleset's subclass, is a section: a tuple of entries that is empty by default.
    A fight copies from its table only the entries that it refers to, except for the sections in `kept_whole`,
    which it copies in full.
    """

    ability_sections: ClassVar[tuple[str, ...]] = ()
    kept_whole: ClassVar[tuple[str, ...]] = ()
    templates: ClassVar[Templates] = {}

    conditions: tuple[ConditionRule, ...] = ()

    @cached_property
    def _by_id(self) -> dict[str, dict[str, Any]]:
        return {name: {each.id: each for each in getattr(self, name)} for name in self.__struct_fields__}

    @cached_property
    def _cache(self) -> dict[object, Any]:
        return {}

    def cached(self, build: Callable[[Self], T]) -> T:
        """Returns `build(self)`, which is computed only once for this content."""
        if build not in self._cache:
            self._cache[build] = build(self)
        return cast(T, self._cache[build])

    def section(self, name: str) -> Mapping[str, Any]:
        """Its entries by id. A section that the ruleset lacks is empty."""
        return self._by_id.get(name) or {}

    def require(self, section: str, entry_id: str, what: str) -> Any:
        if (entry := self.section(section).get(entry_id)) is None:
            raise UNKNOWN_CONTENT(what=what, entry=entry_id)
        return entry

    def power_row(self, power: int) -> tuple[int, ...] | None:
        """The power table's results for the rolls 3 to 12, for a free roll such as `K20`. None if absent."""
        return None

    def any_ability(self, entry_id: str) -> Ability | None:
        """The ability, spell or item with this id, if there is one."""
        return next((it for name in self.ability_sections if (it := self.section(name).get(entry_id))), None)

    @classmethod
    def entry_type(cls, section: str) -> Any:
        return _entry_types(cls)[section]

    @cached_property
    def watched(self) -> frozenset[On]:
        """The moments at which some ability triggers on what happens to someone other than its owner."""
        return frozenset(self.watchers)

    @cached_property
    def watchers(self) -> Mapping[On, set[frozenset[str]]]:
        """For each moment in `watched`, the sets of tags that its triggers require."""
        found: dict[On, set[frozenset[str]]] = {}
        for trigger in (it for each in self.sheet_abilities for it in each.triggers):
            if trigger.whose is not Whose.SELF:
                found.setdefault(trigger.on, set()).add(frozenset(trigger.when.tags if trigger.when else ()))
        return found

    @cached_property
    def watched_by_conditions(self) -> frozenset[On]:
        return frozenset(trigger.on for each in self.conditions for trigger in each.triggers)

    @property
    def sheet_abilities(self) -> tuple[Ability, ...]:
        """The entries that a sheet can list in its `abilities`. Spells and items are not among them."""
        return tuple(self.section("abilities").values()) if self.ability_sections else ()

    @cached_property
    def heard(self) -> frozenset[On]:
        """The moments at which any ability or condition has a trigger. All others can be skipped."""
        return self.watched_by_conditions | {it.on for each in self.sheet_abilities for it in each.triggers}

    @cached_property
    def modified_by_abilities(self) -> frozenset[str]:
        """The stats that the abilities of any sheet could modify, for their owner or for another."""
        stats = {it.stat for each in self.sheet_abilities for it in each.modifiers}
        return frozenset(stats | {each.removeprefix(OTHERS) for each in stats})

    @cached_property
    def modified_by_conditions(self) -> frozenset[str]:
        return frozenset(it.stat for each in self.conditions for it in each.modifiers)

    @cached_property
    def counters(self) -> Mapping[str, Counter]:
        abilities = (each for name in self.ability_sections for each in getattr(self, name))
        return {counter.id: counter for each in abilities for counter in each.counters}

    def validate(self) -> None:
        for section, entries in zip(self.__struct_fields__, astuple(self), strict=True):
            if len(entries) > MAX_ENTRIES:
                raise InvalidValue(
                    f"`{section}` has more than {MAX_ENTRIES:,} entries",
                    f"`{section}` の項目は {MAX_ENTRIES:,} 個までです",
                )
            seen = set()
            for entry in entries:
                if entry.id in seen:
                    raise InvalidValue(
                        f"`{section}` has two entries with the id {entry.id!r}",
                        f"`{section}` に ID「{entry.id}」の項目が2つあります",
                    )
                seen.add(entry.id)

    def overlaid(self, other: Self) -> Self:
        sections = zip(self.__struct_fields__, astuple(self), astuple(other), strict=True)
        merged = {name: tuple({e.id: e for e in (*old, *new)}.values()) for name, old, new in sections}
        return type(self)(**merged)

    def check(self) -> None:
        """Raises `Refusal`, naming the entry and the field, if an entry refers to one that is missing."""


class AbilityContent(Content, frozen=True, kw_only=True):
    """The content of a ruleset that has abilities. `tags` are the table's own, for sheets and weapons."""

    ability_sections: ClassVar[tuple[str, ...]] = ("abilities",)

    abilities: tuple[Ability, ...] = ()
    tags: tuple[Entry, ...] = ()
    creatures: tuple[Creature, ...] = ()


@cache
def _entry_types(kind: type[Content]) -> dict[str, Any]:
    return {field.name: get_args(field.type)[0] for field in fields(kind)}


def lookup(entries: Iterable[E], entry_id: str) -> E | None:
    for entry in entries:
        if entry.id == entry_id:
            return entry
    return None


def require(entries: Iterable[E], entry_id: str, what: str) -> E:
    if (entry := lookup(entries, entry_id)) is None:
        raise UNKNOWN_CONTENT(what=what, entry=entry_id)
    return entry


_held: WeakValueDictionary[tuple[type[Content], bytes], Content] = WeakValueDictionary()


def interned(content: Content) -> Content:
    """Returns one shared object for equal contents, to save memory. It is freed once no fight uses it."""
    return _held.setdefault((type(content), sha256(msgspec.json.encode(content)).digest()), content)
