"""The gist of the rules on checks, surprise, rounds and attacks (E1 to E20)."""

from ransen.domain.kernel.base.clauses import ours, page, wiki

RULES = {
    "E1": (
        wiki(
            "Roll a D100; skill plus modifiers, or less, is a success.",
            "D100の出目が技能値＋修正以下なら成功。",
        ),
        ours("Fractions are dropped.", "端数は切り捨てる。"),
    ),
    "E2": (
        page("A roll of doubles makes a critical or a fumble.", "ゾロ目はクリティカルかファンブルになる。"),
        ours(
            "11 to 99 by elevens, and 100, count as doubles: critical if the check passed, fumble if not. A "
            "fumble does nothing more unless the content says so.",
            "11、22…99と100をゾロ目とし、成功ならクリティカル、失敗ならファンブル。"
            "ファンブルの効果はデータで定め、既定では何も起きない。",
        ),
    ),
    "E3": (
        ours(
            "A success has degree 1, and 1 more for each full 10 by which the roll is under the target "
            "number.",
            "成功度は1＋（目標値－出目）÷10。",
        ),
    ),
    "E4": (
        ours(
            "Cells are 1 m across, and a diagonal step costs the same as a straight one. Walls and shut "
            "doors block steps, corners, attacks and areas. One walks through allies only, and stops only "
            "on a free cell.",
            "1マスは1mで、斜めも1歩。壁と閉じた扉は移動（角も含む）、攻撃、範囲効果を遮る。"
            "通過できるのは同じ陣営のマスだけで、戦闘中の者がいるマスには止まれない。",
        ),
    ),
    "E5": (
        page(
            "Ambushers roll Stealth and their targets Perception. Once any ambusher succeeds, each target "
            "who failed is surprised.",
            "仕掛ける側は隠密、受ける側は察知で判定する。隠密に1人でも成功すれば、察知できなかった全"
            "員が不意を打たれる。",
        ),
        ours(
            "Both are ordinary checks, with no comparing of degrees. The targets are the ambushers' foes, "
            "neutrals aside. The GM can name the unaware without a roll.",
            "どちらも通常の判定で、成功度は比べない。対象は中立を除く相手陣営。"
            "GMは判定なしで気づいていない者を指定できる。",
        ),
    ),
    "E6": (
        page(
            "Surprise brings Dazed, and −20 to initiative in the first round, which everyone rolls all the "
            "same.",
            "不意打ちを受けると朦朧になり、最初のラウンドのイニシアチブに－20。判定は全員が行う。",
        ),
        ours("Recovering from Dazed does not give the 20 back.", "朦朧が治っても－20は戻らない。"),
    ),
    "E7": (
        page(
            "Initiative is 2D10 + speed + modifiers, rolled each round, also by those who cannot act.",
            "毎ラウンド、行動不能の者も含めて2D10＋速度＋修正でイニシアチブを決める。",
        ),
        ours("A count never exceeds 999.", "イニシアチブの上限は999。"),
    ),
    "E8": (
        page(
            "The turn goes to the highest count, which then drops by 10.",
            "イニシアチブが最も高い者が手番を行い、その後10減らす。",
        ),
    ),
    "E9": (
        page(
            "On equal counts the friendly go first, then the neutral, then the hostile; a side picks its "
            "own order.",
            "同値なら友好、中立、敵対の順。陣営内の順番は任意。",
        ),
        ours(
            "The turn is offered to all the tied of that side, anew after each turn, and goes to whoever "
            "acts first; one with a condition claims it with BeginTurn. If none can act, joining order "
            "decides.",
            "手番ごとに、同値の陣営全員へ手番を提示し、先に行動した者が取る。"
            "状態異常のある者は手番開始を宣言する。全員が行動不能なら参加順。",
        ),
    ),
    "E10": (
        page(
            "A combatant unable to act gives up its turn and drops by 10. When able again, it goes on from "
            "its count.",
            "行動不能の者は手番を放棄して10減らす。解消されれば、その時のイニシアチブで行動する。",
        ),
    ),
    "E11": (
        page(
            "With no count left above 0 the round is over: its closing effects apply, and initiative is "
            "rolled again.",
            "全員のイニシアチブが0以下になるとラウンド終了。終了時の処理をして、次のイニシアチブを振る。",
        ),
    ),
    "E12": (
        page(
            "Whoever is raised from 0 or less to above 0 has a turn to come.",
            "イニシアチブが0以下から1以上に戻った者は手番を行える。",
        ),
        ours(
            "When speed or an initiative modifier changes during a round, the count moves with it, but the "
            "current turn goes on. A repeated effect only renews its duration. Speed stops at 0.",
            "ラウンド中に速度やイニシアチブ修正が変われば同じだけ増減するが、進行中の手番は中断しない。"
            "同じ効果は持続時間を更新するだけ。速度の下限は0。",
        ),
    ),
    "E13": (
        page(
            "Waiting takes 1 to 9 off the count, as one chooses, in place of the 10.",
            "待機すると、10の代わりに1～9の好きな値だけイニシアチブを減らす。",
        ),
        ours(
            "It is the same turn, put off: its normal action must be unused and stays so, and no condition "
            "is checked twice. At 0 or less the turn is gone.",
            "同じ手番の先送りとして扱う。通常アクションは未使用のままで、治癒判定は重ねて行わない。"
            "0以下になれば手番を失う。",
        ),
    ),
    "E14": (
        page(
            "A round lasts about 30 seconds. A duration includes the round of use, and runs to the end of "
            "its final round. An action can span rounds.",
            "1ラウンドは約30秒。持続時間は使用したラウンドから数え、最後のラウンドの終わりまで続く。"
            "複数ラウンドにまたがる行動もある。",
        ),
        ours(
            "Such an action is paid for at the start, takes up every turn, and completes on the first turn "
            "of its final round. Cancelling, or becoming unable to act, loses it.",
            "その行動は開始時にコストを払い、手番をすべて使って、最後のラウンドの最初の手番に完了する。"
            "中止するか行動不能になると失われる。",
        ),
    ),
    "E15": (
        ours(
            "One who joins a round late rolls initiative then. After a round in which nobody could act, the "
            "next is rolled and waits for the GM's Continue.",
            "途中参加者はその場でイニシアチブを振る。誰も行動できないラウンドの後は、"
            "次のイニシアチブを振ってGMの続行を待つ。",
        ),
    ),
    "E16": (
        page(
            "To hit, roll a D100 at or under Tactics or Shooting, less a tenth of the target's DV, with "
            "modifiers. Melee has a reach of 2 m; the rest go by weapon range.",
            "D100が戦術または射撃－DV÷10±補正以下なら命中。近接攻撃は2m以内、ほかは武器の射程内。",
        ),
        ours(
            "Tactics is for melee and bare hands, Shooting for shots and throws. Bare hands do 1D3 by "
            "default. DV and PV count as 0 at the least.",
            "近接と素手は戦術、射撃と投擲は射撃で判定する。素手の既定ダメージは1D3。DVとPVの下限は0。",
        ),
    ),
    "E17": (
        page(
            "Nothing evades a critical hit. Its attacker may roll one more of the weapon's dice, and picks "
            "which if they differ.",
            "クリティカルは回避も盾回避もできない。武器のダメージダイスを1個増やしてよく、"
            "種類は攻撃者が選ぶ。",
        ),
        ours(
            "That pick is made when the attack is declared, and is otherwise the largest die.",
            "ダイスは攻撃の宣言時に選び、指定がなければ最大のもの。",
        ),
    ),
    "E18": (
        page(
            "The feats Evade and Shield Evade allow one try a round to avoid a hit.",
            "フィートの回避か盾回避があれば、1ラウンドに1回、命中した攻撃の回避を試みられる。",
        ),
        ours(
            "That is one try between them, kept if declined: a check on Evasion, or on Shield with a shield "
            "in hand, by anyone who has the feat and can act.",
            "2つで合わせて1回とし、見送れば消費しない。回避技能、または盾を持って盾技能で判定する。"
            "フィートがあり行動できればNPCも行える。",
        ),
    ),
    "E19": (
        page(
            "Damage is the weapon's dice with modifiers. A tenth of the target's PV comes off physical "
            "damage.",
            "ダメージは武器の攻撃力±修正。物理属性ならPV÷10点を減らす。",
        ),
        ours(
            "The least is 0, and PV does nothing against other elements.",
            "下限は0。物理以外の属性にPVは効かない。",
        ),
    ),
    "E20": (
        page(
            "Death comes with HP under 0, and not at 0. The GM decides about a dead NPC.",
            "HPが0未満になると死亡し、0では死なない。NPCの扱いはGMに任される。",
        ),
        wiki(
            "A dead PC stays buried, or crawls up where it fell, with full HP and MP, free of conditions "
            "and effects, for 2 penalty points.",
            "死亡したPCは埋まるか這い上がる。這い上がるとその場でHPとMPが全快し、"
            "状態異常と効果が消え、ペナルティを2点受ける。",
        ),
        ours(
            "The GM records which. Crawling up keeps the count, and uses the nearest free cell. A fight "
            "that ended for want of anyone on its side resumes, unless loot was taken or a fate decided.",
            "どちらかをGMが記録する。這い上がった者はイニシアチブを保ち、最寄りの空きマスに立つ。"
            "その陣営の全滅で終わった戦闘は、戦利品や処遇が未処理なら再開する。",
        ),
    ),
}
