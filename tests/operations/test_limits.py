"""Each limit of the manual, at its default, from both sides."""

import json
import re
import socket
import time
from contextlib import ExitStack
from pathlib import Path

import msgspec
import pytest

from ransen.domain.table.seats import Seat, SeatRole
from ransen.infra.settings import GIB, KIB, MIB, PREFIX, Settings
from ransen.services.access.rates import Rates
from ransen.services.base.errors import TooMany
from tests.support.backends import sql
from tests.support.client import ok
from tests.support.fights import ROLL, duel, fighter


def creation(**fields):
    return {
        "ruleset": "elona",
        "name": "Limits",
        "map": {"width": 30, "height": 30},
        "combatants": [],
    } | fields


def crowd(size):
    return [fighter(f"c{number}", position=divmod(number, 30)) for number in range(size)]


def padded(body, size):
    return json.dumps(body).encode().ljust(size)


def create(table, **fields):
    return table.gm.post(f"{table.path}/fights", creation(**fields))


def command(table, **fields):
    return duel(table).send(ROLL | fields)


def dispute(table, comment):
    return duel(table).send({"type": "RaiseDispute", "version": 1, "comment": comment})


def command_bytes(table, size, chunked=False):
    body = padded(ROLL, size)
    return table.gm.post(f"{duel(table).path}/commands", content=iter([body]) if chunked else body)


# What is limited: the most that is allowed, the status past it, and a request of a given size.
LIMITS = {
    "bytes of a command": (64 * KIB, 413, command_bytes),
    "bytes of a command of no stated length": (64 * KIB, 413, lambda t, n: command_bytes(t, n, chunked=True)),
    "bytes of a set-up": (
        2 * MIB,
        413,
        lambda t, n: t.gm.post(f"{t.path}/fights", content=padded(creation(), n)),
    ),
    "bytes of content": (
        2 * MIB,
        413,
        lambda t, n: t.gm.put(f"{t.path}/content/elona", content=padded({}, n)),
    ),
    "width": (256, 400, lambda t, n: create(t, map={"width": n, "height": 256})),
    "height": (256, 400, lambda t, n: create(t, map={"width": 256, "height": n})),
    "combatants at set-up": (500, 400, lambda t, n: create(t, combatants=crowd(n))),
    "an id": (64, 400, lambda t, n: create(t, combatants=[fighter("戦" * n)])),
    "a fight's name": (200, 400, lambda t, n: create(t, name="戦" * n)),
    "a combatant's name": (200, 400, lambda t, n: create(t, combatants=[fighter("a", name="戦" * n)])),
    "a table's name": (200, 400, lambda t, n: t.admin.post("/v1/tables", {"name": "戦" * n})),
    "a comment": (2000, 400, lambda t, n: dispute(t, "戦" * n)),
    "a key": (200, 400, lambda t, n: duel(t).send(ROLL, key="k" * n)),
    "dice": (100, 422, lambda t, n: command(t, formula=f"{n - 1}D6+1D4")),
    "sides": (1000, 422, lambda t, n: command(t, formula=f"100D{n}")),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_request_is_taken_at_the_limit_and_refused_just_past_it(table, limit):
    most, status, send = LIMITS[limit]
    ok(send(table, most))
    refused = send(table, most + 1)
    assert (refused.status_code, refused.headers["content-type"]) == (status, "application/problem+json")


@pytest.mark.parametrize(("path", "most"), [("imports", GIB), ("files", 64 * MIB)])
def test_an_upload_is_invited_at_the_limit_and_refused_unsent_just_past_it(table, path, most):
    for size, status in ((most, b"100"), (most + 1, b"413")):
        headers = table.gm.headers | {"Host": "test", "Content-Length": size, "Expect": "100-continue"}
        lines = [f"POST {table.path}/{path} HTTP/1.1", *(f"{name}: {text}" for name, text in headers.items())]
        with socket.create_connection(("127.0.0.1", table.server.port)) as connection:
            connection.sendall("\r\n".join([*lines, "", ""]).encode())
            assert connection.recv(4096).split()[1] == status


def test_the_five_hundredth_combatant_joins_and_no_more(table):
    *present, last, extra = crowd(501)
    fight = table.fight("elona", present, map={"width": 30, "height": 30})
    fight.do("Join", combatant=last)
    assert fight.send({"type": "Join", "combatant": extra}).json()["code"] == "too_many_combatants"


def test_a_hundred_disputes_may_be_open(table):
    fight, raising = duel(table), {"type": "RaiseDispute", "version": 1, "comment": "Why?"}
    assert [fight.send(raising).status_code for _ in range(101)] == [200] * 100 + [422]


def test_a_table_has_a_thousand_seats(table):
    filling = """
        INSERT INTO seats (id, table_id, name, role, token_hash)
        SELECT $1 || n, $1, '', 'player', sha256(convert_to($1 || n, 'UTF8'))
        FROM generate_series(2, 999) AS n
    """
    sql(table.server.database_url, filling, table.id)
    table.seat()
    assert table.gm.post(f"{table.path}/seats", {"name": "Late", "role": "player"}).status_code == 422


def test_a_seat_holds_thirty_two_streams(table):
    fight = duel(table)
    with ExitStack() as streams:
        for _ in range(32):
            streams.enter_context(fight.stream())
        assert table.gm.get(f"{fight.path}/stream").json()["code"] == "too_many_streams"


@pytest.mark.parametrize(
    ("role", "burst", "per_second"), [(SeatRole.PLAYER, 200, 50), (SeatRole.GM, 1000, 1000)]
)
def test_a_seat_has_its_burst_and_then_its_rate(monkeypatch, role, burst, per_second):
    now_s = 0.0
    monkeypatch.setattr(time, "monotonic", lambda: now_s)
    defaults, seat = Settings(), Seat("seat", "table", "", role, b"")
    rates = Rates(None, defaults.rate_limit, defaults.rate_burst, defaults.gm_rate_limit)
    for allowed in (burst, per_second):
        for _ in range(allowed):
            rates.admit(seat)
        with pytest.raises(TooMany):
            rates.admit(seat)
        now_s += 1


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "operations.md").read_text()
    settings = {PREFIX + field.name.upper() for field in msgspec.structs.fields(Settings)}
    assert set(re.findall(r"RANSEN_\w+", manual)) == settings
