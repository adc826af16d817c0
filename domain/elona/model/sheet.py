"""An Elona character or monster, as a client sends it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.elona.model.content import FEAT_ABILITIES, PHYSICAL, Metres
from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.secrecy import Visibility
from ransen.domain.kernel.base.values import Amount, Id, Name, Number, Plain
from ransen.domain.kernel.dice.formula import FormulaText, half_width, parse
from ransen.domain.kernel.model.abilities.effects import Effects
from ransen.domain.kernel.model.abilities.kit import Kit, Owned
from ransen.domain.kernel.model.abilities.when import Tags
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content, StatModifiers

HANDS = 2
MAX_WEAPONS = 50
UNARMED = "unarmed"
RULE_SKILLS = frozenset(
    {"tactics", "shooting", "evasion", "shield", "endurance", "perception", "stealth", "anatomy", "casting"}
)

Learnt = Annotated[tuple[Id, ...], Meta(max_length=200)]


class Feat(StrEnum):
    EVADE = "evade"
    SHIELD_EVADE = "shield_evade"
    SHIELD_BASH = "shield_bash"
    SHAMAN = "shaman"
    LAY_HANDS = "lay_hands"


class WeaponKind(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    THROWN = "thrown"
    SHIELD = "shield"


class Weapon(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """A weapon or shield. `hit` and `effects` go with its own attacks; `modifiers` apply while it is held.

    `ammunition` names the item in the pack that it shoots; without it, none is counted.
    """

    id: Id
    name: Name = ""
    kind: WeaponKind = WeaponKind.MELEE
    damage: FormulaText = "1D3"
    range_m: Metres | None = None
    element: Id = PHYSICAL
    hit: Number = 0
    two_handed: bool = False
    two_handed_damage: FormulaText | None = None
    ammunition: Id | None = None
    modifiers: StatModifiers = ()
    effects: Effects = ()
    tags: Tags = ()

    def validate(self) -> None:
        parse(self.damage)
        parse(self.two_handed_damage or self.damage)
        if self.kind in (WeaponKind.RANGED, WeaponKind.THROWN) and self.range_m is None:
            raise InvalidValue(
                f"The {self.kind} weapon {self.id!r} needs a `range_m`",
                "射撃・投擲武器には `range_m` が必要です",
                field="range_m",
            )


class Slot(StrEnum):
    BODY = "body"
    HEAD = "head"
    NECK = "neck"
    BACK = "back"
    ARMS = "arms"
    WAIST = "waist"
    LEGS = "legs"
    RING = "ring"


class Armour(Plain, frozen=True, kw_only=True, omit_defaults=True):
    """Its `modifiers` count while it is worn, on top of the sheet's `dv` and `pv`."""

    id: Id
    slot: Slot
    name: Name = ""
    worn: bool = True
    modifiers: StatModifiers = ()


class Held(Plain, frozen=True, omit_defaults=True):
    """A weapon, shield or item in hand. `loaded` means that its next round of ammunition is ready."""

    item: Id
    two_handed: bool = False
    ready: bool = True
    loaded: bool = False
    lit: bool = False
    charges: Amount | None = None


class ElonaSheet(Sheet, frozen=True, kw_only=True):
    """Without `hands`, the first weapon is held and ready, with the first shield if there is room.

    `owner` is the id of a pet's owner. `added_hp` is how much of its HP comes from its abilities.
    """

    speed: Annotated[int, Meta(ge=0, le=900)]
    dv: Amount = 0
    pv: Amount = 0
    level: Amount = 0
    skills: Annotated[Mapping[Id, Number], Meta(max_length=200)] = {}
    feats: Annotated[tuple[Feat, ...], Meta(max_length=20)] = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MAX_WEAPONS)] = ()
    armour: Annotated[tuple[Armour, ...], Meta(max_length=50)] = ()
    hands: Annotated[tuple[Held, ...], Meta(max_length=HANDS)] | None = None
    unarmed_damage: FormulaText = "1D3"
    spells: Learnt = ()
    owner: Id | None = None
    penalty_points: Amount = 0
    added_hp: Number = 0

    def kit(self, content: Content) -> Kit:
        """With the abilities that its feats stand for."""
        last = self._last_kit
        if last[0] is not content:
            feats = [it for it in self.feats if it in FEAT_ABILITIES]
            kit = Kit(self.abilities, content.section("abilities"))
            for feat in dict.fromkeys(feats):
                kit.add(Owned(FEAT_ABILITIES[feat], None, 1))
            last[:] = (content, kit)
        found: Kit = last[1]
        return found

    def validate(self) -> None:
        parse(self.unarmed_damage)
        for skill in self.skills:
            if skill != (meant := half_width(skill).strip().lower()) and meant in RULE_SKILLS:
                raise InvalidValue(
                    f"The rules would not find the skill {skill!r}. Write it as {meant!r}",
                    f"技能「{skill}」は「{meant}」と書いてください",
                    field="skills",
                )
        ids = [UNARMED, *(weapon.id for weapon in self.weapons), *(piece.id for piece in self.armour)]
        if len(set(ids)) < len(ids):
            raise InvalidValue(
                f"Each weapon and piece of armour needs an id of its own, and not {UNARMED!r}",
                f"武器と防具には、それぞれ別の ID（{UNARMED} 以外）を付けてください",
                field="weapons",
            )
        slots = [piece.slot for piece in self.armour if piece.worn]
        if len(set(slots)) < len(slots):
            raise InvalidValue(
                "Two pieces of armour are worn in one slot. Give one of them `worn`: false",
                "同じ部位に防具を 2 つ装備しています。片方の `worn` を外してください",
                field="armour",
            )

    def without_hidden(self, visibility: Visibility) -> Self:
        shown = super().without_hidden(visibility)
        return shown if self.owner is None or visibility.sees(self.owner) else replace(shown, owner=None)
