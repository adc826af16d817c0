"""The operator's commands: backup, restore, rebuild, and the care of tables."""

import stat

from tests.support.backends import sql
from tests.support.client import Fight, Seat, Table, ok
from tests.support.fights import ROLL, duel
from tests.support.server import Server, ransen


def test_a_backup_of_a_running_server_restores_to_a_fight_that_goes_on_with_unseen_dice(tmp_path, server):
    table = Table(server)
    fight = duel(table)
    receipt = ok(fight.send(ROLL, key="before the backup"))
    history = fight.commits()
    file = tmp_path / "backup"
    assert ransen("backup", file, database_url=server.database_url).returncode == 0
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "already exists" in ransen("backup", file, database_url=server.database_url).stderr
    assert "not empty" in ransen("restore", file, database_url=server.database_url).stderr

    cut = tmp_path / "cut"
    cut.write_bytes(file.read_bytes()[:-200])
    assert "Nothing was changed" in ransen("restore", cut, "--data-dir", tmp_path / "data").stderr
    assert ransen("restore", file, "--data-dir", tmp_path / "data").returncode == 0
    with Server(tmp_path) as restored:
        again = Fight(fight.id, table.gm.on(restored))
        *kept, rotation = again.commits()
        assert (kept, rotation["command"]["type"]) == (history, "RotateSeed")
        assert ok(again.send(ROLL, key="before the backup")) == receipt

        # What went on after the backup: a rotation, and dice that the players saw.
        fight.do("RotateSeed")
        many = {"type": "RollDice", "formula": "20D1000"}
        assert ok(again.send(many))["rolls"] != ok(fight.send(many))["rolls"]

        again.do("CloseFight")
        export = tmp_path / "export.jsonl"
        export.write_bytes(table.gm.on(restored).get(f"/v1/fights/{fight.id}/export").content)
        assert "22 dice, against the revealed seeds" in ransen("verify", export).stdout
        assert ransen("backup", tmp_path / "embedded", "--data-dir", tmp_path / "data").returncode == 0


def test_a_mistyped_data_folder_is_not_taken_for_an_empty_server(tmp_path):
    result = ransen("backup", tmp_path / "backup", "--data-dir", tmp_path / "mistyped")
    assert "holds no database" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_rebuild_mends_a_damaged_projection_while_the_server_runs(start_server):
    server = start_server()
    table = Table(server)
    duel(table).do("StartFight")
    listed = ok(table.gm.get(f"{table.path}/fights"))
    query = "SELECT * FROM fight_projections"
    stored = sql(server.database_url, query)
    sql(server.database_url, "UPDATE fight_projections SET status = 'closed', gm_grid = ''")

    assert "of 1 fight." in ransen("rebuild", database_url=server.database_url).stdout
    assert sql(server.database_url, query) == stored
    assert ok(table.gm.get(f"{table.path}/fights")) == listed


def test_a_lost_gm_token_is_replaced(server):
    table = Table(server, "Friday")
    url = server.database_url
    assert f"{table.id}  Friday\n" in ransen("tables", "list", database_url=url).stdout
    gm = Seat(server, ransen("tables", "recover", table.id, database_url=url).stdout.strip())
    assert table.gm.get("/v1/me").status_code == 401
    assert ok(gm.get("/v1/me"))["role"] == "gm"

    second = ok(gm.post(f"{table.path}/seats", {"name": "Second", "role": "gm"}))
    assert f"{second['id']}  Second" in ransen("tables", "recover", table.id, database_url=url).stderr
    assert gm.get("/v1/me").status_code == 200


def test_deleting_a_table_erases_all_of_it_and_nothing_else(server):
    table, other = Table(server), duel(Table(server))
    fight, url = duel(table), server.database_url
    fight.do("SetHp", combatant="a", hp=1, reason="so that it is in the index of rulings")
    ok(table.gm.get(f"{table.path}/fights"))

    assert ransen("tables", "delete", table.id, database_url=url).returncode == 1  # unconfirmed
    with fight.stream(after=2) as messages:
        assert ransen("tables", "delete", table.id, "--yes", database_url=url).returncode == 0
        assert [message["status"] for message in messages] == [401]
    assert fight.send(ROLL).status_code == 401
    ok(other.send(ROLL))
    for (name,) in sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
        mentions = f"SELECT 1 FROM {name} AS row WHERE row::text ~ $1"
        assert sql(url, mentions, f"{table.id}|{fight.id}") == [], name
