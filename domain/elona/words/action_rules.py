"""The gist of the rules on conditions, actions and the end of a fight (E21 to E33)."""

from ransen.domain.kernel.base.clauses import ours, page, wiki

RULES = {
    "E21": (
        wiki(
            "Burden takes 5 off speed. Overload takes 10, and deals 1D10 after each action, which nothing "
            "reduces.",
            "重荷は速度－5。超過は速度－10で、行動のたびに軽減できない1D10ダメージを受ける。",
        ),
        ours(
            "The page gives conditions no effects, so what each does is content that a table can replace. "
            "Overload hurts after normal actions other than Wait.",
            "ページは状態異常の効果を定めていないため、差し替え可能なデータとする。"
            "超過のダメージは待機以外の通常アクションの後。",
        ),
    ),
    "E22": (
        page(
            "As its turn opens, even a combatant who cannot act may check Endurance once for each "
            "condition. A success ends that condition in time to act.",
            "手番の開始時、行動不能でも状態異常1つにつき1回、忍耐で判定できる。成功すれば治り、"
            "その手番から行動できる。",
        ),
        ours(
            "The checks are automatic unless a standing order turns them off. Entangled, Burden, Overload "
            "and Prone allow none.",
            "設定で止めない限り自動で判定する。絡まれ、重荷、超過、伏せには判定がない。",
        ),
    ),
    "E23": (
        page(
            "Every failed check gives that condition's later checks +10. The bonus is lost when the "
            "condition eases into another.",
            "失敗するたび、その状態異常の次の判定に＋10が累積する。別の状態異常に改善すると修正は0に戻る。",
        ),
        ours(
            "The new condition waits until the next turn for its first check.",
            "改善後の状態異常は次の手番から判定する。",
        ),
    ),
    "E24": (
        page(
            "Some effects give an extra recovery check on the spot, with the same growing bonus.",
            "効果によってはその場で追加の治癒判定を行え、修正も同じように累積する。",
        ),
    ),
    "E25": (
        page(
            "Outside combat, a round allows 2 + speed / 10 recovery checks.",
            "戦闘外では1ラウンドに2＋速度÷10回の治癒判定を行える。",
        ),
        ours(
            "The number is for each condition, before or after the fight. The GM lets the rounds pass, and "
            "they end as rounds of combat do.",
            "回数は状態異常ごとで、戦闘の前後に行う。ラウンドはGMが進め、終了時の処理も戦闘中と同じに行う。",
        ),
    ),
    "E26": (
        page("A turn has one normal action.", "通常アクションは1手番に1回。"),
        ours(
            "Taking it ends the turn, unless the turn is kept for free actions.",
            "簡易アクションのために手番を残さない限り、通常アクションで手番は終わる。",
        ),
    ),
    "E27": (
        page(
            "There are twenty normal actions. A move goes speed / 2 m. A run goes speed × 2 m, and for that "
            "round leaves DV at 0 and bars Evade. Skills and abilities must have been learnt. Equipment "
            "changes one piece at a time, body armour never.",
            "通常アクションは20種類。移動は速度÷2m。走ると速度×2mで、"
            "そのラウンドはDVが0になり回避できない。技能とスキルは習得が必要。"
            "持ち替えは胴以外を1つだけ。",
        ),
        ours(
            "A runner keeps Shield Evade. A shot spends a readied round, a thrown weapon falls at its "
            "target, and an item is used up or loses a charge. A thrown item is an attack with Shooting. "
            "Escape gains +10 for each failure. A tackle gives a neighbour recovery checks, or breaks a "
            "door on an Endurance check. Picking up reaches adjacent cells.",
            "走っても盾回避はできる。射撃は準備した矢弾を使い、投擲武器は対象のマスに落ち、"
            "アイテムは消費されるか回数が減る。物を投げるのは射撃による攻撃。脱出は失敗ごとに＋10。"
            "体当たりは隣の者に治癒判定を与えるか、忍耐判定で扉を壊す。拾えるのは隣接マスまで。",
        ),
    ),
    "E28": (
        page(
            "The interrupts are Evade, Shield Evade, Shield Bash when attacked, Shaman against another's "
            "curse, and a Defender pet's Lay on Hands.",
            "割り込みアクションは回避、盾回避、攻撃された際の盾殴り、他人の呪いに対する祈祷師、"
            "ペットの防衛者のレイハンド。",
        ),
        ours(
            "All need the ability to act. Shield Bash answers a survived melee attack, once a round, and "
            "cannot itself be bashed. Shaman, once a round, cancels a curse on oneself or an ally with a "
            "Casting check. Lay on Hands, once a fight, turns the owner's death into full HP.",
            "いずれも行動できることが条件。盾殴りは近接攻撃を生き延びた後に1ラウンド1回で、"
            "盾殴りは返せない。祈祷師は1ラウンド1回、詠唱判定で自分か味方への呪いを打ち消す。"
            "レイハンドは1戦闘1回、主人が死ぬ代わりにHPを全快させる。",
        ),
    ),
    "E29": (
        page(
            "Free actions are a few words, dropping something, going prone, and readying ammunition or a "
            "weapon. Persuading is a normal action, with Negotiation.",
            "簡易アクションは一言二言の会話、物を落とす、伏せる、矢弾の準備、武器を構える。"
            "説得は交渉を使う通常アクション。",
        ),
        ours(
            "They are unlimited within one's own turn. Only a readied weapon attacks. Prone is a condition, "
            "which a move ends.",
            "自分の手番中なら何度でも行える。攻撃には武器を構えておく。伏せは状態異常として扱い、"
            "移動で解ける。",
        ),
    ),
    "E30": (
        ours(
            "What a spell, ability, item, condition or fumble does is data that a table may replace, and so "
            "is loot. One feat is declared in a turn, unless an ability allows more. A touch reaches an "
            "adjacent cell. The starter set is our invention.",
            "魔法、スキル、アイテム、状態異常、ファンブル、戦利品表は差し替え可能なデータ。"
            "宣言は1手番に1回で、能力により増える。接触は隣のマスに届く。初期データはRansen独自のもの。",
        ),
    ),
    "E31": (
        page(
            "When a side has no one left to fight, the fight is over.",
            "片方の陣営に戦える者がいなくなると戦闘は終了する。",
        ),
        ours(
            "Only the friendly and the hostile count, and both are needed to start. The dead, surrendered "
            "and fled are out, but sleepers are in. If both sides empty together there is no winner. One "
            "surrenders on one's turn, and flees by stepping off the map.",
            "数えるのは友好と敵対だけで、開始には両方が必要。死亡、降伏、逃走は脱落とし、"
            "眠っている者は残る。同時に全滅すれば勝者なし。降伏は自分の手番に行い、"
            "マップの外へ出ると逃走になる。",
        ),
    ),
    "E32": (
        page(
            "Victorious PCs check Anatomy over beaten or surrendered monsters. Level chooses the table and "
            "degree the items, and a critical counts the degree twice. Levels of one kind of monster can be "
            "added up, if that is said before rolling.",
            "勝ったPCは、倒した相手や降伏した相手に解剖学で判定する。表はレベル、品物は成功度で決ま"
            "り、クリティカルなら成功度は2倍。振る前に申し出れば、同種の相手をまとめて合計レベルの表"
            "を引ける。",
        ),
        ours(
            "There is one try for each monster, and none for those that fled.",
            "判定は1体につき1回で、逃走した相手にはできない。",
        ),
    ),
    "E33": (
        page(
            "The fate of defeated PCs is up to the GM. As a rule they lie buried, and live again when the "
            "session ends.",
            "負けたPCがどうなるかはGMが決める。通常は埋まったままで、その回の終わりには復活する。",
        ),
        ours("The GM's decision goes into the log.", "GMの決定を記録する。"),
    ),
}
