"""How often an ability can be used: per turn, round, fight or play session, and after a cooldown.

The table remembers each use of a play session as a topic of its own, worth 1. A rewind that takes a use
back adds one worth −1, since the table never forgets a topic.
"""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Who
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.memory import TableTaught
from ransen.domain.kernel.model.abilities.ability import Limit, Period
from ransen.domain.kernel.model.abilities.active import TurnUse, UseCount
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Play

# An id has no tab in it.
_TOPIC = "use\t{combatant}\t{key}\t{part}\t{serial}"
_FOR_THE_SESSION = (Period.SESSION, Period.DAY)

USED_UP = Refusal.declare(
    "used_up",
    "{actor:who} has no use of {ability:name} left: {period:term}.",
    "{actor:who}の{ability:name}は使用回数が残っていません（{period:term}）。",
)
COOLING_DOWN = Refusal.declare(
    "cooling_down",
    "{actor:who} cannot use {ability:name} again until round {round}.",
    "{actor:who}の{ability:name}は第{round}ラウンドまで再使用できません。",
)


class UseCounted(Event[Play], frozen=True, tag="UseCounted"):
    """The new count of a limited ability, or a use that counts for this turn only."""

    combatant: Who
    count: UseCount | None
    this_turn: TurnUse | None

    def evolve(self, play: Play) -> Play:
        if self.this_turn is not None:
            play = replace(
                play, this_turn=replace(play.this_turn, uses=(*play.this_turn.uses, self.this_turn))
            )
        if (new := self.count) is None:
            return play
        held = play.combatants[self.combatant].uses
        others = [each for each in held if (each.key, each.part) != (new.key, new.part)]
        return play.change(self.combatant, uses=(*others, new))


def count_of(who: Combatant, key: str, part: str | None) -> UseCount:
    return next((it for it in who.uses if it.key == key and it.part == part), None) or UseCount(key, part)


def uses_this_turn(play: Play, who: Combatant, key: str, part: str | None) -> int:
    return sum((it.combatant, it.key, it.part) == (who.id, key, part) for it in play.this_turn.uses)


def uses_left(play: Play, who: Combatant, key: str, part: str | None, limit: Limit) -> int | None:
    if limit.uses is None:
        return None
    count = count_of(who, key, part)
    if limit.per is Period.TURN:
        spent = uses_this_turn(play, who, key, part)
    elif limit.per is Period.ROUND:
        spent = count.in_round if count.round == play.round else 0
    else:
        spent = count.count + (count.earlier if limit.per in _FOR_THE_SESSION else 0)
    return max(limit.uses - spent, 0)


def ready_in_round(play: Play, who: Combatant, key: str, part: str | None, limit: Limit) -> int | None:
    """None unless it is cooling down."""
    count = count_of(who, key, part)
    if limit.cooldown is None or not count.count:
        return None
    ready = count.round + limit.cooldown + 1
    return ready if ready > play.round else None


def require_use(play: Play, who: Combatant, key: str, part: str | None, limit: Limit, ability: str) -> None:
    if uses_left(play, who, key, part, limit) == 0:
        raise USED_UP(actor=who.id, ability=ability, period=f"per_{limit.per}")
    if (ready := ready_in_round(play, who, key, part, limit)) is not None:
        raise COOLING_DOWN(actor=who.id, ability=ability, round=ready)


def count_use(draft: Draft[Any], who_id: str, key: str, part: str | None, limit: Limit) -> None:
    play, who = draft.play, draft.play.combatants[who_id]
    was = count_of(who, key, part)
    in_round = was.in_round + 1 if was.round == play.round else 1
    for_session = limit.per in _FOR_THE_SESSION and _remembered(who)
    count = replace(was, count=was.count + 1, round=play.round, in_round=in_round, remembered=for_session)
    draft.emit(UseCounted(who_id, count, TurnUse(who_id, key, part) if limit.per is Period.TURN else None))
    if for_session:
        _teach(draft, who_id, count, 1, str(count.count))


def _remembered(who: Combatant) -> bool:
    """A monster's id may be another monster's in the next fight."""
    return who.sheet.pc or who.sheet.seat is not None


def _teach(draft: Draft[Any], who_id: str, count: UseCount, change: int, occasion: str) -> None:
    serial = f"{draft.record.hash.hex()[:16]}.{occasion}"
    topic = _TOPIC.format(combatant=who_id, key=count.key, part=count.part or "", serial=serial)
    draft.emit(TableTaught(topic, str(change)))


def recall_uses(draft: Draft[Any], *combatant_ids: str) -> None:
    """For a command that has read the table: bring in what these spent in the play session's other fights."""
    spent: Counter[tuple[str, str, str]] = Counter()
    for topic, change in draft.context.facts.memory.items():
        match topic.split("\t"):
            case ["use", who_id, key, part, _] if who_id in combatant_ids:
                spent[who_id, key, part] += int(change)
    for (who_id, key, part), in_all in spent.items():
        who = draft.play.combatants[who_id]
        count = count_of(who, key, part or None)
        if _remembered(who) and (earlier := max(in_all - count.count, 0)) != count.earlier:
            draft.emit(UseCounted(who_id, replace(count, earlier=earlier), None))


def take_back_uses(draft: Draft[Any], abandoned: Play) -> None:
    """After a rewind, the table's count follows the game that was restored."""
    changes: Counter[tuple[str, str, str | None]] = Counter()
    for play, sign in ((abandoned, -1), (draft.play, 1)):
        for who in play.combatants.values():
            for count in who.uses:
                changes[who.id, count.key, count.part] += sign * count.count * count.remembered
    for (who_id, key, part), change in changes.items():
        if change:
            _teach(draft, who_id, UseCount(key, part), change, "rewound")
