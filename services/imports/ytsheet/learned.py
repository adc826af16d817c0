"""What a character has learned: feats, crafts, racial abilities and spells. The sheet only names them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.sword_world.model.sheet import Feat, KnownSchool
from ransen.services.base.errors import TooLarge
from ransen.services.imports.abilities.matching import ALREADY_COUNTED, IN_TOTALS, SPELLS, TEMPLATES, Matcher
from ransen.services.imports.abilities.names import bare, key_of
from ransen.services.imports.abilities.review import ImportedAbility, Match
from ransen.services.imports.abilities.spells import spells_known
from ransen.services.imports.abilities.terms import CRAFTS, SCHOOLS
from ransen.services.imports.typed import is_blank, number, quoted
from ransen.services.imports.ytsheet.fields import Fields

MAX_NAMES = 300
FEAT, RACIAL, SECRET_ART, SPELL = "戦闘特技", "種族特徴", "秘伝", "魔法"
# The rules have these two built in. The second and third names are version 2.0's.
BUILT_IN = {
    "ターゲッティング": Feat.TARGETING,
    "精密射撃": Feat.TARGETING,
    "魔法誘導": Feat.TARGETING,
    "鷹の目": Feat.HAWK_EYE,
}
BUILT_IN_WORDS = {
    Feat.TARGETING: Words("Targeting", "ターゲッティング"),
    Feat.HAWK_EYE: Words("Hawk Eye", "鷹の目"),
}

TOO_MANY_NAMES = TooLarge.declare(
    "too_large",
    "The sheet has over {limit} feats and crafts.",
    "シートの特技と技芸が {limit} 個を超えています。",
)


@dataclass(frozen=True)
class Learned:
    feats: tuple[Feat, ...]
    abilities: tuple[str, ...]
    spells: tuple[str, ...]
    schools: tuple[KnownSchool, ...]


def read_learned(fields: Fields, matcher: Matcher, level: int) -> Learned:
    names = {key_of(name): (bare(name), kind) for name, kind in _names(fields, level) if key_of(name)}
    if len(names) > MAX_NAMES:
        raise TOO_MANY_NAMES(limit=MAX_NAMES)
    schools = tuple(KnownSchool(*each) for each in _school_levels(fields).items())
    feats, abilities, spells = set(), [], []
    for name, kind in names.values():
        if (feat := BUILT_IN.get(name)) is not None:
            feats.add(feat)
            review = ImportedAbility(id=None, name=name, match=Match.TEMPLATE)
            matcher.report(review).understood = [BUILT_IN_WORDS[feat]]
        elif kind == SPELL and (spell := matcher.on_table(name, SPELLS)) is not None:
            spells.append(spell.id)
            matcher.report(ImportedAbility(id=spell.id, name=name, match=Match.TABLE))
        else:
            counted = kind == FEAT and (template := TEMPLATES.find(name)) and template.id in IN_TOTALS
            if (ability := matcher.named(name, ALREADY_COUNTED if counted else kind).id) is not None:
                abilities.append(ability)
    for each in schools:
        known, said = spells_known(matcher.content, each)
        spells += known
        name = f"{SCHOOLS[each.school][2]}{each.level}レベル"
        matcher.report(ImportedAbility(id=None, name=name, match=Match.UNDERSTOOD, understood=[said]))
    return Learned(
        tuple(sorted(feats)),
        tuple(dict.fromkeys(abilities)),
        tuple(dict.fromkeys(spells))[:MAX_NAMES],
        schools,
    )


def _names(fields: Fields, level: int) -> Iterator[tuple[str, str]]:
    """Each name with its kind. A slot above the level of the character, or of its class, is only a plan."""
    slots = {found[0]: int(found[1]) for found in fields.keys(r"combatFeatsLv([0-9]{1,2})\D*")}
    planned = []
    for key in sorted(slots, key=lambda key: (slots[key], key)):
        if slots[key] <= level and (not key.endswith("bat") or _level(fields, "Bat")):
            yield fields.text(key), FEAT
        else:
            planned.append(fields.text(key))
    yield from ((name, FEAT) for name in fields.text("combatFeatsAuto").split(","))
    for craft, (short, _, kind) in CRAFTS.items():
        reached = _level(fields, short)
        extra = (f"{craft.lower()}Addition", f"buildupAdd{craft}")
        room = reached and reached + sum(number(fields.text(key)) or 0 for key in extra)
        for place, name in _numbered(fields, f"craft{craft}"):
            # An artisan above level 15 has more seals than levels.
            if place <= room + 2 * (reached > 15):
                yield name, kind
            else:
                planned.append(name)
    yield from ((name, SECRET_ART) for _, name in _numbered(fields, "mysticArts"))
    yield from (
        (name, SPELL) for prefix in ("mysticMagic", "magicGramarye") for _, name in _numbered(fields, prefix)
    )
    yield from (
        (name, RACIAL) for name in re.split(r"[\[\]［］]+", fields.text("raceAbility")) if not is_blank(name)
    )
    if names := quoted(filter(None, planned)):
        fields.left_out(f"Planned for a later level: {names}.", f"まだ習得していない予定の枠: {names}")


def _numbered(fields: Fields, prefix: str) -> list[tuple[int, str]]:
    return sorted((int(found[1]), fields.text(found[0])) for found in fields.keys(prefix + "([0-9]{1,3})"))


def _level(fields: Fields, short: str) -> int:
    return min(max(number(fields.text(f"lv{short}")) or 0, 0), 99)


def _school_levels(fields: Fields) -> dict[str, int]:
    """A wizard's level is the lower of the sorcerer's and the conjurer's. A grimoire's spells are listed."""
    levels = {
        school: _level(fields, short) for school, (short, _, _) in SCHOOLS.items() if school != "grimoire"
    }
    levels["wizard"] = min(levels["sorcerer"], levels["conjurer"])
    return {school: level for school, level in levels.items() if level}
