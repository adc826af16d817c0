"""A monster's rows of statistics: one for each part, with that part's attack."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.dice import formula
from ransen.domain.kernel.model.pieces import HP, MP
from ransen.domain.sword_world.model.sheet import (
    MAX_FURTHER_PARTS,
    SIDES,
    Core,
    MainPart,
    Part,
    Weapon,
    WeaponKind,
)
from ransen.domain.sword_world.views import pieces
from ransen.services.imports.interview import ImportQuestion
from ransen.services.imports.typed import Ids, Unclear, is_blank, one_line, plain, quoted
from ransen.services.imports.ytsheet import terms
from ransen.services.imports.ytsheet.fields import Fields, of
from ransen.services.imports.ytsheet.weapons import SHOOTING

MAX_PARTS = 1 + MAX_FURTHER_PARTS
NONE = "なし"
NO_CORE = "none"
STYLE = re.compile(r"(.*?)[(（]([^()（）]+)[)）]")
# What a blank sheet starts with.
UNFILLED_DAMAGE = ("2d+", "2d6+")
ALL_OF = re.compile(r"(.+?) ?(?:\(?(?:すべて|全て)\)?)")
ALL = "all:"


@dataclass(frozen=True)
class Body:
    hp: int
    mp: int
    evasion: int
    defense: int
    main_part: MainPart
    parts: tuple[Part, ...]
    weapons: tuple[Weapon, ...]

    @property
    def part_names(self) -> dict[str, str]:
        """By id. A monster of one part has none."""
        further = {part.id: part.name for part in self.parts}
        return {self.main_part.id: self.main_part.name} | further if further else {}


def read_body(fields: Fields, level_row: str) -> Body:
    rows = [row for row in fields.rows("status", MAX_PARTS) if _is_filled(fields, row)] or [1]
    styles = [one_line(fields.text(f"status{row}Style")) for row in rows]
    names = [named[2].strip() if (named := STYLE.fullmatch(style)) else style for style in styles]
    if len(rows) == 1:
        names = [""]
    labels, weapon_ids = Ids(), Ids()
    parts, weapons = [], []
    for row, style, name in zip(rows, styles, names, strict=True):
        key = f"status{row}{level_row}"
        parts.append(_part(fields, key, labels.of(name or MainPart().id), name))
        if weapon := _weapon(fields, key, weapon_ids.of(style or "attack"), style):
            weapons.append(replace(weapon, part=_neutral_id(len(parts)) if len(rows) > 1 else None))
    cores = _cores(fields, parts) if len(rows) > 1 else {}
    main, *others = (
        replace(part, id=_neutral_id(place), name=_lettered(names, place), core=cores.get(part.id, False))
        for place, part in enumerate(parts, 1)
    )
    _report(fields, weapons)
    main_part = MainPart(id=main.id, name=main.name, core=main.core) if others else MainPart()
    return Body(main.hp, main.mp or 0, main.evasion, main.defense, main_part, tuple(others), tuple(weapons))


def _neutral_id(place: int) -> str:
    """Players see a part's id even on an unknown monster, so it must not give the name away."""
    return f"part-{place}"


def _lettered(names: Sequence[str], place: int) -> str:
    """Two heads are 頭部A and 頭部B, as on ytsheet2's pieces."""
    name = names[place - 1]
    rank = names[:place].count(name)
    return name + chr(ord("A") + (rank - 1) % 26) if names.count(name) > 1 else name


def _is_filled(fields: Fields, row: int) -> bool:
    return any(fields.text(f"status{row}{column}") for column in ("Style", "Hp", "Accuracy", "Evasion"))


def _part(fields: Fields, key: str, part_id: str, name: str) -> Part:
    return Part(
        id=part_id,
        name=name,
        hp=fields.required(f"{key}Hp", of(part_id, HP.words), least=1),
        mp=fields.optional(f"{key}Mp", of(part_id, MP.words), least=0) or 0,
        evasion=fields.optional(f"{key}Evasion", of(part_id, pieces.EVASION.words)) or 0,
        defense=fields.optional(f"{key}Defense", of(part_id, pieces.DEFENSE.words)) or 0,
    )


def _weapon(fields: Fields, key: str, weapon_id: str, name: str) -> Weapon | None:
    written = fields.text(f"{key}Damage")
    if is_blank(fields.text(f"{key}Accuracy")) and (is_blank(written) or plain(written) in UNFILLED_DAMAGE):
        return None
    try:
        damage: str | None = _formula(written)
    except Unclear:
        text = fields.about(f"{key}Damage", of(weapon_id, terms.DAMAGE))
        damage = fields.ask(ImportQuestion(id=f"{key}Damage", text=text), _formula)
    shoots = bool(SHOOTING.search(name))
    range_m = fields.ask_range_m(f"{key}.range_m", weapon_id, None, required=shoots)
    return Weapon(
        id=weapon_id,
        name=name,
        kind=WeaponKind.RANGED if range_m else WeaponKind.MELEE,
        range_m=range_m,
        accuracy=fields.required(f"{key}Accuracy", of(weapon_id, terms.ACCURACY)),
        damage=damage or "0",
    )


def _formula(text: str) -> str:
    try:
        return str(formula.parse(text, SIDES))
    except ValueError:
        raise Unclear("Give a formula such as 2d+3.", "2d+3 のような式を入力してください。") from None


def _cores(fields: Fields, parts: Sequence[Part]) -> dict[str, Core]:
    """The sheet names one part, or with （すべて） all of one name. Anything else is asked about."""
    written = plain(fields.text("coreParts"))
    if written == NONE or (is_blank(written) and not fields.is_partial):
        return {}
    names = [plain(part.name) for part in parts]
    every = ALL_OF.fullmatch(written)
    answer: str | None
    if every and every[1] in names:
        answer = ALL + every[1]
    elif names.count(written) == 1:
        answer = parts[names.index(written)].id
    else:
        options = {part.id: Words(part.id, part.id) for part in parts}
        options |= {ALL + it: Words(f"Every {it}", f"{it}（すべて）") for it in names if names.count(it) > 1}
        options[NO_CORE] = Words("None: it falls with its last part", "なし（全部位が倒れたとき）")
        text = fields.about("coreParts", Words("The part with which it falls", "コア部位"))
        answer = fields.choose("coreParts", text, options)
    if answer is None and fields.is_partial:
        fields.assumed("It has no core, so it falls with its last part.", "コア部位はなしとしました。")
    shared: dict[str, Core] = {it.id: "all" for it in parts if answer == ALL + plain(it.name)}
    return shared or {part.id: True for part in parts if part.id == answer}


def _report(fields: Fields, weapons: Sequence[Weapon]) -> None:
    if melee := quoted(weapon.id for weapon in weapons if weapon.kind is WeaponKind.MELEE):
        fields.assumed(
            f"With no range given, these are melee attacks: {melee}.", f"射程がないため近接攻撃: {melee}"
        )
