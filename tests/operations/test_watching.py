"""Logs and metrics."""

import json

from tests.support.backends import sql
from tests.support.client import Table, ok
from tests.support.fights import ROLL, duel
from tests.support.server import wait_until


def test_logs_are_json_lines_without_secrets_even_when_a_request_fails(start_server, database_url):
    url = database_url.replace("ransen@", "ransen:marker-password@")
    server = start_server(log_level="debug", database_url=url)
    table = Table(server)
    fight = duel(table, name="marker-name")
    ok(fight.send(ROLL | {"label": "marker-label", "secret": True}, key="marker-key"))
    server.http.get(f"{fight.path}/stream?ticket=marker-ticket")
    # Postgres quotes the whole of a row that it refuses.
    for name in ("commits", "fights"):
        sql(database_url, f"ALTER TABLE {name} ADD CHECK (false) NOT VALID")
    setup = {"ruleset": "elona", "name": "marker-name", "map": {"width": 2, "height": 2}}
    for answer in (fight.send(ROLL, key="marker-key-2"), table.gm.post(f"{table.path}/fights", setup)):
        assert (answer.status_code, answer.json()["code"]) == (500, "internal_error")
    server.stop()

    records = [json.loads(line) for line in server.log.splitlines()]
    assert all({"event", "level", "timestamp", "process"} <= set(record) for record in records)
    assert [records[0]["event"], records[-1]["event"]] == ["serving", "stopped"]
    assert sum("CheckViolationError" in record.get("exception", "") for record in records) >= 2
    ((master_key,),) = sql(database_url, "SELECT master_key FROM fights")
    for secret in ("marker", server.admin_token, table.gm.token, master_key.hex()[:16]):
        assert secret not in server.log + server.output


def test_metrics_count_answers_by_route_and_are_for_the_operator_alone(server, table):
    fight = duel(table)
    labels = {"route": "/v1/fights/{fight}/commands", "status": "422"}
    before = server.metric("ransen_request_seconds_count", **labels)
    fight.send({"type": "EndTurn", "actor": "a"})
    assert server.metric("ransen_request_seconds_count", **labels) == before + 1
    assert server.metric("ransen_cached_fights") >= 1
    assert server.metric("ransen_fight_lookups_total", result="hit") >= 1

    wait_until(lambda: server.metric("ransen_open_streams") == 0)
    with fight.stream():
        assert server.metric("ransen_open_streams") == 1
    assert fight.id not in table.admin.get("/metrics").text
    assert [server.http.get("/metrics").status_code, table.gm.get("/metrics").status_code] == [401, 403]
