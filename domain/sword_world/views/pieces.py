"""A Sword World combatant as the piece of a chat-based tabletop."""

from collections.abc import Iterator

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.dice.formula import parse
from ransen.domain.kernel.model.abilities.ability import MAX_METRES
from ransen.domain.kernel.model.abilities.effects import Damage, PowerRow, Rolled
from ransen.domain.kernel.model.abilities.quantities import number_of
from ransen.domain.kernel.model.pieces import AbilityUse, Card, Gauge, PieceRules, Stat, dice_command
from ransen.domain.sword_world.model.sheet import NEVER_CRITICAL, SIDES, SwordSheet, Weapon
from ransen.domain.sword_world.views.views import FighterView

HIGHEST_BOT_POWER = 100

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
    if weapon.damage is not None:
        return dice_command(parse(weapon.damage, SIDES), weapon.bonus)
    return _power_command(weapon.power, weapon.power_row, weapon.critical, weapon.bonus)


def _power_command(power: int | None, row: PowerRow | None, critical: int, bonus: int) -> str:
    added, critical = f"{bonus:+}" if bonus else "", min(critical, NEVER_CRITICAL)
    if power is not None and power <= HIGHEST_BOT_POWER:
        return f"K{power}[{critical}]{added}"
    # A dice bot knows rows only by their power, so this one is read by hand.
    named = f"威力表({','.join(map(str, row))})" if row else f"威力{power}"
    return f"2D6 {named}{added} C値{critical}"


def _base(use: AbilityUse, stat: str) -> int:
    by_school = use.sheet.magic_power_by_school if stat == MAGIC_POWER.field else {}
    return int(by_school.get(use.activity.school, use.value_of(stat)))


def _check(use: AbilityUse) -> str:
    added = _base(use, use.activity.check or "") + number_of(use.activity.check_modifier, use.value_of)
    return f"2D6{added:+}"


def _power_roll(use: AbilityUse, effect: Rolled) -> str:
    """S23: a spell adds its caster's magic power, and healing never crits."""
    bonus = number_of(effect.bonus, use.value_of)
    if use.activity.check == MAGIC_POWER.field:
        bonus += _base(use, MAGIC_POWER.field)
    critical = effect.critical if isinstance(effect, Damage) else NEVER_CRITICAL
    return _power_command(effect.power, effect.power_row, critical, bonus)


PIECES = PieceRules(STATS, card, dice_bot="SwordWorld2.5", check=_check, power_roll=_power_roll)
