"""The entries for abilities that the table settles by hand, and when each is shown."""

import re

from ransen.domain.kernel.log.loading import BY_HAND, REMINDER, REMINDERS
from ransen.domain.kernel.model.abilities.ability import Ability
from ransen.services.imports.abilities.draft import MAX_TEXT_CHARS, normal
from ransen.services.imports.abilities.names import key_of
from ransen.services.imports.abilities.traits import EACH_TURN, ON_A_HIT

# It follows the kind or the heading of an ability that came with no text.
_SETTLE_IT = "。効果は卓で処理してください。"
_AT_LOOT = {"on": "before_roll", "roll": "loot"}
# A sheet gives only the names of these, which all change the loot roll.
_LOOT_FEATS = frozenset(map(key_of, ("トレジャーハント", "トレジャーマスター", "鋭い目")))
# A text is shown at the first of these that it mentions.
_MOMENTS = {
    re.compile("戦利品"): _AT_LOOT,
    re.compile("ラウンド(?:の)?終了"): {"on": "round_end"},
    ON_A_HIT: {"on": "hit"},
    EACH_TURN: {"on": "turn_end"},
    re.compile("ダメージを受け"): {"on": "damaged"},
}


def is_reminder(entry: Ability) -> bool:
    return entry.template in REMINDERS


def kind_of(reminder: Ability) -> str:
    """A reminder for a bare name has the kind of ability, such as 練技, as its text."""
    return str(reminder.arguments.get("text") or "").removesuffix(_SETTLE_IT)


def reminder_for(
    ability_id: str, name: str, text: str, prose: str, chosen: bool = False, otherwise: str = "turn_start"
) -> Ability:
    """`prose` is the part of `text` that says what it does. If it names no moment, `otherwise` is taken.

    One whose use is `chosen` by its owner, or that has no prose, interrupts nobody until it is used.
    """
    moment: dict[str, str] = {}
    if not prose:
        text = (text or name)[: MAX_TEXT_CHARS - len(_SETTLE_IT)] + _SETTLE_IT
        moment = _AT_LOOT if key_of(name) in _LOOT_FEATS else {}
    elif not chosen:
        mentioned = (each for pattern, each in _MOMENTS.items() if pattern.search(normal(prose)))
        moment = next(mentioned, {"on": otherwise})
    template = REMINDER if moment else BY_HAND
    return Ability(id=ability_id, name=name, template=template, arguments={"text": text, **moment})
