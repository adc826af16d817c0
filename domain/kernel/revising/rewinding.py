"""Rewind and Undo: the game goes back to an earlier version, and later dice are fresh."""

from itertools import islice

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Reason, Version
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.revisions import Standing
from ransen.domain.kernel.model.state import Fight, Play, Record
from ransen.domain.kernel.revising.actions import LaterPlay, PastAction, is_beside_the_game
from ransen.domain.kernel.revising.going_back import (
    GoingBack,
    go_back,
    refuse_modifiers,
    require_earlier,
    ruling_in,
)
from ransen.domain.kernel.revising.replaying import PlayAgain, ReopenDisputes, within_limit

NOTHING_TO_UNDO = Refusal.declare(
    "nothing_to_undo", "There is nothing left to undo.", "取り消せる操作はもうありません。"
)
NOTHING_TO_REPLAY = Refusal.declare(
    "commit_rewound",
    "Version {version} has been rewound, so no play follows from it. Leave `replay` out.",
    "#{version}は巻き戻し済みのため、その後の行動を再実行することはできません。",
)


class Rewind(GoingBack, frozen=True, tag="Rewind"):
    """Put the game and the seats back as they stood at a version.

    With `replay`, only the action after that version is taken back. The later ones are played again with
    their own dice, as far as they stay legal.
    """

    to_version: Version
    replay: bool = False

    def first_candidate(self, record: Record) -> int:
        return self.to_version

    def enact(self, draft: Draft[Play]) -> None:
        refuse_modifiers(self)
        earlier = require_earlier(draft)
        actions: tuple[PastAction, ...] = ()
        if self.replay:
            later = LaterPlay(draft.ruleset, draft.record, earlier)
            if not later.starts_on_the_line:
                raise NOTHING_TO_REPLAY(version=self.to_version)
            actions = within_limit(islice(later.actions(), 1, None))
        _rewind(draft, actions)


class Undo(GoingBack, frozen=True, kw_only=True, tag="Undo"):
    """Take back the last commit that changed the game or a seat, even a Rewind or a Redo.

    An autoplayed order is taken back whole. Sent again, it goes further back.
    """

    reason: Reason = "Undo"

    def first_candidate(self, record: Record) -> int:
        return record.version - 1

    def next_candidate(self, ruleset: Ruleset, record: Record, then: Fight, following: bytes) -> int | None:
        commit = ruleset.codec.commit(following)
        command = ruling_in(commit.command)
        if isinstance(command, Undo) or is_beside_the_game(command):
            return record.revisions.before(commit.version) - 1
        order = commit.by.autoplay
        return order - 1 if order is not None and order < commit.version else None

    def enact(self, draft: Draft[Play]) -> None:
        refuse_modifiers(self)
        if draft.context.earlier is None:
            raise NOTHING_TO_UNDO()
        _rewind(draft, ())


def _rewind(draft: Draft[Play], actions: tuple[PastAction, ...]) -> None:
    abandoned, standing = draft.play, Standing(draft.record.revisions)
    go_back(draft, require_earlier(draft))
    draft.then(PlayAgain(actions), ReopenDisputes(standing))
    draft.ruleset.rewound(draft, abandoned)
