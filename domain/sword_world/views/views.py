"""What a board shows of a Sword World fight, beyond what it shows of any."""

from typing import Annotated

from msgspec import Struct

from ransen.domain.kernel.abilities.grants import grants_of
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import Cell, Plain, Side
from ransen.domain.kernel.model.combatant import TimedModifier
from ransen.domain.kernel.model.views import OF_SHEET, CombatantView, Turn, View
from ransen.domain.sword_world.combat.lore import kind_of
from ransen.domain.sword_world.melee.melee_areas import grows_at, heads_of, members
from ransen.domain.sword_world.model.parts import BodyPart, has_own_mp, mp_of, parts_of
from ransen.domain.sword_world.model.reach import CELL_M
from ransen.domain.sword_world.model.sheet import Core, SwordSheet
from ransen.domain.sword_world.model.state import Fighter, Lore, Pace, SwordOptions, SwordPlay
from ransen.domain.sword_world.turns.major_actions import free_parts
from ransen.domain.sword_world.turns.rounds import other, waiting


class PartView(Struct, frozen=True, gc=False):
    """`mp` is null for a part that draws on the sheet's."""

    combatant: Who
    id: Public[str | None]
    name: Annotated[str, OWNERS]
    disabled: Public[bool]
    hp: Annotated[int, OWNERS]
    max_hp: Annotated[int, OWNERS]
    core: Annotated[Core, OWNERS]
    mp: Annotated[int | None, OWNERS]
    max_mp: Annotated[int | None, OWNERS]


class FighterView(CombatantView, frozen=True, kw_only=True):
    """`pace` and `major_actions` are of the turn that it holds. `parts` is empty for a body of one part."""

    sheet: Annotated[SwordSheet | None, OF_SHEET] = None
    acted: Public[bool] = False
    pace: Annotated[Pace | None, OF_SHEET] = None
    major_actions: Public[int | None] = None
    withdrawing: Public[bool] = False
    stance: Annotated[tuple[TimedModifier, ...], OF_SHEET] = ()
    lore: Public[Lore | None] = None
    looted: Public[bool] = False
    parts: Public[tuple[PartView, ...]] = ()


class MeleeAreaView(Plain, frozen=True):
    id: str
    cells: tuple[Cell, ...]
    grows_at: int
    baseline: int
    members: tuple[str, ...]


class SwordView(View, frozen=True, kw_only=True):
    """`phase` is the side that is taking its turns."""

    on_grid = ("melee_areas",)

    combatants: Public[tuple[FighterView, ...]] = ()
    melee_areas: Public[tuple[MeleeAreaView, ...]] = ()
    options: Public[SwordOptions] = SwordOptions()
    first_side: Public[Side | None] = None
    phase: Public[Side | None] = None


def scene(play: SwordPlay) -> SwordView:
    heads, areas = heads_of(play), []
    for area in play.melee_areas:
        inside = tuple([each.id for each in members(area.cells, heads)])
        areas.append(MeleeAreaView(area.id, area.cells, grows_at(area.baseline), area.baseline, inside))
    phase = play.phase if play.holder or play.offered else None
    return SwordView(melee_areas=tuple(areas), first_side=play.first_side, phase=phase)


def portray(play: SwordPlay, who: Fighter) -> FighterView:
    holds_turn = play.holder == who.id
    parts = parts_of(who) if who.sheet.parts else ()
    return FighterView(
        acted=who.id in play.acted,
        moved_m=play.turn.steps * CELL_M if holds_turn else 0,
        pace=play.turn.pace if holds_turn else None,
        major_actions=len(free_parts(play, who)) + len(grants_of(play, who.id)) if holds_turn else None,
        withdrawing=who.withdrawing or (holds_turn and play.turn.may_withdraw),
        stance=who.stance,
        lore=play.lore.get(kind_of(who)),
        looted=who.looted,
        parts=tuple([_part(who, each) for each in parts]),
    )


def _part(who: Fighter, part: BodyPart) -> PartView:
    mp = mp_of(who, part.id) if has_own_mp(who, part.id) else (None, None)
    return PartView(who.id, part.id, part.name, part.hp <= 0, part.hp, part.max_hp, part.core, *mp)


def turns(play: SwordPlay) -> list[Turn]:
    """Within a side the order is free, so each side is listed in joining order."""
    order = [play.holder] if play.holder else []
    order += waiting(play, play.phase)
    if play.phase is play.first_side:
        order += waiting(play, other(play.phase))
    return [Turn(each, None) for each in order]
