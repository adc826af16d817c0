"""How each event is told. A number that may be concealed has a sentence of its own."""

from ransen.domain.kernel.base.glossary import Words

_DICE = Words("Dice {faces}.", "出目{faces}。")
_SUM = (
    _DICE,
    Words("{~}Added: {modifiers}.", "{~}修正：{modifiers}。"),
)
_STANCE = Words(
    "{~}{*stance}Until its next turn: {stat:term} {value:signed} ({source:name}).",
    "{~}{*stance}次の手番まで{stat:term}{value:signed}（{source:name}）。",
)
_AREA = (
    Words("{~}Inside: {members}.", "{~}エリア内：{members}。"),
    Words(
        "{~}It has {cells:count} cells and a baseline of {baseline}, so it grows at {grows_at} heads.",
        "{~}{cells:count}マス、基準は{baseline}体で、{grows_at}体になると拡大する。",
    ),
)
_USE = (
    Words("Aimed at {targets}.", "対象は{targets}。"),
    Words("Aimed at {at}.", "起点は{at}。"),
    Words("{~}It takes: {cost}.", "{~}動作：{cost}。"),
    Words(
        "{~}{?cost_mp}It costs {cost_mp} MP, leaving {mp}.", "{~}{?cost_mp}MPを{cost_mp}消費し、残り{mp}。"
    ),
)
_AUTOMATIC = Words("{?automatic}Double ones or sixes decide it.", "{?automatic}自動成功・自動失敗による。")
_PART_FATE = (
    Words("{?inferred.part_lost}That part is destroyed.", "{?inferred.part_lost}この部位は破壊された。"),
    Words(
        "{?inferred.part_restored}That part works again.",
        "{?inferred.part_restored}この部位は機能を取り戻した。",
    ),
)
_HP = Words("HP {before} → {hp}.", "HP {before}→{hp}。")

_OPENING = {
    "MemoryConsulted": (
        Words("{~}This play session's knowledge is looked up.", "{~}このセッションの魔物知識を参照する。"),
    ),
    "LoreDeclined": (
        Words("{combatant} makes no knowledge checks.", "{combatant}は魔物知識判定を行わない。"),
    ),
    "LoreChecked": (
        Words(
            "{combatant} checks knowledge of {kind}: {level}.",
            "{combatant}の魔物知識判定（{kind}）：{level}。",
        ),
        Words(
            "{?kind=null}{combatant} checks knowledge of {enemy}: {level}.",
            "{?kind=null}{combatant}の魔物知識判定（{enemy}）：{level}。",
        ),
        Words("Total {total}.", "達成値{total}。"),
        *_SUM,
    ),
    "KindAssessed": (
        Words("{?level=unknown}Nobody knows what {enemy} is.", "{?level=unknown}{enemy}の正体はわからない。"),
        Words("{?level=identified}The party knows {kind}.", "{?level=identified}{kind}の正体がわかった。"),
        Words(
            "{?level=weakness}The party knows {kind}, and its weakness.",
            "{?level=weakness}{kind}の正体と弱点がわかった。",
        ),
        Words("{?recalled}It was checked earlier this session.", "{?recalled}このセッションで判定済み。"),
        Words("{~}Fame {fame}.", "{~}知名度{fame}。"),
        Words("{~}Weakness value {weakness_value}.", "{~}弱点値{weakness_value}。"),
    ),
    "InitiativeRolled": (
        Words("{combatant} rolls initiative.", "{combatant}の先制判定。"),
        Words("{?fumbled}Double ones count as 0.", "{?fumbled}1ゾロのため0として扱う。"),
        Words("Total {total}.", "達成値{total}。"),
        *_SUM,
    ),
    "InitiativeDecided": (
        Words("The {first_side} side goes first.", "{first_side}陣営が先制。"),
        Words(
            "{~}The party's best is {friendly_best} against {hostile_best}, and a tie is the party's.",
            "{~}味方の最大値{friendly_best}、敵の最大値{hostile_best}。同値なら味方が先制する。",
        ),
    ),
}

_TURNS = {
    "RoundStarted": (Words("Round {round} begins.", "第{round}ラウンド開始。"),),
    "RoundEnded": (Words("{~}Round {round} ends.", "{~}第{round}ラウンド終了。"),),
    "PhaseStarted": (
        Words("The {side} side acts.", "{side}陣営の番。"),
        Words("{~}In any order: {actors}.", "{~}順序は自由：{actors}。"),
    ),
    "ReadinessChanged": (
        Words("{?ready}{combatant} may act in this phase.", "{?ready}{combatant}は手番を行える。"),
        Words("{~}{!ready}{combatant} cannot take its turn.", "{~}{!ready}{combatant}は手番を行えない。"),
    ),
    "TurnStarted": (Words("{~}{combatant} takes the turn.", "{~}{combatant}の手番。"),),
    "TurnEnded": (Words("{combatant} ends the turn.", "{combatant}は手番を終える。"),),
    "TurnsPassed": (
        Words("The rest of the {side} side passes.", "{side}陣営の残りはパスする。"),
        Words("{~}Passing: {combatants}.", "{~}パス：{combatants}。"),
    ),
    "Moved": (
        Words("{combatant} moves {cost_m} m to {position}.", "{combatant}は{position}へ{cost_m}m移動する。"),
        Words("{~}From {start}, by {path}.", "{~}{start}から、経路{path}。"),
        Words("{~}Pace: {pace}.", "{~}移動の種類：{pace}。"),
        _STANCE,
    ),
    "WithdrawalPrepared": (
        Words("{combatant} prepares to withdraw.", "{combatant}は離脱準備をする。"),
        _STANCE,
    ),
}

_AREAS = {
    "MeleeAreaFormed": (
        Words("Melee area {area:number} forms.", "乱戦エリア{area:number}が発生する。"),
        *_AREA,
    ),
    "MeleeAreaGrew": (
        Words(
            "With {heads} heads, melee area {area:number} grows.",
            "{heads}体になり、乱戦エリア{area:number}が拡大する。",
        ),
        Words("{~}It needed {threshold}.", "{~}拡大の条件は{threshold}体。"),
        *_AREA,
    ),
    "MeleeAreasMerged": (
        Words(
            "Melee area {area:number} merges with {absorbed:number}.",
            "乱戦エリア{area:number}は{absorbed:number}と合併する。",
        ),
        *_AREA,
    ),
    "MeleeAreaSet": (
        Words("Melee area {area:number} is drawn anew.", "乱戦エリア{area:number}の範囲を設定する。"),
        *_AREA,
    ),
    "MeleeAreaDissolved": (
        Words("Melee area {area:number} dissolves.", "乱戦エリア{area:number}が消滅する。"),
    ),
}

_ATTACKS = {
    "AttackDeclared": (
        Words(
            "{!ranged}{actor/with_part} attacks {target/part}.",
            "{!ranged}{actor/with_part}は{target/part}を攻撃する。",
        ),
        Words(
            "{?ranged}{actor/with_part} shoots at {target/part}.",
            "{?ranged}{actor/with_part}は{target/part}を射撃する。",
        ),
        Words("{~}Weapon: {weapon:name}.", "{~}武器：{weapon:name}。"),
        Words("Also at {others}.", "ほかに{others}も対象。"),
        Words("Declared: {feats:name}.", "宣言：{feats:name}。"),
        _STANCE,
    ),
    "ShotIntercepted": (Words("{first_on_line} is in the way.", "{first_on_line}が射線上にいる。"),),
    "ShotStrayed": (
        Words("Fired into a melee, the shot comes to {struck}.", "乱戦への射撃は{struck}に向かう。"),
        Words("The die picks number {face} of: {candidates}.", "出目により、{candidates}のうち{face}番目。"),
    ),
    "AccuracyChecked": (
        Words("Accuracy {total}.", "命中力{total}。"),
        Words("{?total=null}{?faces}Accuracy check.", "{?total=null}{?faces}命中力判定。"),
        *_SUM,
    ),
    "EvasionChecked": (
        Words("Evasion {total}.", "回避力{total}。"),
        Words("{?total=null}{?faces}Evasion check.", "{?total=null}{?faces}回避力判定。"),
        *_SUM,
        Words(
            "{~}{combatant} evades on {target_number} or more.",
            "{~}{combatant}は{target_number}以上で回避する。",
        ),
    ),
    "AttackResolved": (
        Words("{?hit}{target} is hit.", "{?hit}{target}に命中。"),
        Words("{!hit}The attack misses {target}.", "{!hit}{target}には当たらない。"),
        _AUTOMATIC,
    ),
    "PowerRolled": (
        Words(
            "{?fumbled}Double ones: no {purpose:term} for {target}.",
            "{?fumbled}1ゾロのため、{target}への{purpose:term}なし。",
        ),
        Words("{!fumbled}The {purpose:term} roll is {total}.", "{!fumbled}{purpose:term}ロールは{total}。"),
        _DICE,
        Words("{?criticals}Critical ×{criticals}.", "{?criticals}クリティカル{criticals}回。"),
        Words("{~}They read {values} on the row {row}.", "{~}威力表{row}で読むと{values}。"),
        Words("{~}Added to each 2D6: {each_roll}.", "{~}毎回の出目の修正：{each_roll}。"),
        Words("{~}Added to the first 2D6: {first_roll}.", "{~}最初の出目の修正：{first_roll}。"),
        Words("{~}Critical value {critical_value}.", "{~}C値{critical_value}。"),
        Words("{~}{!fumbled}Added: {modifiers}.", "{~}{!fumbled}修正：{modifiers}。"),
    ),
    "FormulaRolled": (
        Words("The {purpose:term} roll is {total}.", "{purpose:term}ロールは{total}。"),
        *_SUM,
        Words("{~}Formula: {formula}.", "{~}式：{formula}。"),
    ),
    "DamageDealt": (
        Words("{target/part} takes {amount} damage.", "{target/part}に{amount}点のダメージ。"),
        Words("{?amount=null}{target/part} takes damage.", "{?amount=null}{target/part}にダメージ。"),
        Words("{?halved}The roll is halved, rounding up.", "{?halved}半減（切り上げ）。"),
        Words("{~}{?weakness}Weakness {weakness:signed}.", "{~}{?weakness}弱点{weakness:signed}。"),
        Words("{~}Less defense: {defense}.", "{~}防護点：{defense}。"),
        Words("Abilities change it: {adjustments:changes}.", "能力による増減：{adjustments:changes}。"),
        Words("{?amount}HP {before} → {hp}.", "{?amount}HP {before}→{hp}。"),
        *_PART_FATE,
    ),
    "DeathChecked": (
        Words("{?survived}{combatant} passes the death check.", "{?survived}{combatant}は生死判定に成功。"),
        Words("{!survived}{combatant} fails the death check.", "{!survived}{combatant}は生死判定に失敗。"),
        Words("{?came_round}Double sixes: it comes round.", "{?came_round}6ゾロで意識を取り戻す。"),
        Words("Total {total}, against {target_number}.", "達成値{total}、目標値{target_number}。"),
        *_SUM,
    ),
    "PartHpChanged": (
        Words("The HP of {combatant/part} is set.", "{combatant/part}のHPを変更する。"),
        _HP,
        *_PART_FATE,
    ),
}

_SPELLS = {
    "SpellCast": (
        Words("{actor/with_part} casts {entry:name}.", "{actor/with_part}は{entry:name}を行使する。"),
        Words(
            "{?entry=null}{actor/with_part} casts a spell.",
            "{?entry=null}{actor/with_part}は魔法を行使する。",
        ),
        *_USE,
    ),
    "ItemUsed": (
        Words("{actor/with_part} uses {entry:name}.", "{actor/with_part}は{entry:name}を使う。"),
        Words(
            "{?entry=null}{actor/with_part} uses an item.", "{?entry=null}{actor/with_part}はアイテムを使う。"
        ),
        *_USE,
    ),
    "ActionImprovised": (
        Words("{actor/with_part} improvises: {name}.", "{actor/with_part}の即興の行動：{name}。"),
        Words(
            "{?name=null}{actor/with_part} improvises.", "{?name=null}{actor/with_part}は即興の行動をとる。"
        ),
        *_USE,
    ),
    "CastingChecked": (
        Words("{!fumbled}Casting {total}.", "{!fumbled}行使判定{total}。"),
        Words("{!fumbled}{?total=null}{?faces}Casting check.", "{!fumbled}{?total=null}{?faces}行使判定。"),
        Words("{?fumbled}Double ones: the spell fails.", "{?fumbled}1ゾロで行使に失敗。"),
        *_SUM,
    ),
    "AreaCovered": (
        Words("It covers {covered}.", "範囲内は{covered}。"),
        Words(
            "{~}The square reaches {radius_cells} from {centre}.",
            "{~}{centre}から{radius_cells}マスの正方形。",
        ),
    ),
    "ResistanceChecked": (
        Words("{?resisted}{combatant} resists.", "{?resisted}{combatant}は抵抗に成功。"),
        Words("{!resisted}{combatant} fails to resist.", "{!resisted}{combatant}は抵抗に失敗。"),
        _AUTOMATIC,
        Words("Its {stat} comes to {total}.", "{stat}{total}。"),
        *_SUM,
        Words("It needed {target_number} or more.", "目標値{target_number}。"),
    ),
    "Healed": (
        Words("{target/part} is healed.", "{target/part}は回復する。"),
        _HP,
        *_PART_FATE,
    ),
    "LootRolled": (
        Words("{actor} searches {target}.", "{actor}は{target}の戦利品を判定する。"),
        Words("Total {total}.", "合計{total}。"),
        *_SUM,
        Words("Found: {found}.", "入手：{found}。"),
        Words("{!found}Nothing is found.", "{!found}何も得られない。"),
        Words("{*left_behind}No room for {item:name}.", "{*left_behind}{item:name}は持ちきれない。"),
        Words("{?time_passes}Time passes.", "{?time_passes}時間が経過する。"),
    ),
}

PHRASES = _OPENING | _TURNS | _AREAS | _ATTACKS | _SPELLS
