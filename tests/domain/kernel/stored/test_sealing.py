"""No commit is sealed that could not be read back, verified or imported."""

from dataclasses import replace

import pytest

from ransen.domain.kernel.base.values import MAX_NUMBER
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.log import sealing
from ransen.domain.kernel.mechanics.vitals import Placed
from ransen.services.audit.log_file import MAX_LINE_CHARACTERS
from tests.services.audit.logs import export, verified


def on_each_change(given, event):
    given.ruleset = replace(given.ruleset, changed=lambda draft, *_: draft.emit(event))


def test_a_commit_over_the_limit_is_refused_and_changes_nothing(system, monkeypatch):
    assert 2 * sealing.MAX_COMMIT_BYTES + 1000 < MAX_LINE_CHARACTERS
    given = system.given()
    monkeypatch.setattr(sealing, "MAX_COMMIT_BYTES", 2000)
    given.send("SetHp", combatant="foe", hp=9, reason="Short")
    assert given.refused("SetHp", combatant="foe", hp=8, reason="x" * 2000).code == "commit_too_large"
    assert (given.version, given["foe"].hp) == (2, 9)


def test_an_event_that_its_ruleset_does_not_define_is_not_sealed(system):
    class Stray(Event, frozen=True, tag="Stray"):
        pass

    on_each_change(given := system.given(), Stray())
    with pytest.raises(sealing.UnreadableCommit, match="Stray"):
        given.send("SetHp", combatant="foe", hp=9, reason="Test")
    assert given.version == 1


def test_an_outcome_beyond_the_limits_on_input_is_read_back_and_verified(system):
    given, far = system.given(), Placed("foe", (MAX_NUMBER, 0), "GM")
    usual = given.ruleset.changed

    def changed(draft, before, after):
        return usual(draft, before, after) if before is None else draft.emit(far)

    given.ruleset = replace(given.ruleset, changed=changed)
    given.send("SetHp", combatant="foe", hp=9, reason="Test")
    assert given["foe"].position == (MAX_NUMBER, 0)
    assert verified(export(given), rulesets={system.id: given.ruleset}).rules.same == 2


def test_content_is_stored_once_and_a_rewind_repeats_neither_it_nor_the_map(system):
    grid = {"width": 12, "height": 12, "doors": [{"id": "only-door", "between": [[9, 9], [10, 9]]}]}
    content = {"conditions": [{"id": "soaked", "name": "Only here"}]}
    given = system.given(map=grid, content=content, foe={"conditions": ["soaked"]})
    assert given.commits[0].full.count(b"Only here") == 1
    given.send("SetHp", combatant="foe", hp=9, reason="Test")
    given.send("Rewind", to_version=1, reason="Back")
    assert b"Only here" not in given.commits[-1].full and b"only-door" not in given.commits[-1].full
    assert verified(export(given)).rules.same == 3
