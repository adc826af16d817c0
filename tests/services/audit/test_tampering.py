"""Verification catches each way of tampering with a log."""

import json
from random import Random

import pytest

from ransen.domain.kernel.dice.fairness import die
from ransen.domain.kernel.log import decide
from ransen.services.audit.log_file import Audience
from tests.services.audit import independent
from tests.services.audit.logs import (
    demo,
    each_ruleset,
    edit,
    eventful,
    export,
    failure,
    parsed,
    play_on,
    rehashed,
    verified,
    written,
)

pytestmark = each_ruleset
each_audience = pytest.mark.parametrize("audience", Audience)


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path


def altering(path):
    def alter(document):
        for key in path[:-1]:
            document = document[key]
        was = document[path[-1]]
        if isinstance(was, str):
            document[path[-1]] = was[:-1] + ("1" if was.endswith("0") else "0")
        elif isinstance(was, int):
            document[path[-1]] = (not was) if isinstance(was, bool) else was + 1
        else:
            document[path[-1]] = 1

    return alter


def kinds_of_field(lines):
    """Each kind of field of either half, at its first place: the version, the half and the path."""
    found = {}
    for line in lines[1:]:
        for half in filter(line.get, ("public", "full")):
            commit = json.loads(line[half])
            for path in leaves(commit):
                owner = commit["events"][path[1]]["type"] if path[0] == "events" and path[1:] else None
                kind = (half, owner, *[key for key in path if isinstance(key, str)][:2])
                found.setdefault(kind, (line["version"], half, path))
    return list(found.values())


def first_open_roll(lines):
    return next(line for line in lines[1:] if json.loads(line["public"])["rolls"])


@each_audience
def test_changing_any_field_of_the_header_or_of_a_line_fails(ruleset, audience):
    data = export(eventful(ruleset), audience)
    verified(written(parsed(data)))
    for number in (0, 1, 2, -1):
        for name in parsed(data)[number]:
            lines = parsed(data)
            altering([name])(lines[number])
            failure(written(lines))
            del lines[number][name]
            failure(written(lines))
        lines = parsed(data)
        lines[number]["extra"] = 1
        failure(written(lines))


def test_changing_any_field_inside_a_commit_fails_at_that_commit(ruleset):
    lines = parsed(export(eventful(ruleset)))
    fields = kinds_of_field(lines)
    assert len(fields) > 100
    for version, half, path in fields:
        changed = dict(lines[version])
        edit(changed, altering(path), [half])
        assert failure(written([*lines[:version], changed])).version == version, (half, path)


def is_loaded_content(line, path):
    in_content = path[0] == "events" and tuple(path[2:3]) == ("content",)
    return in_content and json.loads(line["full"])["events"][path[1]]["type"] == "ContentLoaded"


def test_changing_any_outcome_and_rehashing_the_chain_fails(ruleset):
    lines = parsed(export(eventful(ruleset)))
    outcomes = [
        (version, half, path)
        for version, half, path in kinds_of_field(lines)
        if half == "public" or path[0] in ("version", "rolls", "events", "drawn", "entropy", "format")
    ]
    # Loaded content is the GM's input, like a sheet, and its event holds the only copy.
    outcomes = [it for it in outcomes if it[1] == "public" or not is_loaded_content(lines[it[0]], it[2])]
    for version, half, path in outcomes:
        forged = [dict(line) for line in lines[: version + 1]]
        edit(forged[version], altering(path), [half])
        assert failure(rehashed(forged)).version == version, (half, path)


@each_audience
@pytest.mark.parametrize("forger", [written, rehashed])
def test_dropping_repeating_or_swapping_commits_fails(ruleset, audience, forger):
    data = export(eventful(ruleset), audience)
    for rearranged in ([], [5, 4], [5, 4, 4], [4, 4]):
        lines = parsed(data)
        lines[4 : 5 + (5 in rearranged)] = [dict(lines[version]) for version in rearranged]
        assert failure(forger(lines)).version == (5 if rearranged == [4, 4] else 4)


@each_audience
def test_a_forged_die_fails_though_the_whole_chain_is_rehashed(ruleset, audience):
    def forge(commit):
        roll = next(roll for roll in commit["rolls"] if not roll["secret"])
        roll["faces"][0] = roll["faces"][0] % roll["sides"] + 1

    lines = parsed(export(eventful(ruleset), audience))
    edit(line := first_open_roll(lines), forge)
    fault = failure(rehashed(lines))
    assert fault.version == line["version"] and "a die is forged" in str(fault)
    with pytest.raises(AssertionError, match=f"commit {line['version']}: die"):
        independent.check_dice(independent.check_chain(written(lines)))


@pytest.mark.parametrize(("secret", "audience"), [(False, Audience.TABLE), (True, Audience.GM)])
def test_a_server_that_loads_a_die_and_plays_on_by_the_rules_is_caught(
    ruleset, monkeypatch, secret, audience
):
    given = demo(ruleset)
    with monkeypatch.context() as cheating:
        cheating.setattr(decide, "die", lambda *draw: die(*draw) % 100 + 1)
        given.send("RollDice", formula="1D100", secret=secret)
    loaded = given.version
    play_on(given, 10, Random(2))
    assert any("not revealed yet" in note for note in verified(export(given, audience)).unchecked())
    given.send("CloseFight")
    assert failure(export(given, audience)).version == loaded


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"index": 1}, "is the next"),
        ({"source": "supplied", "index": None}, "which this fight's dice are not"),
        ({"source": "redo", "index": None}, "but there is none"),
        ({"source": "secret"}, "no seed"),
        ({"faces": [1001]}, "no D"),
    ],
)
def test_a_die_cannot_be_moved_out_of_the_check(ruleset, change, why):
    lines = parsed(export(eventful(ruleset), Audience.TABLE))
    edit(first_open_roll(lines), lambda commit: commit["rolls"][0].update(change))
    assert why in str(failure(rehashed(lines)))


def test_a_closed_fight_must_reveal_the_seed_that_it_committed_to(ruleset):
    for change, why in [
        (lambda commit: commit["events"].pop(0), "without revealing"),
        (lambda commit: commit["events"][0].update(open="0" * 64), "not the one that was committed to"),
    ]:
        lines = parsed(export(eventful(ruleset), Audience.TABLE))
        edit(lines[-1], change)
        assert why in str(failure(rehashed(lines)))


@pytest.mark.parametrize("rules", [0, 999])
def test_naming_rules_that_never_ran_excuses_no_forgery(ruleset, rules):
    def forge(commit):
        commit["rules"] = rules
        commit["events"].pop()

    lines = parsed(export(eventful(ruleset)))
    edit(lines[2], forge, ["full"])
    assert failure(rehashed(lines)).version == 2


@each_audience
def test_cutting_off_the_tail_fails_only_against_a_kept_hash(ruleset, audience):
    given = eventful(ruleset)
    cut = rehashed(parsed(export(given, audience))[:11])
    assert verified(cut, given.history[7].record.hash).kept == [7]
    assert "No commit has the hash" in str(failure(cut, given.history[11].record.hash))


@pytest.mark.parametrize("at", ["2027-01-01T12:00:00", "0001-01-01T00:00:00+23:00"])
def test_a_time_that_no_server_writes_fails(ruleset, at):
    lines = parsed(export(eventful(ruleset)))
    edit(lines[2], lambda commit: commit.update(at=at))
    assert "not in UTC" in str(failure(rehashed(lines)))
