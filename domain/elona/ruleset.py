"""Elona, as the kernel sees it."""

from importlib.resources import files

import msgspec

from ransen.domain.elona import roster
from ransen.domain.elona.actions import casting
from ransen.domain.elona.combat import recovery
from ransen.domain.elona.model.content import ElonaContent, Power
from ransen.domain.elona.model.sheet import ElonaSheet
from ransen.domain.elona.model.state import ElonaPlay, Fighter
from ransen.domain.elona.model.stats import STATS
from ransen.domain.elona.playbook import ElonaPlaybook
from ransen.domain.elona.turns import initiative, rounds
from ransen.domain.elona.views import views
from ransen.domain.elona.views.offers import offers
from ransen.domain.elona.views.pieces import PIECES
from ransen.domain.elona.vocabularies import vocabularies
from ransen.domain.elona.words import GLOSSARY
from ransen.domain.kernel.engine.ruleset import Demo, Ruleset, Types
from ransen.domain.kernel.log.catalogue import catalogue_of
from ransen.domain.kernel.model.state import Options

_DATA = files(__package__)

ELONA = Ruleset(
    id="elona",
    name="Elona TRPG",
    version=2,
    types=Types(
        play=ElonaPlay,
        sheet=ElonaSheet,
        combatant=Fighter,
        content=ElonaContent,
        options=Options,
        improvised=Power,
        view=views.ElonaView,
        catalogue=catalogue_of(__package__),
    ),
    starter=msgspec.json.decode((_DATA / "starter.json").read_bytes(), type=ElonaContent),
    stats=STATS,
    reactions=("evade", "shield_bash", "shaman", "lay_hands", recovery.RECOVERY),
    default_sides=None,
    enlist=roster.enlist,
    carry=roster.carry,
    changed=roster.changed,
    settle=rounds.settle,
    improvise=casting.improvise,
    offers=offers,
    playbook=ElonaPlaybook(),
    scene=views.scene,
    portray=views.portray,
    turns=initiative.turns,
    glossary=GLOSSARY,
    vocabularies=vocabularies,
    pieces=PIECES,
    demo=Demo(
        creation=(_DATA / "demo.json").read_bytes(),
        opening=(b'{"type": "StartFight", "ambushers": ["g1", "g2", "spider"]}',),
    ),
)
