"""The views of a fight, for the GM or for everyone else."""

from functools import cache
from typing import TypeVar, cast

from msgspec import Struct, defstruct
from msgspec.structs import fields, replace

from ransen.domain.kernel.base.secrecy import redact
from ransen.domain.kernel.base.values import CombatantState, FightStatus
from ransen.domain.kernel.engine.claims import AwaitApproval
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import ABILITY, Combatant
from ransen.domain.kernel.model.state import Autoplay, Fight
from ransen.domain.kernel.model.views import Awaited, CombatantView, GridView, InitiativeView, TurnView, View
from ransen.domain.kernel.views.abilities import abilities_of, counters_of

S = TypeVar("S", bound=Struct)


def shown(value: S, fight: Fight, for_gm: bool) -> S:
    """`value` is not about one combatant, so players see something of it."""
    seen = value if for_gm else redact(value, fight.visibility)
    assert seen is not None
    return seen


def view(ruleset: Ruleset, fight_id: str, fight: Fight, for_gm: bool) -> View:
    record, play = fight.record, fight.play
    whole = replace(
        ruleset.scene(play),
        id=fight_id,
        ruleset=ruleset.id,
        name=record.name,
        version=record.version,
        hash=record.hash.hex(),
        status=fight.status,
        round=play.round,
        winner=play.winner,
        turn=TurnView() if record.closed else TurnView(play.actors, play.holder is not None),
        prompt=fight.prompt,
        awaiting=_awaiting(fight, for_gm),
        starting_cells=play.starting_cells if fight.status is FightStatus.SETUP else (),
        combatants=tuple([_portrait(ruleset, fight, each) for each in play.combatants.values()]),
        map=play.map,
        dice=record.dice,
        commitments=record.commitments,
        options=play.options,
        open_disputes=record.open_disputes,
        disclosed=record.disclosed,
    )
    return shown(whole, fight, for_gm)


def _awaiting(fight: Fight, for_gm: bool) -> tuple[Awaited, ...]:
    if fight.status is FightStatus.CLOSED:
        return ()
    prompt = fight.prompt
    asked, wanted = (fight.play.actors, "turn") if prompt is None else ((prompt.combatant,), prompt.kind)
    seats = {} if wanted == AwaitApproval.kind else fight.record.seats
    sees = fight.visibility.sees
    found = tuple([Awaited(each, seats.get(each), wanted) for each in asked if for_gm or sees(each)])
    return found or (Awaited(None, None, "gm"),)


def _portrait(ruleset: Ruleset, fight: Fight, combatant: Combatant) -> CombatantView:
    own, seat = ruleset.portray(fight.play, combatant), fight.record.seats.get(combatant.id)
    return replace(
        own,
        id=combatant.id,
        name=combatant.name,
        kind=combatant.sheet.kind,
        portrait=combatant.sheet.portrait,
        external_id=combatant.sheet.external_id,
        side=combatant.side,
        state=combatant.state,
        pc=combatant.sheet.pc,
        seat=seat,
        autoplay=fight.record.autoplay.get(combatant.id, Autoplay.OFF),
        hidden=combatant.hidden,
        known=combatant.known or seat is not None,
        position=combatant.position,
        size=combatant.size,
        conditions=own.conditions or combatant.conditions,
        hp=combatant.hp,
        max_hp=combatant.max_hp,
        mp=combatant.mp,
        max_mp=combatant.max_mp,
        pack=combatant.pack,
        modifiers=combatant.modifiers,
        reactions=combatant.reactions,
        orders=combatant.orders,
        ability_order=combatant.order_for_ability(ABILITY),
        effects=tuple([each.summary for each in combatant.effects]),
        abilities=abilities_of(fight.play, combatant),
        counters=counters_of(fight.play, combatant),
        sheet=combatant.sheet,
    )


def initiative(ruleset: Ruleset, fight: Fight, for_gm: bool) -> InitiativeView:
    order = tuple(ruleset.turns(fight.play)) if fight.status is FightStatus.RUNNING else ()
    return shown(InitiativeView(fight.record.version, fight.play.round, order), fight, for_gm)


def grid(ruleset: Ruleset, fight: Fight, for_gm: bool) -> GridView:
    play = fight.play if for_gm else fight.play.as_players_know_it()
    positions = {
        each.id: each.position for each in play.combatants.values() if each.state is not CombatantState.FLED
    }
    scene = shown(ruleset.scene(fight.play), fight, for_gm)
    sizes = {each: size for each in positions if (size := play.combatants[each].size) > 1}
    own = {name: getattr(scene, name) for name in scene.on_grid}
    kind = grid_type(ruleset)
    return kind(version=fight.record.version, map=play.map, positions=positions, sizes=sizes, **own)


@cache
def grid_type(ruleset: Ruleset) -> type[GridView]:
    """`GridView`, with the fields that the ruleset's view lists in `on_grid`."""
    types = ruleset.types
    own = [(field.name, field.type) for field in fields(types.view) if field.name in types.view.on_grid]
    about = {"__doc__": "The map, and who stands where. `sizes` lists those that cover more than one cell."}
    kind = defstruct("Grid", own, bases=(GridView,), module=types.catalogue.package, namespace=about)
    return cast(type[GridView], kind)
