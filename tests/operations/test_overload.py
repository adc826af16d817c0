"""More than a server can do, and a database that is away: a quick refusal, and nobody else held up."""

import asyncio
import socket
from collections import Counter
from contextlib import asynccontextmanager

import aiohttp
import asyncpg
import psutil
import pytest

from ransen.infra.postgres.database import open_database
from ransen.infra.postgres.projections import PostgresProjections
from ransen.infra.settings import MIB, Settings
from ransen.services.base.errors import Unavailable
from ransen.services.base.records import Board, Projected
from tests.support.backends import sql
from tests.support.client import Table, ok
from tests.support.fights import ROLL, duel, fighter
from tests.support.server import PATIENT_S, wait_until


@asynccontextmanager
async def stuck(server, fights):
    """Their commands wait, as they would behind a slow disk."""
    connection = await asyncpg.connect(server.database_url)
    await connection.execute("BEGIN")
    await connection.execute("SELECT FROM fights WHERE id = ANY($1) FOR UPDATE", [each.id for each in fights])
    try:
        yield
    finally:
        await connection.close()


async def roll(http, fight):
    async with http.post(f"{fight.path}/commands", json=ROLL, headers=fight.gm.headers) as answer:
        return "taken" if answer.ok else (await answer.json(content_type=None))["code"]


async def flood(server, fights, each, refusals, meanwhile=lambda: None):
    """How the commands ended. The fights are let go only once `refusals` of them have been refused."""
    async with aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as http:
        async with stuck(server, fights):
            rolls = [asyncio.create_task(roll(http, fight)) for fight in fights for _ in range(each)]
            while sum(roll.done() for roll in rolls) < refusals:
                await asyncio.sleep(0.01)
            meanwhile()
        return Counter(await asyncio.gather(*rolls))


async def test_a_busy_fight_queues_256_commands_refuses_the_rest_and_holds_up_no_other(table):
    busy, other = duel(table), duel(table)
    ends = await flood(table.server, [busy], each=260, refusals=3, meanwhile=lambda: ok(other.send(ROLL)))
    assert ends == {"taken": 1 + 256, "fight_busy": 3}
    assert busy.read()["version"] == 1 + ends["taken"]


async def test_a_projection_that_waits_on_one_fight_holds_up_no_other_in_its_batch(start_server):
    table = Table(start_server())
    locked, other = duel(table), duel(table)
    url, board = table.server.database_url, Board(b"{}", b"{}")
    wait_until(lambda: not sql(url, "SELECT FROM fights WHERE unprojected"))
    sql(url, f"DELETE FROM fight_projections WHERE fight_id IN ('{locked.id}', '{other.id}')")
    sql(url, f"UPDATE fights SET unprojected = true, changed_at = now() WHERE id = '{other.id}'")
    batch = [Projected(fight.id, 1, "setup", 0, None, board, board) for fight in (locked, other)]
    async with open_database(Settings(database_url=url, database_timeout_s=30)) as database:
        async with stuck(table.server, [locked]):
            saving = asyncio.create_task(PostgresProjections(database).save(batch))
            while not await database.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted"):
                await asyncio.sleep(0.01)
            assert ok(other.send(ROLL))["version"] == 2
        await saving


async def test_a_worker_takes_only_so_many_commands_at_once(start_server):
    server = start_server(max_pending_commands=20, database_timeout_s=PATIENT_S)
    table = Table(server)
    fights = [duel(table), duel(table)]
    assert await flood(server, fights, each=15, refusals=10) == {"taken": 20, "overloaded": 10}
    assert sum(fight.read()["version"] - 1 for fight in fights) == 20


async def test_a_node_that_freezes_inside_a_transaction_loses_its_locks(table):
    fight, url = duel(table), table.server.database_url
    async with open_database(Settings(database_url=url)) as database:
        with pytest.raises(Unavailable):
            async with database.transaction(timeout_s=1) as connection:
                await connection.execute("SELECT FROM fights WHERE id = $1 FOR UPDATE", fight.id)
                ok(fight.send(ROLL))  # This call blocks the loop, so no timeout of the holder's own can run.


def test_a_subscriber_that_stops_reading_costs_no_memory_and_holds_up_nobody(start_server):
    server = start_server(rate_limit=0)
    table = Table(server)
    crowd = [fighter(f"c{number}", position=divmod(number, 12)) for number in range(100)]
    fight, process = table.fight("elona", crowd), psutil.Process(server.process.pid)
    request = f"GET {fight.path}/stream?after=1&view=true HTTP/1.1\r\nHost: test\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as stalled, fight.stream(after=1) as messages:
        stalled.sendall(f"{request}Authorization: Bearer {table.gm.token}\r\n\r\n".encode())
        before, unread_bytes = process.memory_info().rss, 0
        view_bytes = len(table.gm.get(fight.path).content)
        while unread_bytes < 60 * MIB:
            assert ok(fight.send(ROLL)) == next(messages)
            unread_bytes += view_bytes
        assert process.memory_info().rss - before < 20 * MIB

        head = fight.read()["version"]
        ids = (int(line[3:]) for line in stalled.makefile("rb") if line.startswith(b"id:"))
        assert [next(ids) for _ in range(2, head + 1)] == list(range(2, head + 1))


def test_a_database_that_refuses_connections_gets_a_503_until_it_is_back(start_server, postgres_url):
    server = start_server(database_timeout_s=600)  # so that no answer here comes from a timeout
    fight = duel(Table(server))
    ((name,),) = sql(server.database_url, "SELECT current_database()")
    sql(postgres_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    sql(postgres_url, "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1", name)
    for answer in (fight.send(ROLL), fight.gm.get(fight.path), server.http.get("/readyz")):
        assert (answer.status_code, answer.headers["retry-after"]) == (503, "1")
    assert server.http.get("/healthz").status_code == 200

    sql(postgres_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    wait_until(server.is_ready)
    assert ok(fight.send(ROLL))["version"] == 2
