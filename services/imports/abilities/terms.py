"""The Japanese words of the rules, and the ids that they have here."""

from collections.abc import Mapping

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.names import understood

ELEMENTS = {
    "fire": Words("fire", "炎"),
    "ice": Words("ice", "水・氷"),
    "wind": Words("wind", "風"),
    "earth": Words("earth", "土"),
    "lightning": Words("lightning", "雷"),
    "energy": Words("energy", "純エネルギー"),
    "slashing": Words("slashing", "断空"),
    "impact": Words("impact", "衝撃"),
    "poison": Words("poison", "毒"),
    "disease": Words("disease", "病気"),
    "curse": Words("curse", "呪い"),
    "mental": Words("mental", "精神効果"),
}
STATS = {
    "accuracy": Words("accuracy", "命中力"),
    "evasion": Words("evasion", "回避力"),
    "defense": Words("defense", "防護点"),
    "damage": Words("damage", "打撃点"),
    "fortitude": Words("fortitude", "生命抵抗力"),
    "willpower": Words("willpower", "精神抵抗力"),
}
# By school: ytsheet2's abbreviation, the class, and its magic.
SCHOOLS = {
    "sorcerer": ("Sor", "ソーサラー", "真語魔法"),
    "conjurer": ("Con", "コンジャラー", "操霊魔法"),
    "wizard": ("Wiz", "ウィザード", "深智魔法"),
    "priest": ("Pri", "プリースト", "神聖魔法"),
    "fairy_tamer": ("Fai", "フェアリーテイマー", "妖精魔法"),
    "magitech": ("Mag", "マギテック", "魔動機術"),
    "demon_ruler": ("Dem", "デーモンルーラー", "召異魔法"),
    "druid": ("Dru", "ドルイド", "森羅魔法"),
    "abyss_gazer": ("Aby", "アビスゲイザー", "奈落魔法"),
    "grimoire": ("Gri", "グリモワール", "秘奥魔法"),
}
# By ytsheet2's name for the list on a sheet: the class's abbreviation, the class, and its craft.
CRAFTS = {
    "Enhance": ("Enh", "エンハンサー", "練技"),
    "Song": ("Bar", "バード", "呪歌"),
    "Riding": ("Rid", "ライダー", "騎芸"),
    "Alchemy": ("Alc", "アルケミスト", "賦術"),
    "Geomancy": ("Geo", "ジオマンサー", "相域"),
    "Command": ("War", "ウォーリーダー", "鼓咆"),
    "Psychokinesis": ("Dar", "ダークハンター", "操気"),
    "Divination": ("Mys", "ミスティック", "占瞳"),
    "Potential": ("Phy", "フィジカルマスター", "魔装"),
    "Seal": ("Art", "アーティザン", "呪印"),
    "Dignity": ("Ari", "アリストクラシー", "貴格"),
}
USES = {
    "passive": Words("always on", "常時"),
    "major": Words("major action", "主動作"),
    "minor": Words("minor action", "補助動作"),
    "declared": Words("declared", "宣言"),
    "opening": Words("before the fight", "戦闘準備"),
}


def id_of(word: str, terms: Mapping[str, Words]) -> str | None:
    return understood(word, {key: (words.en, words.ja) for key, words in terms.items()})


def element_of(word: str) -> str | None:
    name = word.removesuffix("属性")
    return "ice" if name in ("水", "氷") else id_of(name, ELEMENTS)


def school_of(word: str) -> str | None:
    """Also for a branch such as 属性妖精魔法(炎), and for 真語 without 魔法."""
    if found := understood(word, SCHOOLS) or understood(word + "魔法", SCHOOLS):
        return found
    return next((school for school, (_, _, magic) in SCHOOLS.items() if magic in word), None)
