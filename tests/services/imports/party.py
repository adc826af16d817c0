"""A party, a boss and some spells of our own invention, as ytsheet2 and a spreadsheet write them."""

import html

from tests.services.imports.ytsheets import ARCHER

POWER_TABLE = "power,3,4,5,6,7,8,9,10,11,12\n" + "".join(
    f"{power},{','.join(str(roll + power // 5) for roll in range(10))}\n" for power in range(41)
)


def character(name, weapon, category, **fields):
    base = {key: value for key, value in ARCHER.items() if not key.startswith(("weapon", "combat", "magic"))}
    armed = {"weapon1Name": weapon, "weapon1Category": category, "weapon1Rate": "20", "weapon1Crit": "10"}
    totals = {"weaponNum": "1", "weapon1AccTotal": "9", "weapon1DmgTotal": "8", "level": "5", "hpTotal": "40"}
    return base | armed | totals | {"characterName": name} | fields


KNIGHT = character(
    "鉄のガント",
    "[刃]|大剣《だいけん》",
    "ソード",
    combatFeatsLv1="全力攻撃Ⅰ",
    combatFeatsLv3="かばうⅠ",
    combatFeatsLv5="頑強",
    raceAbility="［暗視］［剣の加護／炎身］",
    lvEnh="1",
    craftEnhance1="キャッツアイ",
)
MAGE = character(
    "灯のミラ",
    "[打]樫の杖",
    "スタッフ",
    combatFeatsLv1="ターゲッティング",
    combatFeatsLv3="魔法拡大／数",
    combatFeatsLv5="魔法制御",
    raceAbility="［剣の加護／運命変転］",
    lvSor="3",
    magicPowerSor="7",
)
HUNTER = character(
    "風のスズ",
    "葦の弓",
    "ボウ",
    combatFeatsLv1="ターゲッティング",
    combatFeatsLv3="鷹の目",
    combatFeatsLv5="必殺攻撃I",
    combatFeatsAuto="トレジャーハント",
    raceAbility="［暗視］",
)


def skills(text):
    return html.escape(text.strip().replace("\n", "<br>"), quote=False)


WYRM = {
    "type": "m",
    "monsterName": "沼の飛竜",
    "lv": "6",
    "reputation": "11",
    "reputation+": "15",
    "initiative": "12",
    "mobility": "－／22（飛行）",
    "vitResist": "8",
    "mndResist": "7",
    "coreParts": "胴体",
    "statusNum": "3",
    **{
        f"status{row}{column}": value
        for row, style, hp in ((1, "牙（胴体）", "50"), (2, "翼（翼）", "20"), (3, "翼（翼）", "20"))
        for column, value in {"Style": style, "Hp": hp, "Mp": "12", "Accuracy": "8", "Damage": "2d+5"}.items()
    },
    **{f"status{row}{column}": "4" for row in (1, 2, 3) for column in ("Evasion", "Defense")},
    "skills": skills("""
●全身
○再生＝３点
●胴体
▶沼の吐息／６（１３）／生命抵抗力／半減
「射程／形状：１（１０ｍ）／起点指定」で「対象：１エリア（半径３ｍ）／５」に「２ｄ＋４」点の毒属性の魔法ダメージを与えます。
この能力は連続した手番には使えません。
○毒の牙／5（12）／生命抵抗力／消滅
攻撃が命中してダメージを与えたとき、対象は毒に冒されます。
30秒（3ラウンド）の間、対象は手番の終了時に「2」点の毒属性の魔法ダメージを受けます。
●翼
○飛翔
すべての部位は、近接攻撃の命中力・回避力判定に＋１のボーナス修正を得ます。
いずれかの［部位：翼］のHPが0以下になった場合、この能力は失われます。
"""),
}

SPELLS = """名前,系統,レベル,消費,対象,射程／形状,時間,抵抗,属性,効果
火の粉,真語魔法,1,MP4,1体,2(30m)／射撃,一瞬,半減,炎,対象に「威力10＋魔力」点の魔法ダメージを与えます。
重い足,真語魔法,2,MP3,1体,1(10m)／起点指定,30秒(3ラウンド),消滅,,対象は回避力判定に-2のペナルティ修正を受けます。
雷の檻,真語魔法,5,MP9,1エリア(半径3m)／5,2(30m)／起点指定,一瞬,半減,雷,「威力30／C値11＋魔力」点の魔法ダメージを与えます。
手当て,神聖魔法,1,MP3,1体,接触,一瞬,なし,,対象のHPを「威力10＋魔力」点回復します。
"""

SPELL_SHEET = {
    "type": "a",
    "category": "magic",
    "magicName": "|霜の針《フロスト・ピン》",
    "magicClass": "真語魔法",
    "magicLevel": "2",
    "magicCost": "MP5",
    "magicTarget": "1体",
    "magicRange": "2(20m)",
    "magicForm": "貫通",
    "magicDuration": "一瞬",
    "magicResist": "半減",
    "magicElement": "水・氷",
    "magicEffect": skills("対象に「威力20＋魔力」点の魔法ダメージを与えます。\n水面は凍りつきます。"),
}

VAMPIRE_BLOOD = {
    "game": "swordworld2",
    "data_id": 12,
    "pc_name": "保管のレン",
    "lv": "3",
    "HP": "25",
    "MP": "21",
    "ido": "16",
    "zenryoku_ido": "48",
    "NP2": "16",
    "NP5": "18",
    "life_resist": "5",
    "mental_resist": "6",
    "kaihi": "4",
    "bougo": "3",
    "sensei_mod": "",
    "V_GLv1": "3",
    "V_GLv7": "2",
    "V_GLv10": "1",
    "V_GLv12": "0",
    "V_GLv13": "1",
    "maryoku7": "5",
    "ST_lv": ["1", "3", "5"],
    "ST_name": ["全力攻撃", "魔法拡大/数", "頑強"],
    "ST_tlv": ["1", "0", "0"],
    "ES_name": ["キャッツアイ", "予定の練技"],
    "JK_name": [""],
    "arms_name": ["", "鉈"],
    "arms_yoho": ["", "1H"],
    "arms_cate": ["", "アックス"],
    "arms_hit": ["0", "5"],
    "arms_iryoku": ["", "12"],
    "arms_critical": ["", "11"],
    "arms_damage": ["0", "6"],
}
