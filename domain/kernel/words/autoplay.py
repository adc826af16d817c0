"""The words for autoplay and temperaments."""

from ransen.domain.kernel.base.glossary import Words

TERMS = {
    "autoplay": Words("autoplay", "自動操作"),
    "SetAutoplay": Words("Set autoplay", "自動操作の設定"),
    "playing": Words("playing itself", "自動操作中"),
    "off": Words("off", "オフ"),
    "paused": Words("paused", "一時停止"),
    "actors": Words("who acts", "行動する参加者"),
    "temperament": Words("temperament in autoplay", "自動操作の性格"),
    "protects": Words("whom it protects", "守る相手"),
    "nearest": Words("nearest foe", "最も近い敵を狙う"),
    "weakest": Words("weakest foe", "最も弱った敵を狙う"),
    "at_random": Words("a foe at random", "ランダムに狙う"),
    "hold_position": Words("hold position", "持ち場を守る"),
    "protect": Words("protect someone", "誰かを守る"),
    "flee_when_hurt": Words("flee when hurt", "傷つくと逃げる"),
}
PHRASES = {
    "AutoplaySet": (
        Words("Autoplay for {combatant}: {state:term}.", "{combatant}の自動操作：{state:term}。"),
    ),
}
