"""A Sword World 2 character from キャラクター保管所 (vampire-blood), put under ytsheet2's names."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec import Raw

from ransen.services.imports.abilities.terms import SCHOOLS
from ransen.services.imports.reading import Findings, Reading, Unreadable
from ransen.services.imports.typed import number, quoted
from ransen.services.imports.ytsheet.fields import MAX_TEXT_CHARS, Fields, decode_fields, shown
from ransen.services.imports.ytsheet.sheets import findings_of

MAX_ROWS = 100
CLASSES = {"Fig": 1, "Gra": 2, "Fen": 3, "Sho": 4, "Sor": 5, "Con": 6, "Pri": 7, "Fai": 8, "Mag": 9}
CLASSES |= {"Sco": 10, "Ran": 11, "Sag": 12, "Enh": 13, "Bar": 14, "Alc": 15, "Rid": 16, "Dem": 17}
CLASSES |= {"War": 18, "Mys": 19, "Phy": 20, "Gri": 21, "Art": 22, "Ari": 23, "Dru": 24}
TOTALS = {
    "level": "lv",
    "hpTotal": "HP",
    "mpTotal": "MP",
    "mobilityTotal": "ido",
    "mobilityFull": "zenryoku_ido",
}
TOTALS |= {"vitResistTotal": "life_resist", "mndResistTotal": "mental_resist"}
TOTALS |= {"defenseTotal1Eva": "kaihi", "defenseTotal1Def": "bougo", "id": "data_id"}
LISTS = {
    "craftEnhance": "ES",
    "craftSong": "JK",
    "craftRiding": "KG",
    "craftAlchemy": "HJ",
    "craftCommand": "HO",
}
LISTS |= {"craftDivination": "UR", "craftPotential": "MS", "craftDignity": "KK", "craftSeal": "JI"}
LISTS |= {"magicGramarye": "skill"}
WEAPON = {"Name": "name", "Usage": "yoho", "Category": "cate", "Note": "memo", "Rate": "iryoku"}
WEAPON |= {"Crit": "critical", "AccTotal": "hit", "DmgTotal": "damage"}
RANKS = {"1": "Ⅰ", "2": "Ⅱ", "3": "Ⅲ", "4": "Ⅳ", "5": "Ⅴ"}
AGILITY, INTELLIGENCE = "NP2", "NP5"

OTHER_GAME = Unreadable.declare(
    "unreadable_file",
    "This sheet of キャラクター保管所 is for the game {game}. Only Sword World 2.0 and 2.5 are read.",
    "このキャラクター保管所のシートは {game} 用です。読み込めるのはソード・ワールド2.0と2.5だけです。",
)


class Stored:
    """The site's JSON has a text for each box, and a list of texts for each column of a table."""

    def __init__(self, values: Mapping[str, Raw]) -> None:
        self._values = values

    def text(self, key: str) -> str:
        return shown(self._values.get(key, ""), MAX_TEXT_CHARS).strip()

    def number(self, key: str) -> int:
        return number(self.text(key)) or 0

    def column(self, key: str) -> list[str]:
        raw = bytes(self._values.get(key, b"[]"))
        cells = msgspec.json.decode(raw, type=list[Raw]) if raw.startswith(b"[") else [Raw(raw)]
        return [shown(cell, MAX_TEXT_CHARS).strip() for cell in cells[:MAX_ROWS]]


def read_vampire_blood(reading: Reading) -> Findings:
    stored = Stored(decode_fields(reading.data))
    game = stored.text("game")
    if not (game.startswith("swordworld2") if game else stored.text("V_GLv1") or stored.column("arms_name")):
        raise OTHER_GAME(game=quoted([game or "?"]))
    fields = Fields(dict(_values(stored)), reading.interview, "vampire-blood")
    fields.left_out(
        "Racial abilities: the file does not list them.", "種族特徴（ファイルに記載がありません）。"
    )
    return findings_of(fields, reading.matcher)


def _values(stored: Stored) -> Iterator[tuple[str, str]]:
    yield "characterName", stored.text("pc_name") or stored.text("data_title")
    yield from ((ours, stored.text(theirs)) for ours, theirs in TOTALS.items())
    levels = {short: stored.number(f"V_GLv{place}") for short, place in CLASSES.items()}
    yield from ((f"lv{short}", str(level)) for short, level in levels.items())
    for short, _, _ in SCHOOLS.values():
        if levels.get(short):
            yield f"magicPower{short}", stored.text(f"maryoku{CLASSES[short]}")
    yield "initiative", _check(stored, max(levels["Sco"], levels["War"]), AGILITY, "sensei_mod")
    yield (
        "monsterLore",
        _check(stored, max(levels["Sag"], levels["Rid"]), INTELLIGENCE, "mamono_chishiki_mod"),
    )
    ranks = dict(enumerate(stored.column("ST_tlv")))
    feats = [name + RANKS.get(ranks.get(at, ""), "") for at, name in enumerate(stored.column("ST_name"))]
    slots, level = dict(enumerate(map(number, stored.column("ST_lv")))), number(stored.text("lv"))
    learned = [name for at, name in enumerate(feats) if level is None or (slots.get(at) or 0) <= level]
    yield "combatFeatsAuto", ",".join(learned)
    for ours, theirs in LISTS.items():
        yield from ((f"{ours}{at}", name) for at, name in enumerate(stored.column(f"{theirs}_name"), 1))
    # The site fills in the totals of a row that has no weapon.
    used = [at for at, name in enumerate(stored.column("arms_name")) if name]
    for ours, theirs in WEAPON.items():
        cells = dict(enumerate(stored.column(f"arms_{theirs}")))
        yield from ((f"weapon{row}{ours}", cells.get(at, "")) for row, at in enumerate(used, 1))


def _check(stored: Stored, class_level: int, score: str, modifier: str) -> str:
    """A class's level and the score's bonus. Without the class, the check is 2D6 alone."""
    base = class_level + stored.number(score) // 6 if class_level else 0
    return str(base + stored.number(modifier))
