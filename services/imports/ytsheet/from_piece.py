"""A piece that ytsheet2 wrote for Udonarium or CCFOLIA, put back under the names of its sheet."""

import re
from collections.abc import Iterator

from ransen.services.imports.abilities.skills import MARK
from ransen.services.imports.abilities.terms import CRAFTS, SCHOOLS
from ransen.services.imports.interview import Interview
from ransen.services.imports.piece import Piece
from ransen.services.imports.ytsheet.fields import Fields
from ransen.services.imports.ytsheet.palette import Palette

Values = Iterator[tuple[str, str]]

CHECK = r"2[dD]6?\+(\S+) "
# Its palettes have these labels for the two resistances, and a variable for what is added to each.
SIGNATURE = re.compile(r"^2[dD]6?\+\S{1,200}\{精神抵抗修正\} 精神抵抗力", re.MULTILINE)
CLASSES = {name: short for short, name, _ in (*SCHOOLS.values(), *CRAFTS.values())}
GRIP = re.compile(r"(.*?)([12]H.?|[#＃])?")
# Added in play, and so no part of the sheet.
BUFFS = re.compile(r"\+\{[^{}]{0,20}修正\}|\{出目修正\}")


def is_from_ytsheet(piece: Piece) -> bool:
    return bool(SIGNATURE.search(piece.palette))


def fields_of(piece: Piece, interview: Interview, prefix: str) -> Fields:
    palette = Palette(BUFFS.sub("", piece.palette), {each.label: each.text for each in piece.values.values()})
    is_character = "冒険者レベル" in palette.variables
    values = dict(_character(piece, palette) if is_character else _monster(piece, palette))
    fields = Fields(values, interview, "piece", prefix, is_partial=True)
    if is_character:
        fields.left_out(
            "Feats, crafts and racial abilities that its palette does not name. The sheet's JSON has all.",
            "チャットパレットにない特技・技芸・種族特徴（シートの JSON ならすべて入ります）。",
        )
        fields.assumed("Its move is its agility.", "移動力は敏捷度と同じとしました。")
    return fields


def _best_check(palette: Palette, label: str) -> str:
    return max(
        filter(None, (palette.number(it[1]) for it in palette.find(CHECK + label))), key=int, default=""
    )


def _first_check(palette: Palette, label: str) -> str:
    return next((palette.number(found[1]) for found in palette.find(CHECK + label)), "")


def _character(piece: Piece, palette: Palette) -> Values:
    held = palette.variables
    yield from {
        "characterName": piece.name,
        "level": held["冒険者レベル"],
        "hpTotal": held.get("HP", ""),
        "mpTotal": held.get("MP", ""),
        "defenseTotal1Def": held.get("防護", ""),
        "defenseTotal1Eva": _first_check(palette, "回避力.*"),
        "vitResistTotal": _first_check(palette, "生命抵抗力"),
        "mndResistTotal": _first_check(palette, "精神抵抗力"),
        "mobilityTotal": palette.number("{敏捷度}+{敏捷度増強}") or held.get("敏捷度", ""),
        "initiative": _best_check(palette, "先制力")
        or _best_check(palette, "(?:スカウト|ウォーリーダー)運動"),
        "monsterLore": _best_check(palette, "魔物知識") or _best_check(palette, "(?:セージ|ライダー)知識"),
        "combatFeatsAuto": ",".join(found[1] for found in palette.find(rf"(?:{MARK})*《(.+?)》.*")),
    }.items()
    yield from ((f"lv{short}", held[name]) for name, short in CLASSES.items() if name in held)
    for short, _, magic in SCHOOLS.values():
        yield f"magicPower{short}", _first_check(palette, f"{magic}行使.*")
    damage = r"[kK]([^\s\[]*)\[([^\s\]]+)\](\S*) ダメージ(?:／.*)?"
    row = 0
    for line, following in zip(palette.lines, palette.lines[1:], strict=False):
        if aim := re.fullmatch(CHECK + "命中力(?:／(.*))?", line):
            row, blow, held_as = row + 1, re.fullmatch(damage, following), GRIP.fullmatch(aim[2] or "")
            assert held_as is not None
            yield from ((f"weapon{row}Name", held_as[1] or "武器"), (f"weapon{row}Usage", held_as[2] or ""))
            yield f"weapon{row}AccTotal", palette.number(aim[1])
            for column, place in (("Rate", 1), ("Crit", 2), ("DmgTotal", 3)):
                yield f"weapon{row}{column}", palette.number(blow[place] or "0") if blow else ""


def _monster(piece: Piece, palette: Palette) -> Values:
    held, memo = palette.variables, piece.notes.get("memo", "")
    yield from {
        "monsterName": piece.name,
        "type": "m",
        "lv": held.get("LV", ""),
        "vitResist": _first_check(palette, "生命抵抗力"),
        "mndResist": _first_check(palette, "精神抵抗力"),
        "skills": piece.notes.get("特殊能力") or "\n".join(_skills(palette)),
    }.items()
    for key, label in (("weakness", "弱点"), ("initiative", "先制値")):
        if found := re.search(label + r":(\S+)", memo):
            yield key, found[1]
    parts = [label.removesuffix(":HP") for label in held if label.endswith(":HP")]
    defenses = (
        held.get("防護")
        or held.get("メモ", "").removeprefix("防護:")
        or "".join(re.findall(r"防護:(\S+)", memo))
    )
    for row, part in enumerate(parts or [""], 1):
        listed = (each.removeprefix(part) for each in defenses.split("／") if each.startswith(part))
        columns = {
            "Style": held.get(f"部位{row}") or (f"（{part}）" if part else ""),
            "Hp": held.get(f"{part}:HP" if part else "HP", ""),
            "Mp": held.get(f"{part}:MP" if part else "MP", "0"),
            "Defense": next((each for each in listed if each.isdecimal()), ""),
            "Accuracy": held.get(f"命中{row}", ""),
            "Evasion": held.get(f"回避{row}", ""),
            "Damage": held.get(f"ダメージ{row}", ""),
        }
        yield from ((f"status{row}{column}", text) for column, text in columns.items())
    for row, (roll, item) in enumerate(piece.loot, 1):
        yield from ((f"loots{row}Num", roll), (f"loots{row}Item", item))


def _skills(palette: Palette) -> Iterator[str]:
    """A CCFOLIA piece has no skills text, but its palette has each heading and damage."""
    for line in palette.lines:
        if re.match(MARK, line):
            yield line
        elif blow := re.fullmatch(r"(\{\S+ダメージ\}) (\S*ダメージ)(?:／.*)?", line):
            yield f"「{palette.text(blow[1])}」点の{blow[2]}"
