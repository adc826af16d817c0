"""S4: one side takes its turns, then the other, and that is a round."""

from collections.abc import Container

from msgspec.structs import replace

from ransen.domain.kernel.abilities.moments import announce, announce_to_all
from ransen.domain.kernel.base.secrecy import Mentions, Public, Who
from ransen.domain.kernel.base.values import CombatantState, Side
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.expiry import expire, expire_with_phase
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.sword_world.model.parts import parts_of
from ransen.domain.sword_world.model.state import Closing, Fighter, SwordDraft, SwordPlay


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
        return replace(play, phase=self.side, offered=self.actors, closing=None)


class PhaseClosing(Event[SwordPlay], frozen=True, tag="PhaseClosing"):
    """The triggers at the end of a phase or a round are about to fire, and must not fire twice."""

    stage: Public[Closing]

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return replace(play, closing=self.stage)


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


def able(play: SwordPlay, who: Fighter) -> bool:
    """S25: a monster can act while any part that has HP can."""
    if not (who.conditions and who.sheet.parts):
        return can_act(play, who)
    return any(part.hp > 0 and can_act(play, who, part.id) for part in parts_of(who))


def waiting(play: SwordPlay, side: Side | None) -> list[str]:
    """Who of the side has yet to act. Those who cannot are skipped, unless nobody at all can."""
    acted, active = {*play.acted, play.holder}, CombatantState.ACTIVE
    everyone = play.combatants.values()
    left = [each for each in everyone if each.side is side and each.state is active and each.id not in acted]
    ready = [each.id for each in left if not each.conditions or able(play, each)]
    if ready or not left or any(able(play, each) for each in everyone):
        return ready
    return [each.id for each in left]


def other(side: Side | None) -> Side:
    return Side.HOSTILE if side is Side.FRIENDLY else Side.FRIENDLY


def advance(draft: SwordDraft) -> None:
    """Open the next phase when nobody is left in this one. It stops where triggers must fire first."""
    while draft.play.holder is None and not draft.play.offered and not draft.queued:
        _next_phase(draft)


def offer_turns(draft: SwordDraft) -> None:
    """Keep true who may take a turn."""
    if draft.play.closing is not None:
        return
    ready, offered = waiting(draft.play, draft.play.phase), draft.play.offered
    if tuple(ready) != offered:
        now, before = set(ready), set(offered)
        for combatant_id in (*offered, *ready):
            if (combatant_id in now) != (combatant_id in before):
                draft.emit(ReadinessChanged(combatant_id, combatant_id in now))


def pass_turn(draft: SwordDraft, who: Fighter) -> None:
    """A turn that is passed or skipped still begins and ends, so that nobody sleeps through a poison."""
    announce(draft, On.TURN_START, who)
    announce(draft, On.TURN_END, who)


def _next_phase(draft: SwordDraft) -> None:
    play = draft.play
    first = play.first_side or Side.FRIENDLY
    if play.phase is not None and play.closing is None:
        expire_with_phase(draft, play.phase, "S4")
        for each in draft.play.combatants.values():
            if each.side is play.phase and each.standing and each.id not in play.acted:
                pass_turn(draft, each)
        if draft.queued:
            return draft.emit(PhaseClosing(Closing.PHASE))
    if play.phase is first:
        return draft.emit(PhaseStarted(other(first), tuple(waiting(draft.play, other(first)))))
    if play.round:
        if play.closing is not Closing.ROUND:
            announce_to_all(draft, On.ROUND_END)
            if draft.queued:
                return draft.emit(PhaseClosing(Closing.ROUND))
        expire(draft, "S4")
        draft.emit(RoundEnded(play.round))
    draft.emit(RoundStarted(play.round + 1))
    draft.emit(PhaseStarted(first, tuple(waiting(draft.play, first))))
    return announce_to_all(draft, On.ROUND_START)
