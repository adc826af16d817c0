"""Moving: steps (S9), the three paces (S10), leaving a melee (S15), and flight off the map (S6)."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.abilities.grants import spend_grant
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import Cell, CombatantState, Id, Path, total
from ransen.domain.kernel.board.footprints import Footprint
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.conditions import can_move
from ransen.domain.kernel.mechanics.vitals import StateChanged
from ransen.domain.kernel.mechanics.walking import Walk, leaves_map, run_into_hidden
from ransen.domain.kernel.model.combatant import TimedModifier
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.sword_world.combat.checks import Stat, with_base
from ransen.domain.sword_world.melee.melee_areas import areas_holding, areas_near
from ransen.domain.sword_world.model.reach import CELL_M, cells
from ransen.domain.sword_world.model.state import Fighter, LeavingMelee, Pace, SwordDraft, SwordPlay
from ransen.domain.sword_world.turns.major_actions import require_major, spend_major
from ransen.domain.sword_world.turns.turns import TurnAction, take_turn_to_act

FULL_MOVE_PENALTY = TimedModifier("full_move", Stat.EVASION.value, -4)
WITHDRAWAL_PENALTY = TimedModifier("withdrawal", Stat.EVASION.value, -4)

LIMITED_MOVE_ONLY = Refusal.declare(
    "moved_too_far",
    "After a shot or a spell, a move must be limited.",
    "射撃や魔法のあとにできるのは、制限移動だけです。",
    rule="S10",
)
IN_MELEE = Refusal.declare(
    "in_melee",
    "A path that enters a melee area stays in it, "
    "and leaving one takes PrepareWithdrawal in the turn before.",
    "乱戦エリアに入ったら、その先へは抜けられません。出るには、前の手番に離脱準備が必要です。",
    rule="S15",
)
NOT_IN_MELEE = Refusal.declare(
    "not_in_melee",
    "No melee area holds {actor:who} back. It can just move.",
    "{actor:who}は乱戦エリアに足止めされていないので、そのまま移動できます。",
    rule="S15",
)
ALREADY_WITHDRAWING = Refusal.declare(
    "no_change",
    "{actor:who} is already prepared to withdraw.",
    "{actor:who}はすでに離脱準備をしています。",
    rule="S15",
)
ALREADY_MOVED = Refusal.declare(
    "already_moved",
    "{actor:who} has moved this turn.",
    "{actor:who}は、この手番ではもう移動しています。",
    rule="S5",
)
MOVE_AFTER_ACTION = Refusal.declare(
    "move_after_action",
    "The move comes before the major action, never after it.",
    "主動作のあとには移動できません。",
    rule="S5",
)
CANNOT_MOVE = Refusal.declare(
    "cannot_move",
    "A condition keeps {actor:who} from moving.",
    "{actor:who}は状態異常のため移動できません。",
    rule="S5",
)


class Moved(Event[SwordPlay], frozen=True, tag="Moved"):
    """`path` is the cells entered. `stance` is what the pace costs until its next turn."""

    combatant: Who
    start: Public[Cell]
    path: Public[tuple[Cell, ...]]
    position: Public[Cell]
    cost_m: Public[int]
    pace: Annotated[Pace, OWNERS]
    stance: Annotated[tuple[TimedModifier, ...], OWNERS]
    rule: Public[str] = "S10"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        stance = play.combatants[self.combatant].stance + self.stance
        play = play.change(self.combatant, position=self.position, stance=stance)
        trail = (play.turn.trail or (self.start,)) + self.path
        return replace(play, turn=replace(play.turn, pace=self.pace, trail=trail))


class WithdrawalPrepared(Event[SwordPlay], frozen=True, tag="WithdrawalPrepared"):
    combatant: Who
    with_part: Public[str | None]
    stance: Public[tuple[TimedModifier, ...]]
    rule: Public[str] = "S15"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        stance = play.combatants[self.combatant].stance + self.stance
        return spend_major(play.change(self.combatant, stance=stance, withdrawing=True), self.with_part)


class Move(TurnAction, frozen=True, tag="Move"):
    """Go `to` a cell by a shortest way, or along a `path`. With no `pace`, take the slowest that reaches.

    Until its next action, another Move goes on with the same move, at the same pace or a faster one.
    """

    is_move = True

    to: Cell | None = None
    path: Path | None = None
    pace: Pace | None = None

    def act(self, draft: SwordDraft, actor: Fighter) -> None:
        planned, pace = self._plan(draft, actor)
        path = run_into_hidden(draft, actor, planned, "S9")
        # A path ends with the step that leaves the map.
        flees = bool(path) and leaves_map(draft.play, actor, path[-1])
        position = (actor.position, *path)[-2 if flees else -1]
        stance = (FULL_MOVE_PENALTY,) if pace is Pace.FULL and draft.play.turn.pace is not Pace.FULL else ()
        draft.emit(Moved(actor.id, actor.position, path, position, len(path) * CELL_M, pace, stance))
        if flees:
            draft.emit(StateChanged(actor.id, CombatantState.FLED, "S6"))

    def forecast(self, draft: SwordDraft) -> Forecast:
        actor = take_turn_to_act(draft, self.actor)
        draft.queued.clear()
        path, pace = self._plan(draft, actor)
        flees = leaves_map(draft.play, actor, path[-1])
        return Forecast(path=path, cost_m=len(path) * CELL_M, pace=pace, flees=flees)

    def _plan(self, draft: SwordDraft, actor: Fighter) -> tuple[tuple[Cell, ...], Pace]:
        play = draft.play
        require_move(play, actor)
        allowed = paces(draft, actor)
        if self.pace is not None:
            if self.pace not in allowed:
                raise LIMITED_MOVE_ONLY() if play.turn.steady else ALREADY_MOVED(actor=actor.id)
            allowed = {self.pace: allowed[self.pace]}
        if play.turn.pace is not None and not any(allowed.values()):
            raise ALREADY_MOVED(actor=actor.id)
        path = self._route(play, actor, max(allowed.values()))
        return path, next(pace for pace, steps in allowed.items() if len(path) <= steps)

    def _route(self, play: SwordPlay, actor: Fighter, steps: int) -> tuple[Cell, ...]:
        try:
            return walk(play, actor, steps).route(self.to, self.path, steps, "S9")
        except Refusal:
            # If a way exists but for the melee areas, they are the cause to name.
            Walk(play, actor, diagonal=play.options.diagonal_moves).route(self.to, self.path, steps, "S9")
        raise IN_MELEE()


class PrepareWithdrawal(TurnAction, frozen=True, tag="PrepareWithdrawal"):
    """Spend the major action to be able to leave the melee area next turn, at −4 evasion until then."""

    with_part: Id | None = None

    def act(self, draft: SwordDraft, actor: Fighter) -> None:
        play = draft.play
        if play.options.leaving_melee is LeavingMelee.FREE or not areas_holding(play, actor):
            raise NOT_IN_MELEE(actor=actor.id)
        action = require_major(play, actor, self.with_part)
        if actor.withdrawing:
            raise ALREADY_WITHDRAWING(actor=actor.id)
        if action.grant is not None:
            spend_grant(draft, action.grant)
        draft.emit(WithdrawalPrepared(actor.id, action.part, (WITHDRAWAL_PENALTY,)))


def require_move(play: SwordPlay, actor: Fighter) -> None:
    if play.turn.move_over or (play.turn.trail and play.turn.spent):
        raise ALREADY_MOVED(actor=actor.id)
    if play.turn.spent:
        raise MOVE_AFTER_ACTION()
    if not can_move(play, actor):
        raise CANNOT_MOVE(actor=actor.id)


def paces(draft: SwordDraft, actor: Fighter) -> dict[Pace, int]:
    """The steps that are left at each pace that it may still take, the slowest first."""
    turn = draft.play.turn
    allowed = list(_allowances(draft, actor).items())
    slowest = 0 if turn.pace is None else min(list(Pace).index(turn.pace), len(allowed) - 1)
    return {pace: max(steps - turn.steps, 0) for pace, steps in allowed[slowest:]}


def _allowances(draft: SwordDraft, actor: Fighter) -> dict[Pace, int]:
    """The steps that each pace allows, the slowest first. A full move changes in step with the normal one."""
    play, sheet = draft.play, actor.sheet
    move_m = max(total(with_base(Scene(draft, actor), Stat.MOVE, sheet.move_m)), 0)
    limited_m = (
        min(play.options.limited_move_m, move_m) if move_m < sheet.move_m else play.options.limited_move_m
    )
    limited = {Pace.LIMITED: cells(limited_m)}
    if play.turn.steady:
        return limited
    full_move_m = 3 * move_m
    if sheet.full_move_m is not None:
        full_move_m = (
            sheet.full_move_m * move_m // sheet.move_m if sheet.move_m else sheet.full_move_m + full_move_m
        )
    return {**limited, Pace.NORMAL: cells(move_m), Pace.FULL: cells(full_move_m)}


def walk(play: SwordPlay, actor: Fighter, steps: int) -> Walk:
    bound = play.options.leaving_melee is LeavingMelee.PREPARE
    areas = [area.cells for area in areas_near(play, actor.position, steps + actor.size - 1)] if bound else []
    diagonal = play.options.diagonal_moves
    return Walk(play, actor, diagonal=diagonal, areas=areas, may_leave=_may_leave(play, actor))


def _may_leave(play: SwordPlay, actor: Fighter) -> bool:
    """S15: a withdrawal frees it from the area in which its move began, and from none that it enters."""
    if not play.turn.may_withdraw:
        return False
    places = [Footprint(cell, actor.size).cells for cell in play.turn.trail]
    return not any(area.cell_set.isdisjoint(place) for area in areas_holding(play, actor) for place in places)
