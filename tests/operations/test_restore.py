"""`ransen backup` and `ransen restore`: a copy that works, and gives away nothing of the original."""

import json
import re
import stat
from pathlib import Path
from types import SimpleNamespace

import pytest
from httpx_sse import connect_sse
from websockets.sync.client import connect

from tests.support.backends import fresh_database, sql
from tests.support.client import Fight, Seat, Table, ok
from tests.support.fights import ROLL, duel
from tests.support.server import Server, ransen

RELEASED_BACKUP = Path(__file__).with_name("backups") / "0.1.0-postgres-18.dump"
MANY_DICE = {"type": "RollDice", "formula": "20D1000"}
TABLE_COUNT = "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"


@pytest.fixture(scope="module")
def original(postgres_url, redis_url, tmp_path_factory):
    """A running server, and a backup that was made of it after one roll."""
    folder = tmp_path_factory.mktemp("original")
    with (
        fresh_database(postgres_url) as url,
        Server(folder, database_url=url, redis_url=redis_url, webhook_allow_private=True) as server,
    ):
        table = Table(server, "Friday \\. 金曜")
        fight, player = duel(table), table.seat()
        receipt = ok(fight.send(ROLL, key="before the backup"))
        ok(table.gm.post(f"{table.path}/webhooks", {"url": f"{server.url}/no-such-receiver"}))
        file = folder / "backup"
        assert ransen("backup", file, database_url=url).returncode == 0
        history = fight.commits()
        yield SimpleNamespace(
            url=url, file=file, table=table, fight=fight, player=player, receipt=receipt, history=history
        )


def gm_tokens(result):
    assert result.returncode == 0, result.stderr
    return re.findall(r"/#token=(\S+)", result.stdout)


def verified(gm, fight, folder):
    export = folder / "export.jsonl"
    export.write_bytes(gm.get(f"/v1/fights/{fight.id}/export").content)
    result = ransen("verify", export)
    assert result.returncode == 0, result.stdout
    return result.stdout


def test_a_backup_is_private_and_nothing_is_overwritten(original):
    assert stat.S_IMODE(original.file.stat().st_mode) == 0o600
    assert "already exists" in ransen("backup", original.file, database_url=original.url).stderr
    assert "not empty" in ransen("restore", original.file, database_url=original.url).stderr


def test_by_default_a_copy_has_new_tokens_and_shares_no_seed(original, database_url, start_server, tmp_path):
    (token,) = gm_tokens(ransen("restore", original.file, database_url=database_url))
    copy = start_server()
    for old in (original.table.gm, original.player):
        assert old.on(copy).get("/v1/me").status_code == 401
    gm = Seat(copy, token)
    again = Fight(original.fight.id, gm)
    assert again.commits() == original.history
    assert ok(again.send(ROLL, key="before the backup")) == original.receipt
    assert ok(again.send(MANY_DICE))["rolls"] != ok(original.fight.send(MANY_DICE))["rolls"]

    again.do("CloseFight")
    assert "20 dice, against the revealed seeds" in verified(gm, again, tmp_path)
    copied = json.dumps(again.commits())
    for _ in range(2):  # the original's present seeds, and its next
        original.fight.do("RotateSeed")
        revealed = original.fight.commits()[-1]["events"][0]
        assert revealed["open"] not in copied
        assert revealed["secret"] not in copied


def test_the_operator_may_keep_tokens_and_reveal_seeds(original, tmp_path):
    options = ["--data-dir", tmp_path / "data", "--keep-tokens", "--reveal-seeds"]
    assert gm_tokens(ransen("restore", original.file, *options)) == []
    with Server(tmp_path) as copy:
        gm = original.table.gm.on(copy)
        again = Fight(original.fight.id, gm)
        *kept, rotation = again.commits()
        assert (kept, rotation["command"]["type"]) == (original.history, "RotateSeed")
        (webhook,) = ok(gm.get(f"{original.table.path}/webhooks"))["webhooks"]
        assert webhook["paused"]
        assert "restored from a backup" in webhook["last_error"]

        renewal = ok(again.send(MANY_DICE))["events"][0]
        assert renewal["commitments"] != rotation["events"][-1]["commitments"]
        again.do("CloseFight")
        assert "22 dice, against the revealed seeds" in verified(gm, again, tmp_path)
        assert ransen("backup", tmp_path / "embedded", "--data-dir", tmp_path / "data").returncode == 0


def refusal_of(seat, path, last_event_id=None, **params):
    """The code that a feed is refused with, or None if it opens."""
    headers = dict(seat.headers) | ({"Last-Event-ID": str(last_event_id)} if last_event_id else {})
    with seat.server.http.stream("GET", f"{path}/stream", headers=headers, params=params) as response:
        return None if response.is_success else json.loads(response.read())["code"]


def test_no_feed_resumes_unnoticed_on_the_restored_history(original, database_url, start_server):
    assert ransen("restore", original.file, "--keep-tokens", database_url=database_url).returncode == 0
    copy = start_server()
    gm, path, backed_up = original.table.gm.on(copy), original.fight.path, len(original.history)
    ok(original.fight.send(ROLL))
    lost = original.fight.commits()[backed_up]
    new, newer = (ok(Fight(original.fight.id, gm).send(ROLL)) for _ in range(2))
    version = new["version"]

    assert refusal_of(gm, path, after=backed_up) is None
    assert refusal_of(gm, path, after=version, after_hash=new["hash"]) is None
    assert refusal_of(gm, path, newer["version"], after=version, after_hash=new["hash"]) is None
    assert refusal_of(gm, path, after_hash=new["hash"]) == "malformed"
    for cursor in (
        {"after": version},
        {"after": version + 50},
        {"last_event_id": version},
        {"after": version, "after_hash": lost["hash"]},
        {"last_event_id": version, "after": backed_up, "after_hash": original.history[-1]["hash"]},
    ):
        assert refusal_of(gm, path, **cursor) == "history_changed", cursor
    address = f"{copy.url.replace('http', 'ws')}{path}/socket?after={version}"
    with connect(address, additional_headers=gm.headers) as socket:
        assert json.loads(socket.recv(timeout=20))["problem"]["code"] == "history_changed"

    table = original.table.path
    with connect_sse(copy.http, "GET", f"{table}/stream", headers=dict(gm.headers)) as source:
        events = (event for event in source.iter_sse() if event.data)
        snapshot = next(events)
        ok(gm.post(f"{table}/fights", {"ruleset": "elona", "name": "New", "map": {"width": 5, "height": 5}}))
        arrival = next(events)
    assert [refusal_of(gm, table, cursor) for cursor in (1, snapshot.id, arrival.id)] == [None] * 3
    assert refusal_of(gm, table, 2) == "history_changed"


def test_a_failed_restore_leaves_nothing_behind(database_url, tmp_path):
    cut = tmp_path / "cut"
    whole = RELEASED_BACKUP.read_bytes()
    for kept, place in (
        (len(whole) - 200, {"data_dir": tmp_path / "data"}),
        (len(whole) // 2, {"database_url": database_url}),  # in the middle of the commits
    ):
        cut.write_bytes(whole[:kept])
        refusal = ransen("restore", cut, **place).stderr
        assert "Cannot read" in refusal
        assert "Nothing was changed" in refusal
    assert not (tmp_path / "data" / "postgres").exists()
    assert sql(database_url, TABLE_COUNT)[0][0] == 0


def test_another_programs_backup_is_refused(postgres_url, database_url, tmp_path):
    with fresh_database(postgres_url) as other:
        sql(other, "CREATE TABLE recipes AS SELECT 1 AS id")
        assert ransen("backup", tmp_path / "recipes", database_url=other).returncode == 0
    assert (
        "not a backup of Ransen" in ransen("restore", tmp_path / "recipes", database_url=database_url).stderr
    )
    assert sql(database_url, TABLE_COUNT)[0][0] == 0


def test_a_backup_by_the_first_release_on_postgres_18_restores(database_url, start_server, tmp_path):
    """On Debian 12, the database that it goes into is Postgres 15."""
    (token,) = gm_tokens(ransen("restore", RELEASED_BACKUP, database_url=database_url))
    gm = Seat(start_server(), token)
    fights = ok(gm.get(f"/v1/tables/{ok(gm.get('/v1/me'))['table']}/fights"))["fights"]
    assert sorted(each["ruleset"] for each in fights) == ["elona", "elona", "sword-world", "sword-world"]
    for each in fights:
        if each["status"] != "closed":
            fight = Fight(each["id"], gm)
            assert ok(fight.send(ROLL))["version"] == each["version"] + 1
            verified(gm, fight, tmp_path)
