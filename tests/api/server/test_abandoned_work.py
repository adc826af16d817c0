"""Costly requests whose clients hang up are never worked on. The app runs in this process, to be watched."""

import asyncio
import socket
import threading

import httpx
import uvicorn

from ransen.api.server.app import create_app
from ransen.api.server.routes.fights import commands
from ransen.infra.settings import Settings
from tests.api.server.feeds.test_vanishing_clients import settles


async def test_a_busy_table_holds_up_no_other_and_its_abandoned_requests_are_dropped(
    database_url, monkeypatch
):
    worked_on, gate = [], threading.Event()
    monkeypatch.setattr(commands, "legal_actions", lambda _r, _s, actor, _c: worked_on.append(actor) or {})
    app = create_app(Settings(database_url=database_url), asyncio.Event())
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, interface="asgi3"))
    listener = socket.create_server(("127.0.0.1", 0))
    serving = asyncio.create_task(server.serve([listener]))
    await settles(lambda: server.started)
    services = app.state["services"]
    work, setup = services.ports.work, services.rulesets["elona"].demo.creation
    client = httpx.AsyncClient(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", trust_env=False)

    async def new_table():
        gm, token = await services.tables.create("Table")
        path = f"/v1/fights/{(await services.creation.create(gm, setup)).id}/actions"
        return gm.table, lambda actor: client.get(
            f"{path}?actor={actor}", headers={"Authorization": f"Bearer {token}"}
        )

    try:
        (busy, ask_busy), (_, ask_other) = await new_table(), await new_table()
        blocking = asyncio.create_task(work.run(busy, gate.wait))
        leaving = [asyncio.create_task(ask_busy("abandoned")) for _ in range(10)]
        staying = asyncio.create_task(ask_busy("kept"))
        await settles(lambda: len(work._queues.get(busy, ())) == 12)
        assert (await ask_other("other")).status_code == 200
        for request in leaving:
            request.cancel()
        await settles(lambda: sum(job.result.done() for job in work._queues[busy]) == 10)
        gate.set()
        await blocking
        assert (await staying).status_code == 200
        assert worked_on == ["other", "kept"]
    finally:
        gate.set()
        await client.aclose()
        server.should_exit = True
        await serving
