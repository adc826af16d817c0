"""Elona's stats, tags and elements, as abilities name them."""

from ransen.domain.kernel.base.glossary import Words

TERMS = {
    "spell_damage": Words("Spell damage", "魔法ダメージ"),
    "element:cold": Words("cold", "冷気属性"),
    "element:fire": Words("fire", "火炎属性"),
    "element:irreducible": Words("irreducible", "軽減不可"),
    "element:lightning": Words("lightning", "電撃属性"),
    "element:physical": Words("physical", "物理属性"),
    "element:poison": Words("poison", "毒属性"),
    "tag:blade": Words("blade", "刃物"),
    "tag:blunt": Words("blunt", "鈍器"),
    "tag:bow": Words("bow", "弓"),
    "tag:dragon": Words("dragon", "竜"),
    "tag:flying": Words("flying", "浮遊"),
    "tag:god": Words("god", "神"),
    "tag:gun": Words("gun", "銃器"),
    "tag:metal": Words("metal", "金属"),
    "tag:owner": Words("its owner", "飼い主"),
    "tag:pet": Words("its pet", "自分のペット"),
    "tag:poison": Words("poison", "毒"),
    "tag:ran": Words("has run this round", "このラウンドに走った"),
    "tag:regeneration": Words("regeneration", "再生"),
    "tag:two_weapons": Words("holding two weapons", "武器を2つ持っている"),
    "tag:undead": Words("undead", "アンデッド"),
}
