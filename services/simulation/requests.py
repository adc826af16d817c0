"""What the simulator can be asked. The API, the command line and the library all take these."""

import secrets
from enum import StrEnum
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from ransen.domain.kernel.base.values import Id, Ids, Name, Side, Version
from ransen.domain.tactics.pilot import Tactics
from ransen.domain.tactics.playing_out import MAX_ROUNDS

MAX_RUNS = 1_000_000
MAX_VARIANTS = 4
MAX_CHANGES = 1000
RANDOM_SEEDS = 10**9

Runs = Annotated[int, Meta(ge=1, le=MAX_RUNS)]
# Whole numbers stay within what JavaScript holds exactly. 7 and "7" are the same seed.
Seed = Annotated[int, Meta(ge=-(2**53), le=2**53)] | Id
# A command in JSON. Only the fight's ruleset can decode it.
CommandJson = dict[str, Any]


class Lever(StrEnum):
    """What is changed to make a fight harder or easier. `hp` is in percent."""

    COUNT = "count"
    HP = "hp"
    SHARDS = "shards"


class Risk(StrEnum):
    """`defeat` is any run that the friendly side does not win."""

    DEFEAT = "defeat"
    PC_FALLS = "pc_falls"
    PC_DIES = "pc_dies"


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base class of a request and of every struct in one."""


class Adjustment(Part, frozen=True, kw_only=True):
    """Sets the number, the HP or the shards of `combatants`. `Balance` says who they are by default."""

    by: Lever
    value: Annotated[int, Meta(ge=0, le=10_000)]
    combatants: Ids = ()


class Variant(Part, frozen=True, kw_only=True):
    """The same fight after an adjustment, and then after the GM's commands in `changes`."""

    name: Name = ""
    adjust: Adjustment | None = None
    changes: Annotated[tuple[CommandJson, ...], Meta(max_length=MAX_CHANGES)] = ()


class Balance(Part, frozen=True, kw_only=True):
    """Looks for the value of `by` at which `risk` comes nearest to `chance`.

    Without `combatants`, `count` changes the most numerous kind of hostile, `hp` every hostile, and
    `shards` the hostile with the most HP.
    """

    chance: Annotated[float, Meta(gt=0, lt=1)]
    risk: Risk = Risk.DEFEAT
    by: Lever = Lever.COUNT
    combatants: Ids = ()


class Playing(Part, frozen=True, kw_only=True):
    """A side that `tactics` leaves out plays `smart`. A run is cut off after `max_rounds` more rounds."""

    seed: Seed = field(default_factory=lambda: secrets.randbelow(RANDOM_SEEDS))
    tactics: dict[Side, Tactics] = {}
    max_rounds: Annotated[int, Meta(ge=1, le=1000)] = MAX_ROUNDS


class NewSimulation(Playing, frozen=True, kw_only=True):
    """It starts `at` a version or at `setup`. By default that is now, or the set-up if the fight is over."""

    at: Version | Literal["setup"] | None = None
    runs: Runs = 1000
    variants: Annotated[tuple[Variant, ...], Meta(max_length=MAX_VARIANTS)] = ()
    balance: Balance | None = None


class NewWinChances(Playing, frozen=True, kw_only=True):
    """The whole timeline, or only what one `dispute` is about. `runs` are played from each moment."""

    seed: Seed = 0
    runs: Annotated[int, Meta(ge=1, le=10_000)] = 40
    dispute: Version | None = None


class NewReplay(Part, frozen=True, kw_only=True):
    """Runs and variants count from 1. Without `variant`, it is a run of the fight as it stands."""

    run: Runs
    variant: Annotated[int, Meta(ge=1)] | None = None
