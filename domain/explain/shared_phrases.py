"""The sentences of the events that every ruleset has."""

from ransen.domain.kernel.base.glossary import Basis, Clause, Tally, Words
from ransen.domain.kernel.engine.ruling import BY_GM

RULES = {
    BY_GM: (
        Clause(Basis.GM, Words("The GM decided this; no rule did.", "ルールではなく、GMが決めたことです。")),
    )
}

TALLIES = (
    Tally("falls", "StateChanged", "combatant", when="{?state=down}"),
    Tally("conditions_taken", "ConditionAdded", "combatant"),
)

_FIGHT = {
    "FightCreated": (
        Words(
            "A fight is set up on a map of {map.width} × {map.height}.",
            "{map.width}×{map.height}のマップで戦闘を準備。",
        ),
        Words("{~}{?dice=server}The server rolls the dice.", "{~}{?dice=server}ダイスはサーバーが振ります。"),
        Words(
            "{~}{?dice=supplied}The table rolls its own dice.", "{~}{?dice=supplied}ダイスは各自が振ります。"
        ),
    ),
    "ContentLoaded": (
        Words("{~}The table's content is copied into the log.", "{~}卓のデータをログに取り込みました。"),
    ),
    "TableTaught": (
        Words(
            "{~}The table remembers its result for {topic} for this play session.",
            "{~}{topic}についての結果を、このセッションの間は引き継ぎます。",
        ),
    ),
    "FightStarted": (Words("The fight begins.", "戦闘開始。"),),
    "FightEnded": (
        Words("The fight ends.", "戦闘終了。"),
        Words("The {winner} side wins.", "{winner}側の勝利。"),
    ),
    "FightClosed": (Words("The fight is closed.", "戦闘を締めました。"),),
    "FightDisclosed": (Words("The whole log is now open to the table.", "ログ全体を卓に公開しました。"),),
    "MapEdited": (Words("The map is changed.", "マップを変更。"),),
    "DoorChanged": (Words("Door {door} is now {state}.", "扉{door}：{state}。"),),
}

_COMBATANTS = {
    "CombatantJoined": (
        Words("{name} joins at {position}.", "{name}が{position}に参加。"),
        Words("{~}Side: {side}.", "{~}陣営：{side}。"),
        Words("{?entry.hidden}Players do not see it.", "{?entry.hidden}プレイヤーには見えていません。"),
    ),
    "CombatantRemoved": (Words("{combatant} is taken out of the fight.", "{combatant}を戦闘から除外。"),),
    "CombatantHidden": (
        Words("{combatant:who} goes out of sight.", "{combatant:who}の姿が見えなくなった。"),
    ),
    "CombatantRevealed": (Words("{name} is revealed at {position}.", "{name}が{position}に姿を現した。"),),
    "SheetRevealed": (Words("The numbers of {combatant} are now known.", "{combatant}のデータが判明。"),),
    "SheetEdited": (Words("The sheet of {name} is edited.", "{name}のシートを修正。"),),
    "SeatAssigned": (
        Words("{?seat}{combatant} is handed to a player.", "{?seat}{combatant}をプレイヤーに任せました。"),
        Words("{!seat}The GM takes {combatant} back.", "{!seat}{combatant}の担当をGMに戻しました。"),
    ),
    "OrdersSet": (
        Words("Standing order of {combatant}: {reactions}.", "{combatant}の割り込み設定：{reactions}。"),
    ),
    "HpChanged": (
        Words("{combatant}: HP {before} → {hp}.", "{combatant}：HP {before}→{hp}。"),
        Words("{~}{?hp=null}The HP of {combatant} changes.", "{~}{?hp=null}{combatant}のHPが変化。"),
    ),
    "MpChanged": (
        Words("{combatant}: MP {before} → {mp}.", "{combatant}：MP {before}→{mp}。"),
        Words("{~}{?mp=null}The MP of {combatant} changes.", "{~}{?mp=null}{combatant}のMPが変化。"),
    ),
    "PackChanged": (
        Words("{~}The pack of {combatant} changes.", "{~}{combatant}の所持品が変化。"),
        Words("{~}It now holds {pack}.", "{~}現在の所持品：{pack}。"),
    ),
    "SideChanged": (Words("{combatant} is now {side}.", "{combatant}は{side}側になった。"),),
    "StateChanged": (
        Words("{?state=active}{combatant} is back in the fight.", "{?state=active}{combatant}が戦線に復帰。"),
        Words("{?state=down}{combatant} is down.", "{?state=down}{combatant}は倒れた。"),
        Words("{?state=dead}{combatant} dies.", "{?state=dead}{combatant}は死亡した。"),
        Words("{?state=surrendered}{combatant} surrenders.", "{?state=surrendered}{combatant}は降伏した。"),
        Words("{?state=fled}{combatant} has fled.", "{?state=fled}{combatant}は逃走した。"),
    ),
    "Placed": (Words("{combatant} is placed at {position}.", "{combatant}を{position}に配置。"),),
    "ConditionAdded": (
        Words("{combatant} gains {condition:term}.", "{combatant}は「{condition:term}」になった。"),
        Words("It lasts to the end of round {until_round}.", "第{until_round}ラウンドの終わりまで。"),
    ),
    "ConditionEnded": (
        Words(
            "{combatant} is rid of {condition:term}: {why:term}.",
            "{combatant}の「{condition:term}」が解けた（{why:term}）。",
        ),
    ),
    "ModifierAdded": (
        Words(
            "{combatant} has {value:signed} to {stat:term} from {source:term}.",
            "{combatant}の{stat:term}に{value:signed}（{source:term}）。",
        ),
        Words("It lasts to the end of round {until_round}.", "第{until_round}ラウンドの終わりまで。"),
    ),
    "ModifierEnded": (
        Words(
            "{combatant} loses the modifier to {stat:term} from {source:term}.",
            "{combatant}の{stat:term}への修正（{source:term}）が終了。",
        ),
    ),
}

_PROMPTS = {
    "PromptOpened": (
        Words(
            "{!prompt.kind=roll}{combatant} is offered a reaction: {prompt.kind:term}.",
            "{!prompt.kind=roll}{combatant}に「{prompt.kind:term}」を行うか確認中。",
        ),
        Words(
            "Waiting for the GM's {prompt.roll.count}D{prompt.roll.sides} for {prompt.roll.purpose:term}.",
            "GMの{prompt.roll.count}D{prompt.roll.sides}（{prompt.roll.purpose:term}）を待っています。",
        ),
        Words(
            "{?prompt.kind=roll}{!prompt.roll}Waiting for the GM to roll for {combatant}.",
            "{?prompt.kind=roll}{!prompt.roll}GMが{combatant}のダイスを振るのを待っています。",
        ),
    ),
    "PromptClosed": (
        Words(
            "{~}{?ending=answered}{!kind=roll}{combatant} takes the reaction: {kind:term}.",
            "{~}{?ending=answered}{!kind=roll}{combatant}は「{kind:term}」を選んだ。",
        ),
        Words(
            "{~}{?ending=answered}{?kind=roll}The GM gives the dice.",
            "{~}{?ending=answered}{?kind=roll}GMが出目を入力。",
        ),
        Words(
            "{?ending=declined}{combatant} was offered {kind:term}, and declines.",
            "{?ending=declined}{combatant}は「{kind:term}」を見送った。",
        ),
        Words(
            "{?ending=expired}{combatant} did not answer in time, so {kind:term} is taken by default.",
            "{?ending=expired}{combatant}は時間内に答えず、既定どおり「{kind:term}」を行う。",
        ),
        Words(
            "{?ending=cancelled}The GM cancels the prompt of {combatant}: {kind:term}.",
            "{?ending=cancelled}GMが{combatant}への確認（{kind:term}）を取り消した。",
        ),
        Words(
            "{?ending=lapsed}{!kind=roll}{combatant} can no longer take the reaction: {kind:term}.",
            "{?ending=lapsed}{!kind=roll}{combatant}は「{kind:term}」を行えなくなった。",
        ),
        Words(
            "{~}{?ending=lapsed}{?kind=roll}The roll for {combatant} is no longer needed.",
            "{~}{?ending=lapsed}{?kind=roll}{combatant}のダイスは不要になった。",
        ),
    ),
    "ReactionSettled": (
        Words(
            "{~}{?taken}{combatant} was not asked about {kind:term}: the standing order is to take it.",
            "{~}{?taken}{combatant}は設定に従い、確認なしで「{kind:term}」を行う。",
        ),
        Words(
            "{~}{!taken}{combatant} was not offered {kind:term}: {why:term}.",
            "{~}{!taken}{combatant}に「{kind:term}」の機会はなかった：{why:term}。",
        ),
    ),
}

_AUDIT = {
    "DiceRolled": (
        Words("{formula} → {faces} = {total}.", "{formula}→{faces}＝{total}。"),
        Words("{!faces}{formula} = {total}.", "{!faces}{formula}＝{total}。"),
        Words("For: {label}", "用途：{label}"),
    ),
    "DiceRolledInSecret": (
        Words("The GM rolls in secret.", "GMがシークレットダイスを振った。"),
        Words("{formula} → {faces} = {total}.", "{formula}→{faces}＝{total}。"),
        Words("For: {label}", "用途：{label}"),
    ),
    "SeedsCommitted": (
        Words(
            "{~}The server commits to new seeds. The open one's SHA-256 is {commitments.open}.",
            "{~}サーバーが新しいシードを確定。公開用シードのSHA-256は{commitments.open}。",
        ),
    ),
    "SeedsRevealed": (
        Words(
            "The seed is revealed, so anyone can check the open dice.",
            "シードを公開。誰でも出目を検証できます。",
        ),
        Words("{~}Open seed: {open}.", "{~}公開用シード：{open}。"),
        Words("{~}Secret seed: {secret}.", "{~}秘匿用シード：{secret}。"),
    ),
    "RulingMade": (
        Words("The GM rules ({ruling:term}): “{reason}”", "GMの裁定（{ruling:term}）：「{reason}」"),
    ),
    "Rewound": (Words("The fight goes back to #{to_version}.", "#{to_version}の時点まで巻き戻し。"),),
    "DisputeRaised": (Words("Disputes #{version}: “{comment}”", "#{version}への異議：「{comment}」"),),
    "DisputeSettled": (
        Words(
            "{?verdict=upheld}Verdict on dispute #{dispute}: the result stands. “{reason}”",
            "{?verdict=upheld}異議#{dispute}の裁決：元の結果を維持。「{reason}」",
        ),
        Words(
            "{?verdict=overturned}Verdict on dispute #{dispute}: the result is overturned. “{reason}”",
            "{?verdict=overturned}異議#{dispute}の裁決：元の結果を取り消し。「{reason}」",
        ),
    ),
}

PHRASES = {**_FIGHT, **_COMBATANTS, **_PROMPTS, **_AUDIT}
