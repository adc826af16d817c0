"""The sheet of a character or a monster."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.values import MAX_NUMBER, Amount, Id, Name, Number, Plain
from ransen.domain.kernel.dice.formula import FormulaText, parse
from ransen.domain.kernel.model.abilities.ability import Ability, AbilityRef, AbilityRefs, Metres
from ransen.domain.kernel.model.abilities.effects import USUAL_CRITICAL, Critical, PowerNumber, PowerRow
from ransen.domain.kernel.model.abilities.when import Tag, Tags
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content, StatModifiers

SIDES = 6
# S22: no modifier takes a critical value below this.
LOWEST_MODIFIED_CRITICAL = 8
NEVER_CRITICAL = 13
MAX_WEAPONS = 50
MAX_FURTHER_PARTS = 30
MAX_LOOT_ROWS = 50

# A monster falls with any part whose `core` is true, or with all of those whose `core` is "all".
Core = bool | Literal["all"]


class Feat(StrEnum):
    TARGETING = "targeting"
    HAWK_EYE = "hawk_eye"


class WeaponKind(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"


def check_amount(row: PowerRow | None, power: int | None, formula: str | None, formula_field: str) -> None:
    """S22: what is rolled is a row of its own, a row of the table, or a plain formula."""
    if (formula is None) == (row is None and power is None):
        raise InvalidValue(
            f"Give either `{formula_field}`, or else `power_row` or `power`",
            f"`{formula_field}` か、`power_row` または `power` の、どちらか一方を指定してください",
            field=formula_field,
        )
    if formula is not None:
        parse(formula, SIDES)


class Weapon(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """It rolls `power_row`, the table's row for `power`, or the formula `damage`. `magic` ignores defense.

    Each attack spends one of `ammunition`: an item of the pack, or `counter:ID`.
    """

    id: Id
    name: Name = ""
    kind: WeaponKind = WeaponKind.MELEE
    accuracy: Number = 0
    range_m: Metres | None = None
    power_row: PowerRow | None = None
    power: PowerNumber | None = None
    damage: FormulaText | None = None
    critical: Critical = USUAL_CRITICAL
    bonus: Number = 0
    magic: bool = False
    element: Id | None = None
    part: Id | None = None
    tags: Tags = ()
    ammunition: Tag | None = None

    def validate(self) -> None:
        check_amount(self.power_row, self.power, self.damage, "damage")
        if (self.kind is WeaponKind.RANGED) != bool(self.range_m):
            raise InvalidValue(
                "A weapon has `range_m` if its `kind` is `ranged`, and only then",
                "`range_m` は、射撃武器にだけ、必ず指定してください",
                field="range_m",
            )


class DeclaredFeat(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """Modifiers that an attack may declare: some for that `attack`, some `until_next_turn`."""

    id: Id
    name: Name = ""
    attack: StatModifiers = ()
    until_next_turn: StatModifiers = ()


class MainPart(Plain, frozen=True, kw_only=True):
    """The part whose HP, evasion and defense are the sheet's own."""

    id: Id = "body"
    name: Name = ""
    core: Core = False


class Part(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """S25: a further part of a monster. Without `mp` of its own, it draws on the sheet's."""

    id: Id
    hp: Number
    name: Name = ""
    max_hp: Amount | None = None
    evasion: Number = 0
    defense: Number = 0
    core: Core = False
    mp: Amount | None = None
    max_mp: Amount | None = None
    added_hp: Number = 0

    def validate(self) -> None:
        if self.max_hp is not None and self.hp > self.max_hp:
            raise InvalidValue(
                "A part has more `hp` than `max_hp`", "部位の `hp` が `max_hp` を超えています", field="hp"
            )
        if self.max_mp is not None and (self.mp is None or self.mp > self.max_mp):
            raise InvalidValue(
                "A part with `max_mp` needs `mp`, and no more than that",
                "部位の `mp` は、`max_mp` 以下で指定してください",
                field="mp",
            )


class Weakness(Plain, frozen=True):
    """`to` is `accuracy`, `physical`, `magic`, `healing` that harms it, or an element such as `fire`."""

    to: Id
    bonus: Amount


class LootRow(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """A bound that is left out is open, so a row with neither is always found."""

    item: Id
    count: Annotated[int, Meta(ge=1, le=MAX_NUMBER)] = 1
    min_roll: Number | None = None
    max_roll: Number | None = None

    def validate(self) -> None:
        if self.min_roll is not None and self.max_roll is not None and self.min_roll > self.max_roll:
            raise InvalidValue(
                "`min_roll` is over `max_roll`", "`min_roll` が `max_roll` を超えています", field="min_roll"
            )


class KnownSchool(Plain, frozen=True, omit_defaults=True):
    """Its owner, or that `part` of a monster, knows the table's spells of the school up to the `level`."""

    school: Id
    level: Amount
    part: Id | None = None

    def spells_in(self, content: Content) -> list[Ability]:
        of_school = (each for each in content.section("spells").values() if each.school == self.school)
        return [each for each in of_school if each.level is not None and each.level <= self.level]


class SwordSheet(Sheet, frozen=True, kw_only=True):
    """A PC's `initiative` is added to 2D6; anyone else's is a total. `fixed` takes 7 in place of 2D6.

    Only a `sage` finds a weakness. Left out, it is true when `lore` is above 0.
    `carried_abilities` define those of its `abilities` that the table's content lacks.
    `added_hp` is how much of `max_hp` its abilities have added, so that they add it only once.
    """

    move_m: Metres
    full_move_m: Metres | None = None
    level: Amount | None = None
    fixed: bool = False
    evasion: Number = 0
    defense: Number = 0
    initiative: Number = 0
    lore: Number = 0
    sage: bool | None = None
    fortitude: Number = 0
    willpower: Number = 0
    loot_bonus: Number = 0
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MAX_WEAPONS)] = ()
    feats: Annotated[tuple[Feat, ...], Meta(max_length=10)] = ()
    declared_feats: Annotated[tuple[DeclaredFeat, ...], Meta(max_length=50)] = ()
    spells: AbilityRefs = ()
    schools: Annotated[tuple[KnownSchool, ...], Meta(max_length=100)] = ()
    carried_abilities: Annotated[tuple[Ability, ...], Meta(max_length=300)] = ()
    magic_power: Number = 0
    magic_power_by_school: Annotated[Mapping[Id, Number], Meta(max_length=20)] = {}
    fame: Number | None = None
    weakness_value: Number | None = None
    weakness: Weakness | None = None
    added_hp: Number = 0
    main_part: MainPart = MainPart()
    parts: Annotated[tuple[Part, ...], Meta(max_length=MAX_FURTHER_PARTS)] = ()
    loot: Annotated[tuple[LootRow, ...], Meta(max_length=MAX_LOOT_ROWS)] = ()

    @property
    def finds_weaknesses(self) -> bool:
        return self.lore > 0 if self.sage is None else self.sage

    @property
    def carried(self) -> tuple[Ability, ...]:
        return self.carried_abilities

    def without_carried(self) -> Self:
        return replace(self, carried_abilities=())

    def implied(self, content: Content) -> tuple[str | AbilityRef, ...]:
        known = ((spell.id, each.part) for each in self.schools for spell in each.spells_in(content))
        return tuple(spell if part is None else AbilityRef(spell, part) for spell, part in known)

    def for_copies(self) -> Self:
        # With no `fame` there is nothing to look up, and a `kind` would bring on a knowledge check.
        return self if self.fame is None else super().for_copies()

    def validate(self) -> None:
        part_ids = [self.main_part.id, *(part.id for part in self.parts)]
        _check_unique("parts", part_ids)
        _check_unique("weapons", (weapon.id for weapon in self.weapons))
        _check_unique("declared_feats", (feat.id for feat in self.declared_feats))
        for weapon in self.weapons:
            if weapon.part is not None and weapon.part not in part_ids:
                raise InvalidValue(
                    f"Weapon {weapon.id!r} is on a part {weapon.part!r} that the sheet lacks",
                    f"武器「{weapon.id}」の部位「{weapon.part}」がシートにありません",
                    value=weapon.part,
                )


def _check_unique(field: str, ids: Iterable[str]) -> None:
    seen = set()
    for each in ids:
        if each in seen:
            raise InvalidValue(
                f"`{field}` has the id {each!r} twice",
                f"`{field}` で ID「{each}」が重複しています",
                field=field,
            )
        seen.add(each)
