"""Redo: an action is decided again with the same dice, after a forgotten modifier or a misread die."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Amount, Plain, Version
from ransen.domain.kernel.dice.sources import Roll
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Faces
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.revisions import Standing
from ransen.domain.kernel.model.state import Fight, Play, Record
from ransen.domain.kernel.revising.actions import LaterPlay, PastAction, is_beside_the_game
from ransen.domain.kernel.revising.going_back import GoingBack, go_back, require_earlier, ruling_in
from ransen.domain.kernel.revising.replaying import PlayAgain, ReopenDisputes, within_limit
from ransen.domain.kernel.revising.trials import effective_modifiers, tried
from ransen.domain.kernel.rulings.free_roll import RollDice

CANNOT_REDO = Refusal.declare(
    "cannot_redo",
    "{command:term} cannot be done again. Redo the play itself.",
    "「{command:term}」はやり直せません。行動そのものをやり直してください。",
)
COMMIT_REWOUND = Refusal.declare(
    "commit_rewound",
    "Commit {version} was rewound by commit {rewind}, so it is no longer part of the fight. Undo that first.",
    "#{version}は#{rewind}で巻き戻され、すでに戦闘の一部ではありません。先にその巻き戻しを取り消してください。",
)
NO_SUCH_ROLL = Refusal.declare(
    "no_such_roll",
    "The action has no roll {roll} in commit {version}. Rolls are counted from 0.",
    "この行動には、#{version}の{roll}番のダイスはありません（0から数えます）。",
)
NO_CLAIMS = Refusal.declare(
    "no_change",
    "The action of commit {version} has no claimed modifier left to veto.",
    "#{version}の行動には、却下できる自己申告がありません。",
)
WRONG_DICE = Refusal.declare(
    "impossible_face", "Roll {roll} is {count}D{sides}.", "{roll}番のダイスは{count}D{sides}です。"
)


class ChangedDie(Plain, frozen=True, omit_defaults=True):
    """`roll` is a place in a commit's `rolls`, from 0. `version` names another commit of the same action."""

    roll: Amount
    faces: Faces
    version: Version | None = None


class Redo(GoingBack, frozen=True, tag="Redo"):
    """Decide an action again, with the answers to its prompts, adding `modifiers` or with dice `changes`.

    `version` is any commit of the action, or an earlier Redo of it. The action keeps its dice and what
    earlier redos gave it; a roll that it did not make before is fresh. Later play is rewound. With `replay`,
    it is then played again with its own dice, as far as it stays legal. `veto_claims` drops the
    modifiers that players claimed for the action.
    """

    version: Version
    changes: Annotated[tuple[ChangedDie, ...], Meta(max_length=100)] = ()
    replay: bool = False
    veto_claims: bool = False

    def first_candidate(self, record: Record) -> int:
        return record.revisions.before(Standing(record.revisions).rewound_by(self.version) or self.version)

    def next_candidate(self, ruleset: Ruleset, record: Record, then: Fight, following: bytes) -> int | None:
        """An action begins where no prompt is open."""
        return record.revisions.before(then.record.version) if then.play.prompts else None

    def enact(self, draft: Draft[Play]) -> None:
        abandoned, standing = draft.play, Standing(draft.record.revisions)
        later = LaterPlay(draft.ruleset, draft.record, require_earlier(draft))
        before, action, after = self.locate(later, standing)
        action = self._with_changed_dice(later, action)
        if self.veto_claims:
            if action.vetoed or not any(move.command.claims for move in action.moves):
                raise NO_CLAIMS(version=self.version)
            action = replace(action, vetoed=True)
        go_back(draft, require_earlier(draft))
        start = tried(draft, before)
        tried(start, [action])
        added = effective_modifiers(start, action, self.modifiers, self._actors(action))
        action = replace(action, modifiers=action.modifiers + added, redos=(*action.redos, draft.version))
        actions = (*before, action, *(within_limit(after) if self.replay else ()))
        draft.then(PlayAgain(actions, redone=len(before)), ReopenDisputes(standing))
        draft.ruleset.rewound(draft, abandoned)

    def locate(
        self, later: LaterPlay, standing: Standing
    ) -> tuple[list[PastAction], PastAction, Iterator[PastAction]]:
        """The action, with those before and after it. Some come before it if one commit replayed them all."""
        command = ruling_in(later.commit(self.version).command)
        replayable = isinstance(command, RollDice) or not is_beside_the_game(command)
        if not replayable or (command.looks_back() and not isinstance(command, Redo)):
            raise CANNOT_REDO(command=command.tag())
        before: list[PastAction] = []
        actions = later.actions(keep=self.version)
        for action in actions:
            if action.includes(self.version):
                return before, action, actions
            before.append(action)
        raise COMMIT_REWOUND(version=self.version, rewind=standing.rewound_by(self.version))

    def _actors(self, action: PastAction) -> list[str | None]:
        """Whose a modifier may be if it names nobody: the named commit's actor, or else the action's."""
        named = [move for move in action.moves if move.version == self.version]
        actors: list[str | None] = [move.actor for move in (*named, action.moves[0]) if move.actor]
        return actors or [None]

    def _with_changed_dice(self, later: LaterPlay, action: PastAction) -> PastAction:
        dice = action.dice
        for change in self.changes:
            version = change.version or self.version
            place = _place_among_dice(later, action, version, change.roll)
            if place is None:
                raise NO_SUCH_ROLL(roll=change.roll, version=version)
            roll = dice[place]
            if len(change.faces) != len(roll.faces) or max(change.faces, default=0) > roll.sides:
                raise WRONG_DICE(roll=change.roll, count=len(roll.faces), sides=roll.sides)
            dice[place] = replace(roll, faces=change.faces)
        rolls = tuple(replace(each, roll=roll) for each, roll in zip(action.rolls, dice, strict=False))
        return replace(action, rolls=rolls, spare=tuple(dice[len(rolls) :]))


def _place_among_dice(later: LaterPlay, action: PastAction, version: int, place: int) -> int | None:
    """Where `action.dice` has the roll at `place` in a commit."""
    for found, each in enumerate(action.rolls):
        if (each.version, each.place) == (version, place):
            return found
    if not action.includes(version) or any(each.version == version for each in action.rolls):
        return None
    # The action has been played again since that commit. The nth roll of a kind is still the nth of its kind.
    logged: Sequence[Roll] = later.commit(version).rolls
    if place >= len(logged):
        return None
    roll = logged[place]
    kind = (roll.purpose, roll.combatant, len(roll.faces), roll.sides)
    earlier_moves = [move for move in action.moves if move.version < version and version in action.versions]
    preceding = [*(each for move in earlier_moves for each in move.rolls), *logged[:place]]
    nth = sum(each.answers(*kind) for each in preceding)
    alike = [found for found, each in enumerate(action.dice) if each.answers(*kind)]
    return alike[nth] if nth < len(alike) else None
