"""The WebSocket, against real servers."""

import asyncio
import json
import socket
import struct
from contextlib import contextmanager

import pytest
import uvicorn
from websockets.asyncio.client import connect as connect_async
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from ransen.api.server.app import create_app
from ransen.infra.settings import Settings
from tests.support.client import Fight, Seat, Table, ok
from tests.support.sample_fights import roll, sample_fight
from tests.support.server import ADMIN_TOKEN

ROLL = {"type": "RollDice", "formula": "1D6"}


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def next(self, *types):
        while (frame := json.loads(self.connection.recv(timeout=20)))["type"] not in types:
            assert frame["type"] != "end", frame
        return frame

    def ending(self):
        """The problem's code, and the close code."""
        code = self.next("end")["problem"]["code"]
        with pytest.raises(ConnectionClosed) as closed:
            self.connection.recv(timeout=20)
        return code, closed.value.rcvd.code


def url_of(fight, seat, query=""):
    return f"{seat.server.url.replace('http', 'ws')}{fight.path}/socket{query}"


@contextmanager
def socket_of(fight, seat, query="", header=True):
    headers = seat.headers if header else None
    with connect(
        url_of(fight, seat, query), additional_headers=headers, proxy=None, max_queue=None
    ) as connection:
        yield Socket(connection)


def test_a_browser_authenticates_by_frame_and_gets_a_snapshot_then_what_its_seat_may_see(table):
    fight, player = sample_fight(table), table.seat()
    with socket_of(fight, player, "?view=true", header=False) as feed:
        feed.send(type="authenticate", token=player.token)
        assert feed.next("snapshot")["view"] == fight.read(by=player)
        feed.next("heartbeat")
        roll(fight, secret=True)
        assert feed.next("commit")["commit"] == fight.commits(player)[-1] | {"view": fight.read(by=player)}


def test_only_the_gms_map_may_be_over_a_commands_limit_as_over_http(table):
    fight = sample_fight(table)
    padding = " " * 200_000
    edit = json.dumps({"type": "EditMap", "map": fight.read()["map"] | {"width": 40}})
    for seat, command, answer in [
        (table.gm, edit, "receipt"),
        (table.gm, json.dumps(ROLL), "too_large"),
        (table.seat(), edit, "too_large"),
    ]:
        with socket_of(fight, seat) as feed:
            feed.connection.send(command[:-1] + padding + "}")
            frame = feed.next("receipt", "problem")
        assert frame.get("problem", {}).get("code", frame["type"]) == answer, frame


def test_a_feed_resumes_after_a_version(table):
    fight = sample_fight(table)
    roll(fight, times=3)
    with socket_of(fight, table.gm, "?after=2") as feed:
        roll(fight)
        assert [feed.next("commit", "snapshot")["commit"]["version"] for _ in range(3)] == [3, 4, 5]


def test_a_command_needs_no_frame_around_it(table):
    with socket_of(sample_fight(table), table.gm) as feed:
        feed.send(**ROLL)
        assert feed.next("receipt", "problem")["commit"]["version"] == 2


def test_commands_are_answered_in_order_and_a_key_holds_across_http_and_socket(table):
    fight = sample_fight(table)
    first = ok(fight.send(ROLL, key="once"))
    with socket_of(fight, table.gm) as feed:
        feed.send(type="command", id="a", command=ROLL, idempotency_key="once")
        feed.send(type="command", id=2, command=ROLL, expected_version=2)
        feed.send(type="command", id="c", command=ROLL, expected_version=2)
        again, second, late = (feed.next("receipt", "problem") for _ in range(3))
    assert again == {"type": "receipt", "id": "a", "commit": first}
    assert (second["id"], second["commit"]["version"]) == (2, 3)
    assert (late["id"], late["problem"]["code"]) == ("c", "version_conflict")


@pytest.mark.parametrize(
    ("text", "id", "status"),
    [
        ("not json", None, 400),
        ("[" * 60_000, None, 400),
        (b"\xff\xfe", None, 400),
        ('{"type": "command", "id": 1, "command": {}, "extra": 1}', 1, 400),
        ('{"type": "command", "id": 1, "command": {"type": "Dance"}}', 1, 400),
        (
            '{"type": "command", "id": 1, "command": {"type": "CloseFight"}, "idempotency_key": "\\u0000"}',
            1,
            400,
        ),
        ('{"type": "authenticate", "token": "x"}', None, 400),
        ('{"type": "command", "id": 1, "command": {"type": "%s"}}' % ("x" * 70_000), 1, 413),
        ('{"type": "command", "id": 1, "command": {"type": "CloseFight"}}', 1, 403),
    ],
    ids=range(9),
)
def test_a_bad_frame_gets_a_problem_and_the_socket_stays_open(table, text, id, status):
    fight = sample_fight(table)
    with socket_of(fight, table.seat()) as feed:
        feed.connection.send(text)
        answer = feed.next("problem")
        assert (answer["id"], answer["problem"]["status"]) == (id, status)
        roll(fight)
        assert feed.next("commit")["commit"]["version"] == 2


def test_a_socket_that_may_not_open_is_told_why(server, table):
    fight = sample_fight(table)
    for seat, query, ending in [
        (Seat(server, "wrong"), "", ("unauthorized", 4401)),
        (Table(server).gm, "", ("not_found", 4404)),
        (table.gm, "?after=99", ("no_such_version", 4404)),
        (table.gm, "?afetr=1", ("malformed", 4400)),
    ]:
        with socket_of(fight, seat, query) as feed:
            assert feed.ending() == ending
    with socket_of(fight, table.gm, header=False) as feed:
        feed.send(type="command", command=ROLL)
        assert feed.ending() == ("unauthorized", 4401)
    assert table.gm.get(f"{fight.path}/socket").json()["code"] == "not_upgraded"


def test_revoking_a_token_stops_its_commands_at_once_and_then_ends_its_socket(table):
    fight, second_gm = sample_fight(table), table.seat("gm")
    with socket_of(fight, second_gm) as feed:
        feed.next("heartbeat")
        ok(table.gm.delete(f"{table.path}/seats/{second_gm.id}"))
        feed.send(type="command", command=ROLL)
        assert feed.ending() == ("unauthorized", 4401)
    assert fight.read()["version"] == 1


def test_sockets_beat_count_towards_the_limits_and_are_told_when_the_server_stops(start_server):
    server = start_server(heartbeat_s=0.05, max_streams=1, rate_limit=1, rate_burst=5)
    table = Table(server)
    fight, player = sample_fight(table), table.seat()
    with socket_of(fight, player) as feed:
        assert [feed.next("heartbeat") for _ in range(3)] == [{"type": "heartbeat"}] * 3
        with socket_of(fight, player) as second:
            assert second.ending() == ("too_many_streams", 4429)
        for _ in range(20):
            feed.send(type="command", command={"type": "CloseFight"})
        assert "rate_limited" in {feed.next("problem")["problem"]["code"] for _ in range(20)}
        server.stop()
        with pytest.raises(ConnectionClosed) as closed:
            list(iter(feed.connection.recv, None))
        assert closed.value.rcvd.code in (4503, 1012)  # ours, or uvicorn's "service restart" if that is first
    assert "Traceback" not in server.log


async def test_two_hundred_aborted_sockets_leave_nothing_behind(database_url, redis_url):
    settings = Settings(
        database_url=database_url, redis_url=redis_url, admin_token=ADMIN_TOKEN, max_streams=200, rate_limit=0
    )
    app = create_app(settings, asyncio.Event())
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    serving = asyncio.create_task(server.serve([listener]))
    try:
        await until(lambda: server.started)
        services = app.state["services"]
        gm, token = await services.tables.create("Table")
        created = await services.creation.create(gm, next(iter(services.rulesets.values())).demo.creation)
        url = f"ws://127.0.0.1:{listener.getsockname()[1]}{Fight(created.id, None).path}/socket"

        def in_use():
            return len(services.streams), len(services.feeds), len(server.server_state.connections)

        await asyncio.sleep(0.3)
        tasks = len(asyncio.all_tasks())
        headers = {"Authorization": f"Bearer {token}"}
        clients = [await connect_async(url, additional_headers=headers, proxy=None) for _ in range(200)]
        await until(lambda: in_use() == (200, 1, 200))
        for place, client in enumerate(clients):
            if place % 2:  # Half go in mid-command, and with a reset.
                await client.send(json.dumps({"type": "command", "command": ROLL}))
                raw = client.transport.get_extra_info("socket")
                raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            client.transport.abort()
        await until(lambda: in_use() == (0, 0, 0) and len(asyncio.all_tasks()) <= tasks)
        await services.commands.submit(created.id, gm, json.dumps(ROLL).encode())
    finally:
        server.should_exit = True
        await serving


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)
