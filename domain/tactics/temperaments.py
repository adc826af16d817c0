"""What a sheet's temperament changes: whom it goes for, and when it keeps watch or runs."""

from collections.abc import Callable, Iterator

from ransen.domain.kernel.board.footprints import gap
from ransen.domain.kernel.model.combatant import Combatant, Temperament
from ransen.domain.tactics.chance import Chance, pick
from ransen.domain.tactics.orders import Choice, Motive
from ransen.domain.tactics.routes import ways_out
from ransen.domain.tactics.turn import Turn

FLEE_AT_HP_SHARE = 1 / 3
# A protector fights whoever is this near its ward.
WARD_CELLS = 2


def focus_of(turn: Turn, chance: Chance, knows: Callable[[Combatant], bool]) -> list[Combatant]:
    """The foes that it goes for before any other. None if it has no preference."""
    foes, temperament = turn.foes, turn.me.sheet.temperament
    if not foes:
        return []
    match temperament:
        case Temperament.NEAREST:
            return [foe for distance, foe in foes if distance == foes[0][0]]
        case Temperament.WEAKEST:
            known = [foe for _, foe in foes if knows(foe)]
            return [min(known, key=lambda each: each.hp) if known else foes[0][1]]
        case Temperament.RANDOM:
            return [pick(chance, [foe for distance, foe in foes if distance <= 1] or [it for _, it in foes])]
        case Temperament.PROTECT if ward := ward_of(turn):
            return [foe for _, foe in foes if gap(ward.footprint, foe.footprint) <= WARD_CELLS]
    return []


def ward_of(turn: Turn) -> Combatant | None:
    ward = turn.play.combatants.get(turn.me.sheet.protects or "")
    return ward if ward is not None and ward.standing and ward is not turn.me else None


def wants_to_flee(me: Combatant) -> bool:
    return me.sheet.temperament is Temperament.FLEE_WHEN_HURT and me.hp <= FLEE_AT_HP_SHARE * me.max_hp


def flight(turn: Turn) -> Iterator[Choice]:
    """Off the nearest edge. One that is cornered has no choice here, and fights on."""
    legs = turn.legs
    board = legs.board
    if legs.gaits:
        exits = legs.places(legs.gaits[-1]) & ~board.inside
        rim = ways_out(board)
        cell = min(board.cells(exits), key=legs.effort) if exits else None
        is_held = turn.me.position in turn.playbook.melee_cells(turn.play)
        if cell is None and (step := legs.toward(rim, legs.gaits)[0]) is not None:
            cell = None if is_held and step in turn.playbook.melee_cells(turn.play) else step
        if cell is not None:
            yield turn.go(cell, Motive.FLEE, (), may_act=False)
        elif command := legs.door_toward(rim):
            yield Choice(command, Motive.DOOR)
    yield from (Choice(each, Motive.GET_FREE) for each in turn.playbook.get_free(turn.play, turn.me))


def keeping_watch(turn: Turn, ward: Combatant) -> Choice | None:
    """Back to its ward's side."""
    if gap(turn.body, ward.footprint) <= 1:
        return None
    return turn.approach([ward], Motive.GUARD, may_act=True, careful=True)
