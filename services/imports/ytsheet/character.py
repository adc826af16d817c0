"""A player character."""

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.model.pieces import HP, MP
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.model.sheet import MAX_METRES, Feat, SwordSheet
from ransen.domain.sword_world.views import pieces
from ransen.services.imports.typed import Ids, number, quoted
from ransen.services.imports.ytsheet.fields import Fields, of
from ransen.services.imports.ytsheet.weapons import read_weapons

MAX_DEFENSE_SETS = 20

# The second and third are version 2.0's.
FEATS = {
    "ターゲッティング": Feat.TARGETING,
    "精密射撃": Feat.TARGETING,
    "魔法誘導": Feat.TARGETING,
    "鷹の目": Feat.HAWK_EYE,
}
SCHOOLS = {
    "Sor": "sorcerer",
    "Con": "conjurer",
    "Pri": "priest",
    "Fai": "fairy_tamer",
    "Mag": "magitech",
    "Dem": "demon_ruler",
    "Dru": "druid",
    "Aby": "abyss_gazer",
    "Gri": "grimoire",
}


def read_character(fields: Fields, content: SwordContent) -> SwordSheet:
    level = fields.required("level", pieces.LEVEL.words, least=0)
    evasion, defense = _evasion_and_defense(fields)
    magic = _magic_powers(fields)
    fields.left_out(
        "Items, spells, techniques, racial traits and further body parts. Add those you need to the sheet.",
        "所持品・魔法・練技など・種族特徴・追加の部位。必要なものはシートに追加してください。",
    )
    return SwordSheet(
        id=Ids().of(fields.name),
        name=fields.name,
        side=Side.FRIENDLY,
        pc=True,
        position=(0, 0),
        level=level,
        hp=fields.required("hpTotal", HP.words, least=1),
        mp=fields.optional("mpTotal", MP.words, least=0) or 0,
        move_m=fields.required("mobilityTotal", pieces.MOVE.words, 0, MAX_METRES),
        full_move_m=fields.optional("mobilityFull", pieces.FULL_MOVE.words, 0, MAX_METRES),
        evasion=evasion,
        defense=defense,
        initiative=fields.optional("initiative", pieces.INITIATIVE.words) or 0,
        lore=fields.optional("monsterLore", pieces.LORE.words) or 0,
        fortitude=fields.optional("vitResistTotal", pieces.FORTITUDE.words) or 0,
        willpower=fields.optional("mndResistTotal", pieces.WILLPOWER.words) or 0,
        magic_power=max(magic.values(), default=0),
        magic_power_by_school=magic,
        feats=_feats(fields, level),
        weapons=tuple(read_weapons(fields, content)),
    )


def _evasion_and_defense(fields: Fields) -> tuple[int, int]:
    key = f"defenseTotal{_defense_set(fields)}"
    evasion = fields.optional(f"{key}Eva", pieces.EVASION.words)
    defense = fields.optional(f"{key}Def", pieces.DEFENSE.words)
    return evasion or 0, defense or 0


def _defense_set(fields: Fields) -> str:
    """A sheet totals several sets of armour, such as with and without a shield, in use or not."""
    in_use = {found[1] for found in fields.keys(r"defTotal(\d+)CheckArmour\d+") if fields.text(found[0])}
    options = {}
    for row in map(str, range(1, MAX_DEFENSE_SETS + 1)):
        if row in in_use or fields.text(f"evasionClass{row}"):
            eva, defense, note = (fields.text(f"defenseTotal{row}{part}") for part in ("Eva", "Def", "Note"))
            options[row] = Words(
                f"Evasion {eva}, defense {defense} {note}", f"回避力{eva}・防護点{defense} {note}"
            )
    first = next(iter(options), "1")
    if len(set(options.values())) < 2:
        return first
    text = Words("Which set of armour is worn?", "どの防具の組み合わせを使いますか？")
    return fields.interview.choose("defense_set", text, options, first) or first


def _magic_powers(fields: Fields) -> dict[str, int]:
    keys = {school: f"magicPower{short}" for short, school in SCHOOLS.items()}
    return {
        school: fields.required(key, of(school, pieces.MAGIC_POWER.words))
        for school, key in keys.items()
        if fields.text(key) and number(fields.text(key)) != 0
    }


def _feats(fields: Fields, level: int) -> tuple[Feat, ...]:
    """A slot above the character's level is only a plan."""
    slots = [found[0] for found in fields.keys(r"combatFeatsLv(\d{1,2})\D*") if int(found[1]) <= level]
    names = [*map(fields.text, slots), *map(str.strip, fields.text("combatFeatsAuto").split(","))]
    if others := quoted(name for name in names if name and name not in FEATS):
        fields.left_out(
            f"Feats, beyond what the totals include: {others}. Add those to declare as modifiers.",
            f"戦闘特技（合計値に含まれる分を除く）: {others}。宣言特技は修正として追加してください。",
        )
    return tuple(sorted({FEATS[name] for name in names if name in FEATS}))
