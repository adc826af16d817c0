"""The manuals' tables of rules are generated from the glossaries."""

import pytest

from docs.generate import MANUALS, with_current_table


@pytest.mark.parametrize("manual", MANUALS, ids=lambda manual: manual.name)
def test_the_table_of_rules_is_current(manual):
    assert manual.read_text("utf-8") == with_current_table(manual), "Run ./run generate"
