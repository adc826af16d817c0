"""The names that the free-text fields of a Sword World sheet or entry refer to."""

from collections.abc import Sequence

from ransen.domain.kernel.base.vocabulary import Vocabulary, entries_only
from ransen.domain.kernel.engine.spelling import elements, names_of
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.model.sheet import SwordSheet
from ransen.domain.sword_world.words.schools import SCHOOLS

# What a weakness can be to. All but the first four are elements.
_HARMS = {
    "accuracy": ("命中", "命中力"),
    "physical": ("physical damage", "物理", "物理ダメージ"),
    "magic": ("magic damage", "magical", "魔法", "魔法ダメージ"),
    "healing": ("回復効果", "回復効果ダメージ"),
    "fire": ("炎", "炎属性"),
    "ice": ("水・氷", "水・氷属性", "氷"),
    "wind": ("風", "風属性"),
    "earth": ("土", "土属性"),
    "lightning": ("雷", "雷属性"),
    "poison": ("毒", "毒属性"),
    "disease": ("病気", "病気属性"),
    "slashing": ("断空", "断空属性"),
    "impact": ("衝撃", "衝撃属性"),
    "curse": ("呪い", "呪い属性"),
    "mental": ("精神効果", "精神効果属性"),
    "energy": ("純エネルギー", "純エネルギー属性"),
}


def vocabularies(content: SwordContent, sheets: Sequence[SwordSheet]) -> tuple[Vocabulary, ...]:
    return (
        elements(("element", "to"), _HARMS, content),
        Vocabulary(("school", "magic_power_by_school"), SCHOOLS),
        Vocabulary(("item", "ammunition"), names_of(content.items)),
        entries_only(("conditions", "condition", "condition_rounds"), names_of(content.conditions)),
    )
