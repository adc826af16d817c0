"""A player character."""

from collections.abc import Iterator

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import MAX_NUMBER, Side, Stack
from ransen.domain.kernel.model.abilities.ability import MAX_METRES
from ransen.domain.kernel.model.pieces import HP, MP
from ransen.domain.sword_world.model.sheet import SwordSheet
from ransen.domain.sword_world.views import pieces
from ransen.domain.sword_world.words.cards import CARD_RANKS, CARDS
from ransen.services.imports.abilities.matching import Matcher
from ransen.services.imports.abilities.terms import SCHOOLS
from ransen.services.imports.typed import Ids, number
from ransen.services.imports.ytsheet.fields import Fields, of
from ransen.services.imports.ytsheet.learned import read_learned
from ransen.services.imports.ytsheet.weapons import read_weapons

MAX_DEFENSE_SETS = 20


def read_character(fields: Fields, matcher: Matcher) -> SwordSheet:
    level = fields.required("level", pieces.LEVEL.words, least=0)
    evasion, defense = _evasion_and_defense(fields)
    magic = _magic_powers(fields)
    weapons = tuple(read_weapons(fields, matcher.content))
    learned = read_learned(fields, matcher, level)
    fields.left_out(
        "Items other than cards, and further body parts. Add those you need to the sheet.",
        "カード以外の所持品と、追加の部位。必要なものはシートに追加してください。",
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
        schools=learned.schools,
        spells=learned.spells,
        feats=learned.feats,
        abilities=learned.abilities,
        weapons=weapons,
        pack=tuple(_cards(fields)),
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
    return fields.choose("defense_set", text, options, first) or first


def _magic_powers(fields: Fields) -> dict[str, int]:
    keys = {school: f"magicPower{short}" for school, (short, _, _) in SCHOOLS.items()}
    return {
        school: fields.required(key, of(school, pieces.MAGIC_POWER.words))
        for school, key in keys.items()
        if fields.text(key) and number(fields.text(key)) != 0
    }


def _cards(fields: Fields) -> Iterator[Stack]:
    """An alchemist's material cards, as the items `green-1` to `green-4` and so on."""
    for colour in CARDS:
        for rank, letters in enumerate(CARD_RANKS, 1):
            count = number(fields.text(f"card{colour[:3].title()}{letters}")) or 0
            if 0 < count <= MAX_NUMBER:
                yield Stack(f"{colour}-{rank}", count)
