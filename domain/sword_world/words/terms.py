"""The words that events, sheets and forms hold."""

from ransen.domain.kernel.base.glossary import Words

_COMMANDS = {
    "EndSideTurn": Words("Pass for the side", "陣営の残りをパス"),
    "PrepareWithdrawal": Words("Prepare to withdraw", "離脱準備"),
    "CastSpell": Words("Cast a spell", "魔法行使"),
    "UseItem": Words("Use an item", "アイテム使用"),
    "SetMeleeArea": Words("Set a melee area", "乱戦エリアの変更"),
    "SetPartHp": Words("Set a part's HP", "部位のHPの変更"),
}

_STATS_AND_ROLLS = {
    "accuracy": Words("accuracy", "命中力"),
    "evasion": Words("evasion", "回避力"),
    "critical": Words("critical value", "C値"),
    "defense": Words("defense", "防護点"),
    "magic_power": Words("magic power", "魔力"),
    "spell_damage": Words("spell damage", "魔法ダメージ"),
    "fortitude": Words("fortitude", "生命抵抗力"),
    "willpower": Words("willpower", "精神抵抗力"),
    "initiative": Words("initiative", "先制力"),
    "lore": Words("monster knowledge", "魔物知識"),
    "hit": Words("accuracy check", "命中力判定"),
    "evade": Words("evasion", "回避"),
    "stray": Words("stray shot", "誤射"),
    "casting": Words("casting check", "行使判定"),
    "death": Words("death check", "生死判定"),
    "base": Words("base", "基準値"),
    "fixed": Words("fixed value", "固定値"),
    "weakness": Words("weakness", "弱点"),
    "full_move": Words("full move", "全力移動"),
    "withdrawal": Words("preparing to withdraw", "離脱準備"),
    "cannot_act": Words("unable to act", "行動できないため"),
    "attack_lapsed": Words("the attack came to nothing", "攻撃が成立しなくなったため"),
}

_VALUES = {
    "limited": Words("limited move", "制限移動"),
    "normal": Words("normal move", "通常移動"),
    "full": Words("full move", "全力移動"),
    "unknown": Words("not recognised", "正体不明"),
    "identified": Words("identified", "識別済み"),
    "major_action": Words("major action", "主動作"),
    "minor_action": Words("minor action", "補助動作"),
    "no_action": Words("no action", "動作なし"),
    "targeting": Words("Targeting", "ターゲッティング"),
    "hawk_eye": Words("Hawk Eye", "鷹の目"),
    "self": Words("self", "術者"),
    "shot": Words("shot", "射撃"),
    "random": Words("one at random", "ランダムに1体"),
    "prepare": Words("after preparing", "離脱準備が必要"),
    "cure_condition": Words("cure a condition", "状態異常の解除"),
}

_FIELDS = {
    "move_m": Words("normal move (m)", "通常移動（m）"),
    "full_move_m": Words("full move (m)", "全力移動（m）"),
    "loot_bonus": Words("loot bonus", "戦利品ボーナス"),
    "feats": Words("feats", "戦闘特技"),
    "declared_feats": Words("declared feats", "宣言特技"),
    "until_next_turn": Words("until the next turn", "次の手番までの修正"),
    "magic_power_by_school": Words("magic power by school", "系統別の魔力"),
    "sage": Words("sage", "セージ"),
    "fame": Words("fame", "知名度"),
    "weakness_value": Words("weakness value", "弱点値"),
    "main_part": Words("main part", "主部位"),
    "parts": Words("parts", "部位"),
    "core": Words("core part", "コア部位"),
    "power_table": Words("power table", "威力表"),
    "magic": Words("magic damage", "魔法ダメージ"),
    "physical": Words("physical damage", "物理ダメージ"),
    "min_roll": Words("lowest roll", "出目の下限"),
    "max_roll": Words("highest roll", "出目の上限"),
    "max_targets": Words("most targets", "対象数"),
    "affects": Words("area takes in", "範囲の対象"),
    "reusable": Words("not used up", "消費しない"),
    "diagonal_moves": Words("diagonal moves", "斜め移動"),
    "limited_move_m": Words("limited move (m)", "制限移動（m）"),
    "stray_shots": Words("stray shots", "誤射"),
    "leaving_melee": Words("leaving a melee", "乱戦からの離脱"),
    "loot_takes_time": Words("loot takes time", "戦利品判定で時間経過"),
    "time_passes": Words("time passes", "時間経過"),
    "skip_lore": Words("skip monster knowledge", "魔物知識判定をしないPC"),
    "pace": Words("pace", "移動の種類"),
    "area": Words("melee area", "乱戦エリア"),
    "baseline": Words("baseline", "基準の人数"),
    "major_actions": Words("major actions left", "残りの主動作"),
    "withdrawing": Words("withdrawing", "離脱準備中"),
    "stance": Words("until its next turn", "次の手番まで"),
    "looted": Words("searched", "戦利品判定済み"),
}

_TALLIES = {
    "evasions": Words("Evasions", "回避回数"),
    "criticals": Words("Criticals", "クリティカル回数"),
    "spells_cast": Words("Spells cast", "魔法行使回数"),
}

TERMS = _COMMANDS | _STATS_AND_ROLLS | _VALUES | _FIELDS | _TALLIES
