"""What a row runs on: a fresh database, our server, others' servers, and recorded fights put in place."""

import os
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

import psutil
from msgspec.structs import replace

from ransen.api.wiring import open_services
from ransen.domain.table.seats import Seat, SeatRole
from ransen.domain.table.table import PlaySession, Table
from ransen.infra.settings import Settings
from ransen.services.base.ids import hash_token
from ransen.services.base.records import Page
from tests.bench.load import request
from tests.bench.recording import GM, PLAYER
from tests.support.backends import fresh_database, sql
from tests.support.server import Server, free_port, wait_until

ROOT = Path(__file__).parents[2]
TABLE = "bench"
# The limiter runs, but is never what is measured.
NO_LIMIT = {"rate_limit": 10**6, "rate_burst": 10**6, "gm_rate_limit": 10**6, "max_streams": 2000}


class Stage:
    """A seat's token is its id."""

    def __init__(self, services, server, seat):
        self.services, self.server, self.gm = services, server, seat
        self.port = server.port

    async def install(self, recording, version):
        """A new fight that has been played as recorded, up to a version."""

        async def pages():
            for start in range(0, version, 1000):
                yield Page([step.commit for step in recording.steps[start : min(start + 1000, version)]])

        fight = await self.services.creation.new_record(self.gm, recording.ruleset_id, "Benchmark")
        fight = replace(fight, master_key=recording.master_key)
        await self.services.creation.store(fight, self.gm, None, pages())
        # Or the server would load the fight for its projections, in the middle of some measurement.
        await self.services.projector.project_noted()
        self.services.fights.forget(fight.id)
        return fight.id

    def resident_mib(self):
        return resident_mib(self.server.process)

    @contextmanager
    def other(self, factory, **variables):
        """Another ASGI app on the same uvicorn, Postgres and Redis; gives its port and process."""
        port = free_port()
        options = ["--port", str(port), "--no-access-log", "--log-level", "warning", "--no-proxy-headers"]
        urls = {"PEER_DATABASE_URL": self.server.database_url, "PEER_REDIS_URL": self.server.redis_url}
        command = [sys.executable, "-m", "uvicorn", "--factory", factory, "--no-server-header", *options]
        with subprocess.Popen(command, cwd=ROOT, env=os.environ | urls | variables) as process:
            try:
                wait_until(lambda: _listens(port))
                yield port, process
            finally:
                process.kill()


def resident_mib(process):
    return psutil.Process(process.pid).memory_info().rss / 2**20


def cpu_s(pid):
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


def commands(fight_id, steps, route="commands"):
    path = f"/v1/fights/{fight_id}/{route}"
    return [request("POST", path, step.sender.seat, step.body, uuid4()) for step in steps]


def read(path):
    return request("GET", path, GM.seat)


class Backends:
    def __init__(self, folder, postgres_url, redis_url, scale):
        self.folder, self.postgres_url, self.redis_url, self.scale = folder, postgres_url, redis_url, scale

    def scaled(self, count):
        return max(1, round(count * self.scale))

    @asynccontextmanager
    async def stage(self, flush_delay_us=0):
        async with AsyncExitStack() as stack:
            url = stack.enter_context(fresh_database(self.postgres_url))
            [[name]] = sql(url, "SELECT current_database()")
            for setting in (f"commit_delay = {flush_delay_us}", "commit_siblings = 0"):
                sql(url, f"ALTER DATABASE {name} SET {setting}")
            server = Server(self.folder, database_url=url, redis_url=self.redis_url, **NO_LIMIT)
            stack.enter_context(server)
            services = await stack.enter_async_context(open_services(Settings(database_url=url)))
            gm, player = (
                Seat(s.seat, TABLE, s.name, SeatRole(s.role), hash_token(s.seat)) for s in (GM, PLAYER)
            )
            table = Table(TABLE, "Benchmark", PlaySession(TABLE, "", datetime.now(UTC)))
            await services.ports.tables.create(table, gm)
            await services.ports.tables.add_seat(player)
            yield Stage(services, server, gm)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
