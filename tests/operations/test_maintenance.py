"""The operator's commands: rebuild, and the care of tables."""

from tests.support.backends import sql
from tests.support.client import Seat, Table, ok
from tests.support.fights import ROLL, duel
from tests.support.server import ransen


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
