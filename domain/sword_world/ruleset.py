"""Sword World, as the kernel sees it."""

from ransen.domain.kernel.abilities.scene import AbilityStat
from ransen.domain.kernel.engine.ruleset import Ruleset, Types
from ransen.domain.kernel.log.catalogue import catalogue_of
from ransen.domain.kernel.model.combatant import ABILITY
from ransen.domain.sword_world import consequences, roster
from ransen.domain.sword_world.abilities import SwordAbilities
from ransen.domain.sword_world.actions import using
from ransen.domain.sword_world.combat import strike
from ransen.domain.sword_world.combat.checks import Stat
from ransen.domain.sword_world.demo import DEMO
from ransen.domain.sword_world.model.content import Spell, SwordContent
from ransen.domain.sword_world.model.power_table import read_power_table
from ransen.domain.sword_world.model.sheet import SIDES, SwordSheet
from ransen.domain.sword_world.model.starter import STARTER
from ransen.domain.sword_world.model.state import Fighter, SwordOptions, SwordPlay
from ransen.domain.sword_world.playbook import SwordPlaybook
from ransen.domain.sword_world.views import views
from ransen.domain.sword_world.views.offers import offers
from ransen.domain.sword_world.views.pieces import PIECES
from ransen.domain.sword_world.vocabularies import vocabularies
from ransen.domain.sword_world.words import GLOSSARY

SWORD_WORLD = Ruleset(
    id="sword-world",
    name="Sword World on a grid",
    version=2,
    types=Types(
        play=SwordPlay,
        sheet=SwordSheet,
        combatant=Fighter,
        content=SwordContent,
        options=SwordOptions,
        improvised=Spell,
        view=views.SwordView,
        catalogue=catalogue_of(__package__),
    ),
    starter=STARTER,
    stats=tuple(stat.value for stat in (*Stat, *AbilityStat)),
    reactions=(strike.EVADE, ABILITY),
    default_sides=SIDES,
    doubles_decide=True,
    enlist=roster.enlist,
    carry=roster.carry,
    changed=consequences.changed,
    settle=consequences.settle,
    rewound=consequences.rewound,
    improvise=using.improvise,
    forecast_improvised=using.forecast_improvised,
    offers=offers,
    playbook=SwordPlaybook(),
    scene=views.scene,
    portray=views.portray,
    turns=views.turns,
    glossary=GLOSSARY,
    vocabularies=vocabularies,
    pieces=PIECES,
    abilities=SwordAbilities(),
    demo=DEMO,
    readers={"power-table": read_power_table},
)
