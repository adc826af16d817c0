"""What every tool's piece holds, taken from a view that is already redacted."""

from dataclasses import dataclass, replace

from ransen.domain.kernel.model.pieces import HP, MP, Card, Gauge
from ransen.domain.kernel.views.projections import view
from ransen.services.base.errors import NotFound
from ransen.services.exports.palette import ability_lines, evaluable
from ransen.services.fights.fights import Loaded

UNKNOWN_COMBATANT = NotFound.declare(
    "unknown_combatant", "The fight shows no such combatant.", "その参加者は見つかりません。"
)


@dataclass(frozen=True)
class Piece:
    name: str
    memo: str
    gauges: tuple[Gauge, ...]
    card: Card
    dice_bot: str
    size: int


def piece_of(loaded: Loaded, combatant_id: str, for_gm: bool) -> Piece:
    rules = loaded.ruleset.pieces
    seen = view(loaded.ruleset, loaded.fight.id, loaded.state, for_gm).combatants
    combatant = next((each for each in seen if each.id == combatant_id), None)
    if combatant is None:
        raise UNKNOWN_COMBATANT()
    memo = "、".join(condition.id for condition in combatant.conditions)
    if combatant.sheet is None:
        return Piece(combatant.name, memo, (), Card(), rules.dice_bot, combatant.size)
    card, play = rules.card(combatant), loaded.state.play
    lines = dict.fromkeys(ability_lines(loaded.ruleset, play, play.combatants[combatant_id]))
    card = replace(card, palette=tuple(map(evaluable, (*card.palette, *lines))))
    hp = Gauge(HP.words.ja, combatant.hp, combatant.max_hp)
    mp = Gauge(MP.words.ja, combatant.mp, combatant.max_mp)
    return Piece(combatant.name, memo, (hp, mp, *card.gauges), card, rules.dice_bot, combatant.size)
