"""Elona, as the kernel sees it."""

from datetime import UTC, datetime
from importlib.resources import files

import msgspec

from ransen.domain.elona import roster
from ransen.domain.elona.abilities.rules import ElonaAbilities
from ransen.domain.elona.actions import casting
from ransen.domain.elona.combat import recovery
from ransen.domain.elona.demo import JAPANESE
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
from ransen.domain.kernel.abilities.limits import take_back_uses
from ransen.domain.kernel.abilities.scene import AbilityStat
from ransen.domain.kernel.dice.sources import DiceSource
from ransen.domain.kernel.engine.context import SERVER, Context
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.ruleset import Demo, Ruleset, Types
from ransen.domain.kernel.log.catalogue import catalogue_of
from ransen.domain.kernel.model.combatant import ABILITY
from ransen.domain.kernel.model.state import Options

_DATA = files(__package__)
_ONLOOKER = Context(SERVER, datetime.min.replace(tzinfo=UTC))


def _portray(play: ElonaPlay, fighter: Fighter) -> views.FighterView:
    """Abilities work out a stat in a draft, so the view gets one that nothing is done in."""
    return views.portray(Draft(ELONA, ELONA.blank.record, play, _ONLOOKER, DiceSource((0, 0))), fighter)


ELONA: Ruleset = Ruleset(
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
    stats=(*STATS, *(each.value for each in AbilityStat)),
    reactions=("evade", "shield_bash", "shaman", "lay_hands", recovery.RECOVERY, ABILITY),
    default_sides=None,
    enlist=roster.enlist,
    carry=roster.carry,
    changed=roster.changed,
    settle=rounds.settle,
    rewound=take_back_uses,
    improvise=casting.improvise,
    forecast_improvised=casting.forecast_improvised,
    abilities=ElonaAbilities(),
    offers=offers,
    playbook=ElonaPlaybook(),
    scene=views.scene,
    portray=_portray,
    turns=initiative.turns,
    glossary=GLOSSARY,
    vocabularies=vocabularies,
    pieces=PIECES,
    demo=Demo(
        creation=(_DATA / "demo.json").read_bytes(),
        opening=(b'{"type": "StartFight", "ambushers": ["g1", "g2", "spider"]}',),
        japanese=tuple(JAPANESE.items()),
    ),
)
