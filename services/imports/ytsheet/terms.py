"""What the values of a sheet are called, as its players see them."""

from domain.kernel.glossary import Words

HP = Words("HP", "HP")
MP = Words("MP", "MP")
LEVEL = Words("Level", "レベル")
MOVE = Words("Move, in metres", "移動力")
FULL_MOVE = Words("Full move, in metres", "全力移動")
EVASION = Words("Evasion", "回避力")
DEFENSE = Words("Defense", "防護点")
INITIATIVE = Words("Initiative", "先制力")
LORE = Words("Monster knowledge", "魔物知識")
FORTITUDE = Words("Fortitude", "生命抵抗力")
WILLPOWER = Words("Willpower", "精神抵抗力")
MAGIC_POWER = Words("Magic power", "魔力")
FAME = Words("Fame", "知名度")
WEAKNESS_VALUE = Words("Weakness value", "弱点値")
ACCURACY = Words("Accuracy", "命中力")
POWER = Words("Power", "威力")
CRITICAL = Words("Critical value", "C値")
BONUS = Words("Extra damage", "追加ダメージ")
DAMAGE = Words("Damage, such as 2d+3", "打撃点（例: 2d+3）")
LOOT_ROLL = Words("Loot roll, such as 2-8, 13- or auto", "戦利品の出目（例: 2～8、13～、自動）")
