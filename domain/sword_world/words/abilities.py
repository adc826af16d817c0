"""Sword World's words for abilities and for a monster's parts."""

from ransen.domain.kernel.base.clauses import ours
from ransen.domain.kernel.base.glossary import Words

RULES = {
    "S26": (
        ours(
            "Feats, crafts and a monster's powers are the table's own "
            "data. One feat is declared in a turn, by "
            "each part, unless an ability allows more. Triggers fire in "
            "the order of their owner's sheet, the "
            "one concerned first, and none sets itself off.",
            "特技・技芸・魔物の能力は卓が用意するデータ。宣言は部位ごとに1手番1回で、能力により増える。"
            "トリガーは当事者からシートの順に働き、自分自身を引き起こすことはない。",
        ),
    ),
}

PHRASES = {
    "AbilityUsed": (
        Words("{actor/with_part} uses {entry:name}.", "{actor/with_part}は{entry:name}を使う。"),
        Words("Aimed at {targets}.", "対象は{targets}。"),
        Words("Aimed at {at}.", "起点は{at}。"),
        Words("{~}It takes: {cost}.", "{~}動作：{cost}。"),
        Words(
            "{~}{?cost_mp}It costs {cost_mp} MP, leaving {mp}.",
            "{~}{?cost_mp}MPを{cost_mp}消費し、残り{mp}。",
        ),
    ),
    "OutOfReach": (
        Words(
            "{source:name} keeps {target/part} out of reach.",
            "{source:name}のため、{target/part}には届かない。",
        ),
        Words(
            "{?instead}It comes to {target/instead} instead.",
            "{?instead}代わりに{target/instead}が対象になる。",
        ),
    ),
    "PartMpChanged": (
        Words("{combatant/part}: MP {before} → {mp}.", "{combatant/part}：MP {before}→{mp}。"),
    ),
    "PhaseClosing": (
        Words("{~}{?stage=phase}The side's phase is ending.", "{~}{?stage=phase}陣営の番が終わる。"),
        Words("{~}{?stage=round}The round is ending.", "{~}{?stage=round}ラウンドが終わる。"),
    ),
}

TERMS = {
    "UseAbility": Words("Use an ability", "能力を使う"),
    "ability": Words("ability", "能力"),
    "ammunition": Words("ammunition", "矢弾"),
    "stores_mp": Words("MP that it holds", "蓄えたMP"),
    "phase": Words("phase", "陣営の番"),
    # Stats
    "craft": Words("craft checks", "技芸の判定"),
    "power_roll": Words("each 2D6 of a power roll", "威力表の出目"),
    "first_power_roll": Words("first 2D6 of a power roll", "威力表の最初の出目"),
    "out_of_reach": Words("out of reach", "届かない"),
    # Tags
    "undead": Words("undead", "アンデッド"),
    "construct": Words("construct", "魔法生物・魔動機"),
    "animal": Words("animal", "動物"),
    "plant": Words("plant", "植物"),
    "demon": Words("demon", "魔神"),
    "fairy": Words("fairy", "妖精"),
    "barbarous": Words("barbarous", "蛮族"),
    "flying": Words("flying", "飛行"),
    "blade": Words("bladed", "刃武器"),
    "blunt": Words("blunt", "打撃武器"),
    "unarmed": Words("unarmed", "格闘"),
    "two_handed": Words("two-handed", "両手持ち"),
    "gun": Words("gun", "ガン"),
    "silver": Words("silver", "銀"),
    "first_side": Words("of the side that goes first", "先制側"),
    "in_melee": Words("in a melee area", "乱戦中"),
    "moved": Words("has moved", "移動した"),
    "moved_far": Words("beyond a limited move", "制限移動を超えて移動した"),
}
