"""The gist of S11 to S25: melee areas, shots and resolution."""

from ransen.domain.kernel.base.clauses import book, ours, page, unconfirmed

RULES = {
    "S11": (
        page(
            "A combat action between opponents in contact forms a melee area: the target's cell and the 8 "
            "round it. Anyone else inside adds the cells round them.",
            "敵味方が接触して戦闘行為が起きると、対象とその周囲1マスが乱戦エリアになる。"
            "中にいる他のキャラクターの周囲も加わる。",
        ),
        ours(
            "The action is an attack or a hostile spell aimed at an adjacent opponent, hit or miss. The "
            "attacker adds its cells too, and so on until nobody is new. Two who share an area form no "
            "other. Areas do not move, and the hidden do not count.",
            "隣接する敵への攻撃か敵対的な魔法を戦闘行為とし、成否を問わない。攻撃側も含めて連鎖する。"
            "同じエリアにいる者同士では新しく生じない。エリアは動かず、隠れている者は数えない。",
        ),
    ),
    "S12": (
        page(
            "Several areas can exist at once. Each lasts until all of one side are gone from it.",
            "乱戦エリアは複数存在でき、一方の陣営が全員いなくなるまで続く。",
        ),
        ours(
            "Only those who are standing count.",
            "気絶・死亡・逃走・降伏した者は数えない。",
        ),
    ),
    "S13": (
        page(
            "An area widens by one cell on reaching 6 heads, then 11, 16 and so on. The next of these is "
            "reckoned from its baseline, which is counted afresh whenever it forms, grows or merges.",
            "エリアができた時や最後に広がった時の人数を基準とし、5体以下なら6体、"
            "10体以下なら11体というように、5体刻みを超えるたびに外側へ1マス広がる。"
            "合併しても基準を数え直す。",
        ),
        ours(
            "It grows diagonally too. Departures never lower the baseline.",
            "斜めにも広がる。人数が減っても基準の人数は下がらない。",
        ),
    ),
    "S14": (
        page(
            "Areas that come to overlap, by forming or growing, merge into one.",
            "発生や拡大で範囲が重なった乱戦エリアは1つに合併する。",
        ),
        ours(
            "They must share a cell. Areas dissolve, then grow, then merge, then take new baselines, so "
            "one growth never sets off another.",
            "マスを共有する場合に限る。消滅、拡大、合併、基準の数え直しの順に処理するので、"
            "拡大は連鎖しない。",
        ),
    ),
    "S15": (
        unconfirmed(
            "Leaving an area takes the major action of the turn before, at −4 evasion until the next turn. "
            "Once inside, a move cannot lead out again.",
            "乱戦からの離脱には前の手番の主動作で離脱準備が必要で、次の手番まで回避力−4。"
            "エリアに入った移動はその中で終わる。",
        ),
        ours(
            "The page has no such rule, so the GM can lift it.",
            "ルールページにはない規則なので、GMはこの制限を外せる。",
        ),
    ),
    "S16": (
        page(
            "Melee reaches the 8 neighbouring cells.",
            "近接の射程は周囲1マス。",
        ),
    ),
    "S17": (
        page(
            "Distance is the number of cells that the line between two centres passes, less one's own.",
            "距離は、中心点を結んだ線が通るマスの数（自分のマスを除く）。",
        ),
        ours(
            "Merely touching a cell's corner does not count.",
            "線がマスの角だけを通る場合、そのマスは数えない。",
        ),
    ),
    "S18": (
        page(
            "Without Targeting, a shot at someone in a melee area targets everyone in it.",
            "〈ターゲッティング〉なしで乱戦エリア内を射撃すると、エリア内の全員が対象になる。",
        ),
        ours(
            "At risk is whoever stood in it when the shot was loosed, but not the shooter or anyone behind "
            "a wall. By default a die draws one of them; the GM can have all attacked.",
            "候補は射撃前にエリア内に立っている者で、射手と壁の陰の者を除く。標準ではダイスで1体を選び、"
            "GMは全員への攻撃にもできる。",
        ),
    ),
    "S19": (
        page(
            "With Targeting, whoever is nearest along the line takes the shot. With Hawk Eye, the shooter "
            "picks anyone on it.",
            "〈ターゲッティング〉があれば射線上の最初のキャラクターに、"
            "〈鷹の目〉があれば任意のキャラクターに向かう。",
        ),
        ours(
            "The fallen and the hidden are not in the way. With neither feat it also comes to the first on "
            "the line, and strays if that one is in an area. A spell that starts at a point is no shot.",
            "倒れた者と隠れている者は射線を遮らない。特技がなくても射線上の最初の者に向かい、"
            "それが乱戦内なら誤射になる。起点指定の魔法は射撃ではない。",
        ),
    ),
    "S20": (
        page(
            "Areas of effect are square: a radius of 2 cells takes in 5 × 5.",
            "範囲効果は、中心から半径のマス数までの正方形に及ぶ。",
        ),
    ),
    "S21": (
        book(
            "An attack hits if its accuracy check beats the evasion check. A tie misses.",
            "命中力判定が回避力判定を上回れば命中し、同値は回避。",
        ),
        ours(
            "Evasion is a prompt, which a standing order can answer. One who declines it or cannot act is "
            "hit, except on double ones.",
            "回避するかどうかは対象に尋ね、あらかじめ決めておくこともできる。"
            "回避しない者や行動できない者には、1ゾロ以外で命中する。",
        ),
    ),
    "S22": (
        book(
            "2D6 picks a number from the power row, and a roll that reaches the critical value earns "
            "another. Double ones on the first roll do nothing. Then add the bonus, halve, add weakness and "
            "subtract defense.",
            "威力表を2D6で読み、C値以上なら振り足す。最初の1ゾロはダメージなし。追加ダメージ、半減、弱点、"
            "防護点の順に適用する。",
        ),
        ours(
            "A row comes from the sheet, or from the power table that the GM loads. A critical value is at "
            "least 3.",
            "威力の行はシートか、GMが読み込んだ威力表から取る。C値は3以上。",
        ),
        unconfirmed(
            "Modifiers never lower a critical value below 8. A lower one that is written on a sheet stands.",
            "修正でC値が8未満になることはない。シートに書かれた8未満の値はそのまま使う。",
        ),
    ),
    "S23": (
        book(
            "The caster pays MP and checks once, and every target tries to resist that total. Resisting "
            "cancels the spell, or halves it and stops its criticals. Magic ignores defense, and healing "
            "has no criticals.",
            "魔法はMPを消費して行使判定を1回行い、対象ごとに抵抗する。"
            "抵抗されると消滅か半減（クリティカルなし）。魔法ダメージに防護点は効かず、"
            "回復はクリティカルしない。",
        ),
        ours(
            "Spells and items are the table's own data. After the fight, those that are not hostile can "
            "still be used.",
            "魔法とアイテムは卓が用意するデータ。敵対的でないものは戦闘終了後も使える。",
        ),
    ),
    "S24": (
        unconfirmed(
            "At 0 HP or less one is down. A PC checks fortitude against the HP below zero, and again at "
            "each new wound: failure is death, and double sixes bring it round at 1 HP. Healing alone "
            "wakes nobody.",
            "HP0以下で気絶する。PCはマイナス分を目標値に生死判定を行い、ダメージのたびに繰り返す。"
            "失敗は死亡、6ゾロはHP1で覚醒。回復だけでは目覚めない。",
        ),
        ours(
            "A waking effect or the GM raises one who is alive, at 1 HP if it had less, on the nearest free "
            "cell. It still gets this round's turn, unless it has had it or its side has finished.",
            "覚醒の効果かGMにより、生きている者は（HPが0以下なら1になって）最寄りの空きマスで起き上がる。"
            "自陣営の番で未行動なら行動できる。",
        ),
    ),
    "S25": (
        book(
            "Some monsters have parts, which attack, evade and are wounded separately. Losing a core part "
            "fells one, as does losing them all.",
            "魔物は部位ごとに攻撃・回避力・防護点・HPを持つ。コア部位か全部位のHPがなくなると倒れる。",
        ),
        unconfirmed(
            "The parts share one move but get a major action apiece, and all of them suffer an area effect. "
            "A condition, a modifier or an ability belongs to one part, unless it says the whole body.",
            "移動は1回、主動作は部位ごとに行い、範囲効果は全部位に及ぶ。"
            "状態異常・修正・能力は、全身と指定されない限りその部位だけのもの。",
        ),
        ours(
            "It holds the cells of its size, and however many parts it has, it is one head.",
            "サイズ分のマスを占め、人数は1体と数える。",
        ),
    ),
}
