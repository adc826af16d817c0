"""The event that puts an earlier game back. The commands that emit it are in `revising`."""

from typing import Generic

from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.engine.context import Earlier
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import RecordEvent
from ransen.domain.kernel.engine.prompts import deadline, prompt_id
from ransen.domain.kernel.engine.type_slots import OwnPlay
from ransen.domain.kernel.model.state import Play, Record


class Rewound(RecordEvent, Generic[OwnPlay], frozen=True, omit_defaults=True, tag="Rewound"):
    """It holds the game that it restores, so a log folds in one pass. Content stays as it is now.

    With `keeps_map` the map stays too, and `play` holds a blank one, since a map can be large.
    """

    to_version: Public[int]
    play: OwnPlay
    keeps_map: bool | None = None

    def evolve(self, play: Play) -> Play:
        prompts = tuple(replace(prompt, pending=prompt.pending.copy()) for prompt in self.play.prompts)
        grid = play.map if self.keeps_map else self.play.map
        return replace(self.play, content=play.content, map=grid, prompts=prompts)

    def note(self, record: Record) -> Record:
        rewinds = {**record.revisions.rewinds, record.version + 1: self.to_version}
        return replace(record, revisions=replace(record.revisions, rewinds=rewinds))


def restore_game(draft: Draft[Play], earlier: Earlier) -> None:
    # Open prompts get new ids, so that a late answer to the old prompt is refused.
    prompts = tuple(
        replace(prompt, id=prompt_id(draft, depth), deadline=deadline(draft))
        for depth, prompt in enumerate(earlier.play.prompts)
    )
    blank = draft.ruleset.blank.play
    play = replace(earlier.play, prompts=prompts, content=draft.ruleset.types.content())
    if play.map == draft.play.map:
        draft.emit(Rewound(earlier.version, replace(play, map=blank.map), keeps_map=True))
    else:
        draft.emit(Rewound(earlier.version, play))
