"""The words for what an import puts on a sheet."""

from ransen.domain.kernel.base.glossary import Words

# By school of magic: the class that casts it, and the magic.
SCHOOLS = {
    "sorcerer": ("ソーサラー", "真語魔法"),
    "conjurer": ("コンジャラー", "操霊魔法"),
    "priest": ("プリースト", "神聖魔法"),
    "fairy_tamer": ("フェアリーテイマー", "妖精魔法"),
    "magitech": ("マギテック", "魔動機術"),
    "demon_ruler": ("デーモンルーラー", "召異魔法"),
    "wizard": ("ウィザード", "深智魔法"),
    "abyss_gazer": ("アビスゲイザー", "奈落魔法"),
    "grimoire": ("グリモワール", "秘奥魔法"),
    "druid": ("ドルイド", "森羅魔法"),
}

TERMS = {
    **{school: Words(school.replace("_", " "), caster) for school, (caster, _) in SCHOOLS.items()},
    "schools": Words("Schools and their levels", "魔法の系統とレベル"),
    "carried_abilities": Words("Abilities that the sheet defines", "シートに付属する能力"),
}
