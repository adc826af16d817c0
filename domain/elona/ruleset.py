"""Elona, as the kernel sees it."""

from importlib.resources import files

import msgspec

from ransen.domain.elona import roster
from ransen.domain.elona.actions import attacking, body_actions, casting, movement
from ransen.domain.elona.aftermath import afterlife, loot
from ransen.domain.elona.combat import attack, checks, effects, harm, powers, recovery, shield_bash
from ransen.domain.elona.items import equipment, gear, ground
from ransen.domain.elona.model.content import ElonaContent, Power
from ransen.domain.elona.model.sheet import ElonaSheet
from ransen.domain.elona.model.state import ElonaPlay, Fighter
from ransen.domain.elona.model.stats import STATS
from ransen.domain.elona.turns import initiative, long_actions, rest, rounds, surprise, turns
from ransen.domain.elona.views import views
from ransen.domain.elona.views.offers import offers
from ransen.domain.elona.views.pieces import PIECES
from ransen.domain.elona.words import GLOSSARY
from ransen.domain.kernel.engine.messages import Command, Event, Step, tagged
from ransen.domain.kernel.engine.ruleset import Demo, Ruleset, Types
from ransen.domain.kernel.model.state import Options

_MECHANICS = (
    afterlife,
    attack,
    casting,
    checks,
    attacking,
    effects,
    equipment,
    body_actions,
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
