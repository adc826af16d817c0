"""What all routes share: HEAD, CORS, the Host check, limits on bodies, and the wording of bad parameters."""

import re

import pytest

from ransen.api.server.http.route import Access
from ransen.api.server.routes import ROUTES
from tests.api.server.sheets import problem
from tests.support.sample_fights import sample_fight

ROLL = {"type": "RollDice", "formula": "1D6"}
ORIGIN = {"Origin": "https://tabletop.example"}


@pytest.fixture
def fight(table):
    return sample_fight(table)


def test_head_answers_as_get_does_without_the_body(server, table, fight):
    known = {"table": table.id, "fight": fight.id, "ruleset": "elona", "shape": "view", "version": "1"}
    gets = [route for route in ROUTES if route.method == "GET"]
    paths = {re.sub(r"{(\w+)}", lambda it: known.get(it[1], "other"), it.path): it.access for it in gets}
    for path, access in (paths | {"/": Access.PUBLIC}).items():
        admin = {"Authorization": f"Bearer {server.admin_token}"}
        headers = admin if access is Access.ADMIN else table.gm.headers
        head = server.http.head(path, headers=headers)
        with server.http.stream("GET", path, headers=headers) as get:
            expected = (get.status_code, get.headers["content-type"], b"")
        assert (head.status_code, head.headers["content-type"], head.content) == expected, path
        assert head.status_code not in (405, 500), path


@pytest.mark.parametrize("origin", [{}, ORIGIN])
def test_a_bad_host_is_refused_on_every_path(table, fight, origin):
    headers = origin | {"Host": "a/b"}
    assert table.gm.post(f"{fight.path}/commands", ROLL, headers=headers).status_code == 400
    assert table.gm.request("GET", fight.path, headers=headers).status_code == 400
    assert fight.read()["version"] == 1


def test_answers_and_errors_are_open_to_any_origin_and_never_cached(server, table, fight):
    answers = [
        table.gm.post(f"{fight.path}/commands", ROLL, headers=ORIGIN),
        table.gm.post(f"{fight.path}/commands", {}, headers=ORIGIN),
        table.gm.request("GET", f"{fight.path}/export", headers=ORIGIN),
        table.gm.request("GET", f"{fight.path}/commands", headers=ORIGIN),
        server.http.get("/nowhere", headers=ORIGIN),
    ]
    assert [answer.status_code for answer in answers] == [200, 400, 200, 405, 404]
    for answer in answers:
        assert answer.headers["access-control-allow-origin"] == "*"
        assert answer.headers["cache-control"] == "no-store"
        assert answer.headers["x-content-type-options"] == "nosniff"
    assert server.http.get("/").headers["cache-control"] == "no-cache"


@pytest.mark.parametrize(
    ("part", "said"),
    [
        ("/commits?limt=3", "Did you mean `limit`?"),
        ("/commits?type=HpChanged&type=Moved", "twice"),
        ("/commits?limit=0", "limit"),
        ("/actions?actor=%00", "actor"),
        ("/commits/first/explanation", "version"),
        ("/commits/0/explanation", "version"),
        ("/commits?ticket=1", "ticket"),
    ],
)
def test_a_bad_parameter_is_named(table, fight, part, said):
    answer = table.gm.request("GET", fight.path + part)
    assert problem(answer) == (400, "malformed") and said in answer.json()["detail"]


def test_a_route_without_parameters_refuses_any(table):
    assert problem(table.gm.request("GET", "/v1/me?seat=1")) == (400, "malformed")


@pytest.mark.parametrize("part", ["commands", "preview"])
def test_a_body_over_the_limit_is_refused_even_with_no_length_announced(table, fight, part):
    answer = table.gm.request("POST", f"{fight.path}/{part}", content=iter([b" " * 40_000] * 2))
    assert problem(answer) == (413, "too_large") and "65,536" in answer.json()["detail"]
