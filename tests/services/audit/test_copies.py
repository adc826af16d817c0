"""Exports, imports and forks, through a real server."""

from concurrent.futures import ThreadPoolExecutor

from ransen.domain.rulesets import RULESETS
from ransen.services.base.pages import PAGE_COMMITS
from tests.services.audit.logs import demo, each_ruleset, edit, eventful, export, parsed, rehashed, verified
from tests.support.client import Fight, Table, ok
from tests.support.served import Served, fights_of, send_import


def assert_same(copy, original, at):
    for part in ("", "/initiative", "/grid"):
        assert copy.read(part, at=at) | {"id": None} == original.read(part, at=at) | {"id": None}


def test_an_import_and_a_fork_equal_the_original_at_every_version(served, server):
    served.play(6)
    served.fight.do("Rewind", to_version=3, reason="Again")
    served.play(4)
    data, head = served.export(), served.fight.read()
    other = Table(server)
    answer = ok(send_import(other, b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")))
    imported, fork = Fight(answer["id"], other.gm), served.fork(at=head["version"])
    assert (answer["version"], answer["hash"]) == (head["version"], head["hash"])
    assert "not revealed yet" in answer["unchecked"][0]
    for copy in (imported, fork):
        assert copy.gm.get(f"{copy.path}/export").content == data
        for version in range(1, head["version"] + 1):
            assert_same(copy, served.fight, version)
    assert [(it["origin"], it["parent"]) for it in fights_of(served.table)][1] == ("fork", served.fight.id)
    assert [it["origin"] for it in fights_of(other)] == ["import"]


def test_a_copy_plays_on_with_seeds_of_its_own_and_still_verifies(served):
    served.play(4)
    before = served.fight.read()
    imported = Fight(ok(send_import(served.table, served.export()))["id"], served.gm)
    for copy in (imported, served.fork(at=3)):
        served.play(3, copy)
        assert copy.read()["commitments"] != before["commitments"]
        copy.do("RollDice", formula="2D6")
        copy.do("CloseFight")
        dice = verified(served.gm.get(f"{copy.path}/export").content).dice
        assert dice.checked >= 2 and len(dice.abandoned) == 1
    assert served.fight.read() == before


def test_a_fork_with_no_version_is_taken_before_the_fight_was_closed(served):
    closed = served.fight.do("CloseFight")["version"]
    served.fight.do("RaiseDispute", served.player, version=2, comment="Late")
    view = served.fork().read()
    assert (view["version"], view["status"]) == (closed - 1, "running")
    assert served.fork(at=closed).read()["status"] == "closed"


def test_a_fork_is_refused_past_the_head_and_to_a_player(served):
    path = f"{served.fight.path}/forks"
    statuses = [served.gm.post(path, {"at": at}).status_code for at in (999, 0, "2")]
    assert [*statuses, served.player.post(path, {"at": 1}).status_code] == [404, 400, 400, 403]
    assert len(fights_of(served.table)) == 1


def test_one_key_makes_one_copy_even_in_a_race(served):
    data = served.export()
    with ThreadPoolExecutor(4) as pool:
        forks = set(pool.map(lambda _: served.fork("f", at=2).id, range(4)))
        imports = set(pool.map(lambda _: send_import(served.table, data, "i").text, range(4)))
    assert (len(forks), len(imports), len(fights_of(served.table))) == (1, 1, 3)
    other_fork = served.gm.post(f"{served.fight.path}/forks", {"at": 1}, headers={"Idempotency-Key": "f"})
    assert (other_fork.status_code, send_import(served.table, data + b"\n", "i").status_code) == (409, 409)


@each_ruleset
def test_an_import_that_fails_anywhere_stores_nothing(table, ruleset):
    data = export(eventful(ruleset))
    forged = parsed(data)
    edit(forged[-1], lambda commit: commit["events"].pop())
    for body, status, why in [
        (rehashed(forged), 422, f"Commit {len(forged) - 1}: decided again"),
        (data[:-40], 400, "cut short"),
        (b"", 400, "empty"),
        (export(eventful(ruleset), "table"), 422, "Import the GM's"),
    ]:
        response = send_import(table, body)
        assert (response.status_code, why in response.json()["detail"]) == (status, True), response.text
    assert fights_of(table) == []


@each_ruleset
def test_a_log_of_several_pages_goes_in_and_comes_out_whole(table, ruleset):
    given = demo(ruleset)
    while given.version < 2 * PAGE_COMMITS + 1:
        given.send("RollDice", formula="1D6")
    fight = Fight(ok(send_import(table, export(given)))["id"], table.gm)
    fork = Fight(ok(table.gm.post(f"{fight.path}/forks", {}))["id"], table.gm)
    assert table.gm.get(f"{fork.path}/export").content == export(given)
    assert table.gm.get(f"{fork.path}/transcript").text.count("1D6 →") > 2 * PAGE_COMMITS - 20


def test_the_whole_export_opens_to_players_only_on_disclosure(served):
    served.play(3)
    kept = bytes.fromhex(served.fight.do("RollDice", served.player, formula="2D6")["hash"])
    served.fight.do("CloseFight")
    assert served.player.get(f"{served.fight.path}/export").status_code == 403
    assert verified(served.export(served.player, audience="table"), kept).dice.checked >= 2
    served.fight.do("DiscloseFight")
    assert served.export(served.player) == served.export()


def test_another_table_finds_nothing(served, server):
    stranger = Table(server).gm
    for part in ("/export", "/log", "/transcript", "/statistics", "/commits/1/explanation"):
        assert stranger.get(served.fight.path + part).status_code == 404
    assert stranger.post(f"{served.fight.path}/forks", {"at": 1}).status_code == 404


def test_an_import_past_the_limit_is_refused(start_server):
    served = Served(Table(start_server(max_import_bytes=100_000)), next(iter(RULESETS.values())))
    padded = served.export().ljust(100_000)
    assert [send_import(served.table, it).status_code for it in (padded, padded + b"\n")] == [201, 413]
