"""The sentences of the events that every ruleset has."""

from domain.kernel.glossary import Basis, Clause, Tally, Words
from domain.kernel.ruling import BY_GM

W = Words

RULES = {
    BY_GM: (Clause(Basis.GM, W("The GM decided this; no rule did.", "ルールではなく、GMが決めたことです。")),)
}

TALLIES = (
    Tally("falls", "StateChanged", "combatant", when="{?state=down}"),
    Tally("conditions_taken", "ConditionAdded", "combatant"),
)

_FIGHT = {
    "FightCreated": (
        W(
            "A fight is set up on a map of {map.width} × {map.height}.",
            "{map.width}×{map.height}のマップで戦闘を準備。",
        ),
        W("{~}{?dice=server}The server rolls the dice.", "{~}{?dice=server}ダイスはサーバーが振ります。"),
        W("{~}{?dice=supplied}The table rolls its own dice.", "{~}{?dice=supplied}ダイスは各自が振ります。"),
    ),
    "ContentLoaded": (
        W("{~}The table's content is copied into the log.", "{~}卓のデータをログに取り込みました。"),
    ),
    "TableTaught": (
        W(
            "{~}The table remembers its result for {topic} for this play session.",
            "{~}{topic}についての結果を、このセッションの間は引き継ぎます。",
        ),
    ),
    "FightStarted": (W("The fight begins.", "戦闘開始。"),),
    "FightEnded": (W("The fight ends.", "戦闘終了。"), W("The {winner} side wins.", "{winner}側の勝利。")),
    "FightClosed": (W("The fight is closed.", "戦闘を締めました。"),),
    "FightDisclosed": (W("The whole log is now open to the table.", "ログ全体を卓に公開しました。"),),
    "MapEdited": (W("The map is changed.", "マップを変更。"),),
    "DoorChanged": (W("Door {door} is now {state}.", "扉{door}：{state}。"),),
}

_COMBATANTS = {
    "CombatantJoined": (
        W("{name} joins at {position}.", "{name}が{position}に参加。"),
        W("{~}Side: {side}.", "{~}陣営：{side}。"),
        W("{?entry.hidden}Players do not see it.", "{?entry.hidden}プレイヤーには見えていません。"),
    ),
    "CombatantRemoved": (W("{combatant} is taken out of the fight.", "{combatant}を戦闘から除外。"),),
    "CombatantHidden": (W("{combatant:who} goes out of sight.", "{combatant:who}の姿が見えなくなった。"),),
    "CombatantRevealed": (W("{name} is revealed at {position}.", "{name}が{position}に姿を現した。"),),
    "SheetRevealed": (W("The numbers of {combatant} are now known.", "{combatant}のデータが判明。"),),
    "SheetEdited": (W("The sheet of {name} is edited.", "{name}のシートを修正。"),),
    "SeatAssigned": (
        W("{~}{?seat}{combatant} is handed to a seat.", "{~}{?seat}{combatant}の担当者を決めました。"),
        W("{!seat}The GM takes {combatant} back.", "{!seat}{combatant}の担当をGMに戻しました。"),
    ),
    "OrdersSet": (
        W("Standing order of {combatant}: {reactions}.", "{combatant}の割り込み設定：{reactions}。"),
    ),
    "HpChanged": (
        W("{combatant}: HP {before} → {hp}.", "{combatant}：HP {before}→{hp}。"),
        W("{~}{?hp=null}The HP of {combatant} changes.", "{~}{?hp=null}{combatant}のHPが変化。"),
    ),
    "MpChanged": (
        W("{combatant}: MP {before} → {mp}.", "{combatant}：MP {before}→{mp}。"),
        W("{~}{?mp=null}The MP of {combatant} changes.", "{~}{?mp=null}{combatant}のMPが変化。"),
    ),
    "PackChanged": (
        W("{~}The pack of {combatant} changes.", "{~}{combatant}の所持品が変化。"),
        W("{~}It now holds {pack}.", "{~}現在の所持品：{pack}。"),
    ),
    "SideChanged": (W("{combatant} is now {side}.", "{combatant}は{side}側になった。"),),
    "StateChanged": (
        W("{?state=active}{combatant} is back in the fight.", "{?state=active}{combatant}が戦線に復帰。"),
        W("{?state=down}{combatant} is down.", "{?state=down}{combatant}は倒れた。"),
        W("{?state=dead}{combatant} dies.", "{?state=dead}{combatant}は死亡した。"),
        W("{?state=surrendered}{combatant} surrenders.", "{?state=surrendered}{combatant}は降伏した。"),
        W("{?state=fled}{combatant} has fled.", "{?state=fled}{combatant}は逃走した。"),
    ),
    "Placed": (W("{combatant} is placed at {position}.", "{combatant}を{position}に配置。"),),
    "ConditionAdded": (
        W("{combatant} gains {condition:term}.", "{combatant}は「{condition:term}」になった。"),
        W("It lasts to the end of round {until_round}.", "第{until_round}ラウンドの終わりまで。"),
    ),
    "ConditionEnded": (
        W(
            "{combatant} is rid of {condition:term}: {why:term}.",
            "{combatant}の「{condition:term}」が解けた（{why:term}）。",
        ),
    ),
    "ModifierAdded": (
        W(
            "{combatant} has {value:signed} to {stat:term} from {source:term}.",
            "{combatant}の{stat:term}に{value:signed}（{source:term}）。",
        ),
        W("It lasts to the end of round {until_round}.", "第{until_round}ラウンドの終わりまで。"),
    ),
    "ModifierEnded": (
        W(
            "{combatant} loses the modifier to {stat:term} from {source:term}.",
            "{combatant}の{stat:term}への修正（{source:term}）が終了。",
        ),
    ),
}

_PROMPTS = {
    "PromptOpened": (
        W(
            "{!prompt.kind=roll}{combatant} is offered a reaction: {prompt.kind:term}.",
            "{!prompt.kind=roll}{combatant}に「{prompt.kind:term}」を行うか確認中。",
        ),
        W(
            "Waiting for the GM's {prompt.roll.count}D{prompt.roll.sides} for {prompt.roll.purpose:term}.",
            "GMの{prompt.roll.count}D{prompt.roll.sides}（{prompt.roll.purpose:term}）を待っています。",
        ),
        W(
            "{?prompt.kind=roll}{!prompt.roll}Waiting for the GM to roll for {combatant}.",
            "{?prompt.kind=roll}{!prompt.roll}GMが{combatant}のダイスを振るのを待っています。",
        ),
    ),
    "PromptClosed": (
        W(
            "{~}{?ending=answered}{!kind=roll}{combatant} takes the reaction: {kind:term}.",
            "{~}{?ending=answered}{!kind=roll}{combatant}は「{kind:term}」を選んだ。",
        ),
        W(
            "{~}{?ending=answered}{?kind=roll}The GM gives the dice.",
            "{~}{?ending=answered}{?kind=roll}GMが出目を入力。",
        ),
        W(
            "{?ending=declined}{combatant} was offered {kind:term}, and declines.",
            "{?ending=declined}{combatant}は「{kind:term}」を見送った。",
        ),
        W(
            "{?ending=expired}{combatant} did not answer in time, so {kind:term} is taken by default.",
            "{?ending=expired}{combatant}は時間内に答えず、既定どおり「{kind:term}」を行う。",
        ),
        W(
            "{?ending=cancelled}The GM cancels the prompt of {combatant}: {kind:term}.",
            "{?ending=cancelled}GMが{combatant}への確認（{kind:term}）を取り消した。",
        ),
        W(
            "{?ending=lapsed}{!kind=roll}{combatant} can no longer take the reaction: {kind:term}.",
            "{?ending=lapsed}{!kind=roll}{combatant}は「{kind:term}」を行えなくなった。",
        ),
        W(
            "{~}{?ending=lapsed}{?kind=roll}The roll for {combatant} is no longer needed.",
            "{~}{?ending=lapsed}{?kind=roll}{combatant}のダイスは不要になった。",
        ),
    ),
    "ReactionSettled": (
        W(
            "{~}{?taken}{combatant} was not asked about {kind:term}: the standing order is to take it.",
            "{~}{?taken}{combatant}は設定に従い、確認なしで「{kind:term}」を行う。",
        ),
        W(
            "{~}{!taken}{combatant} was not offered {kind:term}: {why:term}.",
            "{~}{!taken}{combatant}に「{kind:term}」の機会はなかった：{why:term}。",
        ),
    ),
}

_AUDIT = {
    "DiceRolled": (
        W("{formula} → {faces} = {total}.", "{formula}→{faces}＝{total}。"),
        W("{!faces}{formula} = {total}.", "{!faces}{formula}＝{total}。"),
        W("For: {label}", "用途：{label}"),
    ),
    "DiceRolledInSecret": (
        W("The GM rolls in secret.", "GMがシークレットダイスを振った。"),
        W("{formula} → {faces} = {total}.", "{formula}→{faces}＝{total}。"),
        W("For: {label}", "用途：{label}"),
    ),
    "SeedsCommitted": (
        W(
            "{~}The server commits to new seeds. The open one's SHA-256 is {commitments.open}.",
            "{~}サーバーが新しいシードを確定。公開用シードのSHA-256は{commitments.open}。",
        ),
    ),
    "SeedsRevealed": (
        W(
            "The seed is revealed, so anyone can check the open dice.",
            "シードを公開。誰でも出目を検証できます。",
        ),
        W("{~}Open seed: {open}.", "{~}公開用シード：{open}。"),
        W("{~}Secret seed: {secret}.", "{~}秘匿用シード：{secret}。"),
    ),
    "RulingMade": (W("The GM rules ({ruling:term}): “{reason}”", "GMの裁定（{ruling:term}）：「{reason}」"),),
    "Rewound": (W("The fight goes back to #{to_version}.", "#{to_version}の時点まで巻き戻し。"),),
    "DisputeRaised": (W("Disputes #{version}: “{comment}”", "#{version}への異議：「{comment}」"),),
    "DisputeSettled": (
        W(
            "{?verdict=upheld}Verdict on dispute #{dispute}: the result stands. “{reason}”",
            "{?verdict=upheld}異議#{dispute}の裁決：元の結果を維持。「{reason}」",
        ),
        W(
            "{?verdict=overturned}Verdict on dispute #{dispute}: the result is overturned. “{reason}”",
            "{?verdict=overturned}異議#{dispute}の裁決：元の結果を取り消し。「{reason}」",
        ),
    ),
}

PHRASES = {**_FIGHT, **_COMBATANTS, **_PROMPTS, **_AUDIT}
