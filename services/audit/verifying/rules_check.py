"""Deciding each stored command again, on the fight as the log has it, and comparing the results."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.dice.sources import Roll
from ransen.domain.kernel.engine.context import Context, Facts, Need, replaying
from ransen.domain.kernel.engine.draft import AnyStep
from ransen.domain.kernel.engine.prompts import Pending
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import decide
from ransen.domain.kernel.log.sealing import Sealed, replay, seal
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.revisions import Revisions
from ransen.domain.kernel.model.state import Fight, Play, Record
from ransen.domain.kernel.stored.versions import UPGRADE_NEEDED, versions_of
from ransen.services.audit.verifying.dice_check import BadCommit
from ransen.services.audit.verifying.difference import first_difference
from ransen.services.audit.verifying.past import Past
from ransen.services.base.records import StoredCommit

MAX_LISTED = 100
# These say where something came from, for abilities to read. Version 1 had no abilities, and did
# not record them.
_NEW_LABELS = frozenset({"source", "weapon", "ability_order"})


@dataclass
class RulesCount:
    """`same` counts commits that came out byte for byte.

    `older` counts those of earlier versions that came out with the same rolls and the same state.
    """

    same: int = 0
    older: int = 0
    differing: int = 0
    differences: dict[int, str] = field(default_factory=dict)


class _Rolls(Struct):
    rolls: tuple[Roll, ...]


_decode_rolls = msgspec.json.Decoder(_Rolls).decode


class _Result(Struct):
    """What a commit came to, apart from how it is written."""

    rolls: tuple[Roll, ...]
    play: Play
    paused_steps: list[Pending[AnyStep]]
    record: Record


class RulesCheck:
    def __init__(self, ruleset: Ruleset, past: Past) -> None:
        self._ruleset = ruleset
        self._past = past
        self.fight: Fight = ruleset.blank
        self.count = RulesCount()

    def take(self, commit: StoredCommit) -> None:
        """Raises `BadCommit` or `CannotOpen`. An older commit that comes out differently is only counted."""
        running, stored = self._ruleset.codec.versions, versions_of(commit.full)
        if not running.can_read(stored):
            raise UPGRADE_NEEDED(stored=str(stored), running=str(running))
        self._past.offer(self.fight, commit.full)
        if stored == running:
            self._take_current(commit)
        else:
            self._take_older(commit)

    def _take_current(self, commit: StoredCommit) -> None:
        again = self._again(commit.full)
        if isinstance(again, str):
            how = again
        elif again.full != commit.full:
            how = first_difference(commit.full, again.full, "full")
        elif again.public != commit.public:
            how = first_difference(commit.public, again.public, "public")
        else:
            self.count.same += 1
            self.fight = again.fight
            return
        raise BadCommit(f"decided again, it comes out differently: {how}.")

    def _take_older(self, commit: StoredCommit) -> None:
        """Its events may be written differently today, so only its rolls and its result are compared."""
        full = self._ruleset.codec.upcast_full(commit.full)
        again = self._again(full)
        self.fight = replay(self._ruleset, self.fight, [commit.full], commit.hash)
        if isinstance(again, str):
            how = again
        else:
            results = self._result(full, self.fight), self._result(again.full, again.fight)
            stored, decided = results if results[0] == results[1] else _without_new_labels(*results)
            if stored == decided:
                self.count.older += 1
                return
            how = first_difference(msgspec.json.encode(stored), msgspec.json.encode(decided), "result")
        # Today's rules did not reproduce these events, and a file can claim any version, so they are checked
        # against the limits on input.
        self._ruleset.codec.outcome_shape.decode_strictly(full)
        self.count.differing += 1
        if len(self.count.differences) < MAX_LISTED:
            self.count.differences[commit.version] = how

    def _result(self, full: bytes, fight: Fight) -> _Result:
        paused = [self._ruleset.codec.pending(prompt.pending) for prompt in fight.play.prompts]
        prompts = tuple(replace(prompt, pending=Raw(b"null")) for prompt in fight.play.prompts)
        record = replace(fight.record, hash=b"", revisions=Revisions())
        return _Result(_decode_rolls(full).rolls, replace(fight.play, prompts=prompts), paused, record)

    def _again(self, full: bytes) -> Sealed | str:
        """The commit as it comes out now, or why it does not. `full` has today's shape."""
        try:
            # A file can hold anything, so the rules run only on input that is within the limits.
            commit = self._ruleset.codec.commit_within_limits(full)
            if Need.TABLE not in commit.command.needs and _reads_table(commit.facts):
                return f"a {commit.command.tag()} takes nothing from the table, but this one does"
            earlier = self._past.restored_by(commit.events) if commit.command.looks_back() else None
            context = Context(
                commit.by,
                commit.at,
                commit.facts,
                b"",
                earlier,
                replaying(tuple(commit.rolls)),
                idempotency_key=commit.idempotency_key,
            )
            return seal(
                self._ruleset, decide(self._ruleset, self.fight, commit.command, context), commit.salt
            )
        except msgspec.ValidationError as error:
            return f"the rules cannot read it ({error})"
        except Refusal as refusal:
            return f"the rules refuse it ({refusal.detail})"
        except LookupError:
            return "the rules need a die, or a fact, that it does not have"


def _without_new_labels(*results: _Result) -> tuple[Any, Any]:
    """Both results as JSON, without the `tags` and the labels that older commits did not record.

    Those fields only say where something came from, so removing them hides no difference in outcome.
    """
    stored, decided = (msgspec.json.decode(msgspec.json.encode(each)) for each in results)
    # A paused step of version 1 left it to later steps to work out which parts were meant.
    waiting = [(stored["play"], decided["play"], _NEW_LABELS)]
    waiting.append((stored["paused_steps"], decided["paused_steps"], _NEW_LABELS | {"part"}))
    while waiting:
        match waiting.pop():
            case dict() as old, dict() as new, labels:
                for key in ("tags", *(each for each in labels if not old.get(each))):
                    old.pop(key, None)
                    new.pop(key, None)
                waiting += [(old[key], new[key], labels) for key in old.keys() & new.keys()]
            case list() as old, list() as new, labels:
                waiting += [(*pair, labels) for pair in zip(old, new, strict=False)]
    return stored, decided


def _reads_table(facts: Facts[Content]) -> bool:
    return facts.content is not None or bool(facts.memory or facts.seats)
