"""The effects that change the board: pushing, pulling, teleporting and summoning."""

from itertools import count
from typing import Any

import msgspec

from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.abilities.skipping import AbilitySkipped
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell, Side
from ransen.domain.kernel.board.footprints import Footprint, around, astride_wall, gap, on_map
from ransen.domain.kernel.board.lines import clear
from ransen.domain.kernel.board.paths import nearest_free
from ransen.domain.kernel.dice.formula import MAX_SIDES
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.joining import enlist
from ransen.domain.kernel.mechanics.lasting import attach
from ransen.domain.kernel.mechanics.seating import SeatAssigned
from ransen.domain.kernel.mechanics.vitals import Placed, alter
from ransen.domain.kernel.model.abilities.ability import Lasting
from ransen.domain.kernel.model.abilities.active import SUMMONED, ActiveEffect, Span
from ransen.domain.kernel.model.abilities.effects import Movement, MoveTarget, Summon
from ransen.domain.kernel.model.abilities.uses import Use
from ransen.domain.kernel.model.combatant import Combatant, Sheet
from ransen.domain.kernel.model.content import Creature
from ransen.domain.kernel.model.state import Play


def move_target(scene: Scene, use: Use, effect: MoveTarget, target_id: str) -> None:
    """Forced movement ignores melee areas, and stops at a wall, the map's edge or anyone standing."""
    draft, user = scene.draft, scene.who
    play, who = draft.play, draft.play.combatants[target_id]
    cells = scene.rules.cells(max(scene.rolled(effect.distance_m or 0), 0))
    moves: dict[str, Cell | None]
    if effect.how is Movement.SWAP:
        moves = {who.id: user.position, user.id: who.position} if who.size == user.size else {}
    elif effect.how is not Movement.TELEPORT:
        moves = {who.id: _shoved(play, who, user, cells, 1 if effect.how is Movement.PUSH else -1)}
    elif use.at is not None:
        moves = {who.id: nearest_free(play.map, use.at, _taken(play, who.id), who.size)}
    else:
        moves = {who.id: _random_cell(draft, user, who, cells)}
    placed = [
        Placed(it, to, use.rule)
        for it, to in moves.items()
        if to not in (None, play.combatants[it].position) and to
    ]
    if placed:
        alter(draft, who.id, *placed)


def _taken(play: Play, but: str | None) -> list[Cell]:
    others = [each for each in play.combatants.values() if each.standing and each.id != but]
    return [cell for each in others for cell in each.footprint.cells]


def _fits(play: Play, footprint: Footprint, taken: set[Cell]) -> bool:
    fits = on_map(play.map, footprint) and not astride_wall(play.map, footprint)
    return fits and taken.isdisjoint(footprint.cells)


def _shoved(play: Play, who: Combatant, user: Combatant, cells: int, away: int) -> Cell:
    # Twice the offset between their centres.
    dx, dy = (2 * (who.position[axis] - user.position[axis]) + who.size - user.size for axis in (0, 1))
    # It goes along the nearest of the eight directions.
    step = [away * (0 if 2 * abs(a) <= abs(b) else 1 if a > 0 else -1) for a, b in ((dx, dy), (dy, dx))]
    here, taken = who.position, set(_taken(play, who.id))
    for _ in range(min(cells, max(play.map.width, play.map.height))):
        there = Footprint((here[0] + step[0], here[1] + step[1]), who.size)
        ways = zip(Footprint(here, who.size).cells, there.cells, strict=True)
        if not _fits(play, there, taken) or not all(clear(play.map, *way) for way in ways):
            break
        here = there.position
    return here


def _random_cell(draft: Draft[Any], user: Combatant, who: Combatant, cells: int) -> Cell | None:
    """A die has a side for each free cell in range, row by row; of very many, for the farthest."""
    play, taken = draft.play, set(_taken(draft.play, who.id))
    near = around(play.map, who.footprint, cells or max(play.map.width, play.map.height))
    free = [cell for cell in near if cell != who.position and _fits(play, Footprint(cell, who.size), taken)]
    if len(free) > MAX_SIDES:
        free = sorted(free, key=lambda cell: -gap(Footprint(cell), who.footprint))[:MAX_SIDES]
    if not free:
        return None
    # The number of sides would tell of anyone hidden.
    (face,) = draft.roll(
        "teleport", user.id, 1, len(free), secret=any(it.hidden for it in play.combatants.values())
    )
    return free[face - 1]


def sheet_of(ruleset: Ruleset, creature: Creature, identity: str, side: Side, position: Cell) -> Sheet:
    """Raises ValidationError."""
    given = {"name": creature.title, "kind": creature.id, **creature.sheet}
    return ruleset.codec.sheet(
        msgspec.json.encode(given | {"id": identity, "side": side, "position": position})
    )


def _summoning(use: Use, span: Span) -> ActiveEffect:
    """It does nothing but end, which sends the creature away."""
    activity = use.activity
    return ActiveEffect(
        key=activity.id + SUMMONED,
        ability=activity.id,
        name=activity.name,
        name_ja=activity.name_ja,
        by=use.actor,
        until_round=span.until_round,
        ends=span.ends,
        lasting=Lasting(),
        tags=activity.tags,
    )


def summon(draft: Draft[Any], use: Use, effect: Summon, near_id: str, span: Span) -> None:
    """Each comes on the nearest free cell, and is commanded by its summoner's seat."""
    user = draft.play.combatants[use.actor]
    creature = draft.play.content.section("creatures").get(effect.creature)
    for _ in range(effect.count if creature else 0):
        play = draft.play
        identity = next(it for n in count(1) if (it := f"{effect.creature[:56]}-{n}") not in play.combatants)
        near = use.at or play.combatants[near_id].position
        cell = nearest_free(play.map, near, _taken(play, None), creature.sheet.get("size", 1))
        why = "no_room"
        if cell is not None:
            try:
                enlist(draft, sheet_of(draft.ruleset, creature, identity, user.side, cell))
            except Refusal as refusal:
                why = refusal.code
        if identity not in draft.play.combatants:
            return draft.emit(AbilitySkipped(user.id, use.activity.id, why, use.rule))
        if (seat := draft.record.seats.get(user.id)) is not None and draft.known(identity):
            draft.emit(SeatAssigned(identity, seat))
        if span.until_round is not None or span.ends is not None:
            attach(draft, identity, _summoning(use, span), use.rule)
    return None
