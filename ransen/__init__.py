"""Ransen, a combat referee for tabletop RPGs.

`Fight` plays a fight in this process (docs/library.md). The other names are for writing a ruleset
(docs/rulesets.md), and `ransen.testing` is for testing one. Whatever lies deeper may change in any release.
"""

from ransen.domain.kernel.base.glossary import Basis, Clause, Glossary, Tally, Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Known, Mention, Mentions, Public, Who
from ransen.domain.kernel.base.values import (
    Amount,
    Cell,
    CombatantState,
    FightStatus,
    Id,
    Modifier,
    Modifiers,
    Name,
    Number,
    Plain,
    Side,
    total,
)
from ransen.domain.kernel.board.footprints import Footprint
from ransen.domain.kernel.board.grid import Map, distance
from ransen.domain.kernel.dice.formula import FormulaText
from ransen.domain.kernel.dice.formula import parse as parse_formula
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Action, Command, Event, Step
from ransen.domain.kernel.engine.offers import Choice, Offer, OfferOf
from ransen.domain.kernel.engine.prompts import Answer, Question
from ransen.domain.kernel.engine.ruleset import Demo, Ruleset
from ransen.domain.kernel.log.ruleset_types import types_of
from ransen.domain.kernel.mechanics.conditions import add_condition, end_condition
from ransen.domain.kernel.mechanics.expiry import expire
from ransen.domain.kernel.mechanics.lifecycle import end_if_decided
from ransen.domain.kernel.mechanics.lifecycle import start as start_fight
from ransen.domain.kernel.mechanics.modifiers import add_modifier, modifiers
from ransen.domain.kernel.mechanics.vitals import (
    HpChanged,
    MpChanged,
    Placed,
    StateChanged,
    alter,
    require_free,
)
from ransen.domain.kernel.model.combatant import Combatant, Sheet
from ransen.domain.kernel.model.content import Content, Entry
from ransen.domain.kernel.model.forecast import Affected, Forecast, Result
from ransen.domain.kernel.model.state import Options, Play
from ransen.domain.kernel.model.views import CombatantView, Turn, View
from ransen.domain.kernel.stored.upcasting import upcast
from ransen.fight import Fight
from ransen.services.audit.log_file import BadLog
from ransen.services.base.errors import Malformed

__all__ = [
    "Action",
    "Affected",
    "Amount",
    "Answer",
    "BadLog",
    "Basis",
    "Cell",
    "Choice",
    "Clause",
    "Combatant",
    "CombatantState",
    "CombatantView",
    "Command",
    "Content",
    "Demo",
    "Draft",
    "Entry",
    "Event",
    "Fight",
    "FightStatus",
    "Footprint",
    "Forecast",
    "FormulaText",
    "Glossary",
    "HpChanged",
    "Id",
    "Known",
    "Malformed",
    "Map",
    "Mention",
    "Mentions",
    "Modifier",
    "Modifiers",
    "MpChanged",
    "Name",
    "Number",
    "Offer",
    "OfferOf",
    "Options",
    "Placed",
    "Plain",
    "Play",
    "Public",
    "Question",
    "Refusal",
    "Result",
    "Ruleset",
    "Sheet",
    "Side",
    "StateChanged",
    "Step",
    "Tally",
    "Turn",
    "View",
    "Who",
    "Words",
    "add_condition",
    "add_modifier",
    "alter",
    "distance",
    "end_condition",
    "end_if_decided",
    "expire",
    "modifiers",
    "parse_formula",
    "require_free",
    "start_fight",
    "total",
    "types_of",
    "upcast",
]
