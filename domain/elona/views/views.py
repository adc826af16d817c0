"""What a board shows of an Elona fight, beyond what every fight has."""

from typing import Annotated

from msgspec import Meta

from ransen.domain.elona.combat.recovery import recovery_bonus
from ransen.domain.elona.model.sheet import ElonaSheet, Held, Weapon
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fate, Fighter, SkillResult, Spent, Stage
from ransen.domain.elona.model.stats import lasting, lasting_speed
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import Cell, Plain
from ransen.domain.kernel.model.combatant import Condition
from ransen.domain.kernel.model.views import OF_SHEET, CombatantView, View


class ConditionView(Condition, frozen=True):
    recovery_bonus: int = 0


class LongActionView(Plain, frozen=True):
    power: str
    done_in_round: int


class GroundView(Plain, frozen=True):
    item: str
    name: str
    count: int
    position: Cell
    lit: bool


class FighterView(CombatantView, frozen=True, kw_only=True):
    """`speed`, `dv` and `pv` are as they stand now. `spent` lists what it has done once this round."""

    sheet: Annotated[ElonaSheet | None, OF_SHEET] = None
    conditions: Public[tuple[ConditionView, ...]] = ()
    initiative: Annotated[int | None, OF_SHEET] = None
    speed: Annotated[int, OF_SHEET] = 0
    dv: Annotated[int, OF_SHEET] = 0
    pv: Annotated[int, OF_SHEET] = 0
    hands: Annotated[tuple[Held, ...], OF_SHEET] = ()
    weapons: Annotated[tuple[Weapon, ...], OF_SHEET] = ()
    worn: Annotated[tuple[str, ...], OF_SHEET] = ()
    long_action: Annotated[LongActionView | None, OF_SHEET] = None
    last_check: Annotated[SkillResult | None, OF_SHEET] = None
    penalty_points: Annotated[int, OF_SHEET] = 0
    spent: Public[tuple[Spent, ...]] = ()
    acted: Public[bool] = False
    said: Public[str | None] = None
    laid_hands: Public[bool] = False
    looted: Public[bool] = False
    buried: Public[bool] = False


class ElonaView(View, frozen=True, kw_only=True):
    """While `paused`, play waits for the GM's Continue. `melee_areas` is always empty."""

    on_grid = ("melee_areas",)

    melee_areas: Public[Annotated[tuple[str, ...], Meta(max_length=0)]] = ()
    combatants: Public[tuple[FighterView, ...]] = ()
    ground: Public[tuple[GroundView, ...]] = ()
    paused: Public[bool] = False
    fate: Public[Fate | None] = None


def scene(play: ElonaPlay) -> ElonaView:
    ground = tuple(
        GroundView(
            each.stack.item,
            each.weapon.name if each.weapon else "",
            each.stack.count,
            each.position,
            each.lit,
        )
        for each in play.ground
    )
    return ElonaView(ground=ground, paused=play.paused, fate=play.fate)


def portray(draft: ElonaDraft, fighter: Fighter) -> FighterView:
    play = draft.play
    sheet, gear, action = fighter.sheet, fighter.gear, fighter.long_action
    spent = play.spent.get(fighter.id, ())
    return FighterView(
        conditions=tuple(
            [
                ConditionView(
                    each.id,
                    each.until_round,
                    each.failures,
                    each.source,
                    recovery_bonus(each),
                    ends=each.ends,
                )
                for each in fighter.conditions
            ]
        ),
        initiative=play.counts.get(fighter.id),
        speed=lasting_speed(draft, fighter),
        dv=0 if Spent.RUN in spent else max(lasting(draft, fighter, "dv", sheet.dv), 0),
        pv=max(lasting(draft, fighter, "pv", sheet.pv), 0),
        hands=gear.hands,
        weapons=gear.weapons,
        worn=gear.worn,
        long_action=None if action is None else LongActionView(action.use.activity.id, action.done_in_round),
        last_check=fighter.last_check,
        penalty_points=fighter.penalty_points,
        spent=spent,
        moved_m=play.moved_m if play.holder == fighter.id else 0,
        acted=play.holder == fighter.id and play.stage is not Stage.OPEN,
        said=fighter.said,
        laid_hands=fighter.laid_hands,
        looted=fighter.looted,
        buried=fighter.buried,
    )
