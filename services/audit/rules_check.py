"""Deciding each stored command again, on the fight as the log has it, and comparing the bytes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from os import SEEK_END
from typing import IO

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import Context, Earlier, Facts, Need, replaying
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.commit import FORMAT
from ransen.domain.kernel.log.decide import decide
from ransen.domain.kernel.log.sealing import Sealed, replay, seal
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Fight, Play
from ransen.services.audit.dice_check import Unsound
from ransen.services.audit.difference import first_difference
from ransen.services.base.records import StoredCommit

MAX_LISTED = 100


class Versions(Struct, frozen=True):
    format: int
    rules: int


@dataclass
class RulesCount:
    """`other` counts commits by their rules version, where it is not the running one."""

    same: int = 0
    other: dict[int, int] = field(default_factory=dict)
    differing: int = 0
    differences: dict[int, str] = field(default_factory=dict)


class Past:
    """The moments that the log will go back to, kept on disk so that memory stays level."""

    def __init__(self, ruleset: Ruleset, wanted: Collection[int], spool: IO[bytes]) -> None:
        self._types = ruleset.types
        self._wanted = wanted
        self._spool = spool
        self._places: dict[int, tuple[int, int, int]] = {}

    def offer(self, version: int, play: Play, following: bytes) -> None:
        if version in self._wanted:
            start = self._spool.seek(0, SEEK_END)
            # A rewind leaves the content as it is.
            size = self._spool.write(msgspec.json.encode(replace(play, content=self._types.content())))
            self._places[version] = (start, size, self._spool.write(following))

    def at(self, version: int | None) -> Earlier | None:
        if version is None or version not in self._places:
            return None
        start, play_size, following_size = self._places[version]
        self._spool.seek(start)
        play = msgspec.json.decode(self._spool.read(play_size), type=self._types.play)
        return Earlier(play, self._spool.read(following_size))


class RulesCheck:
    def __init__(self, ruleset: Ruleset, past: Past) -> None:
        self._ruleset = ruleset
        self._past = past
        self.fight: Fight = ruleset.blank
        self.count = RulesCount()

    def take(self, commit: StoredCommit) -> None:
        """Raises `Unsound`. A commit of earlier rules may come out differently, which is only counted."""
        versions = msgspec.json.decode(commit.full, type=Versions)
        if versions.format != FORMAT or versions.rules < 1:
            raise Unsound(f"this Ransen knows no format {versions.format} with rules {versions.rules}.")
        self._past.offer(commit.version - 1, self.fight.play, commit.full)
        outcome = self._again(commit, versions.rules)
        if versions.rules == self._ruleset.version:
            self.count.same += 1
        else:
            self.count.other[versions.rules] = self.count.other.get(versions.rules, 0) + 1
        if isinstance(outcome, Sealed):
            record = replace(outcome.fight.record, hash=commit.hash)
            self.fight = Fight(record, outcome.fight.play)
        else:
            self._differs(commit, versions.rules, outcome)

    def _again(self, stored: StoredCommit, rules: int) -> Sealed | str:
        """The commit as it comes out now, or how that differs."""
        try:
            commit = self._ruleset.codec.commit(stored.full)
            if Need.TABLE not in commit.command.needs and _reads_table(commit.facts):
                return f"a {commit.command.tag()} takes nothing from the table, but this one does"
            earlier = self._past.at(commit.command.looks_back())
            context = Context(
                commit.by, commit.at, commit.facts, b"", earlier, replaying(tuple(commit.rolls))
            )
            decision = decide(self._ruleset, self.fight, commit.command, context)
        except msgspec.ValidationError as error:
            return f"the rules cannot read it ({error})"
        except Refusal as refusal:
            return f"the rules refuse it ({refusal.detail})"
        except LookupError:
            return "the rules need a die, or a fact, that it does not have"
        sealed = seal(self._ruleset, decision, commit.salt, rules)
        if sealed.full != stored.full:
            return first_difference(stored.full, sealed.full, "full")
        if sealed.public != stored.public:
            return first_difference(stored.public, sealed.public, "public")
        return sealed

    def _differs(self, commit: StoredCommit, rules: int, how: str) -> None:
        running = self._ruleset.version
        if rules == running:
            raise Unsound(f"decided again, it comes out differently: {how}.")
        if rules > running:
            raise Unsound(f"it names rules version {rules}, and this Ransen has {running}: {how}. Upgrade.")
        self.count.differing += 1
        if len(self.count.differences) < MAX_LISTED:
            self.count.differences[commit.version] = how
        self.fight = replay(self._ruleset, self.fight, [commit.full], commit.hash)


def _reads_table(facts: Facts[Content]) -> bool:
    return facts.content is not None or bool(facts.memory or facts.seats)
