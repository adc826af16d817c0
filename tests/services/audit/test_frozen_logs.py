"""Stored fights outlive changes to the rules. If one fails here, see "Frozen logs" in docs/audit.md."""

import json
from io import BytesIO

import pytest

from ransen.domain.kernel.engine.draft import Draft
from ransen.services.audit.log_file import LogFile
from ransen.services.audit.playback import Playback
from tests.services.audit import independent
from tests.services.audit.freeze import FROZEN, outline
from tests.services.audit.logs import each_ruleset, parsed, verified

each_log = pytest.mark.parametrize("log", sorted(FROZEN.glob("*.jsonl")), ids=lambda log: log.stem)


def assert_same_states(log):
    moments = Playback(LogFile(BytesIO(log.read_bytes()))).moments()
    assert [outline(moment.after) for moment in moments] == parsed(log.with_suffix(".states").read_bytes())


@each_log
def test_a_frozen_log_verifies_and_folds_to_the_same_states_and_hashes(log):
    data = log.read_bytes()
    assert verified(data).dice.checked == independent.check_dice(independent.check_chain(data))
    assert_same_states(log)


@each_ruleset
def test_after_a_change_of_rules_the_states_stand_and_verify_lists_what_would_differ(ruleset, monkeypatch):
    log, roll = FROZEN / f"{ruleset.id}-1.jsonl", Draft.roll
    data = log.read_bytes()
    monkeypatch.setattr(Draft, "roll", lambda *asked, **how: tuple(1 for _ in roll(*asked, **how)))
    assert_same_states(log)
    report = verified(data)
    rolled = {line["version"] for line in parsed(data)[1:] if json.loads(line["full"])["rolls"]}
    assert report.dice.checked and report.rules.older + report.rules.differing == report.header.commits
    assert len(report.rules.differences) > 3 and report.rules.differences.keys() <= rolled
    assert any("would now come out differently" in note for note in report.unchecked())
