"""Clients that vanish leave nothing behind. The app runs in this process, where its tasks can be counted."""

import asyncio
import json
import socket

import uvicorn

from ransen.api.server.app import create_app
from ransen.infra.settings import Settings
from tests.api.server.sheets import hero


async def settles(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.02)


async def test_two_hundred_aborted_streams_give_back_their_tasks_and_subscriptions(database_url, redis_url):
    settings = Settings(database_url=database_url, redis_url=redis_url, max_streams=200, rate_limit=0)
    app = create_app(settings, asyncio.Event())
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, interface="asgi3"))
    listener = socket.create_server(("127.0.0.1", 0))
    serving = asyncio.create_task(server.serve([listener]))
    await settles(lambda: server.started)
    services = app.state["services"]
    gm, token = await services.tables.create("Table")
    body = {"ruleset": "elona", "name": "Fight", "map": {"width": 3, "height": 3}, "combatants": [hero()]}
    fight = await services.creation.create(gm, json.dumps(body).encode())
    request = f"GET /v1/fights/{fight.id}/stream HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n\r\n"
    await asyncio.sleep(0.2)
    tasks = len(asyncio.all_tasks())

    writers = []
    for number in range(200):
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(request.encode())
        if number % 2:
            await reader.readuntil(b"snapshot")
            writers.append(writer)
        else:  # before any answer
            writer.close()
    assert len(services.streams) >= 100
    for writer in writers:
        writer.transport.abort()

    await settles(lambda: (len(services.streams), len(services.feeds)) == (0, 0))
    await settles(lambda: services.ports.bus._listeners == {})
    await settles(lambda: len(asyncio.all_tasks()) <= tasks)
    await settles(lambda: services.ports.tables._database._callers == 0)
    server.should_exit = True
    await serving
