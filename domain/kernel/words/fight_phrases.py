"""The sentences for events about a fight as a whole, and its map."""

from ransen.domain.kernel.base.glossary import Words

PHRASES = {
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
            "{~}{!level=1}{!level=-1}The result for {topic} holds for this play session.",
            "{~}{!level=1}{!level=-1}{topic}についての結果は、このセッションの間有効です。",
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
    "DoorChanged": (Words("Door {door:number} is now {state}.", "扉{door:number}：{state}。"),),
}
