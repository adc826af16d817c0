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


def read_ytsheet(reading: Reading) -> Findings:
    fields, content = Fields(reading.data, reading.interview), reading.contents[RULESET]
    assert isinstance(content, SwordContent)
    if fields.text("type") == MONSTER or fields.text("monsterName"):
        sheet = read_monster(fields)
    elif fields.keys(ONLY_IN_CHARACTERS):
        sheet = read_character(fields, content)
    elif fields.text("result") not in ("", "OK"):
        raise Unreadable(f"ytsheet2 gave no sheet, but said: {quoted([fields.text('result')])}")
    else:
        raise Unreadable(
            "The JSON is no Universal VTT map, and no Sword World character or monster of ytsheet2."
            " On the sheet's page there, choose 出力 and then JSON."
        )
    fields.report_unset()
    return Findings(RULESET, [sheet])
