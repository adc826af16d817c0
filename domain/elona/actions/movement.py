"""Moving and running (E4, E27), and leaving the fight by flight or surrender (E31)."""

from msgspec.structs import replace

from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Spent
from ransen.domain.elona.model.stats import speed
from ransen.domain.elona.turns.turns import ActionTaken, FreeAction, NormalAction
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import Cell, CombatantState, Path
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.conditions import can_move, end_condition
from ransen.domain.kernel.mechanics.vitals import StateChanged, alter
from ransen.domain.kernel.mechanics.walking import Walk, leaves_map, run_into_hidden
from ransen.domain.kernel.model.forecast import Forecast

CANNOT_MOVE = Refusal.declare(
    "cannot_move",
    "A condition keeps {actor:who} from moving.",
    "{actor:who}は状態異常のため移動できません。",
    rule="E21",
)


class Moved(Event[ElonaPlay], frozen=True, tag="Moved"):
    """`path` has the cells entered, at 1 m each. It is empty if someone hidden stood in the first."""

    combatant: Who
    path: Public[tuple[Cell, ...]]
    position: Public[Cell]
    cost_m: Public[int]
    ran: Public[bool]
    rule: Public[str] = "E27"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        moved = replace(
            play.change(self.combatant, position=self.position), moved_m=play.moved_m + self.cost_m
        )
        began_running = self.ran and not play.has_spent(self.combatant, Spent.RUN)
        return replace(moved, spent=play.spending(self.combatant, Spent.RUN)) if began_running else moved


def moved_so_far_m(play: ElonaPlay, actor: str) -> int:
    return play.moved_m if play.holder == actor else 0


class Going(NormalAction, frozen=True):
    """While the turn is kept, a move can go on in further commands, up to its allowance in all."""

    is_move = True

    to: Cell | None = None
    path: Path | None = None

    @staticmethod
    def allowance_m(speed: int) -> int:
        raise NotImplementedError

    def decide(self, draft: ElonaDraft) -> None:
        if not moved_so_far_m(draft.play, self.actor):
            return super().decide(draft)
        draft.emit(ActionTaken(self.actor, self.tag(), self.keeps_turn))
        return self.perform(draft, draft.play.combatants[self.actor])

    @classmethod
    def left_m(cls, draft: ElonaDraft, actor: Fighter) -> int:
        return max(cls.allowance_m(speed(draft, actor)) - moved_so_far_m(draft.play, actor.id), 0)

    def _route(self, draft: ElonaDraft, actor: Fighter) -> tuple[Cell, ...]:
        if not can_move(draft.play, actor):
            raise CANNOT_MOVE(actor=actor.id)
        walk = Walk(draft.play, actor, diagonal=True)
        return walk.route(self.to, self.path, self.left_m(draft, actor), "E27")

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        path = run_into_hidden(draft, actor, self._route(draft, actor), "E4")
        flees = bool(path) and leaves_map(draft.play, actor, path[-1])
        on_the_map = path[:-1] if flees else path
        position = on_the_map[-1] if on_the_map else actor.position
        draft.emit(Moved(actor.id, path, position, len(path), ran=isinstance(self, Run)))
        for affliction in draft.play.afflictions(actor):
            if affliction.ends_on_move:
                end_condition(draft, actor.id, affliction.id, "moved", "E29")
        if flees:
            alter(draft, actor.id, StateChanged(actor.id, CombatantState.FLED, "E31"))

    def forecast(self, draft: ElonaDraft) -> Forecast:
        actor = draft.play.combatants[self.actor]
        path = self._route(draft, actor)
        flees = leaves_map(draft.play, actor, path[-1])
        return Forecast(path=path, cost_m=len(path), pace=self.tag().lower(), flees=flees)


class Move(Going, frozen=True, tag="Move"):
    """Go up to speed / 2 m, `to` a cell or along a `path`. A step off the map is flight."""

    @staticmethod
    def allowance_m(speed: int) -> int:
        return speed // 2


class Run(Going, frozen=True, tag="Run"):
    """Cover as much as speed × 2 m, at the price of all DV and of Evade until the round ends."""

    @staticmethod
    def allowance_m(speed: int) -> int:
        return speed * 2


class Surrender(FreeAction, frozen=True, tag="Surrender"):
    """Give up the fight, in one's own turn."""

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        alter(draft, actor.id, StateChanged(actor.id, CombatantState.SURRENDERED, "E31"))
