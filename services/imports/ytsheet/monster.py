"""A monster, or a mount."""

import re
import unicodedata
from functools import partial

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.model.abilities.ability import MAX_METRES, MAX_RANK, AbilityRef
from ransen.domain.sword_world.model.sheet import SwordSheet, Weakness
from ransen.domain.sword_world.views import pieces
from ransen.services.imports.abilities.matching import Matcher
from ransen.services.imports.abilities.monsters import SkillReader
from ransen.services.imports.abilities.terms import element_of
from ransen.services.imports.interview import ImportQuestion, Input
from ransen.services.imports.typed import Ids, is_blank, number_between, one_line, plain, quoted
from ransen.services.imports.ytsheet.body import NONE, read_body
from ransen.services.imports.ytsheet.fields import Fields
from ransen.services.imports.ytsheet.learned import MAX_NAMES
from ransen.services.imports.ytsheet.loot import read_loot

MAX_MOUNT_LEVEL = 99
SPEED = re.compile(r"([0-9]{1,4}) ?m? ?(?:\((?:[0-9]{1,2}足)?[^()0-9]*\))?")
WEAKNESS = re.compile(r"(.+?)(?:属性)?(?:ダメージ)? ?\+ ?([0-9]{1,3}) ?点?")
WEAK_TO = {"命中力": "accuracy", "物理": "physical", "魔法": "magic", "回復効果": "healing"}
HARMED_BY_HEALING = "harmed_by_healing"
SHARDS = "剣のかけら"
# For a piece, which has no speed.
USUAL_MOVE_M = 10


def read_monster(fields: Fields, matcher: Matcher) -> SwordSheet:
    is_mount = bool(fields.text("mount"))
    level: int | None
    if is_mount:
        level, level_row = _mount_level(fields)
        fortitude_key, willpower_key = f"status1{level_row}Vit", f"status1{level_row}Mnd"
    else:
        level, level_row = fields.optional("lv", pieces.LEVEL.words, 0), ""
        fortitude_key, willpower_key = "vitResist", "mndResist"
    body = read_body(fields, level_row)
    armed = {weapon.part for weapon in body.weapons}
    powers = SkillReader(matcher, fields.origin, fields.name, body.part_names, armed).read(
        fields.lines("skills")
    )
    _report(fields, is_mount)
    weakness = _weakness(fields)
    return SwordSheet(
        id=Ids().of(fields.name),
        name=fields.name,
        kind=one_line(fields.text("monsterName")),
        side=Side.FRIENDLY if is_mount else Side.HOSTILE,
        position=(0, 0),
        fixed=not is_mount,
        level=level,
        hp=body.hp,
        mp=body.mp,
        evasion=body.evasion,
        defense=body.defense,
        main_part=body.main_part,
        parts=body.parts,
        weapons=body.weapons,
        move_m=_move_m(fields),
        initiative=fields.optional("initiative", pieces.INITIATIVE.words) or 0,
        fortitude=fields.optional(fortitude_key, pieces.FORTITUDE.words) or 0,
        willpower=fields.optional(willpower_key, pieces.WILLPOWER.words) or 0,
        fame=fields.optional("reputation", pieces.FAME.words),
        weakness_value=fields.optional("reputation+", pieces.WEAKNESS_VALUE.words),
        weakness=weakness,
        loot=tuple(read_loot(fields)),
        abilities=(
            *powers.abilities,
            *([] if is_mount else _shards(fields, matcher)),
            *_implied_by(weakness, fields),
        ),
        spells=tuple(powers.spells[:MAX_NAMES]),
        magic_power=max(powers.magic_powers.values(), default=0),
        magic_power_by_school=powers.magic_powers,
        schools=tuple(powers.schools),
    )


def _mount_level(fields: Fields) -> tuple[int, str]:
    """A mount has a row for each of its levels, and all but the first have a suffix."""
    lowest = fields.required("lvMin", pieces.LEVEL.words, 0, MAX_MOUNT_LEVEL)
    highest = fields.optional("lvMax", pieces.LEVEL.words, lowest, MAX_MOUNT_LEVEL) or lowest
    level = lowest if lowest == highest else fields.required("lv", pieces.LEVEL.words, lowest, highest)
    return level, "" if level == lowest else f"-{level - lowest + 1}"


def _move_m(fields: Fields) -> int:
    """The text is like `11／－` or `8／20（飛行）`: on the ground, and otherwise."""
    speeds = [each.strip() for each in plain(fields.text("mobility")).split("/") if not is_blank(each)]
    if len(speeds) == 1 and (speed := SPEED.fullmatch(speeds[0])):
        return int(speed[1])
    if speeds or not fields.is_partial:
        return fields.ask_number("mobility", pieces.MOVE.words, 0, MAX_METRES)
    question = ImportQuestion(
        id="mobility", text=fields.about("mobility", pieces.MOVE.words), kind=Input.NUMBER, required=False
    )
    if (answer := fields.ask(question, partial(number_between, 0, MAX_METRES))) is None:
        fields.assumed(
            f"The piece has no move, so it has {USUAL_MOVE_M} m.",
            f"コマに移動力がないため、{USUAL_MOVE_M}m としました。",
        )
    return USUAL_MOVE_M if answer is None else answer


def _shards(fields: Fields, matcher: Matcher) -> list[AbilityRef]:
    """Sword shards become an ability of the table's content, whose rank is the number of shards."""
    text = Words("Sword shards, if it has any", "剣のかけら（あれば個数）")
    question = ImportQuestion(id="shards", text=text, kind=Input.NUMBER, required=False)
    count = fields.ask(question, partial(number_between, 0, MAX_RANK))
    return [AbilityRef(str(matcher.named(SHARDS, SHARDS).id), rank=count)] if count else []


def _weakness(fields: Fields) -> Weakness | None:
    text = fields.text("weakness")
    if is_blank(text) or text == NONE:
        return None
    found = WEAKNESS.fullmatch(unicodedata.normalize("NFKC", text))
    if found and (harm := WEAK_TO.get(found[1]) or element_of(found[1])):
        return Weakness(harm, int(found[2]))
    fields.left_out(f"The weakness {quoted([text])}.", f"弱点 {quoted([text])}")
    return None


def _implied_by(weakness: Weakness | None, fields: Fields) -> list[str]:
    if weakness is None or weakness.to != "healing":
        return []
    fields.assumed(
        "Its weakness is to healing, so healing deals it damage.",
        "弱点が回復効果のため、回復効果でダメージを受けるものとしました。",
    )
    return [HARMED_BY_HEALING]


def _report(fields: Fields, is_mount: bool) -> None:
    if is_mount:
        fields.assumed(
            "A mount is an ally, and rolls its dice.", "騎獣は味方とし、ダイスを振って判定します。"
        )
    else:
        fields.assumed("It is an enemy, and uses fixed values.", "敵とし、固定値で判定します。")
