"""The Japanese for the names in the sample fight, which is `demo.json`."""

JAPANESE = {
    "Ambush at the old mill": "古い水車小屋の待ち伏せ",
    "Borin": "ボリン",
    "Pip": "ピップ",
    "human": "人間",
    "dwarf": "ドワーフ",
    "defender": "防衛者",
    "goblin": "ゴブリン",
    "spider": "蜘蛛",
    "Goblin cutter": "斬り込みゴブリン",
    "Goblin archer": "弓ゴブリン",
    "Goblin hexer": "呪いゴブリン",
    "Mill spider": "水車小屋の蜘蛛",
    "Sword": "剣",
    "Buckler": "小盾",
    "Sling": "投石紐",
    "Mace": "メイス",
    "Cleaver": "鉈",
    "Short bow": "短弓",
    "Staff": "杖",
    "Fangs": "牙",
}
