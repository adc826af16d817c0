"""What the columns of a weapon or a loot row are called."""

from ransen.domain.kernel.base.glossary import Words

ACCURACY = Words("Accuracy", "命中力")
POWER = Words("Power", "威力")
CRITICAL = Words("Critical value", "C値")
BONUS = Words("Extra damage", "追加ダメージ")
DAMAGE = Words("Damage, such as 2d+3", "打撃点（例: 2d+3）")
LOOT_ROLL = Words("Loot roll, such as 2-8, 13- or auto", "戦利品の出目（例: 2～8、13～、自動）")
