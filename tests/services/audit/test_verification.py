"""What verification reports of a sound log, however it was saved, and what it says of a broken file."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given as for_all
from hypothesis import settings, strategies

from ransen.services.audit.log_file import Audience, Unreadable
from tests.services.audit import independent
from tests.services.audit.logs import demo, each_ruleset, eventful, export, failure, parsed, play_on, verified

SAVINGS = {
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "BOM and CRLF": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "no last newline": lambda data: data.rstrip(),
    "empty lines": lambda data: b"\n" + data.replace(b"\n", b"\n \n"),
    "through a JSON tool": lambda data: "\n".join(
        json.dumps(it, sort_keys=True) for it in parsed(data)
    ).encode(),
}


@each_ruleset
@pytest.mark.parametrize("audience", Audience)
def test_the_documented_algorithms_confirm_the_same_dice(ruleset, audience):
    data = export(eventful(ruleset), audience)
    report = verified(data)
    assert independent.check_dice(independent.check_chain(data)) == report.dice.checked > 0
    assert (report.dice.live, report.dice.abandoned, report.dice.redone) == (0, {}, 1)


def test_the_documented_example_is_right():
    page = (Path(__file__).parents[3] / "docs" / "audit.md").read_text("utf-8")
    example = dict(
        re.findall(r"^\| (seed|commitment|entropy|pool|dice)[^|]*\| `(.*)` \|$", page, re.MULTILINE)
    )
    seed, pool = bytes.fromhex(example["seed"]), bytes.fromhex(example["pool"])
    assert independent.sha256(bytes(32) + example["entropy"].encode()).digest() == pool
    dice = [(1, pool, 100, face) for face in json.loads(example["dice"])]
    assert independent.confirm(seed, example["commitment"], dice) == 5


@each_ruleset
def test_every_command_is_decided_again_only_in_the_gms_export(ruleset):
    given = eventful(ruleset)
    assert verified(export(given)).rules.same == given.version
    assert "only the GM's export" in list(verified(export(given, Audience.TABLE)).unchecked())[-1]


@each_ruleset
@pytest.mark.parametrize("seed", range(3))
def test_random_play_with_rewinds_verifies(ruleset, seed):
    given, chance = demo(ruleset, key=bytes([seed]) * 32), Random(seed)
    for _ in range(8):
        play_on(given, 15, chance, whim=0.5)
        given.send("Rewind", to_version=chance.randrange(2, given.version), reason="Again")
    assert verified(export(given)).rules.same == given.version


@each_ruleset
def test_seeds_that_a_fork_leaves_behind_are_reported_as_unchecked(ruleset):
    given = demo(ruleset)
    given.send("RollDice", formula="3D6")
    rolled = sum(given.fight.record.drawn)
    given.key = b"f" * 32
    given.send("RollDice", formula="2D6")
    given.send("CloseFight")
    dice = verified(export(given)).dice
    assert (dice.checked, dice.abandoned) == (2, {given.version - 1: rolled})


@each_ruleset
def test_supplied_dice_are_reported_as_unchecked(ruleset):
    given = demo(ruleset, opened=False, dice="supplied")
    given.send("RollDice", formula="2D6", faces=[3, 4])
    given.send("CloseFight")
    assert [note[:28] for note in verified(export(given)).unchecked()] == ["2 dice that people supplied."]


@each_ruleset
@pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
def test_an_export_that_was_saved_again_still_verifies(ruleset, saved):
    data = export(eventful(ruleset))
    assert verified(saved(data)) == verified(data)


@each_ruleset
@settings(max_examples=20)
@for_all(share=strategies.floats(0, 1))
def test_a_file_cut_anywhere_after_its_header_says_where_it_ends(ruleset, share):
    data = export(eventful(ruleset))
    start = data.index(b"\n") + 1
    cut = data[: start + int(share * (len(data) - 2 - start))]
    fault, whole = failure(cut), data[: len(cut) + 1].count(b"\n") - 1
    assert isinstance(fault, Unreadable) and f"cut short: it ends after commit {whole} of" in str(fault)


@each_ruleset
def test_a_file_cut_between_lines_is_cut_short_too(ruleset):
    lines = export(eventful(ruleset)).splitlines(keepends=True)
    assert "ends after commit 9 of" in str(failure(b"".join(lines[:10])))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "the file is empty"),
        (b"\n" * 2000, "1,000 empty lines"),
        (b"\x89PNG\r\n\x1a\n", "not the header"),
        (b'{"x":' + b"[" * 100_000, "not the header"),
        ('{"format":"ransen-log"}'.encode("utf-16"), "in UTF-8"),
        (b'{"status":401,"code":"unauthorized"}', "not the header"),
        (b'{"format":"ransen-log","format_version":2}', "format version 2"),
    ],
    ids=range(7),
)
def test_what_is_no_export_is_refused_by_name(data, why):
    assert why in str(failure(data))
