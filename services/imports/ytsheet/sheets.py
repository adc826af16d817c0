"""Tells what a ytsheet2 file holds. The same site keeps items, spells and other games' characters."""

from ransen.domain.sword_world.model.content import SwordContent
from ransen.services.imports.reading import Findings, Reading, Unreadable
from ransen.services.imports.typed import quoted
from ransen.services.imports.ytsheet.character import read_character
from ransen.services.imports.ytsheet.fields import Fields
from ransen.services.imports.ytsheet.monster import read_monster

RULESET = "sword-world"
MONSTER = "m"
ONLY_IN_CHARACTERS = "vitResistTotal|mndResistTotal|mobilityTotal|monsterLore|weapon1Rate"

NO_SHEET = Unreadable.declare(
    "unreadable_file",
    "ytsheet2 gave no sheet, but said: {said}",
    "ゆとシートⅡはシートを返さず、次のように答えました：{said}",
)
UNKNOWN_JSON = Unreadable.declare(
    "unreadable_file",
    "The JSON is no Universal VTT map, and no Sword World character or monster of ytsheet2. "
    "On the sheet's page there, choose 出力 and then JSON.",
    "この JSON は、Universal VTT のマップでも、ゆとシートⅡのキャラクターや魔物でもありません。"
    "シートのページで「出力」から JSON を選んでください。",
)


def read_ytsheet(reading: Reading) -> Findings:
    fields, content = Fields(reading.data, reading.interview), reading.contents[RULESET]
    assert isinstance(content, SwordContent)
    if fields.text("type") == MONSTER or fields.text("monsterName"):
        sheet = read_monster(fields)
    elif fields.keys(ONLY_IN_CHARACTERS):
        sheet = read_character(fields, content)
    elif fields.text("result") not in ("", "OK"):
        raise NO_SHEET(said=quoted([fields.text("result")]))
    else:
        raise UNKNOWN_JSON()
    fields.report_unset()
    return Findings(RULESET, [sheet])
