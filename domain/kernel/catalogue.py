"""The commands, events and steps that every ruleset has."""

from domain.kernel import (
    conditions,
    course,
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
from domain.kernel.messages import Command, Event, Step, tagged

_MODULES = (
    conditions,
    course,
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
