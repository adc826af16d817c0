"""The sentences for events about what happens to a combatant."""

from ransen.domain.kernel.base.glossary import Tally, Words

TALLIES = (
    Tally("falls", "StateChanged", "combatant", when="{?state=down}"),
    Tally("conditions_taken", "ConditionAdded", "combatant"),
)

_LASTS = (
    Words(
        "{!ends.at=turn}It lasts to the end of round {until_round}.",
        "{!ends.at=turn}第{until_round}ラウンドの終わりまで。",
    ),
    Words(
        "{?ends.at=turn}It lasts until the turn of {ends.by:who} in round {until_round}.",
        "{?ends.at=turn}第{until_round}ラウンドの{ends.by:who}の手番まで。",
    ),
    Words("{?ends.at=turn_end}It lasts for this turn.", "{?ends.at=turn_end}この手番の間。"),
)

PHRASES = {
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
        Words("Exceptions: {orders:orders}.", "個別の設定：{orders:orders}。"),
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
        Words("{combatant/part} gains {condition:name}.", "{combatant/part}は「{condition:name}」になった。"),
        *_LASTS,
    ),
    "ConditionEnded": (
        Words(
            "{combatant} is rid of {condition:name}: {why:term}.",
            "{combatant}の「{condition:name}」が解けた（{why:term}）。",
        ),
    ),
    "ModifierAdded": (
        Words(
            "{combatant/part} has {value:signed} to {stat:term} from {source:name}.",
            "{combatant/part}の{stat:term}に{value:signed}（{source:name}）。",
        ),
        *_LASTS,
    ),
    "ModifierEnded": (
        Words(
            "{combatant} loses the modifier to {stat:term} from {source:name}.",
            "{combatant}の{stat:term}への修正（{source:name}）が終了。",
        ),
    ),
}
