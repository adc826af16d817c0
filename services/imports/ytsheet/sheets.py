"""Tells what a ytsheet2 file holds. The same site keeps items, gods and other games' characters."""

from collections.abc import Mapping

from msgspec import Raw

from ransen.domain.sword_world.model.sheet import SwordSheet
from ransen.services.imports.abilities.matching import ABILITIES, SPELLS, Matcher
from ransen.services.imports.abilities.spells import Listing, add_listing
from ransen.services.imports.abilities.terms import CRAFTS
from ransen.services.imports.reading import SWORD_WORLD_ID, Findings, Reading, Unreadable
from ransen.services.imports.typed import one_line, quoted
from ransen.services.imports.ytsheet.character import read_character
from ransen.services.imports.ytsheet.fields import MAX_LONG_TEXT_CHARS, Fields, decode_fields, shown
from ransen.services.imports.ytsheet.monster import read_monster

MONSTER = "m"
ONLY_IN_CHARACTERS = "vitResistTotal|mndResistTotal|mobilityTotal|monsterLore|weapon1Rate"
CRAFT_CLASSES = {"終律", "陣率", *(craft for _, _, craft in CRAFTS.values())}
ACTIONS = {"Major": "major", "Minor": "minor", "Setup": "opening", "Passive": "passive"}

NO_SHEET = Unreadable.declare(
    "unreadable_file",
    "ytsheet2 gave no sheet, but said: {said}",
    "ゆとシートⅡはシートを返さず、次のように答えました：{said}",
)
UNKNOWN_JSON = Unreadable.declare(
    "unreadable_file",
    "The JSON is no Universal VTT map, and no Sword World character, monster or spell of ytsheet2. "
    "On the sheet's page there, choose 出力 and then JSON.",
    "この JSON は、Universal VTT のマップでも、ゆとシートⅡのキャラクター・魔物・魔法でもありません。"
    "シートのページで「出力」から JSON を選んでください。",
)
BAD_SPELL = Unreadable.declare(
    "unreadable_file",
    "The spell cannot be used as it is written. {cause}",
    "この魔法は、このままでは使えません。{cause}",
)


def read_ytsheet(reading: Reading) -> Findings:
    values = decode_fields(reading.data)
    if (
        one_line(shown(values.get("magicName", ""), 100))
        and shown(values.get("category", "magic"), 9) == "magic"
    ):
        _read_spell(values, reading.matcher)
        return Findings(SWORD_WORLD_ID)
    fields = Fields(values, reading.interview)
    if not (_is_monster(fields) or fields.keys(ONLY_IN_CHARACTERS)):
        said = fields.text("result")
        raise UNKNOWN_JSON() if said in ("", "OK") else NO_SHEET(said=quoted([said]))
    return findings_of(fields, reading.matcher)


def findings_of(fields: Fields, matcher: Matcher) -> Findings:
    sheet = read_sheet(fields, matcher)
    return Findings(SWORD_WORLD_ID, [sheet], origins={sheet.id: fields.origin})


def read_sheet(fields: Fields, matcher: Matcher) -> SwordSheet:
    sheet = (read_monster if _is_monster(fields) else read_character)(fields, matcher)
    fields.report_unset()
    return sheet


def _is_monster(fields: Fields) -> bool:
    return fields.text("type") == MONSTER or bool(fields.text("monsterName"))


def _read_spell(values: Mapping[str, Raw], matcher: Matcher) -> None:
    def box(name: str) -> str:
        return shown(values.get(f"magic{name}", ""), MAX_LONG_TEXT_CHARS if name == "Effect" else 200).strip()

    listing = Listing(
        name=box("Name"),
        school=box("Class"),
        level=box("Level"),
        use=next((use for mark, use in ACTIONS.items() if box(f"ActionType{mark}") not in ("", "0")), ""),
        cost=box("Cost"),
        target=box("Target"),
        range=box("Range"),
        shape=box("Form"),
        duration=box("Duration"),
        resist=box("Resist"),
        element=box("Element"),
        text=box("Effect") or box("Summary"),
    )
    is_craft = any(craft in listing.school for craft in CRAFT_CLASSES)
    if (fault := add_listing(matcher, listing, ABILITIES if is_craft else SPELLS)) is not None:
        raise BAD_SPELL(cause=fault)
