"""A character's weapons. The file has no ranges and no power rows, so those are asked for."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.abilities.effects import LOWEST_CRITICAL, MAX_POWER, MAX_ROW_VALUE, ROW_LENGTH
from ransen.domain.kernel.model.content import lookup
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.model.sheet import MAX_WEAPONS, Weapon, WeaponKind
from ransen.services.imports.interview import WHOLE_TABLE, Choice, ImportQuestion
from ransen.services.imports.typed import Ids, Unclear, is_blank, number_between, one_line, plain, quoted
from ransen.services.imports.ytsheet import terms
from ransen.services.imports.ytsheet.fields import Fields, of

HIGHEST_CRITICAL = 99

MELEE = {
    "ソード",
    "アックス",
    "スピア",
    "メイス",
    "スタッフ",
    "フレイル",
    "ウォーハンマー",
    "絡み",
    "格闘",
    "盾",
}
GUN = "ガン"
FROM_TABLE = Choice("table", Words("Take it from the table's power table", "卓の威力表から取る"))
MARK = re.compile(r"[\[［]([魔刃打特銀])[\]］]")
TAGS_OF_MARKS = {"刃": "blade", "打": "blunt", "銀": "silver"}
TAGS_OF_CATEGORIES = {"格闘": "unarmed", GUN: "gun"}
SHOOTING = re.compile("弓|銃|砲|射|投|ボウ|ガン")
RANGE_IN_NOTE = re.compile(r"射程[: ]*(?:[12] ?\()?([0-9]+) ?m")


def read_weapons(fields: Fields, content: SwordContent) -> Iterator[Weapon]:
    ids, written, noted = Ids(), "", []
    for row in fields.rows("weapon", MAX_WEAPONS):
        key = f"weapon{row}"
        if not any(
            fields.text(key + column) for column in ("Name", "Category", "Rate", "Crit", "Acc", "Dmg")
        ):
            continue
        # A row with no name is another way to hold the weapon above it.
        written = fields.text(f"{key}Name") or written or key
        name = MARK.sub("", written).strip().strip("〈〉") or key
        held = one_line(f"{name} {fields.text(f'{key}Usage')}")
        weapon = _weapon(fields, content, key, ids.of(held), held)
        yield replace(weapon, tags=_tags(fields, key, written))
        if fields.text(f"{key}Note") or "投" in fields.text(f"{key}Usage"):
            noted.append(held)
    if names := quoted(noted):
        fields.left_out(
            f"Notes on weapons, and throwing a melee one: {names}.", f"武器の備考と、近接武器の投擲: {names}"
        )


def _weapon(fields: Fields, content: SwordContent, key: str, weapon_id: str, name: str) -> Weapon:
    category, range_m = fields.text(f"{key}Category"), None
    if category not in MELEE:
        stated = RANGE_IN_NOTE.search(plain(fields.text(f"{key}Note")))
        required = not fields.is_partial or bool(SHOOTING.search(name))
        range_m = fields.ask_range_m(f"{key}.range_m", name, stated[1] if stated else None, required, True)
        if not required and range_m is None:
            fields.assumed(
                f"With no range given, {name} is a melee weapon.", f"射程がないため、{name}は近接武器です。"
            )
    if category == GUN:
        fields.assumed(
            f"{name} deals magic damage. Its bullets cost no MP.",
            f"{name}は魔法ダメージで、MPは消費しません。",
        )
    power = fields.required(f"{key}Rate", of(name, terms.POWER), 0, MAX_POWER)
    row = _power_row(fields, content, power) if fields.is_settled(f"{key}Rate") else None
    return Weapon(
        id=weapon_id,
        name=name,
        kind=WeaponKind.RANGED if range_m else WeaponKind.MELEE,
        range_m=range_m,
        accuracy=fields.required(f"{key}AccTotal", of(name, terms.ACCURACY)),
        bonus=fields.required(f"{key}DmgTotal", of(name, terms.BONUS)),
        critical=fields.required(f"{key}Crit", of(name, terms.CRITICAL), LOWEST_CRITICAL, HIGHEST_CRITICAL),
        power=power,
        power_row=row,
        magic=category == GUN,
    )


def _tags(fields: Fields, key: str, written_name: str) -> tuple[str, ...]:
    tags = [TAGS_OF_MARKS.get(mark) for mark in MARK.findall(written_name)]
    tags.append(TAGS_OF_CATEGORIES.get(fields.text(f"{key}Category")))
    tags.append("two_handed" if plain(fields.text(f"{key}Usage")).startswith("2H") else None)
    return tuple(dict.fromkeys(filter(None, tags)))


def _power_row(fields: Fields, content: SwordContent, power: int) -> tuple[int, ...] | None:
    """None where the table's row is to be used."""
    if lookup(content.power_table, str(power)):
        return None
    text = Words(
        f"The row for power {power}: the ten numbers for rolls of 3 to 12. Or `table`, if the table's power"
        " table will have it before the fight.",
        f"威力{power}の行: 出目3～12の10個の数値。戦闘までに卓の威力表に読み込むなら `table`。",
    )
    question = ImportQuestion(id=f"power{power}", text=text, choices=[FROM_TABLE])
    return fields.interview.ask(question, _row, WHOLE_TABLE)


def _row(answer: str) -> tuple[int, ...] | None:
    if answer == FROM_TABLE.value:
        return None
    cells = [cell for cell in re.split(r"[ ,、/;|\[\]]+", plain(answer)) if cell]
    if cells and (cells[0] == "*" or is_blank(cells[0])):  # as printed, under the roll of 2
        del cells[0]
    if len(cells) != ROW_LENGTH:
        raise Unclear(f"Give ten numbers, not {len(cells)}.", f"{len(cells)}個ではなく10個の数値が必要です。")
    return tuple(number_between(0, MAX_ROW_VALUE, cell) for cell in cells)
