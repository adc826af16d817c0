"""Sword World, as the kernel sees it."""

from domain.kernel.messages import Command, Event, Step, tagged
from domain.kernel.ruleset import Ruleset, Types
from domain.sword_world import (
    area_events,
    area_ruling,
    attack,
    casting,
    consequences,
    damage,
    falling,
    loot,
    lore,
    movement,
    opening,
    power,
    roster,
    rounds,
    shots,
    spell_effects,
    strike,
    turns,
    using,
    views,
)
from domain.sword_world.checks import Stat
from domain.sword_world.content import Spell, SwordContent
from domain.sword_world.demo import DEMO
from domain.sword_world.glossary import GLOSSARY
from domain.sword_world.offers import offers
from domain.sword_world.pieces import PIECES
from domain.sword_world.power_table import read_power_table
from domain.sword_world.sheet import SIDES, SwordSheet
from domain.sword_world.starter import STARTER
from domain.sword_world.state import Fighter, SwordOptions, SwordPlay

_MECHANICS = (
    opening,
    lore,
    rounds,
    turns,
    movement,
    area_events,
    area_ruling,
    attack,
    shots,
    strike,
    power,
    damage,
    falling,
    using,
    casting,
    spell_effects,
    loot,
)

SWORD_WORLD = Ruleset(
    id="sword-world",
    name="Sword World on a grid",
    version=1,
    types=Types(
        play=SwordPlay,
        sheet=SwordSheet,
        combatant=Fighter,
        content=SwordContent,
        options=SwordOptions,
        improvised=Spell,
        view=views.SwordView,
        commands=tagged(Command, _MECHANICS),
        events=tagged(Event, _MECHANICS),
        steps=tagged(Step, _MECHANICS),
    ),
    starter=STARTER,
    stats=tuple(stat.value for stat in Stat),
    reactions=(strike.EVADE,),
    default_sides=SIDES,
    enlist=roster.enlist,
    carry=roster.carry,
    changed=consequences.changed,
    settle=consequences.settle,
    rewound=lore.keep_lore,
    improvise=using.improvise,
    offers=offers,
    scene=views.scene,
    portray=views.portray,
    turns=views.turns,
    glossary=GLOSSARY,
    pieces=PIECES,
    demo=DEMO,
    readers={"power-table": read_power_table},
)
