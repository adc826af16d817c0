"""Reading the log as actions. An action is a command together with the answers to its prompts."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import FightStatus, Situational
from ransen.domain.kernel.dice.sources import Roll
from ransen.domain.kernel.engine.context import Earlier, Facts, Need, Sender
from ransen.domain.kernel.engine.draft import AnyEvent
from ransen.domain.kernel.engine.messages import Action, Command, RecordEvent
from ransen.domain.kernel.engine.prompts import PromptClosed, PromptOpened
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.autoplay import SetAutoplay
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Play, Record
from ransen.domain.kernel.revising.going_back import ruling_in
from ransen.domain.kernel.rulings.free_roll import RollDice
from ransen.domain.kernel.rulings.rewind import Rewound
from ransen.domain.kernel.rulings.setup import LoadContent


class Replayed(RecordEvent, frozen=True, tag="Replayed"):
    """The events that follow play one action again. `versions` are the commits that first played it.

    `redone` marks the action that a Redo is about. The rest is what a later redo of the action needs: the
    `redos` that were about it, their `modifiers`, how many of this commit's `rolls` it took, and its
    `spare` dice, which it had the first time and has not needed now. `vetoed` drops its claims.
    """

    versions: Public[tuple[int, ...]]
    redone: Public[bool]
    redos: tuple[int, ...]
    modifiers: tuple[Situational, ...]
    rolls: int
    spare: tuple[Roll, ...]
    vetoed: Public[bool] = False

    def note(self, record: Record) -> Record:
        version, replayed = record.version + 1, record.revisions.replayed
        played = (*replayed.get(version, ()), *self.versions, *self.redos)
        return replace(record, revisions=replace(record.revisions, replayed={**replayed, version: played}))


class Move(Struct, frozen=True):
    """A command as it was first sent. `answers` is the prompt that it closed, if it names one."""

    version: int
    command: Command[Any]
    sender: Sender
    facts: Facts[Content]
    rolls: tuple[Roll, ...]
    answers: PromptClosed | None

    @property
    def actor(self) -> str | None:
        return self.command.actor if isinstance(self.command, Action) else None


class LoggedRoll(Struct, frozen=True):
    """A roll, and where the log has it: the commit, and the place in its `rolls`."""

    version: int
    place: int
    roll: Roll


class PastAction(Struct, frozen=True):
    """`rolls` are those of the result that stands. See `Replayed` for the other fields."""

    moves: tuple[Move, ...]
    rolls: tuple[LoggedRoll, ...]
    redos: tuple[int, ...] = ()
    modifiers: tuple[Situational, ...] = ()
    spare: tuple[Roll, ...] = ()
    vetoed: bool = False

    @property
    def versions(self) -> tuple[int, ...]:
        return tuple(move.version for move in self.moves)

    @property
    def dice(self) -> list[Roll]:
        return [*(each.roll for each in self.rolls), *self.spare]

    def includes(self, version: int) -> bool:
        return version in self.versions or version in self.redos

    def continued_by(self, more: "PastAction") -> "PastAction":
        return PastAction(
            self.moves + more.moves,
            self.rolls + more.rolls,
            self.redos + more.redos,
            self.modifiers + more.modifiers,
            self.spare + more.spare,
            self.vetoed or more.vetoed,
        )


def is_beside_the_game(command: Command[Any]) -> bool:
    """Whether a rewind leaves it alone: disputes, seeds, content, standing autoplay and free rolls."""
    about_the_record = Need.SEEDS in command.needs or FightStatus.CLOSED in command.statuses
    return about_the_record or isinstance(command, RollDice | LoadContent | SetAutoplay)


class LaterPlay:
    """The play that stands between an earlier version and the head."""

    def __init__(self, ruleset: Ruleset, record: Record, earlier: Earlier) -> None:
        self._decode = ruleset.codec.commit
        self._earlier = earlier
        line, version = [], record.version
        while version > earlier.version:
            line.append(version)
            version = record.revisions.before(version)
        self.starts_on_the_line = version == earlier.version
        self._line = line[::-1]

    def commit(self, version: int) -> Any:
        return self._decode(self._earlier.later[version - self._earlier.version - 1])

    def actions(self, keep: int | None = None) -> Iterator[PastAction]:
        """In order. Commits beside the game are left out, except for the version `keep`."""
        action: PastAction | None = None
        open_prompts = len(self._earlier.play.prompts)
        for version in self._line:
            commit = self.commit(version)
            for place, part in enumerate(self._parts(commit, keep)):
                if action is not None and open_prompts and place == 0:
                    action = action.continued_by(part)
                else:
                    if action is not None:
                        yield action
                    action = part
            open_prompts = _prompts_after(commit.events, open_prompts)
        if action is not None:
            yield action

    def _parts(self, commit: Any, keep: int | None) -> Iterator[PastAction]:
        """What one commit adds to the play: its own command, or the actions that it played again."""
        command = ruling_in(commit.command)
        rolls = tuple(LoggedRoll(commit.version, place, roll) for place, roll in enumerate(commit.rolls))
        if not command.looks_back():
            if commit.version == keep or not is_beside_the_game(command):
                yield PastAction((self._move(commit),), rolls)
            return
        replays = [event for event in commit.events if isinstance(event, Replayed)]
        for replay in replays:
            moves = tuple(self._move(self.commit(version)) for version in replay.versions)
            taken, rolls = rolls[: replay.rolls], rolls[replay.rolls :]
            yield PastAction(moves, taken, replay.redos, replay.modifiers, replay.spare, replay.vetoed)
        if not replays and (redone := getattr(command, "version", None)) is not None:
            # A Redo stored in format 1 decided that one commit again, and has no `Replayed` event.
            move = self._move(self.commit(redone))
            named = tuple(replace(each, combatant=each.combatant or move.actor) for each in command.modifiers)
            yield PastAction((move,), rolls, (commit.version,), named)

    @staticmethod
    def _move(commit: Any) -> Move:
        command: Command[Play] = ruling_in(commit.command)
        prompt = getattr(command, "prompt", None)
        closed = (each for each in commit.events if isinstance(each, PromptClosed) and each.prompt == prompt)
        return Move(commit.version, command, commit.by, commit.facts, tuple(commit.rolls), next(closed, None))


def _prompts_after(events: list[AnyEvent], open_prompts: int) -> int:
    for event in events:
        if isinstance(event, Rewound):
            open_prompts = len(event.play.prompts)
        else:
            open_prompts += isinstance(event, PromptOpened) - isinstance(event, PromptClosed)
    return open_prompts
