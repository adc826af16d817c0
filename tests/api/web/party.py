"""A small Sword World fight with abilities of every kind, of our own invention."""

from tests.support.client import ok


def made(id, name, name_ja, template, **given):
    return {"id": id, "name": name, "name_ja": name_ja, "template": template, "with": given}


FLARE = {"id": "flare", "name": "Flare", "name_ja": "火の輪", "range_m": 30, "radius_m": 3, "cost_mp": 4}
DART = {"id": "dart", "name": "Dart", "name_ja": "火の矢", "range_m": 30, "cost_mp": 3}
BURN = {"effects": [{"type": "damage", "formula": "2D6", "element": "fire"}]}
CONTENT = {
    "abilities": [
        made("wide", "Wide Swing", "大振り", "sweep", targets=3, damage=-3),
        made("heavy", "Heavy Blow", "強打", "power_attack", damage=4, evasion=-2),
        made("many", "Many", "数の拡大", "more_targets"),
        made("careful", "Careful", "制御", "spell_control"),
        made("luck", "Luck", "幸運", "turn_dice", uses=1),
        made("ward", "Ward Card", "守りの札", "boon_card")
        | {"with": {"card": "card", "stat": "defense", "value": "{rank}", "rounds": 3, "range_m": 9}},
        made("oath", "Oath", "誓い", "remind", text="Speak the oath.", on="turn_start"),
        made("stench", "Stench", "悪臭", "remind", text="All who are near feel sick.", on="round_start"),
    ],
    "spells": [FLARE | BURN, DART | BURN],
    "items": [
        made("stone", "Mana stone", "魔晶石", "mana_stone", mp=5),
    ],
}
AXE = {"id": "axe", "name": "Axe", "accuracy": 6, "damage": "2D6+5"}
HERO = {
    "id": "hero",
    "name": "Hero",
    "side": "friendly",
    "pc": True,
    "position": [2, 2],
    "hp": 900,
    "mp": 30,
    "move_m": 15,
    "initiative": 30,
    "weapons": [AXE],
    "spells": ["dart", "flare"],
    "reactions": "always",
    "abilities": ["wide", "heavy", "many", "careful", "ward", "oath"],
    "pack": [{"item": "stone"}, {"item": "card-1", "count": 2}, {"item": "card-2", "count": 2}],
}
FOE = {"side": "hostile", "hp": 200, "move_m": 9, "fixed": True, "evasion": 2}
IMP = FOE | {"id": "imp", "name": "Imp", "position": [2, 3], "weapons": [AXE | {"accuracy": 30}]}
DRAKE = FOE | {"id": "drake", "name": "Drake", "position": [3, 2], "abilities": ["stench"]}
DRAKE |= {
    "main_part": {"id": "head", "name": "Head", "core": True},
    "parts": [{"id": "wing", "name": "Wing", "hp": 150, "mp": 12}],
}


def ambush(table, seat, **hero):
    """It is the hero's turn, with the imp below and the drake to the right. Every sheet is open."""
    ok(table.gm.put(f"/v1/tables/{table.id}/content/sword-world", CONTENT))
    sheets = [HERO | {"seat": seat.id} | hero, IMP, DRAKE]
    fight = table.fight("sword-world", sheets, options={"open_sheets": True})
    fight.do("StartFight")
    return fight
