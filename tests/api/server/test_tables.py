"""Tables, seats and play sessions over HTTP."""

import pytest

from tests.api.server.sheets import problem
from tests.support.client import Seat, Table, ok


def test_a_token_names_its_table_seat_and_role(table):
    player = table.seat("player", "アリア")
    expected = {"table": table.id, "seat": player.id, "role": "player", "name": "アリア"}
    assert ok(player.get("/v1/me")) == expected


def test_only_the_operator_makes_tables_and_only_a_gm_seats_people(server, table):
    assert problem(server.http.post("/v1/tables", json={"name": "x"})) == (401, "unauthorized")
    assert problem(Seat(server, "guess").post("/v1/tables", {"name": "x"})) == (401, "unauthorized")
    assert problem(table.gm.post("/v1/tables", {"name": "x"})) == (403, "forbidden")
    wanted = {"name": "x", "role": "gm"}
    assert problem(table.seat().post(f"{table.path}/seats", wanted)) == (403, "forbidden")
    assert problem(Table(server).gm.post(f"{table.path}/seats", wanted)) == (404, "not_found")


def test_a_reissued_or_deleted_token_stops_at_once(server, table):
    player = table.seat()
    ok(player.get("/v1/me"))
    renewed = Seat(server, ok(table.gm.post(f"{table.path}/seats/{player.id}/token"))["token"])
    assert player.get("/v1/me").status_code == 401
    assert ok(renewed.get("/v1/me"))["seat"] == player.id
    assert table.gm.delete(f"{table.path}/seats/{player.id}").status_code == 204
    assert renewed.get("/v1/me").status_code == 401


def test_a_table_keeps_its_last_gm(table):
    [gm] = ok(table.gm.get(f"{table.path}/seats"))["seats"]
    assert problem(table.gm.delete(f"{table.path}/seats/{gm['id']}")) == (422, "last_gm")


def test_a_new_play_session_becomes_the_current_one(table):
    session = ok(table.gm.post(f"{table.path}/play-sessions", {"name": "第2話"}))
    assert ok(table.gm.get(table.path))["play_session"] == session
    assert ok(table.gm.get(f"{table.path}/play-sessions"))["play_sessions"][1:] == [session]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"name": "x", "role": "king"}', "role"),
        (b'{"name": "x", "role": "gm", "colour": 1}', "colour"),
        (b'{"name": "a\\u0000b", "role": "gm"}', "name"),
        (b'{"name": "%b", "role": "gm"}' % (b"x" * 201), "name"),
        (b'{"name": "\xff", "role": "gm"}', "UTF-8"),
        (b'{"name": ', "ends too soon"),
    ],
)
def test_a_malformed_body_is_refused_with_its_cause(table, body, cause):
    response = table.gm.request("POST", f"{table.path}/seats", content=body)
    assert problem(response) == (400, "malformed")
    assert cause in response.json()["detail"]


def test_unknown_paths_methods_and_parameters_are_problems_too(table):
    assert problem(table.gm.get("/v1/nothing")) == (404, "not_found")
    assert problem(table.gm.delete("/v1/me")) == (405, "method_not_allowed")
    assert problem(table.gm.get("/v1/me", typo=1)) == (400, "malformed")


def test_a_seat_over_its_rate_is_told_to_wait_while_others_are_served(strict_node):
    table = Table(strict_node)
    hasty, calm = table.seat(), table.seat()
    answers = [hasty.get("/v1/me") for _ in range(30)]
    refused = [answer for answer in answers if not answer.is_success]
    assert all(answer.is_success for answer in answers[:3])
    assert problem(refused[0]) == (429, "rate_limited")
    assert refused[0].headers["retry-after"] == "1"
    ok(calm.get("/v1/me"))
