"""Going back. Nothing is erased: the earlier game becomes a new commit, and later dice are fresh."""

from typing import Annotated, Generic

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import Amount, FightStatus, Plain, Version
from ransen.domain.kernel.dice.sources import Roll
from ransen.domain.kernel.engine.admission import admit, situational
from ransen.domain.kernel.engine.context import SERVER, Earlier, Need
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Action, Event, Faces
from ransen.domain.kernel.engine.prompt_commands import CancelPrompt, ExpirePrompt, SupplyDice
from ransen.domain.kernel.engine.prompts import Answer, deadline, prompt_id
from ransen.domain.kernel.engine.ruling import Ruling
from ransen.domain.kernel.engine.type_slots import OwnPlay
from ransen.domain.kernel.model.state import Play

CANNOT_REDO = Refusal.declare(
    "cannot_redo",
    "A {command} cannot be done again. Redo the play itself.",
    "「{command:term}」はやり直せません。元の行動を選んでください。",
)
NO_SUCH_ROLL = Refusal.declare(
    "no_such_roll",
    "Commit {version} has {rolls} rolls, counted from 0.",
    "記録 {version} 番のロールは {rolls} 回です（0 から数えます）。",
)
IMPOSSIBLE_FACE = Refusal.declare(
    "impossible_face", "Roll {roll} is {count}D{sides}.", "{roll} 番のロールは {count}D{sides} です。"
)
NO_SUCH_VERSION = Refusal.declare(
    "no_such_version",
    "The fight is at version {version}. Name a version before that, from 1.",
    "この戦闘の記録は {version} 番までです。それより前の、1 以上の番号を指定してください。",
)


class Rewound(Event[Play], Generic[OwnPlay], frozen=True, tag="Rewound"):
    """It holds the game that it restores, so a log folds in one pass. Content stays as it is now."""

    to_version: Public[int]
    play: OwnPlay

    def evolve(self, play: Play) -> Play:
        prompts = tuple(replace(prompt, pending=prompt.pending.copy()) for prompt in self.play.prompts)
        return replace(self.play, content=play.content, prompts=prompts)


class Rewind(Ruling, frozen=True, tag="Rewind"):
    """Put the game back as it stood at a version."""

    to_version: Version

    def looks_back(self) -> int:
        return self.to_version

    def enact(self, draft: Draft[Play]) -> None:
        abandoned = draft.play
        _restore(draft, self.to_version, _earlier(draft, self.to_version))
        draft.ruleset.rewound(draft, abandoned)


class ChangedDie(Plain, frozen=True):
    """`roll` is a place in the commit's `rolls`, from 0."""

    roll: Amount
    faces: Faces


class Redo(Ruling, frozen=True, tag="Redo"):
    """Decide a commit again with the same faces, but for `changes`, and with forgotten `modifiers`.

    What followed it is rewound. A roll that it did not make the first time is fresh.
    """

    version: Version
    changes: Annotated[tuple[ChangedDie, ...], Meta(max_length=100)] = ()

    def looks_back(self) -> int:
        return self.version - 1

    def enact(self, draft: Draft[Play]) -> None:
        earlier = _earlier(draft, self.version - 1)
        assert earlier.following is not None
        commit = draft.ruleset.codec.commit(earlier.following)
        command = commit.command
        if (
            command.looks_back() is not None
            or Need.SEEDS in command.needs
            or FightStatus.CLOSED in command.statuses
        ):
            raise CANNOT_REDO(command=command.tag())
        draft.dice.kept += self._changed(list(commit.rolls))
        abandoned = draft.play
        _restore(draft, self.version - 1, earlier)
        if isinstance(command, Answer | SupplyDice | ExpirePrompt | CancelPrompt):
            command = replace(command, prompt=draft.play.prompts[-1].id)
        draft.context = replace(draft.context, sender=SERVER, facts=commit.facts)
        draft.situational += situational(
            draft, self.modifiers, command.actor if isinstance(command, Action) else None
        )
        admit(draft, command)
        draft.ruleset.rewound(draft, abandoned)

    def _changed(self, rolls: list[Roll]) -> list[Roll]:
        for change in self.changes:
            if change.roll >= len(rolls):
                raise NO_SUCH_ROLL(version=self.version, rolls=len(rolls))
            roll = rolls[change.roll]
            if len(change.faces) != len(roll.faces) or max(change.faces) > roll.sides:
                raise IMPOSSIBLE_FACE(roll=change.roll, count=len(roll.faces), sides=roll.sides)
            rolls[change.roll] = replace(roll, faces=change.faces)
        return rolls


def _earlier(draft: Draft[Play], version: int) -> Earlier:
    earlier = draft.context.earlier
    if earlier is None or not 1 <= version < draft.record.version:
        raise NO_SUCH_VERSION(version=draft.record.version)
    return earlier


def _restore(draft: Draft[Play], version: int, earlier: Earlier) -> None:
    # New ids, so that an answer meant for the first asking cannot land on the second.
    prompts = tuple(
        replace(prompt, id=prompt_id(draft, depth), deadline=deadline(draft))
        for depth, prompt in enumerate(earlier.play.prompts)
    )
    draft.emit(
        Rewound(version, replace(earlier.play, prompts=prompts, content=draft.ruleset.types.content()))
    )
