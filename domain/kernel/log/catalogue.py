"""The commands, events and steps that every ruleset has."""

from ransen.domain.kernel.engine import prompt_commands, prompts, ruling
from ransen.domain.kernel.engine.messages import Command, Event, Step, tagged
from ransen.domain.kernel.mechanics import conditions, hiding, joining, lifecycle, modifiers, seating, vitals
from ransen.domain.kernel.rulings import disputes, free_roll, improvise, map_edits, rewind, seeds, setup

_MODULES = (
    conditions,
    lifecycle,
    disputes,
    free_roll,
    hiding,
    improvise,
    joining,
    map_edits,
    modifiers,
    prompt_commands,
    prompts,
    rewind,
    ruling,
    seating,
    seeds,
    setup,
    vitals,
)

COMMANDS = tuple(kind for kind in tagged(Command, _MODULES) if kind is not setup.CreateFight)
EVENTS = tagged(Event, _MODULES)
STEPS = tagged(Step, _MODULES)
