"""The `simple` tactics: close in, and attack a foe at random with a weapon."""

from collections.abc import Iterator

from ransen.domain.kernel.engine.playbook import Tool
from ransen.domain.kernel.model.abilities.uses import Target
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.tactics.chance import Chance, shuffled
from ransen.domain.tactics.orders import Choice, Motive
from ransen.domain.tactics.turn import Turn


def simple_choices(turn: Turn, tools: list[Tool], focus: list[Combatant], chance: Chance) -> Iterator[Choice]:
    """It takes the first weapon that reaches, and declares nothing. `focus` replaces its foes."""
    usable = (each for each in tools if each.is_weapon and turn.playbook.may_use(turn.play, turn.me, each))
    weapons: dict[str, Tool] = {}
    for tool in usable:
        weapons.setdefault(tool.id, tool)
    foes = shuffled(chance, focus or [each for _, each in turn.foes])
    in_reach = False
    for tool in weapons.values():
        for foe in foes:
            if turn.reaches(tool, foe.footprint):
                in_reach = True
                yield turn.use(tool, [Target(foe.id)], None, Motive.ATTACK)
    if not (foes and weapons):
        return
    for tool in () if in_reach else weapons.values():
        gaits = turn.gaits_before(tool)
        for foe in foes:
            if cell := next(turn.spots(tool, foe.footprint, gaits, wary=False), None):
                yield turn.move_then(cell, gaits, turn.use(tool, [Target(foe.id)], None, Motive.ATTACK))
    if choice := turn.approach(foes, Motive.APPROACH, may_act=False, careful=False):
        yield choice
