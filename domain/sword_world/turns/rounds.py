"""S4: one side takes its turns, then the other, and that is a round."""

from collections.abc import Container

from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import Mentions, Public, Who
from ransen.domain.kernel.base.values import CombatantState, Side
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.modifiers import expire
from ransen.domain.sword_world.model.state import SwordDraft, SwordPlay


class RoundStarted(Event[SwordPlay], frozen=True, tag="RoundStarted"):
    round: Public[int]
    rule: Public[str] = "S4"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return replace(play, round=self.round, acted=())


class PhaseStarted(Event[SwordPlay], frozen=True, tag="PhaseStarted"):
    side: Public[Side]
    actors: Mentions
    rule: Public[str] = "S4"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return replace(play, phase=self.side, offered=self.actors)


class ReadinessChanged(Event[SwordPlay], frozen=True, tag="ReadinessChanged"):
    """In the middle of its side's phase, a combatant becomes able to take a turn, or unable."""

    combatant: Who
    ready: Public[bool]
    rule: Public[str] = "S4"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        others = without(play.offered, self.combatant)
        return replace(play, offered=(*others, self.combatant) if self.ready else others)


class RoundEnded(Event[SwordPlay], frozen=True, tag="RoundEnded"):
    """Whoever could not act has lost its turn, and with it what lasted until that turn."""

    round: Public[int]
    rule: Public[str] = "S4"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return at_ease(play, play.combatants.keys() - play.acted)


def without(ids: tuple[str, ...], one: str) -> tuple[str, ...]:
    if one not in ids:
        return ids
    place = ids.index(one)
    return ids[:place] + ids[place + 1 :]


def at_ease(play: SwordPlay, ids: Container[str]) -> SwordPlay:
    """Without whatever these had until their next turn."""
    eased = {
        each.id: replace(each, stance=(), withdrawing=False)
        for each in play.combatants.values()
        if (each.stance or each.withdrawing) and each.id in ids
    }
    return replace(play, combatants={**play.combatants, **eased}) if eased else play


def waiting(play: SwordPlay, side: Side | None) -> list[str]:
    """Who of the side has yet to act. Those who cannot are skipped, unless nobody at all can."""
    acted, active = {*play.acted, play.holder}, CombatantState.ACTIVE
    everyone = play.combatants.values()
    left = [each for each in everyone if each.side is side and each.state is active and each.id not in acted]
    able = [each.id for each in left if not each.conditions or can_act(play, each)]
    if able or not left or any(can_act(play, each) for each in everyone):
        return able
    return [each.id for each in left]


def other(side: Side | None) -> Side:
    return Side.HOSTILE if side is Side.FRIENDLY else Side.FRIENDLY


def advance(draft: SwordDraft) -> None:
    """Open the next phase when nobody is left in this one."""
    while draft.play.holder is None and not draft.play.offered:
        _next_phase(draft)


def offer_turns(draft: SwordDraft) -> None:
    """Keep true who may take a turn."""
    ready, offered = waiting(draft.play, draft.play.phase), draft.play.offered
    if tuple(ready) != offered:
        now, before = set(ready), set(offered)
        for combatant_id in (*offered, *ready):
            if (combatant_id in now) != (combatant_id in before):
                draft.emit(ReadinessChanged(combatant_id, combatant_id in now))


def _next_phase(draft: SwordDraft) -> None:
    play = draft.play
    side = play.first_side or Side.FRIENDLY
    if play.phase is side:
        side = other(side)
    else:
        if play.round:
            expire(draft, "S4")
            draft.emit(RoundEnded(play.round))
        draft.emit(RoundStarted(play.round + 1))
    draft.emit(PhaseStarted(side, tuple(waiting(draft.play, side))))
