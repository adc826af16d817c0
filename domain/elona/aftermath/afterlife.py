"""What the GM records of the dead (E20) and of a party that has lost (E33)."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fate, Fighter
from ransen.domain.elona.turns.initiative import RollLatecomer
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import MAX_NUMBER, CombatantState, FightStatus, Side
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import CombatantRuling, RulingOf
from ransen.domain.kernel.mechanics.lifecycle import sides_standing
from ransen.domain.kernel.mechanics.vitals import rising

PENALTY_POINTS = 2

NOT_DEAD = Refusal.declare(
    "not_dead", "{combatant:who} is not dead.", "{combatant:who}は死亡していません。", rule="E20"
)
ALREADY_BURIED = Refusal.declare(
    "no_change", "{combatant:who} is already buried.", "{combatant:who}はすでに埋まっています。", rule="E20"
)
MAP_FULL = Refusal.declare(
    "cell_taken", "Every cell of the map is taken.", "マップに空いているマスがありません。"
)
NOT_DEFEATED = Refusal.declare(
    "not_defeated",
    "The PCs won, so there is no fate to decide.",
    "PC が勝ったため、敗北後の処遇は決められません。",
    rule="E33",
)


class Buried(Event[ElonaPlay], frozen=True, tag="Buried"):
    combatant: Who
    rule: Public[str] = "E20"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return play.change(self.combatant, buried=True)


class CrawledUp(Event[ElonaPlay], frozen=True, tag="CrawledUp"):
    """It leaves no condition, timed modifier or lasting effect. `penalty_points` is the new total."""

    combatant: Who
    hp: Annotated[int, OWNERS]
    mp: Annotated[int, OWNERS]
    penalty_points: Annotated[int, OWNERS]
    rule: Public[str] = "E20"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        cleared = play.change(self.combatant, conditions=(), modifiers=(), effects=(), buried=False)
        return cleared.change(self.combatant, hp=self.hp, mp=self.mp, penalty_points=self.penalty_points)


class FightResumed(Event[ElonaPlay], frozen=True, tag="FightResumed"):
    rule: Public[str] = "E20"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, status=FightStatus.RUNNING, winner=None)


class FateDecided(Event[ElonaPlay], frozen=True, tag="FateDecided"):
    fate: Public[Fate]
    rule: Public[str] = "E33"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, fate=self.fate)


def _dead(play: ElonaPlay, combatant_id: str) -> Fighter:
    if (fighter := play.combatants[combatant_id]).state is not CombatantState.DEAD:
        raise NOT_DEAD(combatant=combatant_id)
    return fighter


class Bury(CombatantRuling[ElonaPlay], frozen=True, tag="Bury"):
    """Record that one who died stays buried."""

    def enact(self, draft: ElonaDraft) -> None:
        if _dead(draft.play, self.combatant).buried:
            raise ALREADY_BURIED(combatant=self.combatant)
        draft.emit(Buried(self.combatant))


class CrawlUp(CombatantRuling[ElonaPlay], frozen=True, tag="CrawlUp"):
    """Bring back one who died, with full HP and MP, and for a PC 2 penalty points. It keeps its count."""

    def enact(self, draft: ElonaDraft) -> None:
        dead = _dead(draft.play, self.combatant)
        if not (events := rising(draft.play, dead.id, "E20")):
            raise MAP_FULL()
        resumes = _ended_by_death_of(draft.play, dead)
        points = min(dead.penalty_points + (PENALTY_POINTS if dead.sheet.pc else 0), MAX_NUMBER)
        for event in (CrawledUp(dead.id, dead.max_hp, dead.max_mp, points), *events):
            draft.emit(event)
        if resumes:
            draft.emit(FightResumed())
        if draft.play.status is FightStatus.RUNNING and not draft.play.between_rounds:
            draft.then(RollLatecomer(dead.id))


def _ended_by_death_of(play: ElonaPlay, dead: Fighter) -> bool:
    """Its side has nobody left, the other has, and nothing has been made of the result yet."""
    standing = sides_standing(play)
    emptied = dead.side is not Side.NEUTRAL and bool(standing) and dead.side not in standing
    untouched = play.fate is None and not any(each.looted for each in play.combatants.values())
    return play.status is FightStatus.ENDED and emptied and untouched


class DecideFate(RulingOf[ElonaPlay], frozen=True, tag="DecideFate"):
    """Record what becomes of PCs who did not win. With `buried`, the dead among them are buried."""

    statuses = frozenset({FightStatus.ENDED})

    fate: Fate = Fate.BURIED

    def enact(self, draft: ElonaDraft) -> None:
        if draft.play.winner is Side.FRIENDLY:
            raise NOT_DEFEATED()
        draft.emit(FateDecided(self.fate))
        for fighter in draft.play.combatants.values():
            if (
                self.fate is Fate.BURIED
                and fighter.sheet.pc
                and fighter.state is CombatantState.DEAD
                and not fighter.buried
            ):
                draft.emit(Buried(fighter.id, "E33"))
