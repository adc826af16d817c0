"""A Sword World combatant as the piece of a chat-based tabletop."""

from collections.abc import Iterator

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.dice.formula import parse
from ransen.domain.kernel.model.abilities.ability import MAX_METRES
from ransen.domain.kernel.model.pieces import Card, Gauge, PieceRules, Stat
from ransen.domain.sword_world.model.sheet import NEVER_CRITICAL, SIDES, SwordSheet, Weapon
from ransen.domain.sword_world.views.views import FighterView

LEVEL = Stat("level", Words("Level", "レベル"), least=0)
MOVE = Stat("move_m", Words("Move", "移動力"), 0, MAX_METRES, required=True)
FULL_MOVE = Stat("full_move_m", Words("Full move", "全力移動"), 0, MAX_METRES)
EVASION = Stat("evasion", Words("Evasion", "回避力"))
DEFENSE = Stat("defense", Words("Defense", "防護点"))
INITIATIVE = Stat("initiative", Words("Initiative", "先制力"))
LORE = Stat("lore", Words("Monster knowledge", "魔物知識"))
FORTITUDE = Stat("fortitude", Words("Fortitude", "生命抵抗力"))
WILLPOWER = Stat("willpower", Words("Willpower", "精神抵抗力"))
MAGIC_POWER = Stat("magic_power", Words("Magic power", "魔力"))
FAME = Stat("fame", Words("Fame", "知名度"))
WEAKNESS_VALUE = Stat("weakness_value", Words("Weakness value", "弱点値"))

ROLLED = (EVASION, FORTITUDE, WILLPOWER)
ROLLED_BY_PCS = (INITIATIVE, LORE)
STATS = (LEVEL, MOVE, FULL_MOVE, DEFENSE, *ROLLED, *ROLLED_BY_PCS, MAGIC_POWER, FAME, WEAKNESS_VALUE)


def card(fighter: FighterView) -> Card:
    sheet = fighter.sheet
    assert sheet is not None
    values = {stat.words.ja: getattr(sheet, stat.field) for stat in STATS}
    further = fighter.parts[1:]
    return Card(
        numbers={label: value for label, value in values.items() if value is not None},
        gauges=tuple(Gauge(f"{_label(sheet, part.id)}:HP", part.hp, part.max_hp) for part in further),
        palette=tuple(_palette(sheet)),
    )


def _label(sheet: SwordSheet, part_id: str | None) -> str:
    """A part's name, unless another has it too."""
    names = {part.id: part.name for part in sheet.parts}
    name = names[part_id or ""]
    return name if name and list(names.values()).count(name) == 1 else str(part_id)


def _palette(sheet: SwordSheet) -> Iterator[str]:
    for weapon in sheet.weapons:
        yield f"2D6{weapon.accuracy:+} 命中力／{weapon.name or weapon.id}"
        yield f"{_damage(weapon)} ダメージ／{weapon.name or weapon.id}"
    for stat in ROLLED + ROLLED_BY_PCS if sheet.pc else ROLLED:
        yield f"2D6{getattr(sheet, stat.field):+} {stat.words.ja}"
    for part in sheet.parts:
        yield f"2D6{part.evasion:+} {EVASION.words.ja}／{_label(sheet, part.id)}"


def _damage(weapon: Weapon) -> str:
    bonus = f"{weapon.bonus:+}" if weapon.bonus else ""
    if weapon.damage is not None:
        return f"{parse(weapon.damage, SIDES)}{bonus}"
    if weapon.power is not None:
        return f"K{weapon.power}[{min(weapon.critical, NEVER_CRITICAL)}]{bonus}"
    # A dice bot knows rows only by their power, so this one is read by hand.
    return f"2D6 威力表({','.join(map(str, weapon.power_row or ()))}){bonus} C値{weapon.critical}"


PIECES = PieceRules(STATS, card, dice_bot="SwordWorld2.5")
