"""A combatant without its name, place or wounds. Alike combatants share one, and what is learnt of it."""

from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.base.values import CombatantState, FightStatus, Order, Side, Stack
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.engine.playbook import Playbook, Tool
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Combatant, Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Options, Play

T = TypeVar("T")

# These bound the memory. Nothing that is remembered changes a choice, so it can be dropped at any time.
MAX_ARENAS = 16
MAX_REMEMBERED = 4000
MAX_WORTHS = 8000
MAX_SHEETS = 512
# This bounds the work of one turn. A sheet's further tools are never chosen.
MAX_TOOLS = 96
ARENA_CELLS = 96
_SPARE_COUNT = 9

_encode = msgspec.msgpack.Encoder().encode


class _ByIdentity(Generic[T]):
    """A cache key for a value that cannot be hashed."""

    __slots__ = ("value",)

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.value is self.value


class Arena:
    """An empty field with a fight's content and options, where actions are tried out."""

    def __init__(self, ruleset: Ruleset, content: Content, options: Options) -> None:
        assert ruleset.playbook is not None
        self.ruleset = ruleset
        self.playbook: Playbook = ruleset.playbook
        self.play = replace(
            ruleset.blank.play,
            status=FightStatus.RUNNING,
            round=1,
            map=Map(ARENA_CELLS, ARENA_CELLS),
            content=content,
            options=options,
        )
        text = _encode(content)
        self._asks_for_hp = b"{hp}" in text or b".hp}" in text
        self.outcomes: dict[tuple[Any, ...], Any] = {}
        self.appraisals: dict[tuple[Any, ...], Any] = {}
        self.guesses: dict[tuple[Any, ...], Any] = {}
        self.worths: dict[tuple[Any, ...], Any] = {}
        self._profiles: dict[tuple[bytes, bytes], Profile] = {}

    def forget_if_full(self) -> None:
        if len(self.outcomes) + len(self._profiles) > MAX_REMEMBERED:
            self.outcomes, self.appraisals, self._profiles = {}, {}, {}
            self.worths, self.guesses = {}, {}
        elif len(self.worths) + len(self.guesses) > MAX_WORTHS:
            self.worths, self.guesses = {}, {}

    def profile_of(self, who: Combatant) -> "Profile":
        sheet, sheet_key = _anonymous(_ByIdentity(who.sheet))
        rested = self.playbook.at_rest(_generic(who, self._is_low(who)))
        key = sheet_key, _encode(rested)
        if (found := self._profiles.get(key)) is None:
            found = self._profiles[key] = Profile(self, replace(rested, sheet=sheet))
        return found

    def has_same_profile(self, was: Combatant, now: Combatant) -> bool:
        """A quick test, which is true for most of what a turn does to a combatant."""
        return differ_only_in_passing(was, now) and self._is_low(was) == self._is_low(now)

    def _is_low(self, who: Combatant) -> bool:
        """HP count only as low or not, and only where an ability might ask."""
        return self._asks_for_hp and bool(who.sheet.abilities) and 2 * who.hp <= who.max_hp


class Profile:
    def __init__(self, arena: Arena, combatant: Combatant) -> None:
        self.arena = arena
        self.combatant = combatant
        # Filled in by `appraising`.
        self.strength: Any = None
        self.threat: float | None = None

    @cached_property
    def tools(self) -> list[Tool]:
        if self.bare.combatant != self.combatant:
            return self.bare.tools
        return _first_of_each_part(list(self.arena.playbook.tools(self.arena.play, self.combatant)))

    @cached_property
    def can_help(self) -> bool:
        return any(not each.hostile for each in self.tools)

    @cached_property
    def reach_cells(self) -> int:
        return max((each.range_cells for each in self.tools if each.hostile), default=0)

    @cached_property
    def bare(self) -> "Profile":
        """Standing, with nothing on it."""
        changes = {"conditions": (), "modifiers": (), "effects": (), "state": CombatantState.ACTIVE}
        return self.arena.profile_of(replace(self.combatant, **changes))

    @cached_property
    def partner(self) -> "Profile":
        """The bare copy of itself that it is measured against."""
        if self.bare.combatant != self.combatant:
            return self.bare.partner
        return self.arena.profile_of(self.arena.playbook.sparring_partner(self.combatant))


def _first_of_each_part(tools: list[Tool]) -> list[Tool]:
    """The parts share `MAX_TOOLS`, so that one part's long list of spells leaves room for the others."""
    if len(tools) <= MAX_TOOLS:
        return tools
    by_part: dict[str | None, list[Tool]] = {}
    for tool in tools:
        by_part.setdefault(tool.part, []).append(tool)
    in_turns = [tool for row in zip_longest(*by_part.values()) for tool in row if tool is not None]
    return in_turns[:MAX_TOOLS]


def arena_of(ruleset: Ruleset, play: Play) -> Arena:
    arena = _arena(ruleset, _ByIdentity(play.content), play.options)
    arena.forget_if_full()
    return arena


@lru_cache(maxsize=MAX_ARENAS)
def _arena(ruleset: Ruleset, content: _ByIdentity[Content], options: Options) -> Arena:
    return Arena(ruleset, content.value, options)


@lru_cache(maxsize=MAX_SHEETS)
def _anonymous(sheet: _ByIdentity[Sheet]) -> tuple[Sheet, bytes]:
    blank = replace(sheet.value, id="", name="", position=(0, 0), seat=None, portrait=None, protects=None)
    return blank, _encode(blank)


def differ_only_in_passing(was: Combatant, now: Combatant) -> bool:
    """In nothing but their place, and the HP, MP and uses that are left."""
    return replace(now, position=was.position, hp=was.hp, mp=was.mp, uses=was.uses) == was


def _generic(who: Combatant, is_low: bool) -> Combatant:
    """It reacts whenever it can.

    It has plenty of each item that it has or had, so that using one up does not make it someone new.
    """
    items = (
        dict.fromkeys([each.item for each in who.sheet.pack + who.pack]) if who.sheet.pack or who.pack else ()
    )
    return replace(
        who,
        sheet=None,
        id="",
        side=Side.NEUTRAL,
        position=(0, 0),
        hp=max(who.max_hp // 2, 1) if is_low else who.max_hp,
        mp=who.max_mp,
        pack=tuple([Stack(item, _SPARE_COUNT) for item in items]),
        conditions=who.conditions and tuple([replace(it, failures=0, **_ENDLESS) for it in who.conditions]),
        modifiers=who.modifiers and tuple([replace(each, **_ENDLESS) for each in who.modifiers]),
        effects=who.effects and tuple([replace(each, by=None, **_ENDLESS) for each in who.effects]),
        hidden=False,
        known=True,
        reactions=Order.ALWAYS,
        orders={},
        ability_order=Order.ALWAYS,
        uses=(),
    )


_ENDLESS = {"until_round": None, "ends": None}
