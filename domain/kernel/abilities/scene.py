"""A scene is one combatant in one situation. Conditions, quantities and stats are all worked out in one."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.abilities.tags import COMBATANT_TAGS, PREFIXED_COMBATANT_TAGS, SOURCE
from ransen.domain.kernel.base.values import Modifier, Modifiers, total
from ransen.domain.kernel.board.footprints import gap
from ransen.domain.kernel.dice.formula import Formula
from ransen.domain.kernel.engine.ability_rules import AbilityRules
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.mechanics.lasting import spend_use
from ransen.domain.kernel.mechanics.modifiers import lasting_modifiers, modifiers
from ransen.domain.kernel.model.abilities.ability import OTHERS, Bonus
from ransen.domain.kernel.model.abilities.active import ActiveEffect
from ransen.domain.kernel.model.abilities.kit import ANY_ACTION, Owned
from ransen.domain.kernel.model.abilities.quantities import bounded, formula_of, number_of
from ransen.domain.kernel.model.abilities.uses import Target, Use
from ransen.domain.kernel.model.abilities.when import When
from ransen.domain.kernel.model.combatant import Combatant

COUNTER = "counter:"
ITEM = "item:"
# The names of a quantity that every ruleset has: those of the situation, and those of a combatant.
SITUATION_NUMBERS = ("rank", "targets", "amount", "roll", "stacks", "round", "distance_m")
COMBATANT_NUMBERS = ("hp", "max_hp", "mp", "max_mp", "size", COUNTER, ITEM)
# Before a dot, they say whose number is meant.
OWNERS_OF_NUMBERS = ("other", "source", "subject")


class AbilityStat(StrEnum):
    """The stats that the interpreter itself reads. An action is refused while `barred` is above 0."""

    MAX_TARGETS = "max_targets"
    RANGE = "range_m"
    RADIUS = "radius_m"
    ROUNDS = "rounds"
    COST_MP = "cost_mp"
    SPARED = "spared"
    DECLARATIONS = "declarations"
    DAMAGE_TAKEN = "damage_taken"
    HEALING_TAKEN = "healing_taken"
    BARRED = "barred"


# A modifier that applies: its source, what it adds, the percentage that it takes, and the effect it is in.
_Applied = tuple[str, int, int | None, ActiveEffect | None]


class Scene(Struct, gc=False):
    """`who`, or its `part`, is dealing with `other`, in an action, roll or damage that has `tags`.

    `nested` is set while a modifier's own value is worked out, which then reads no other ability.
    Unless it `spends`, reading a stat uses up no effect.
    """

    draft: Draft[Any]
    who: Combatant
    part: str | None = None
    other: Combatant | None = None
    other_part: str | None = None
    tags: tuple[str, ...] = ()
    targets: int = 1
    amount: int = 0
    roll: int = 0
    rank: int = 1
    stacks: int = 1
    source: str | None = None
    subject: Target | None = None
    nested: bool = False
    spends: bool = True

    @property
    def rules(self) -> AbilityRules:
        return self.draft.ruleset.ability_rules

    def may_modify(self, *stats: str) -> bool:
        """A quick test, which is false where none of these stats has a modifier."""
        return may_modify(self.draft, self.who, self.other, stats)

    def reversed(self) -> "Scene":
        """The same situation, as the other sees it."""
        assert self.other is not None
        who, part = self.other, self.other_part
        return Scene(self.draft, who, part, self.who, self.part, self.tags, self.targets, self.amount)

    # Stats

    def stat(self, stat: str, base: Modifiers = ()) -> Modifiers:
        """`base`, and every modifier of the stat with its source.

        It spends the uses of those that have any.
        """
        draft, who, other = self.draft, self.who, self.other
        content, found = draft.play.content, base
        by_conditions = who.conditions and stat in content.modified_by_conditions
        if by_conditions or who.modifiers or who.sheet.modifiers or draft.situational:
            found += modifiers(draft, who, stat, self.part)
        on_sheets = stat in content.modified_by_abilities
        if not (on_sheets or who.effects or (other is not None and other.effects)):
            return found
        applied: list[_Applied] = []
        theirs: list[_Applied] = []
        if who.effects or (on_sheets and who.sheet.abilities and stat in who.sheet.kit(content).bonuses):
            applied = self._applying(stat)
        if other is not None and (
            other.effects
            or (on_sheets and other.sheet.abilities and stat in other.sheet.kit(content).on_others)
        ):
            theirs = self.reversed()._applying(OTHERS + stat)
        if not (applied or theirs):
            return found
        for holder, each in ((who, applied), (other, theirs)) if self.spends else ():
            for effect in {id(effect): effect for *_, effect in each if effect and effect.uses}.values():
                assert holder is not None
                spend_use(self.draft, holder.id, effect, self.rules.rule)
        return _with_terms(found, applied + theirs)

    def adjusted(self, stat: str, base: int) -> int:
        """A number, such as a range or a cost, after the modifiers of its stat, to which it is `{amount}`."""
        if not may_modify(self.draft, self.who, self.other, (stat,)):
            return bounded(base)
        scene = self if self.amount == base else replace(self, amount=base)
        return bounded(total(scene.stat(stat, (Modifier("base", base),))))

    def peek(self, stat: str, base: int) -> int:
        """Like `adjusted`, but it spends nothing, and leaves out what was given with the command."""
        if not may_modify(self.draft, self.who, None, (stat,)):
            return bounded(base)
        found = (Modifier("base", base), *lasting_modifiers(self.draft.play, self.who, stat, self.part))
        return bounded(total(found if self.nested else _with_terms(found, self._applying(stat))))

    def _applying(self, stat: str) -> list[_Applied]:
        applied: list[_Applied] = []
        if by_tag := self.draft.play.kit_of(self.who).bonuses.get(stat):
            counted = set()
            for tag, listed in by_tag.items():
                self.draft.checks += len(listed)
                for owned, bonus in listed if tag == ANY_ACTION or tag in self.tags else ():
                    # Two heads with one ability give its bonus once.
                    if id(bonus) not in counted and self._counts(owned, bonus):
                        counted.add(id(bonus))
                        applied.append(self._valued(owned.ability.id, bonus, owned.rank, None))
        for effect in self.who.effects:
            for bonus in effect.lasting.modifiers if self.covers(effect.part) else ():
                if bonus.stat == stat and self.within(effect).holds(bonus.when):
                    applied.append(self._valued(effect.ability, bonus, effect.rank, effect))
        return applied

    def _counts(self, owned: Owned, bonus: Bonus) -> bool:
        if owned.part is not None and not self.reaches_from(owned):
            return False
        if bonus.when is None:
            return True
        return (self if owned.rank == self.rank else replace(self, rank=owned.rank)).holds(bonus.when)

    def _valued(self, source: str, bonus: Bonus, rank: int, effect: ActiveEffect | None) -> _Applied:
        if type(bonus.value) is int and effect is None:
            return source, bonus.value, None, None
        scene = replace(self if effect is None else self.within(effect), rank=rank, nested=True)
        if bonus.percent is not None:
            return source, 0, max(scene.number(bonus.percent), 0), effect
        return source, scene.number(bonus.value or 0) * (effect.stacks if effect else 1), None, effect

    def within(self, effect: ActiveEffect) -> "Scene":
        return replace(self, rank=effect.rank, stacks=effect.stacks, source=effect.by)

    def covers(self, part: str | None) -> bool:
        """Whether something on that part, or with none on the whole body, bears on this scene."""
        return part is None or self.part is None or part == self.part

    def reaches_from(self, owned: Owned) -> bool:
        """An ability of a part works while that part has HP, and on it alone unless it
        says the whole body.
        """
        return self.alive(self.who, owned.part) and (owned.ability.whole_body or self.covers(owned.part))

    def alive(self, who: Combatant, part: str | None) -> bool:
        return part is None or any(each.id == part and each.hp > 0 for each in self.rules.bodies(who))

    # Conditions

    def holds(self, when: When | None) -> bool:
        if when is None:
            return True
        self.draft.checks += 1
        for tag in when.tags:
            if tag not in self.tags:
                return False
        for tag in when.other:
            if self.other is None or not self.has_tag(self.other, self.other_part, tag):
                return False
        for tag in when.own:
            if not self.has_tag(self.who, self.part, tag):
                return False
        if when.subject and not self._party_has("subject", when.subject):
            return False
        if when.source and not self._party_has("source", when.source):
            return False
        if when.test is not None and not replace(self, nested=True).number(when.test):
            return False
        if when.parts_alive and not all(self.alive(self.who, part) for part in when.parts_alive):
            return False
        if when.any_of and not any(map(self.holds, when.any_of)):
            return False
        if when.all_of and not all(map(self.holds, when.all_of)):
            return False
        return when.unless is None or not self.holds(when.unless)

    def _party_has(self, party: str, tags: tuple[str, ...]) -> bool:
        who, part = self._party(party)
        return who is not None and all(self.has_tag(who, part, tag) for tag in tags)

    def has_tag(self, who: Combatant, part: str | None, tag: str) -> bool:
        if tag in who.sheet.tags or (tag == SOURCE and who.id == self.source):
            return True
        if (built_in := COMBATANT_TAGS.get(tag)) is not None:
            return built_in(self.draft.play, who, self.who)
        prefix, colon, name = tag.partition(":")
        if colon and (prefixed := PREFIXED_COMBATANT_TAGS.get(prefix + colon)) is not None:
            return prefixed(who, part, name)
        for owned in self.draft.play.kit_of(who).grants.get(tag, ()):
            if Scene(self.draft, who, part).reaches_from(owned):
                return True
        for effect in who.effects:
            if tag in effect.lasting.grants and (part is None or effect.part in (None, part)):
                return True
        return self.rules.has_tag(self.draft.play, who, tag, self.who)

    # Quantities

    def number(self, quantity: int | str) -> int:
        return number_of(quantity, self._lookup)

    def formula(self, quantity: int | str) -> Formula:
        return formula_of(quantity, self._lookup, self.draft.ruleset.default_sides)

    def rolled(self, quantity: int | str) -> int:
        """For a step: it rolls whatever dice the quantity has."""
        formula = self.formula(quantity)
        return self.draft.roll_formula("amount", self.who.id, formula)[1] if formula.dice else formula.bonus

    def _lookup(self, name: str) -> int:
        self.draft.checks += 1
        if name == "round":
            return int(self.draft.play.round)
        if name == "distance_m":
            return gap(self.who.footprint, (self.other or self.who).footprint) * self.rules.cell_m
        if name in SITUATION_NUMBERS:
            return int(getattr(self, name))
        owner, dot, rest = name.partition(".")
        if not dot or owner not in OWNERS_OF_NUMBERS:
            return self.own_number(name)
        who, part = self._party(owner)
        return 0 if who is None else Scene(self.draft, who, part, nested=self.nested).own_number(rest)

    def _party(self, which: str) -> tuple[Combatant | None, str | None]:
        if which == "other":
            return self.other, self.other_part
        named = self.subject if which == "subject" else self.source and Target(self.source)
        return (self.draft.play.combatants.get(named.id), named.part) if named else (self.who, self.part)

    def own_number(self, name: str) -> int:
        who, play = self.who, self.draft.play
        if name.startswith(COUNTER):
            return int(play.counter_of(who, name.removeprefix(COUNTER)))
        if name.startswith(ITEM):
            return sum(stack.count for stack in who.pack if stack.item == name.removeprefix(ITEM))
        if name == "hp":
            self.draft.report_reading_hp(who.id)
        if name in COMBATANT_NUMBERS:
            return who.size if name == "size" else int(getattr(self.rules.body(who, self.part), name))
        plain = Scene(self.draft, who, self.part, nested=self.nested)
        base = self.rules.base_number(play, who, self.part, name)
        return plain.peek(name, base + (sum(_fixed_bonuses(plain, name)) if self.nested else 0))


def may_modify(draft: Draft[Any], who: Combatant, other: Combatant | None, stats: tuple[str, ...]) -> bool:
    if draft.situational:
        return True
    for effect in who.effects:
        for bonus in effect.lasting.modifiers:
            if bonus.stat in stats:
                return True
    if other is not None and other.effects:
        return True
    sheet, content = who.sheet, draft.play.content
    if who.conditions and not content.modified_by_conditions.isdisjoint(stats):
        return True
    for timed in who.modifiers:
        if timed.stat in stats:
            return True
    for standing in sheet.modifiers:
        if standing.stat in stats:
            return True
    if content.modified_by_abilities.isdisjoint(stats):
        return False
    if sheet.abilities and not sheet.kit(content).bonuses.keys().isdisjoint(stats):
        return True
    if other is None or not other.sheet.abilities:
        return False
    return not other.sheet.kit(content).on_others.isdisjoint(stats)


def _fixed_bonuses(scene: Scene, stat: str) -> Iterator[int]:
    """Those that are a plain number and have no condition."""
    for owned, bonus in scene.draft.play.kit_of(scene.who).bonuses.get(stat, {}).get(ANY_ACTION, ()):
        if type(bonus.value) is int and bonus.when is None and scene.reaches_from(owned):
            yield bonus.value


def _with_terms(found: Modifiers, applied: list[_Applied]) -> Modifiers:
    """A percentage is written as the difference that it makes, so that the terms still add up."""
    found += tuple([Modifier(source, value) for source, value, percent, _ in applied if percent is None])
    for source, _, percent, _ in applied:
        if percent is not None:
            so_far = total(found)
            found += (Modifier(source, bounded(-(-so_far * percent // 100)) - so_far),)
    return found


def scene_of(draft: Draft[Any], use: Use, target: Target | None = None) -> Scene:
    """The user's scene. Its other is the target, or for an effect on itself whoever else is involved."""
    other = target if target is not None and target.id != use.actor else use.other or target
    combatants = draft.play.combatants
    return Scene(
        draft,
        combatants[use.actor],
        use.part,
        combatants.get(other.id) if other else None,
        other.part if other else None,
        use.tags,
        use.targets,
        use.amount,
        rank=use.rank,
        stacks=use.stacks,
        source=use.source,
    )
