"""Finding the way across the map, on its bitboard."""

from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.board.bitboard import Bitboard
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Play


def opponents_of(play: Play, me: Combatant) -> list[Combatant]:
    """Those who stand on the other side. A neutral has none, and is nobody's."""
    if me.side is Side.NEUTRAL:
        return []
    other = Side.HOSTILE if me.side is Side.FRIENDLY else Side.FRIENDLY
    return [each for each in play.combatants.values() if each.side is other and each.standing]


def nearest_to(board: Bitboard, goals: int, places: int, diagonal: bool) -> tuple[int, int]:
    """Those of `places` that are the fewest steps from a goal, and how many. None if walls part them all."""
    front = seen = goals & board.inside
    steps = 0
    while front and not front & places:
        front = board.spread(front, diagonal) & board.inside & ~seen
        seen |= front
        steps += 1
    return front & places, steps
