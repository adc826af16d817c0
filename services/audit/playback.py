"""Replays an export's events, commit by commit. It checks the hash chain, and decides nothing again."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import msgspec
from msgspec import Struct

from ransen.domain.kernel.log.sealing import replay
from ransen.domain.kernel.model.revisions import Revisions, Standing
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.stored.versions import CannotOpen
from ransen.services.audit.log_file import Audience, BadLog, LogFile
from ransen.services.audit.verifying.verification import ruleset_of
from ransen.services.base.records import StoredCommit


class Moment(Struct, frozen=True):
    commit: StoredCommit
    before: Fight
    after: Fight

    @property
    def version(self) -> int:
        return self.commit.version


class Playback:
    def __init__(self, log: LogFile) -> None:
        if log.header.audience is Audience.TABLE:
            raise BadLog(
                "This export is the table's, which holds no board. Use the GM's, or a disclosed fight's."
            )
        self._log = log
        self.ruleset = ruleset_of(log)
        self.commits = log.header.commits

    def standing(self) -> Standing:
        """Which commits stand at the end of the log. Of a damaged log, as far as it can be read."""
        revisions = Revisions()
        with suppress(BadLog):
            for moment in self.moments():
                revisions = moment.after.record.revisions
        return Standing(revisions)

    def moments(self, upto: int | None = None) -> Iterator[Moment]:
        fight = self.ruleset.blank
        for commit in islice(self._log.commits(), upto):
            try:
                before, fight = fight, replay(self.ruleset, fight, [commit.full], commit.hash)
            except CannotOpen as error:
                raise BadLog(str(error), commit.version) from None
            except (msgspec.DecodeError, LookupError) as error:
                raise BadLog(
                    f"its events do not apply ({error}). Run `ransen verify`.", commit.version
                ) from None
            yield Moment(commit.upcast(self.ruleset), before, fight)
