"""Taking a sheet into a fight, and writing it out for the next."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from ransen.domain.kernel.abilities.checking import check_references
from ransen.domain.kernel.abilities.resources import name_of
from ransen.domain.kernel.abilities.scene import COUNTER
from ransen.domain.kernel.abilities.sheets import NO_SUCH_COUNTER, added_hp, resolved, with_abilities
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.model.abilities.ability import ref_of
from ransen.domain.kernel.model.abilities.effects import Rolled
from ransen.domain.sword_world.combat.checks import Stat
from ransen.domain.sword_world.combat.power import rolled_in, table_row
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.model.parts import bodies_of, require_part
from ransen.domain.sword_world.model.sheet import Part, SwordSheet, Weapon
from ransen.domain.sword_world.model.state import Fighter, SwordDraft

Body = TypeVar("Body", SwordSheet, Part)

# As many spells as a sheet can list.
MAX_LISTED = 300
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
CARRIED_UNLISTED = Refusal.declare(
    "bad_ability",
    "{combatant:who} carries the ability `{name}`, but `abilities` lacks it. List it, or take it out.",
    "{combatant:who}のシートに付属する能力「{name}」が、能力の一覧にありません。一覧に加えるか、削除してください。",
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
    _require_carried(draft, sheet)
    sheet = with_abilities(draft, sheet, [tag for weapon in sheet.weapons for tag in weapon.tags])
    listed = (*sheet.spells, *sheet.implied(draft.play.content))
    if listed and (spells := resolved(draft, sheet.id, listed, "spells")[:MAX_LISTED]) != sheet.spells:
        sheet = replace(sheet, spells=spells)
    who, content = Fighter(sheet=sheet, id=sheet.id), draft.play.content
    for part in [ref_of(each).part for each in sheet.spells] + [each.part for each in sheet.schools]:
        require_part(who, part)
    for weapon in sheet.weapons:
        _require_counter(draft, who, weapon)
    rows = {
        source.power: table_row(content, source.power, name)
        for name, source in _rolling(content, sheet)
        if source.power is not None and source.power_row is None
    }
    return Fighter(sheet=_with_added_hp(draft, who), power_rows=rows)


def _require_carried(draft: SwordDraft, sheet: SwordSheet) -> None:
    if not sheet.carried:
        return
    check_references(draft.ruleset, draft.play.content, "carried_abilities", sheet.carried)
    listed = {ref_of(each).id for each in sheet.abilities}
    for entry in sheet.carried:
        if entry.id not in listed:
            raise CARRIED_UNLISTED(combatant=sheet.id, name=entry.id)


def _require_counter(draft: SwordDraft, who: Fighter, weapon: Weapon) -> None:
    counters = list(draft.play.kit_of(who).counters)
    if (weapon.ammunition or "").startswith(COUNTER) and (
        name := name_of(weapon.ammunition or "")
    ) not in counters:
        raise NO_SUCH_COUNTER(combatant=who.id, name=name, value=1, hint=did_you_mean(name, counters))


def _rolling(content: SwordContent, sheet: SwordSheet) -> Iterator[tuple[str, Weapon | Rolled]]:
    for weapon in sheet.weapons:
        yield weapon.name or weapon.id, weapon
    entries = [
        *(content.section("spells")[ref_of(each).id] for each in sheet.spells),
        *(content.section("abilities")[ref_of(each).id] for each in sheet.abilities),
        *filter(None, (content.section("items").get(stack.item) for stack in sheet.pack)),
    ]
    for entry in entries:
        yield from ((entry.title, each) for each in rolled_in(entry))


def _with_added_hp(draft: SwordDraft, who: Fighter) -> SwordSheet:
    def grown(body: Body, part_id: str | None, is_main: bool) -> Body:
        added = added_hp(draft, who, part_id, is_main)
        if not (more := added - body.added_hp):
            return body
        max_hp = (body.hp if body.max_hp is None else body.max_hp) + more
        return replace(body, hp=body.hp + more, max_hp=max(max_hp, 0), added_hp=added)

    sheet = grown(who.sheet, who.sheet.main_part.id if who.sheet.parts else None, True)
    parts = tuple([grown(each, each.id, False) for each in sheet.parts])
    return sheet if parts == sheet.parts else replace(sheet, parts=parts)


def carry(was: Fighter, sheet: SwordSheet) -> SwordSheet:
    parts = []
    for part, now in zip(sheet.parts, bodies_of(was)[1:], strict=True):
        mp = {} if part.mp is None else {"mp": now.mp, "max_mp": now.max_mp}
        parts.append(replace(part, hp=now.hp, max_hp=now.max_hp, **mp))
    return replace(sheet, parts=tuple(parts))
