"""The words for edits by difference or in a batch, for placing one's token, and for taking back a move."""

from ransen.domain.kernel.base.glossary import Words

TERMS = {
    "Batch": Words("Several edits", "一括操作"),
    "ChangeHp": Words("Add or take HP", "HPを増減"),
    "ChangeMp": Words("Add or take MP", "MPを増減"),
    "Place": Words("Place the token", "コマを配置"),
    "SetStartingCells": Words("Let players place", "配置できるマスを指定"),
    "TakeBackMove": Words("Take back the move", "移動を取り消す"),
    "difference": Words("difference", "増減"),
    "end_turn": Words("end the turn", "手番を終える"),
    "moved_m": Words("moved this turn (m)", "この手番の移動（m）"),
    "commands": Words("commands", "操作"),
}
PHRASES = {
    "StartingCellsSet": (
        Words(
            "{?cells}Players may place their tokens, on {cells:count} cells.",
            "{?cells}プレイヤーは{cells:count}マスの中にコマを配置できる。",
        ),
        Words(
            "{!cells}Players may no longer place their tokens.", "{!cells}プレイヤーによる配置を締め切った。"
        ),
    ),
}
