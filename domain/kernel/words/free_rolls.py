"""How a free roll is told."""

from ransen.domain.kernel.base.glossary import Words

_ROLLED = (
    Words("{!values}{formula} → {faces} = {total}.", "{!values}{formula}→{faces}＝{total}。"),
    Words("{formula} → {faces} → {values} = {total}.", "{formula}→{faces}→{values}＝{total}。"),
    Words("{?total=null}{formula} → {faces}.", "{?total=null}{formula}→{faces}。"),
    Words("{!faces}{formula} = {total}.", "{!faces}{formula}＝{total}。"),
    Words("{?outcome=success}Success.", "{?outcome=success}成功。"),
    Words("{?outcome=failure}Failure.", "{?outcome=failure}失敗。"),
    Words("{?outcome=automatic_success}Automatic success.", "{?outcome=automatic_success}自動的成功。"),
    Words("{?outcome=automatic_failure}Automatic failure.", "{?outcome=automatic_failure}自動的失敗。"),
    Words("For: {label}", "用途：{label}"),
)

PHRASES = {
    "DiceRolled": _ROLLED,
    "DiceRolledInSecret": (Words("The GM rolls in secret.", "GMがシークレットダイスを振った。"), *_ROLLED),
}

TERMS = {
    "success": Words("success", "成功"),
    "failure": Words("failure", "失敗"),
    "automatic_success": Words("automatic success", "自動的成功"),
    "automatic_failure": Words("automatic failure", "自動的失敗"),
}
