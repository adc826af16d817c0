"""Writes the GM's commands that change the monsters' number, HP or shards."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle, islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ransen.domain.explain.usual_reasons import GMS_RULING
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.values import MAX_COMBATANTS, Side
from ransen.domain.kernel.board.footprints import Footprint
from ransen.domain.kernel.board.paths import nearest_free
from ransen.domain.kernel.engine.context import TableFacts
from ransen.domain.kernel.model.abilities.ability import MAX_RANK, AbilityRef, ref_of
from ransen.domain.kernel.model.abilities.uses import Body
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Fight
from ransen.domain.tactics.deadlocks.hindrances import cannot_fight
from ransen.services.base.errors import Unprocessable
from ransen.services.simulation.requests import CommandJson, Lever
from ransen.services.simulation.runs.counting import bodies_of
from ransen.services.simulation.runs.scenario import Scenario, variant_of
from ransen.services.tables.placing import copy_marks

SHARDS = "shards"
# Players read it, so it is the one that any of the GM's edits has when they type none.
REASON = GMS_RULING.en
HP_PERCENTS = range(5, 1001, 5)
# The search for a balance adds no more than this many monsters, or than three times their number.
MOST_ADDED = 30

NOT_STANDING = Unprocessable.declare(
    "unknown_combatant",
    "Nobody called '{combatant}' is standing at that moment. {hint}",
    "その時点で、「{combatant}」という戦える参加者はいません。{hint}",
)
NO_HOSTILES = Unprocessable.declare(
    "one_side", "No hostile combatant is standing at that moment.", "その時点で、戦える敵がいません。"
)
BOTH_SIDES = Unprocessable.declare(
    "both_sides", "Adjust combatants of one side at a time.", "一度に調整できるのは、片方の陣営だけです。"
)
NO_SHARDS = Unprocessable.declare(
    "no_shards",
    "The table's content has no ability made from the template `shards`. Add one, or adjust HP.",
    "卓のデータに、テンプレート「剣のかけら」から作った能力がありません。追加するか、HP で調整してください。",
)
OUT_OF_RANGE = Unprocessable.declare(
    "out_of_range",
    "`{by}` can be from {least} to {most} here, and not {value}.",
    "ここでの `{by}` は {least}～{most} です。{value} にはできません。",
)


class Span(NamedTuple):
    """The values that a lever can take, those that a search tries, and the one that it has now."""

    allowed: range
    searched: Sequence[int]
    now: int


class Adjuster:
    """Moves one lever for a group of combatants."""

    def __init__(self, fight: Fight, table: TableFacts, by: Lever, combatant_ids: Sequence[str]) -> None:
        self._base = Scenario(fight, table)
        self._fight, self._play, self._table, self._by = fight, fight.play, table, by
        self.group = [self._standing(each) for each in dict.fromkeys(combatant_ids)] or self._usual_group()
        if len({each.side for each in self.group}) > 1:
            raise BOTH_SIDES()
        self.span = self._span()

    def changes(self, value: int) -> list[CommandJson]:
        allowed = self.span.allowed
        if value not in allowed:
            raise OUT_OF_RANGE(by=self._by.value, least=allowed[0], most=allowed[-1], value=value)
        if self._by is Lever.COUNT:
            removed = [{"type": "Remove", "combatant": each.id} for each in self.group[value:]]
            added = list(islice(self._copies(), max(value - len(self.group), 0)))
            if (most := len(self.group) + len(added)) < value:
                raise OUT_OF_RANGE(by=self._by.value, least=allowed[0], most=most, value=value)
            return removed or added
        change = self._scale_hp if self._by is Lever.HP else self._set_shards
        return [command for who in self.group for command in change(who, value)]

    def _standing(self, combatant_id: str) -> Combatant:
        standing = {each.id: (each.name,) for each in self._play.combatants.values() if each.standing}
        if combatant_id not in standing:
            raise NOT_STANDING(combatant=combatant_id, hint=did_you_mean(combatant_id, standing))
        return self._play.combatants[combatant_id]

    def _usual_group(self) -> list[Combatant]:
        hostiles = [it for it in self._play.combatants.values() if it.side is Side.HOSTILE and it.standing]
        if not hostiles:
            raise NO_HOSTILES()
        if self._by is Lever.HP:
            return hostiles
        hostiles = [each for each in hostiles if not self._is_left_out(each)] or hostiles
        if self._by is Lever.SHARDS:
            return [max(hostiles, key=self._total_hp)]
        kinds: dict[str, list[Combatant]] = {}
        for each in hostiles:
            kinds.setdefault(each.sheet.kind or _stem(each.name), []).append(each)
        return max(kinds.values(), key=lambda kind: (len(kind), -self._total_hp(kind[0])))

    def _is_left_out(self, who: Combatant) -> bool:
        """No run has it take part, so changing it would change nothing."""
        return who.hidden and cannot_fight(self._base.ruleset, self._fight, who)

    def _total_hp(self, who: Combatant) -> int:
        return sum(body.max_hp for body in bodies_of(self._base.ruleset, who))

    def _span(self) -> Span:
        if self._by is Lever.HP:
            return Span(range(1, 10_001), HP_PERCENTS, 100)
        if self._by is Lever.SHARDS:
            held = self._shards_of(self.group[0])
            return Span(range(MAX_RANK + 1), range(MAX_RANK + 1), held.rank if held else 0)
        now, side = len(self.group), self.group[0].side
        least = int(sum(it.side is side and it.standing for it in self._play.combatants.values()) == now)
        fitting = sum(1 for _ in islice(self._copies(), max(MOST_ADDED, 3 * now)))
        return Span(range(least, MAX_COMBATANTS + 1), range(least, now + fitting + 1), now)

    def _copies(self) -> Iterator[CommandJson]:
        """As many as fit. Each stands as near as it can to one of the group, and is numbered after them."""
        everyone = self._play.combatants
        taken = [cell for each in everyone.values() if each.standing for cell in each.footprint.cells]
        ids, last_numbers = set(everyone), Counter(_stem(each)[:56] for each in everyone)
        names = [each.name for each in everyone.values()]
        for model in islice(cycle(self.group), MAX_COMBATANTS - len(everyone)):
            if (cell := nearest_free(self._play.map, model.position, taken, model.size)) is None:
                return
            taken += Footprint(cell, model.size).cells
            if model.hidden:
                copy_id, name = next(it for it in _lettered(model) if it[0] not in ids and it[1] not in names)
            else:
                stem = _stem(model.id)[:56]
                number = next(it for it in count(last_numbers[stem] + 1) if f"{stem}{it}" not in ids)
                last_numbers[stem] = number
                copy_id, name = f"{stem}{number}", _next_name(model.name, names)
            ids.add(copy_id)
            names.append(name)
            sheet = _json(model.sheet.for_copies()) | {"id": copy_id, "position": list(cell)}
            sheet |= {"name": name, "side": model.side.value, "hidden": model.hidden}
            yield {"type": "Join", "combatant": _without(sheet, "seat", "external_id")}

    def _scale_hp(self, who: Combatant, percent: int) -> list[CommandJson]:
        def scaled(hp: int) -> int:
            return hp if hp <= 0 else max(1, (hp * percent + 50) // 100)

        sheet, bodies = _json(who.sheet), bodies_of(self._base.ruleset, who)
        if all(scaled(body.max_hp) == body.max_hp for body in bodies):
            return []
        for written, body in zip((sheet, *sheet.get("parts", ())), bodies, strict=True):
            written |= {"hp": scaled(min(written["hp"], body.max_hp)), "max_hp": scaled(body.max_hp)}
        return self._edit(who, sheet, lambda before, _after: scaled(before.hp))

    def _set_shards(self, who: Combatant, number: int) -> list[CommandJson]:
        held = self._shards_of(who)
        if number == (held.rank if held else 0):
            return []
        abilities = [each for each in who.sheet.abilities if ref_of(each) != held]
        if number:
            abilities.append(replace(held or AbilityRef(self._shard_entries()[0]), rank=number))
        sheet = _json(replace(who.sheet, abilities=tuple(abilities)))
        return self._edit(who, sheet, lambda before, after: max(1, before.hp + after.max_hp - before.max_hp))

    def _shards_of(self, who: Combatant) -> AbilityRef | None:
        entries = self._shard_entries()
        return next((ref for ref in map(ref_of, who.sheet.abilities) if ref.id in entries), None)

    def _shard_entries(self) -> list[str]:
        entries = {**self._play.content.section("abilities"), **self._table.content.section("abilities")}
        if not (found := [key for key, each in entries.items() if each.template == SHARDS]):
            raise NO_SHARDS()
        return found

    def _edit(
        self, who: Combatant, sheet: CommandJson, hp_of: Callable[[Body, Body], int]
    ) -> list[CommandJson]:
        """An edit leaves the current HP alone, so rulings follow for each part whose HP should change."""
        ruling = {"combatant": who.id, "reason": REASON}
        commands: list[CommandJson] = [{"type": "EditCombatant", **ruling, "sheet": sheet}]
        edited = variant_of(self._fight, self._table, commands).changed.play.combatants[who.id]
        ruleset = self._base.ruleset
        for before, after in zip(bodies_of(ruleset, who), bodies_of(ruleset, edited), strict=True):
            if before.hp > 0 and (hp := min(hp_of(before, after), after.max_hp)) != after.hp:
                kind = {"type": "SetHp"} if after.id is None else {"type": "SetPartHp", "part": after.id}
                commands.append({**kind, **ruling, "hp": hp})
        return commands


def _stem(name: str) -> str:
    """Without the number that tells copies apart."""
    return name.rstrip("0123456789") or name


def _lettered(hidden: Combatant) -> Iterator[tuple[str, str]]:
    """Ids and names for copies of a hidden combatant, each with a letter in place of its own mark."""
    stem_id = re.sub(r"-[a-z]$|-?[0-9]+$", "", hidden.id)[:56]
    stem = re.sub(r" [A-Z]$| ?[0-9]+$", "", hidden.name)[:190]
    return ((f"{stem_id}-{mark.lower()}", f"{stem} {mark}") for mark in copy_marks(hidden=True))


def _next_name(name: str, taken: list[str]) -> str:
    """Numbered after its namesakes, and in the same way as they are."""
    stem = _stem(name)[:190]
    namesakes = sum(_stem(each)[:190].rstrip() == stem.rstrip() for each in taken)
    stem = stem if name[-1:].isdigit() else f"{stem} "
    return next(it for number in count(namesakes + 1) if (it := f"{stem}{number}") not in taken)


def _json(value: object) -> CommandJson:
    return msgspec.json.decode(msgspec.json.encode(value), type=CommandJson)


def _without(fields: CommandJson, *names: str) -> CommandJson:
    return {name: value for name, value in fields.items() if name not in names}
