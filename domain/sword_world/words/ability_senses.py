"""Sword World's elements, its kinds of core part, and the tags that its templates give."""

from ransen.domain.kernel.base.glossary import Words

TERMS = {
    "core:false": Words("no", "コアではない"),
    "core:true": Words("falls with this part", "この部位で倒れる"),
    "core:all": Words("falls with all such parts", "同じ指定の全部位で倒れる"),
    "element:curse": Words("curse", "呪い属性"),
    "element:disease": Words("disease", "病気属性"),
    "element:earth": Words("earth", "土属性"),
    "element:energy": Words("energy", "純エネルギー属性"),
    "element:fire": Words("fire", "炎属性"),
    "element:ice": Words("ice", "水・氷属性"),
    "element:impact": Words("impact", "衝撃属性"),
    "element:lightning": Words("lightning", "雷属性"),
    "element:mental": Words("mental", "精神効果属性"),
    "element:poison": Words("poison", "毒属性"),
    "element:slashing": Words("slashing", "断空属性"),
    "element:wind": Words("wind", "風属性"),
    "tag:poison": Words("poison", "毒"),
    "tag:regeneration": Words("regeneration", "再生"),
    "tag:song": Words("song", "呪歌"),
    "tag:thrown": Words("thrown", "投擲"),
}
