"""Reading or importing a log of large commits takes one pass over it, and leaves the event loop free."""

import pytest

from ransen.services.audit import copies, narrator, rulings
from ransen.services.audit.log_file import LogFile
from ransen.services.audit.statistics import counting
from ransen.services.audit.verifying.rules_check import RulesCheck
from ransen.services.base import pages
from ransen.services.fights import fights, history
from tests.support.client import Table, ok
from tests.support.costly import SWORD_WORLD, crowd
from tests.support.served import send_import

BLASTS = 6
BLAST = {"id": "blast", "use": "minor", "shape": "point", "range_m": 99, "radius_m": 99}
BLAST["fixed_total"] = 99  # A casting check could fumble, and make a small commit.
BLAST["effects"] = [{"type": "damage", "formula": "1D6"}] * 10


@pytest.fixture
def table(in_process):
    return Table(in_process)


@pytest.fixture
def fight(table):
    fight = table.fight(SWORD_WORLD.id, crowd(SWORD_WORLD, 60), map={"width": 40, "height": 40})
    fight.do("StartFight")
    for _ in range(BLASTS):
        fight.do("Improvise", actor="c0", reason="Test", at=[5, 5], action=BLAST)
    return fight


@pytest.fixture
def replayed(monkeypatch):
    """The commits that are replayed from now on."""
    original, commits = fights.replay, []

    def replay(ruleset, state, fulls, head_hash):
        commits.extend(fulls)
        return original(ruleset, state, fulls, head_hash)

    monkeypatch.setattr(fights, "replay", replay)
    return commits


def test_an_import_is_read_and_verified_off_the_loop(in_process, table, fight, watch):
    log = table.gm.get(f"{fight.path}/export").content
    verified, parsed = watch(RulesCheck, "take"), watch(LogFile, "_decoded")
    assert ok(send_import(table, log))["version"] == len(verified) == BLASTS + 2
    assert in_process.thread not in verified + parsed


@pytest.mark.parametrize(
    ("part", "owner", "name"),
    [
        ("/statistics", counting, "read"),
        ("/log", narrator, "read"),
        ("/transcript", narrator, "read"),
        ("/commits/3/explanation", narrator, "explain"),
        ("/commits?combatant=c7", history, "_has_event"),
    ],
)
def test_a_large_commit_is_read_off_the_loop(in_process, table, fight, watch, part, owner, name):
    threads = watch(owner, name)
    assert table.gm.get(fight.path + part).is_success
    assert threads and in_process.thread not in threads[-BLASTS:]


def test_a_large_page_of_an_export_is_encoded_off_the_loop(in_process, table, fight, watch):
    threads = watch(copies, "commit_lines")
    assert table.gm.get(f"{fight.path}/export").is_success
    assert len(threads) > 1 and threads[0] is not in_process.thread


def test_the_rulings_replay_each_commit_once_and_off_the_loop(in_process, table, fight, replayed, watch):
    indexed, worded = watch(rulings, "read"), watch(narrator, "read")
    fight.do("Improvise", actor="c0", reason="Test", at=[5, 5], action=BLAST)
    replayed.clear()  # A background chore may have loaded that commit before it was cached.
    entries = ok(table.gm.get(f"{table.path}/rulings"))["entries"]
    assert [each["version"] for each in entries] == list(range(BLASTS + 3, 2, -1))
    assert all(each["lines"] for each in entries)
    assert len(replayed) == len(set(replayed))
    assert indexed and in_process.thread not in indexed + worded


def test_a_correction_preview_replays_each_undone_commit_once(table, fight, replayed):
    rewind = {"type": "Rewind", "to_version": 2, "reason": "Test"}
    preview = ok(table.gm.post(f"{fight.path}/correction-preview", rewind))
    assert [each["version"] for each in preview["undone_entries"]] == list(range(3, BLASTS + 3))
    # The first two commits are also replayed to find the state that the rewind restores.
    assert len(replayed) == BLASTS + 2 * 2


def test_a_page_of_commits_ends_at_its_size_and_the_cursor_leads_on(table, fight, monkeypatch):
    monkeypatch.setattr(history, "MAX_ANSWER_BYTES", 100_000)
    for query in ({}, {"combatant": "c7"}):
        assert fight.read("/commits", **query)["next"] == 3
    assert [each["version"] for each in fight.commits()] == list(range(1, BLASTS + 3))


def test_where_a_players_page_ends_does_not_depend_on_the_secret_halves(table, fight, monkeypatch):
    player = table.seat()
    whole = player.get(f"{fight.path}/commits").content
    monkeypatch.setattr(history, "MAX_ANSWER_BYTES", len(whole))
    monkeypatch.setattr(pages, "PAGE_BYTES", 1)
    assert player.get(f"{fight.path}/commits").content == whole


def test_the_store_ends_a_page_with_the_commit_that_reaches_its_size(in_process, fight):
    def read(max_bytes):
        return in_process.start(in_process.services.ports.fights.commits(fight.id, 0, 99, max_bytes)).result()

    two_bytes = sum(commit.size_bytes for commit in read(None)[:2])
    assert [len(read(each)) for each in (1, two_bytes, two_bytes + 1, None)] == [1, 2, 3, BLASTS + 2]
