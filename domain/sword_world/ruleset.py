"""Sword World, as the kernel sees it."""

from ransen.domain.kernel.engine.messages import Command, Event, Step, tagged
from ransen.domain.kernel.engine.ruleset import Ruleset, Types
from ransen.domain.sword_world import consequences, roster
from ransen.domain.sword_world.actions import attacking, casting, movement, using
from ransen.domain.sword_world.aftermath import loot
from ransen.domain.sword_world.combat import damage, falling, lore, power, shots, spell_effects, strike
from ransen.domain.sword_world.combat.checks import Stat
from ransen.domain.sword_world.demo import DEMO
from ransen.domain.sword_world.melee import area_events, area_ruling
from ransen.domain.sword_world.model.content import Spell, SwordContent
from ransen.domain.sword_world.model.power_table import read_power_table
from ransen.domain.sword_world.model.sheet import SIDES, SwordSheet
from ransen.domain.sword_world.model.starter import STARTER
from ransen.domain.sword_world.model.state import Fighter, SwordOptions, SwordPlay
from ransen.domain.sword_world.turns import opening, rounds, turns
from ransen.domain.sword_world.views import views
from ransen.domain.sword_world.views.offers import offers
from ransen.domain.sword_world.views.pieces import PIECES
from ransen.domain.sword_world.words import GLOSSARY

_MECHANICS = (
    opening,
    lore,
    rounds,
    turns,
    movement,
    area_events,
    area_ruling,
    attacking,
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
