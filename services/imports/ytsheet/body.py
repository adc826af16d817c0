"""A monster's rows of statistics: one for each part, with that part's attack."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.dice import formula
from ransen.domain.kernel.model.pieces import HP, MP
from ransen.domain.sword_world.model.sheet import MAX_FURTHER_PARTS, SIDES, MainPart, Part, Weapon, WeaponKind
from ransen.domain.sword_world.views import pieces
from ransen.services.imports.interview import ImportQuestion
from ransen.services.imports.typed import Ids, Unclear, is_blank, one_line, plain, quoted
from ransen.services.imports.ytsheet import terms
from ransen.services.imports.ytsheet.fields import Fields, of

MAX_PARTS = 1 + MAX_FURTHER_PARTS
NONE = "なし"
NO_CORE = "none"
STYLE = re.compile(r"(.*?)[(（]([^()（）]+)[)）]")
# What a blank sheet starts with.
UNFILLED_DAMAGE = ("2d+", "2d6+")
SHOOTING = re.compile("弓|銃|砲|射|投|ボウ|ガン")


@dataclass(frozen=True)
class Body:
    hp: int
    mp: int
    evasion: int
    defense: int
    main_part: MainPart
    parts: tuple[Part, ...]
    weapons: tuple[Weapon, ...]


def read_body(fields: Fields, level_row: str) -> Body:
    rows = [row for row in fields.rows("status", MAX_PARTS) if _is_filled(fields, row)] or [1]
    part_ids, weapon_ids = Ids(), Ids()
    parts, weapons, mp = [], [], 0
    for row in rows:
        key, style = f"status{row}{level_row}", one_line(fields.text(f"status{row}Style"))
        named = STYLE.fullmatch(style)
        name = ""
        if len(rows) > 1:
            name = named[2].strip() if named else style
        part = _part(fields, key, part_ids.of(name or MainPart().id), name)
        parts.append(part)
        mp += fields.optional(f"{key}Mp", of(part.id, MP.words), least=0) or 0
        if weapon := _weapon(fields, key, weapon_ids.of(style or "attack"), style):
            weapons.append(replace(weapon, part=part.id if len(rows) > 1 else None))
    core = _core(fields, parts) if len(rows) > 1 else None
    main, *others = (replace(part, core=part.id == core) for part in parts)
    _report(fields, weapons, pooled=bool(others and mp))
    main_part = MainPart(id=main.id, name=main.name, core=main.core)
    return Body(main.hp, mp, main.evasion, main.defense, main_part, tuple(others), tuple(weapons))


def _is_filled(fields: Fields, row: int) -> bool:
    return any(fields.text(f"status{row}{column}") for column in ("Style", "Hp", "Accuracy", "Evasion"))


def _part(fields: Fields, key: str, part_id: str, name: str) -> Part:
    return Part(
        id=part_id,
        name=name,
        hp=fields.required(f"{key}Hp", of(part_id, HP.words), least=1),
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
        damage = fields.interview.ask(ImportQuestion(id=f"{key}Damage", text=text), _formula)
    range_m = fields.ask_range_m(f"{key}.range_m", weapon_id, None, required=bool(SHOOTING.search(name)))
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


def _core(fields: Fields, parts: Sequence[Part]) -> str | None:
    """Here a monster falls with any core part, so one that needs several to fall is asked about."""
    written = fields.text("coreParts")
    if is_blank(written) or written == NONE:
        return None
    matching = [part.id for part in parts if plain(part.name) == plain(written)]
    if len(matching) == 1:
        return matching[0]
    options = {part.id: Words(part.id, part.id) for part in parts}
    options[NO_CORE] = Words("None: it falls with its last part", "なし（全部位が倒れたとき）")
    text = fields.about("coreParts", Words("The one part with which it falls", "コア部位（1つ）"))
    return fields.interview.choose("coreParts", text, options)


def _report(fields: Fields, weapons: Sequence[Weapon], pooled: bool) -> None:
    if melee := quoted(weapon.id for weapon in weapons if weapon.kind is WeaponKind.MELEE):
        fields.assumed(
            f"With no range given, these are melee attacks: {melee}.", f"射程がないため近接攻撃: {melee}"
        )
    if pooled:
        fields.assumed("Its parts' MP are one pool.", "各部位のMPは合算しました。")
