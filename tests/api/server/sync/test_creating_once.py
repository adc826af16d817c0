"""Every call that creates something takes an `Idempotency-Key`."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from ransen.api.server.routes import ROUTES
from tests.api.server.sheets import hero, problem
from tests.services.imports.samples import PNG
from tests.support.backends import sql
from tests.support.client import Seat, Table, ok

SEAT = {"name": "Mika", "role": "player"}
# Each list, and two different requests that add to it.
CREATIONS = {
    "seats": [{"json": SEAT}, {"json": SEAT | {"name": "Ren"}}],
    "play-sessions": [{"json": {"name": "One"}}, {"json": {"name": "Two"}}],
    "library": [{"json": {"ruleset": "elona", "sheet": hero(hp=hp)}} for hp in (5, 6)],
    "pictures": [{"content": PNG}, {"content": PNG + b"\0"}],
}


def keyed(seat, path, key="key", **options):
    return seat.request("POST", path, headers={"Idempotency-Key": key}, **options)


def count_of(table, kind):
    return len(next(iter(ok(table.gm.get(f"{table.path}/{kind}")).values())))


def test_every_route_that_answers_created_takes_a_key():
    without = {route.path for route in ROUTES if route.status == 201 and not route.idempotent}
    assert without == {"/v1/tickets"}  # A ticket is only signed, and never stored.


def test_repeats_make_one_thing_even_at_once_or_after_a_crash_before_the_answer(start_server, receiver):
    table = Table(start_server(webhook_allow_private=True))
    webhooks = {"webhooks": [{"json": {"url": f"{receiver.url}/{name}"}} for name in "ab"]}
    for kind, (request, other) in (CREATIONS | webhooks).items():
        path, before = f"{table.path}/{kind}", count_of(table, kind)

        def create(_=None, kind=kind, path=path, request=request):
            return ok(keyed(table.gm, path, kind, **request))

        with ThreadPoolExecutor(6) as threads:
            first, *repeats = threads.map(create, range(6))
        assert repeats == [first] * 5, kind
        sql(table.server.database_url, "UPDATE request_keys SET answer = NULL")
        assert create() | {"started_at": None} == first | {"started_at": None}, kind
        assert problem(keyed(table.gm, path, kind, **other)) == (409, "idempotency_conflict")
        assert count_of(table, kind) == before + 1, kind


def test_a_repeat_gets_the_same_working_token_which_is_stored_nowhere(server, twin, table):
    key = str(uuid4())
    made = [ok(keyed(table.admin.on(node), "/v1/tables", key, json={"name": "T"})) for node in (server, twin)]
    seats = [ok(keyed(table.gm.on(node), f"{table.path}/seats", json=SEAT)) for node in (server, twin)]
    assert made[0] == made[1] and seats[0] == seats[1]
    assert ok(Seat(server, made[0]["gm_token"]).get("/v1/me"))["table"] == made[0]["id"]
    assert ok(Seat(server, seats[0]["token"]).get("/v1/me"))["seat"] == seats[0]["id"]
    assert not sql(server.database_url, "SELECT FROM request_keys WHERE position('rsn_' IN answer) > 0")


def test_a_late_repeat_does_not_bring_back_a_removed_seat(server, table):
    made = ok(keyed(table.gm, f"{table.path}/seats", json=SEAT))
    ok(table.gm.delete(f"{table.path}/seats/{made['id']}"))
    assert ok(keyed(table.gm, f"{table.path}/seats", json=SEAT)) == made
    assert Seat(server, made["token"]).get("/v1/me").status_code == 401


@pytest.mark.parametrize("second_gm", [False, True])
def test_a_refusal_frees_the_key_and_each_caller_has_keys_of_its_own(table, second_gm):
    path, taken = f"{table.path}/seats", SEAT | {"external_id": "taken"}
    ok(table.gm.post(path, taken))
    first = keyed(table.gm, path, json=SEAT | {"name": "Other"} if second_gm else taken)
    assert first.status_code == (201 if second_gm else 422)
    ok(keyed(table.seat("gm") if second_gm else table.gm, path, json=SEAT))
