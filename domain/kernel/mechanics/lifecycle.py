"""The course of a fight: its start, whose turn it is, and its end."""

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import FightStatus, Side
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import RUNNING, Event
from ransen.domain.kernel.engine.prompts import Ending, close_prompt
from ransen.domain.kernel.engine.ruling import BY_GM, Ruling
from ransen.domain.kernel.model.combatant import ACTIVE
from ransen.domain.kernel.model.state import Play

ONE_SIDE = Refusal.declare(
    "one_side",
    "A fight needs a friendly and a hostile combatant who can fight.",
    "戦える味方と敵が、どちらも一人以上必要です。",
)


class FightStarted(Event[Play], frozen=True, tag="FightStarted"):
    def evolve(self, play: Play) -> Play:
        return replace(play, status=FightStatus.RUNNING)


class FightEnded(Event[Play], frozen=True, tag="FightEnded"):
    winner: Public[Side | None]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return replace(play, status=FightStatus.ENDED, winner=self.winner, holder=None, offered=())


class EndFight(Ruling, frozen=True, tag="EndFight"):
    """End the fight where it stands. Loot stays open until it is closed."""

    statuses = RUNNING

    winner: Side | None = None

    def enact(self, draft: Draft[Play]) -> None:
        while draft.play.prompts:
            close_prompt(draft, Ending.CANCELLED)
        draft.emit(FightEnded(self.winner, BY_GM))


def sides_standing(play: Play) -> set[Side]:
    """Neutrals do not keep a fight going."""
    sides: set[Side] = set()
    neutral = Side.NEUTRAL
    for combatant in play.combatants.values():
        if combatant.side not in sides and combatant.state is ACTIVE and combatant.side is not neutral:
            sides.add(combatant.side)
            if len(sides) == 2:
                break
    return sides


def start(draft: Draft[Play], rule: str) -> None:
    if len(sides_standing(draft.play)) < 2:
        raise ONE_SIDE(rule=rule)
    draft.emit(FightStarted())


def end_if_decided(draft: Draft[Play], rule: str) -> bool:
    sides = sides_standing(draft.play)
    if len(sides) < 2:
        draft.emit(FightEnded(next(iter(sides), None), rule))
    return len(sides) < 2
