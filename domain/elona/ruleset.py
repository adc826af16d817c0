"""Elona, as the kernel sees it."""

from importlib.resources import files

import msgspec

from domain.elona import (
    afterlife,
    attack,
    casting,
    checks,
    declaration,
    effects,
    equipment,
    exertions,
    gear,
    ground,
    harm,
    initiative,
    long_actions,
    loot,
    movement,
    powers,
    recovery,
    rest,
    roster,
    rounds,
    shield_bash,
    surprise,
    turns,
    views,
)
from domain.elona.content import ElonaContent, Power
from domain.elona.glossary import GLOSSARY
from domain.elona.offers import offers
from domain.elona.pieces import PIECES
from domain.elona.sheet import ElonaSheet
from domain.elona.state import ElonaPlay, Fighter
from domain.elona.stats import STATS
from domain.kernel.messages import Command, Event, Step, tagged
from domain.kernel.ruleset import Demo, Ruleset, Types
from domain.kernel.state import Options

_MECHANICS = (
    afterlife,
    attack,
    casting,
    checks,
    declaration,
    effects,
    equipment,
    exertions,
    gear,
    ground,
    harm,
    initiative,
    long_actions,
    loot,
    movement,
    powers,
    recovery,
    rest,
    roster,
    rounds,
    shield_bash,
    surprise,
    turns,
)

_DATA = files(__package__)

ELONA = Ruleset(
    id="elona",
    name="Elona TRPG",
    version=1,
    types=Types(
        play=ElonaPlay,
        sheet=ElonaSheet,
        combatant=Fighter,
        content=ElonaContent,
        options=Options,
        improvised=Power,
        view=views.ElonaView,
        commands=tagged(Command, _MECHANICS),
        events=tagged(Event, _MECHANICS),
        steps=tagged(Step, _MECHANICS),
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
    scene=views.scene,
    portray=views.portray,
    turns=initiative.turns,
    glossary=GLOSSARY,
    pieces=PIECES,
    demo=Demo(
        creation=(_DATA / "demo.json").read_bytes(),
        opening=(b'{"type": "StartFight", "ambushers": ["g1", "g2", "spider"]}',),
    ),
)
