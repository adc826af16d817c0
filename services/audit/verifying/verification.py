"""Verifying an export: the chain, the hashes that players kept, the dice, and the rules."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from datetime import UTC
from tempfile import SpooledTemporaryFile

import msgspec

from ransen.domain.explain.reading import Reading, may_hold, read
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.rulings.rewind import Rewound
from ransen.domain.kernel.rulings.seeds import SeedsRevealed
from ransen.domain.kernel.rulings.setup import FightCreated
from ransen.domain.kernel.stored.versions import CannotOpen
from ransen.domain.rulesets import RULESETS
from ransen.services.audit.exported_pictures import check_pictures
from ransen.services.audit.log_file import Audience, BadLog, LogFile
from ransen.services.audit.verifying.dice_check import BadCommit, DiceCheck, revealed_by
from ransen.services.audit.verifying.past import Past
from ransen.services.audit.verifying.report import Report
from ransen.services.audit.verifying.rules_check import RulesCheck
from ransen.services.base.records import StoredCommit

PAST_IN_MEMORY_BYTES = 2**20


class Verification:
    """Run `steps` to its end; `report` then says what held. `kept` are hashes that must be in the log."""

    report: Report
    # The fight at its last commit. None for the table's export, which holds no state.
    fight: Fight | None = None

    def __init__(
        self, log: LogFile, kept: Collection[bytes] = (), rulesets: Mapping[str, Ruleset] = RULESETS
    ) -> None:
        self._log = log
        self._kept = kept
        self._ruleset = ruleset_of(log, rulesets) if log.header.audience is Audience.GM else None
        self._seeds: dict[str, bytes] = {}
        self._rewound_to: set[int] = set()

    def run(self) -> Report:
        for _ in self.steps():
            pass
        return self.report

    def steps(self) -> Iterator[int]:
        """Yields the number of commits verified so far, after every small piece of work. Raises `BadLog`."""
        yield from self._survey()
        dice, found = DiceCheck(self._seeds), {}
        with SpooledTemporaryFile(PAST_IN_MEMORY_BYTES) as spool:
            ruleset = self._ruleset
            rules = RulesCheck(ruleset, Past(ruleset, self._rewound_to, spool)) if ruleset else None
            for commit in self._log.commits():
                self._check(commit, dice, rules)
                if commit.hash in self._kept:
                    found[commit.hash] = commit.version
                yield commit.version
        for _ in check_pictures(self._log):
            yield self._log.header.commits
        for kept in self._kept:
            if kept not in found:
                raise BadLog(
                    f"No commit has the hash {kept.hex()}. The log was cut short or rewritten, "
                    "or the hash is from another fight or from after this export."
                )
        self.fight = rules.fight if rules else None
        self.report = Report(
            self._log.header, sorted(found.values()), dice.count, rules.count if rules else None
        )

    def _survey(self) -> Iterator[int]:
        """A first pass, which collects the revealed seeds and the versions that are gone back to.

        Faults are left to the second pass, so that the earliest failing commit is the one reported.
        """
        with suppress(BadLog, msgspec.DecodeError, RecursionError):
            for commit in self._log.commits():
                half = commit.full or commit.public
                if may_hold(half, SeedsRevealed):
                    for event in read(half).each(SeedsRevealed):
                        self._seeds |= revealed_by(event)
                if may_hold(half, Rewound):
                    for event in read(half).each(Rewound):
                        self._rewound_to.add(msgspec.convert(event.get("to_version"), int))
                yield 0

    def _check(self, commit: StoredCommit, dice: DiceCheck, rules: RulesCheck | None) -> None:
        try:
            public = read(commit.public)
            reading = public if rules is None else read(commit.full)
            dice.take(reading)
            _require_agreement(commit.version, public, reading)
            if commit.version == 1:
                _require_creation(public, self._log.header.ruleset)
            if rules is not None:
                rules.take(commit)
        except CannotOpen as refusal:
            raise BadLog(refusal.detail, commit.version, ja=refusal.say(Language.JA)) from None
        except BadCommit as fault:
            raise BadLog(str(fault), commit.version) from None
        except OSError:
            raise
        except Exception as error:  # A forged commit can make the rules fail in any way.
            raise BadLog(f"it is no commit that Ransen could have made ({error}).", commit.version) from error


def ruleset_of(log: LogFile, rulesets: Mapping[str, Ruleset] = RULESETS) -> Ruleset:
    if (ruleset := rulesets.get(log.header.ruleset)) is None:
        raise BadLog(
            f"There is no ruleset {log.header.ruleset!r} here. Install its package beside Ransen, "
            f"which has {', '.join(rulesets)}.",
            ja=f"このサーバーには、ルールセット「{log.header.ruleset}」がありません。",
        )
    return ruleset


def _require_agreement(version: int, public: Reading, full: Reading) -> None:
    if public.version != version or full.version != version:
        raise BadCommit("it was made as another version, so it was moved.")
    if full.at.tzinfo is not UTC:
        raise BadCommit("its time is not in UTC.")
    seen = tuple([roll for roll in full.rolls if not roll.secret])
    if (public.at, public.by, public.entropy, public.rolls) != (full.at, full.by, full.entropy, seen):
        raise BadCommit("players were shown another time, sender, entropy or roll than the GM.")
    if public.command is not None and public.command.get("entropy") != public.entropy:
        raise BadCommit("its entropy is not what the player sent.")


def _require_creation(first: Reading, ruleset: str) -> None:
    created = first.first(FightCreated)
    if created is None or created.get("ruleset") != ruleset:
        raise BadCommit(f"it does not create a fight of {ruleset!r}, which the first line names.")
