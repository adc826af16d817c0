"""The refusal of a list that is too long gives advice that the asker can follow."""

import pytest

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.views import legal
from tests.support import costly


def advice(request):
    with pytest.raises(Refusal) as raised:
        request()
    assert raised.value.code == "too_many_actions"
    return raised.value.detail


def test_one_actor_with_too_many_is_told_to_shorten_its_sheet():
    said = advice(costly.weapons_by_feats())
    assert said.startswith("c0 has") and "`actor`" not in said


def test_many_who_are_too_many_only_together_are_to_be_asked_for_singly(monkeypatch):
    monkeypatch.setattr(legal, "MAX_CHOICES", 200)
    assert advice(costly.everyones_actions(combatants=20)).endswith("Ask for one `actor`.")
