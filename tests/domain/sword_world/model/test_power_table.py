"""The power table as people save it."""

import pytest

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.sword_world.ruleset import SWORD_WORLD

HEADING = "power,3,4,5,6,7,8,9,10,11,12\n"
ROWS = "5,0,1,1,2,2,3,3,4,4,9\n20,1,2,3,4,5,6,7,8,9,10\n"
CLEAN = HEADING + ROWS
TABLE = {"5": (0, 1, 1, 2, 2, 3, 3, 4, 4, 9), "20": tuple(range(1, 11))}


def read(text):
    return {entry.id: entry.row for entry in SWORD_WORLD.readers["power-table"](text).power_table}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        ROWS,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)}),
        "威力表\n\n" + CLEAN.replace("power", "威力") + ",,,\n",
        CLEAN + "21,,,,,,,,,,\n" + ROWS,
        "威力,2,3,4,5,6,7,8,9,10,11,12\n5,*,0,1,1,2,2,3,3,4,4,9\n20,*,1,2,3,4,5,6,7,8,9,10.0\n",
        "12,11,10,9,8,7,6,5,4,3,Power\n9,4,4,3,3,2,2,1,1,0,5\n10,9,8,7,6,5,4,3,2,1,20\n",
    ],
)
def test_every_ordinary_form_gives_the_same_table(text):
    assert read(text) == TABLE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row"),
        (CLEAN + "7,1,2,3\n", "Line 4 has 4 values"),
        (CLEAN.replace(",9\n", ",x\n"), "Line 2, column 11: 'x'"),
        (CLEAN.replace(",9\n", ",-9\n"), "Line 2, column 11: '-9'"),
        (CLEAN.replace(",9\n", ",999\n"), "Line 2: .* at most 100"),
        (CLEAN + "5,1,1,1,1,1,1,1,1,1,1\n", "Line 4 gives power 5 again"),
        (CLEAN.replace("3,4,5,6", "3,4,4,6", 1), "Line 1 is a heading"),
        (CLEAN + "7,1,2,3,4,5,6,7,8,9,10,11\n", "Line 4 has 12 values"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)
