"""The words for modifiers that players claim."""

from ransen.domain.kernel.base.glossary import Words

TERMS = {
    "claim": Words("approval of a claim", "自己申告の承認"),
    "claim:": Words("claimed: ", "自己申告："),
    "claims": Words("claimed modifiers", "修正の自己申告"),
    "ApproveClaims": Words("Approve the claim", "申告を認める"),
    "VetoClaims": Words("Veto the claim", "申告を却下"),
    "veto_claims": Words("veto the player's claims", "自己申告を却下する"),
    "player_claims": Words("modifiers that players claim", "プレイヤーの修正の自己申告"),
    "veto": Words("count unless vetoed", "却下されなければ有効"),
    "approve": Words("need the GM's approval", "GM の承認が必要"),
    "forbid": Words("not allowed", "認めない"),
}
PHRASES = {
    "ModifierClaimed": (
        Words(
            "{combatant} claims {stat:term} {value:signed}: “{reason}”",
            "{combatant}が{stat:term}{value:signed}を自己申告：「{reason}」",
        ),
    ),
    "ClaimsJudged": (
        Words("{?approved}The GM approves the claim.", "{?approved}GM が申告を認めた。"),
        Words(
            "{!approved}The claim is not approved, so {combatant} acts without it.",
            "{!approved}申告は認められず、{combatant}は修正なしで行動する。",
        ),
    ),
}
