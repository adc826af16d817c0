"""The game as one side knows it. Tactics read nothing else, so their choices give no secret away."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Fight, Play


def as_side_knows_it(play: Play, side: Side | None, pointed_out: str | None = None) -> Play:
    """Without the hidden of other sides, but for one that the GM has pointed out. A player has no side."""
    combatants = play.combatants
    unseen = [
        it.id for it in combatants.values() if it.hidden and it.side is not side and it.id != pointed_out
    ]
    if not unseen:
        return play
    return replace(play, combatants={key: each for key, each in combatants.items() if key not in unseen})


def sheets_known_to(side: Side | None, seats: Mapping[str, str]) -> Callable[[Combatant], bool]:
    return lambda who: who.known or who.side is side or who.id in seats


def without_secret_effects(who: Combatant, play: Play, knows: Callable[[Combatant], bool]) -> Combatant:
    """What a lasting effect does is the secret of the concealed sheet that left it."""
    sources = [play.combatants.get(each.by or who.id) for each in who.effects]
    understood = [each for each, by in zip(who.effects, sources, strict=True) if by is not None and knows(by)]
    return who if len(understood) == len(who.effects) else replace(who, effects=tuple(understood))


def guess_at(stranger: Combatant, me: Combatant) -> Combatant:
    """A concealed sheet is taken to be an unhurt copy of one's own, with the conditions that all can see."""
    conditions = tuple([replace(each, part=None, source=None) for each in stranger.conditions])
    return replace(me, state=stranger.state, hp=me.max_hp, conditions=conditions, modifiers=(), effects=())


def with_play(fight: Fight, play: Play) -> Fight:
    return fight if play is fight.play else Fight(fight.record, play)
