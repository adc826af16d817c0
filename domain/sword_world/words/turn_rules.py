"""The gist of S1 to S10: the opening, turns and movement."""

from ransen.domain.kernel.base.clauses import book, ours, page, unconfirmed

RULES = {
    "S1": (
        book(
            "A check is 2D6 plus a base. Double sixes always succeed and double ones always fail. "
            "Equalling a target number is a success; in a contest, a tie goes to the passive side.",
            "判定は2D6＋基準値。6ゾロは自動成功、1ゾロは自動失敗。目標値以上で成功し、"
            "比べ合いの同値は受動側の勝ち。",
        ),
    ),
    "S2": (
        page(
            "Each PC checks monster knowledge once for each kind of enemy, and may decline. A result "
            "stands for the whole play session.",
            "魔物知識判定は敵1種類につきPC1人1回で、行わなくてもよい。同じセッションでは既存の結果を使う。",
        ),
        book(
            "Reaching the fame value shows the kind's statistics. Reaching the weakness value lets the "
            "party use its weakness.",
            "知名度以上でデータがわかり、弱点値以上で弱点を適用できる。",
        ),
        unconfirmed("Only a sage finds a weakness.", "弱点を見抜けるのはセージだけ。"),
        ours(
            "A sheet may say whether it is a sage. If it does not, it is one when its lore is above 0.",
            "セージかどうかはシートで指定でき、省略すると魔物知識が1以上ならセージとする。",
        ),
        ours(
            "The checks are made as the fight starts, and when a new kind joins or is first seen. A PC who "
            "declines does so for every kind in that fight. A rewind, a fork or an import changes nothing "
            "that the table knows.",
            "判定は戦闘開始時と、新しい種類が参加・発見された時に行う。判定しないと決めたPCは、"
            "その戦闘ではどの種類も判定しない。巻き戻し・分岐・取り込みで卓の知識は変わらない。",
        ),
    ),
    "S3": (
        page(
            "The enemies take their highest initiative, each PC rolls once, and the side with the higher "
            "best goes first. In a tie the PCs are the passive side.",
            "敵は最も高い先制値を使い、PCは1人1回判定する。最大値の高い陣営が先制し、"
            "同値ではPC側が受動側になる。",
        ),
        book(
            "The passive side wins a tie, so the PCs go first.",
            "同値は受動側の勝ちなので、PC側が先制する。",
        ),
        unconfirmed(
            "Double sixes do not win by themselves, but double ones fail and count as 0.",
            "6ゾロでも自動的には先制しないが、1ゾロは失敗で達成値0とする。",
        ),
        ours(
            "A party with no PC uses its highest printed value.",
            "PCのいない味方陣営は、最も高い先制値を使う。",
        ),
    ),
    "S4": (
        page(
            "A round gives everyone one turn: first the side that won initiative, in any order that it "
            "likes, and then the other. A turn under way cannot be interrupted.",
            "先制側、後攻側の順に全員が手番を行って1ラウンド。陣営内の順序は自由で、手番は1回ずつ、"
            "割り込みはできない。",
        ),
        unconfirmed(
            "An effect of N rounds ends as its source's turn begins N rounds later.",
            "Nラウンドの効果は、Nラウンド後に使用者の手番が始まるときに切れる。",
        ),
        ours(
            "One who cannot act is skipped. If the source takes no turn, its effect ends with that side's "
            "phase. An effect with no source ends with the Nth round, counting this one.",
            "行動できない者の手番は飛ばす。使用者が手番を行わなければ、効果はその陣営の番の終わりに切れる。"
            "使用者のない効果は、このラウンドから数えてNラウンド目の終わりに切れる。",
        ),
    ),
    "S5": (
        page(
            "A turn has a move and then a major action, with minor actions before, between and after.",
            "手番は移動、主動作の順で、その前後に補助動作を行える。",
        ),
        ours(
            "None of these is required. One's first command starts the turn, which lasts until it is ended.",
            "どの動作も省略できる。手番は最初のコマンドで始まり、終了を宣言して終わる。",
        ),
        ours(
            "The move may be made in several legs, with no other action between them.",
            "移動は、間に他の動作を挟まなければ何回かに分けて行える。",
        ),
    ),
    "S6": (
        page(
            "The fight ends when all of one side are unable to act.",
            "どちらかの陣営の全員が行動不能になると戦闘は終わる。",
        ),
        ours(
            "That means down, dead, fled or surrendered, judged when the action and any death checks are "
            "done. A side that is only asleep or held does not end it: the GM does. If both sides are out, "
            "nobody wins. One flees by moving off the map.",
            "気絶・死亡・逃走・降伏を行動不能とし、行動と生死判定の後に確かめる。"
            "眠りなどで全員が動けないだけでは終わらず、GMが終了させる。両陣営とも全滅なら勝者はない。"
            "マップの外へ移動すると逃走になる。",
        ),
    ),
    "S7": (
        page(
            "After a win there is one loot roll for each enemy. The GM decides whether time passes for it.",
            "勝利後、敵1体につき1回だけ戦利品を判定する。時間が経過するかはGMが決める。",
        ),
        book(
            "The roll is 2D6 plus a bonus, read on that enemy's own rows.",
            "2D6＋ボーナスを、その敵の戦利品表に当てはめる。",
        ),
        ours(
            "The fled yield nothing.",
            "逃走した敵からは得られない。",
        ),
    ),
    "S8": (
        page(
            "A cell is 3 m, and metres are rounded up to whole cells.",
            "1マスは3mで、端数は切り上げる。",
        ),
    ),
    "S9": (
        page(
            "Movement follows rows and columns, unless the GM allows diagonals.",
            "移動は上下左右のみで、斜め移動はGMが認めた場合に限る。",
        ),
        ours(
            "Diagonals cost no extra. Walls and shut doors stop steps, blows, shots and areas. One "
            "passes through allies but not enemies, and stops on a free cell.",
            "斜めの1歩も1マス。壁と閉じた扉は移動・攻撃・射撃・範囲を遮る。味方は通過でき、敵は通過できず、"
            "空いたマスにしか止まれない。",
        ),
    ),
    "S10": (
        page(
            "Everyone's limited move is 9 m, which the GM may cut to 3 m. The sheet gives the other two "
            "distances.",
            "制限移動は全員9m（GM判断で3m）。通常移動と全力移動はシートの値を使う。",
        ),
        book(
            "Nobody shoots or casts after more than a limited move; techniques, items and a monster's own "
            "abilities allow any, unless they say otherwise. Going at full pace forfeits the major "
            "action, and costs 4 evasion until one acts again.",
            "射撃と魔法は制限移動まで。練技・アイテム・魔物の能力は、指定がなければ移動を問わない。"
            "全力移動では主動作を行えず、次の手番まで回避力−4。",
        ),
        ours(
            "A move that names no pace takes the slowest that reaches.",
            "移動の種類を指定しなければ、届く中で最も遅いものになる。",
        ),
    ),
}
