"""The words of Undo, of actions that are played again, and of reopened disputes."""

from ransen.domain.kernel.base.glossary import Words

TERMS = {
    "Undo": Words("Undo", "取り消し"),
    "replay": Words("Play the later actions again", "その後の行動を再実行する"),
}

PHRASES = {
    "Replayed": (
        Words("{?redone}#{versions:first} is decided again:", "{?redone}#{versions:first} をやり直します："),
        Words(
            "{!redone}#{versions:first} is played again with its own dice:",
            "{!redone}#{versions:first} を同じ出目で再実行します：",
        ),
    ),
    "ReplayStopped": (
        Words(
            "#{version} can no longer be played, so it and all that followed stay rewound.",
            "#{version} はもう実行できないため、それ以降は巻き戻したままです。",
        ),
    ),
    "DisputeReopened": (
        Words(
            "Dispute #{dispute} is open again, since its correction was taken back.",
            "訂正が取り消されたため、異議 #{dispute} は未決に戻りました。",
        ),
    ),
}
