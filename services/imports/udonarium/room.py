"""A room's game table, as a map: its size, its terrain and its picture."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.board.grid import MAX_SIDE_CELLS, Map
from ransen.services.imports.interview import Interview
from ransen.services.imports.reading import Unreadable
from ransen.services.imports.typed import number, one_line, quoted
from ransen.services.imports.udonarium.save import Save
from ransen.services.imports.udonarium.terrain import walls_of
from ransen.services.tables.pictures import Picture, picture_of

MAX_TABLES = 100
HEXAGONS = ("1", "2")

BAD_TABLE_SIZE = Unreadable.declare(
    "unreadable_file",
    "The game table's {name} must be from 1 to {limit} cells.",
    "ゲームテーブルの {name} は 1～{limit} マスにしてください。",
)


def read_table(
    save: Save, occupied: Sequence[Cell], interview: Interview
) -> tuple[Map | None, Picture | None]:
    rooms = [root for root in save.roots if root.tag == "room"]
    tables = [table for room in rooms for table in room.findall("game-table")]
    table = _choose(tables[:MAX_TABLES], interview)
    if table is None:
        return None, None
    others = [each.tag for room in rooms for each in room if each.tag not in ("character", "game-table")]
    if kinds := quoted([*(each.tag for each in table if each.tag != "terrain"), *others]):
        interview.left_out(f"The room's other objects: {kinds}.", f"ルームのその他のオブジェクト: {kinds}")
    if table.get("gridType") in HEXAGONS:
        interview.assumed(
            "The table's hexagons became squares.", "ヘクスのテーブルをスクエアとして扱いました。"
        )
    picture = picture_of(save.image(table.get("imageIdentifier", "")) or b"")
    if picture is None:
        interview.left_out(
            "The table's picture: the save holds no PNG, JPEG or WebP of it.",
            "テーブルの画像: PNG・JPEG・WebP として含まれていません。",
        )
    grid = Map(_side(table, "width"), _side(table, "height"), picture=picture.id if picture else None)
    return replace(grid, walls=walls_of(table, grid, occupied, interview)), picture


def _choose(tables: Sequence[Element], interview: Interview) -> Element | None:
    if len(tables) < 2:
        return tables[0] if tables else None
    by_place = {str(place): table for place, table in enumerate(tables, 1)}
    names = {place: one_line(table.get("name", place)) for place, table in by_place.items()}
    in_view = next((place for place, table in by_place.items() if table.get("selected") == "true"), None)
    text = Words("Which of the room's tables is the map?", "どのテーブルをマップにしますか？")
    options = {place: Words(name, name) for place, name in names.items()}
    return by_place.get(interview.choose("table", text, options, in_view) or "")


def _side(table: Element, name: str) -> int:
    cells = number(table.get(name, ""))
    if cells is None or not 1 <= cells <= MAX_SIDE_CELLS:
        raise BAD_TABLE_SIZE(name=name, limit=MAX_SIDE_CELLS)
    return cells
