"""A monster's loot rows: `自動`, `2～8` or `13～`, each with an item."""

import re
from collections.abc import Iterator

from ransen.domain.sword_world.model.sheet import MAX_LOOT_ROWS, LootRow
from ransen.services.imports.interview import ImportQuestion
from ransen.services.imports.typed import Unclear, is_blank, one_line, plain, quoted
from ransen.services.imports.ytsheet import terms
from ransen.services.imports.ytsheet.body import NONE
from ransen.services.imports.ytsheet.fields import Fields, of

MAX_ITEM_CHARS = 64
AUTOMATIC = ("自動", "auto")
SPAN = re.compile(r"([0-9]{1,3})? ?(?:[-~〜∼] ?([0-9]{1,3})?|(?P<single>))")
COUNTED = re.compile(r"(.+?)\s*[×＊*]\s*([1-9１-９][0-9０-９]{0,3})")
ROLLED = re.compile(r"[×＊*]\s*[0-9０-９]*[dDｄＤ]")

Bounds = tuple[int | None, int | None]


def read_loot(fields: Fields) -> Iterator[LootRow]:
    for row in fields.rows("loots", MAX_LOOT_ROWS):
        key, item = f"loots{row}Num", fields.text(f"loots{row}Item")
        if is_blank(item) or item == NONE:
            continue
        try:
            bounds: Bounds | None = _bounds(fields.text(key))
        except Unclear:
            text = fields.about(key, of(one_line(item), terms.LOOT_ROLL))
            bounds = fields.ask(ImportQuestion(id=key, text=text), _bounds)
        if ROLLED.search(item):
            shown = quoted([item])
            fields.left_out(
                f"The roll for how many of {shown}: it counts as one.",
                f"{shown} の個数のダイス（1個とします）",
            )
        counted = COUNTED.fullmatch(item)
        name, count = (counted[1], int(counted[2])) if counted else (item, 1)
        least, most = bounds or (None, None)
        yield LootRow(item=one_line(name, MAX_ITEM_CHARS), count=count, min_roll=least, max_roll=most)


def _bounds(text: str) -> Bounds:
    if text in AUTOMATIC:
        return None, None
    span = SPAN.fullmatch(plain(text))
    if span and (span[1] or span[2]):
        least, most = (int(end) if end else None for end in span.group(1, 2))
        if span["single"] is not None:
            return least, least
        if least is None or most is None or least <= most:
            return least, most
    raise Unclear("Give rolls such as 2-8, 13- or auto.", "2～8、13～、自動 のように入力してください。")
