"""Taking a sheet into a fight, and writing it out for the next."""

from collections.abc import Iterator

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.model.content import lookup, require
from ransen.domain.sword_world.combat.checks import Stat
from ransen.domain.sword_world.combat.power import table_row
from ransen.domain.sword_world.model.content import Rolled, SwordContent
from ransen.domain.sword_world.model.parts import parts_of
from ransen.domain.sword_world.model.sheet import SwordSheet, Weapon
from ransen.domain.sword_world.model.state import Fighter, SwordDraft

_OF_AN_ATTACK = (Stat.ACCURACY, Stat.DAMAGE, Stat.CRITICAL)

NO_NEUTRALS = Refusal.declare(
    "no_neutrals",
    "There are two sides. Make {combatant:who} friendly or hostile.",
    "このシステムに中立はありません。{combatant:who}を味方か敵にしてください。",
    rule="S4",
)
NOT_A_STAT_OF_AN_ATTACK = Refusal.declare(
    "unknown_stat",
    "The `attack` of feat '{feat}' can modify only {choices}. Put the rest in `until_next_turn`.",
    "特技「{feat}」がその攻撃に付けられる修正は、{choices:term}だけです。"
    "ほかは「次の手番までの修正」に入れてください。",
)


def require_side(combatant_id: str, side: Side) -> None:
    if side is Side.NEUTRAL:
        raise NO_NEUTRALS(combatant=combatant_id)


def enlist(draft: SwordDraft, sheet: SwordSheet) -> Fighter:
    """S22: the rows that it needs of the power table are copied now."""
    require_side(sheet.id, sheet.side)
    for feat in sheet.declared_feats:
        for modifier in feat.until_next_turn:
            draft.ruleset.require_stat(modifier.stat)
        if any(modifier.stat not in _OF_AN_ATTACK for modifier in feat.attack):
            raise NOT_A_STAT_OF_AN_ATTACK(feat=feat.id, choices=tuple(_OF_AN_ATTACK))
    content = draft.play.content
    rows = {
        source.power: table_row(content, source.power, f"{what} of {sheet.id!r}")
        for what, source in _rolling(content, sheet)
        if source.power is not None and source.power_row is None
    }
    return Fighter(sheet=sheet, power_rows=rows)


def _rolling(content: SwordContent, sheet: SwordSheet) -> Iterator[tuple[str, Weapon | Rolled]]:
    for weapon in sheet.weapons:
        yield f"Weapon {weapon.id!r}", weapon
    for spell in sheet.spells:
        if isinstance(effect := require(content.spells, spell, "spell").effects[0], Rolled):
            yield f"Spell {spell!r}", effect
    for stack in sheet.pack:
        if (item := lookup(content.items, stack.item)) and isinstance(effect := item.effects[0], Rolled):
            yield f"Item {item.id!r}", effect


def carry(was: Fighter, sheet: SwordSheet) -> SwordSheet:
    wounded = zip(sheet.parts, parts_of(was)[1:], strict=True)
    return replace(sheet, parts=tuple(replace(part, hp=now.hp, max_hp=now.max_hp) for part, now in wounded))
