"""Checks each die against its seed. Nothing here depends on a ruleset or on its version."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec
from msgspec import Struct

from ransen.domain.explain.reading import Fields, Reading
from ransen.domain.kernel.base.values import DiceMode
from ransen.domain.kernel.dice.fairness import ALGORITHM, EMPTY_POOL, commitment, die, stir
from ransen.domain.kernel.dice.formula import MAX_SIDES
from ransen.domain.kernel.dice.sources import Roll, Source
from ransen.domain.kernel.rulings.rewind import Rewound
from ransen.domain.kernel.rulings.seeds import FightClosed, SeedsCommitted, SeedsRevealed
from ransen.domain.kernel.rulings.setup import FightCreated
from ransen.services.audit.log_file import Digest

_COMMITTED, _REVEALED, _CLOSED = SeedsCommitted.tag(), SeedsRevealed.tag(), FightClosed.tag()


class BadCommit(Exception):
    """Why the commit that is being checked fails. The caller adds its version."""


class RevealedSeeds(Struct, frozen=True):
    """`secret` is null in the public half."""

    open: Digest
    secret: Digest | None


@dataclass(slots=True)
class SeedInUse:
    """The dice of one seed. `seed` is None if the log never reveals it."""

    commitment: str
    seed: bytes | None
    drawn: int = 0


@dataclass
class DiceCount:
    """How many dice were checked, and why the others could not be.

    `live` dice came from seeds that are still in use. `abandoned` counts the dice of seeds that were
    replaced without being revealed, by the commit that replaced them.
    """

    checked: int = 0
    supplied: int = 0
    redone: int = 0
    live: int = 0
    abandoned: dict[int, int] = field(default_factory=dict)


def revealed_by(event: Fields) -> dict[str, bytes]:
    """The seeds of a SeedsRevealed event, by their commitments."""
    revealed = msgspec.convert(event, RevealedSeeds)
    return {commitment(seed): bytes.fromhex(seed) for seed in (revealed.open, revealed.secret) if seed}


class DiceCheck:
    """`seeds` has every seed that the log reveals later, so a forged die fails at the commit that has it."""

    def __init__(self, seeds: Mapping[str, bytes]) -> None:
        self._seeds = seeds
        self._in_use: dict[Source, SeedInUse] = {}
        self._pool = EMPTY_POOL
        self._supplied = False
        self._count = DiceCount()

    @property
    def count(self) -> DiceCount:
        self._count.live = self._unchecked()
        return self._count

    def take(self, commit: Reading) -> None:
        """Raises `BadCommit`."""
        if commit.version == 1:
            self._supplied = any(made.get("dice") == DiceMode.SUPPLIED for made in commit.each(FightCreated))
        self._pool = stir(self._pool, commit.entropy)
        for event in commit.events:
            kind = event.get("type")
            if kind == _COMMITTED:
                self._commit(msgspec.convert(event, SeedsCommitted), commit.version)
            elif kind == _REVEALED:
                self._reveal(event)
            elif kind == _CLOSED and self._in_use:
                raise BadCommit("it closes the fight without revealing the seed.")
        for roll in commit.rolls:
            self._roll(roll, commit)

    def _commit(self, event: SeedsCommitted, version: int) -> None:
        if event.algorithm != ALGORITHM:
            raise BadCommit(f"its dice are by {event.algorithm!r}, and this Ransen knows only {ALGORITHM!r}.")
        if unchecked := self._unchecked():
            self._count.abandoned[version] = unchecked
        pair = {Source.OPEN: event.commitments.open, Source.SECRET: event.commitments.secret}
        self._in_use = {source: SeedInUse(digest, self._seeds.get(digest)) for source, digest in pair.items()}

    def _reveal(self, event: Fields) -> None:
        revealed = msgspec.convert(event, RevealedSeeds)
        for source, seed in ((Source.OPEN, revealed.open), (Source.SECRET, revealed.secret)):
            current = self._in_use.get(source)
            if seed is not None and (current is None or current.seed != bytes.fromhex(seed)):
                raise BadCommit(f"the {source} seed that it reveals is not the one that was committed to.")
        if self._unchecked():
            raise BadCommit("it does not reveal the secret seed.")
        self._in_use = {}

    def _unchecked(self) -> int:
        return sum(current.drawn for current in self._in_use.values() if current.seed is None)

    def _roll(self, roll: Roll, commit: Reading) -> None:
        if not 1 <= roll.sides <= MAX_SIDES or not all(1 <= face <= roll.sides for face in roll.faces):
            raise BadCommit(f"the roll for {roll.purpose} has a face that no D{roll.sides} shows.")
        if roll.source is Source.REDO:
            if commit.first(Rewound) is None:
                raise BadCommit(
                    f"the roll for {roll.purpose} claims to be kept by a redo, but there is none."
                )
            self._count.redone += len(roll.faces)
        elif (roll.source is Source.SUPPLIED) != self._supplied:
            raise BadCommit(f"the roll for {roll.purpose} is {roll.source}, which this fight's dice are not.")
        elif self._supplied:
            self._count.supplied += len(roll.faces)
        else:
            self._seeded(roll)

    def _seeded(self, roll: Roll) -> None:
        current = self._in_use.get(roll.source)
        if current is None or roll.secret != (roll.source is Source.SECRET):
            raise BadCommit(f"the roll for {roll.purpose} comes from no seed that was committed to.")
        if roll.index != current.drawn:
            raise BadCommit(
                f"the roll for {roll.purpose} takes die {roll.index}, but {current.drawn} is the next."
            )
        if current.seed is not None:
            for index, face in enumerate(roll.faces, current.drawn):
                if face != (true_face := die(current.seed, self._pool, index, roll.sides)):
                    raise BadCommit(
                        f"a die is forged. The D{roll.sides} for {roll.purpose} shows {face}, "
                        f"but die {index} of the {roll.source} seed is {true_face}."
                    )
            self._count.checked += len(roll.faces)
        current.drawn += len(roll.faces)
