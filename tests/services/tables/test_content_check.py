"""Entries that an earlier release stored, and that today's checks refuse, hold up no other change."""

import json

import pytest

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.model.content import MAX_ENTRIES
from ransen.services.tables.content_check import checked_change

BOLT = {"id": "bolt", "range_m": 5, "effects": [{"type": "damage", "formula": "1D6"}]}
UNREAD = BOLT | {"id": "unread", "resist_modifier": -10}
MISTYPED = BOLT | {"id": "mistyped", "check": "castng"}


def spells(*entries):
    return ELONA.codec.stored_content(json.dumps({"spells": entries}).encode())


@pytest.mark.parametrize("changed", [[UNREAD, MISTYPED, BOLT], [BOLT | {"id": "unread"}, MISTYPED], [UNREAD]])
def test_an_entry_is_added_mended_or_removed_beside_faulty_ones(changed):
    whole = checked_change(ELONA, spells(UNREAD, MISTYPED), spells(*changed))
    assert {each["id"] for each in changed} <= set(whole.section("spells"))


@pytest.mark.parametrize("faulty", [UNREAD | {"id": "new"}, MISTYPED | {"range_m": 6}])
def test_a_new_or_edited_entry_is_still_checked(faulty):
    with pytest.raises(Refusal):
        checked_change(ELONA, spells(UNREAD, MISTYPED), spells(UNREAD, faulty))


def test_the_limit_on_a_section_says_how_the_starter_set_counts():
    starter_count = len(ELONA.starter.conditions)

    def conditions(count):
        return ELONA.codec.content(json.dumps({"conditions": [{"id": f"c{n}"} for n in range(count)]}))

    checked_change(ELONA, conditions(0), conditions(MAX_ENTRIES - starter_count))
    with pytest.raises(ValueError, match=f"2,000 entries of the table's and {starter_count} of the starter"):
        checked_change(ELONA, conditions(0), conditions(MAX_ENTRIES))
