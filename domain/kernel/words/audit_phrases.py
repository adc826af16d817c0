"""The sentences for events about dice, seeds, rulings and disputes."""

from ransen.domain.kernel.base.glossary import Basis, Clause, Words

RULES = {
    "GM": (
        Clause(Basis.GM, Words("The GM decided this; no rule did.", "ルールではなく、GMが決めたことです。")),
    )
}

PHRASES = {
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
        Words(
            "The GM rules ({ruling:term}): “{reason:reason}”",
            "GMの裁定（{ruling:term}）：「{reason:reason}」",
        ),
    ),
    "Rewound": (Words("The fight goes back to #{to_version}.", "#{to_version}の時点まで巻き戻し。"),),
    "DisputeRaised": (Words("Disputes #{version}: “{comment}”", "#{version}への異議：「{comment}」"),),
    "DisputeSettled": (
        Words(
            "{?verdict=upheld}Verdict on dispute #{dispute}: the result stands. “{reason:reason}”",
            "{?verdict=upheld}異議#{dispute}の裁決：元の結果を維持。「{reason:reason}」",
        ),
        Words(
            "{?verdict=overturned}Verdict on dispute #{dispute}: the result is overturned. “{reason:reason}”",
            "{?verdict=overturned}異議#{dispute}の裁決：元の結果を取り消し。「{reason:reason}」",
        ),
    ),
}
