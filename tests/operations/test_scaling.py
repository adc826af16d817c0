"""Nodes and workers behind nginx, set up as the manual says, and Postgres behind PgBouncer."""

import json
import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from websockets.sync.client import connect

from ransen.infra.embedded.process import Account, Program, running
from tests.support.client import Table, ok
from tests.support.fights import ROLL, duel
from tests.support.server import free_port

MANUAL = Path(__file__).parents[2] / "docs" / "operations.md"


def installed(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(f"{name} is missing")


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, nodes):
    """Gives what a `Table` needs of a server."""
    port, certificate = free_port(), folder / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -subj /CN=test"
    making = [installed("openssl"), *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*making, "-out", certificate], cwd=folder, check=True, capture_output=True)

    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    ports = iter(node.port for node in nodes)
    site = re.sub(r":800\d", lambda _: f":{next(ports)}", site)
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace("/etc/ransen", str(folder))
    paths = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths} {site} }}")

    arguments = [installed("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    trust = ssl.create_default_context(cafile=certificate)
    with (
        running(Program("nginx", arguments, folder / "nginx.log", signal.SIGTERM), lambda: accepts(port)),
        httpx.Client(base_url=f"https://127.0.0.1:{port}", verify=trust, trust_env=False, timeout=60) as http,
    ):
        yield SimpleNamespace(http=http, admin_token=nodes[0].admin_token, port=port, trust=trust)


@contextmanager
def pgbouncer(folder, database_url):
    """It has fewer connections to Postgres than it has clients, so each transaction may get another one."""
    target = urlsplit(database_url)
    host = target.hostname or parse_qs(target.query)["host"][0]
    settings, account, port = folder / "pgbouncer.ini", Account(), free_port()
    settings.touch(mode=0o644)
    reachable = settings
    if os.geteuid() == 0:  # It refuses root, as Postgres does, and is handed its files open in the same way.
        opened = [os.open(path, os.O_RDONLY) for path in (settings, folder if target.hostname else host)]
        owner = os.fstat(opened[1]).st_uid or 65534
        account = Account(owner, owner, tuple(opened))
        reachable, host = f"/proc/self/fd/{opened[0]}", target.hostname or f"/proc/self/fd/{opened[1]}"
    login = f"user={target.username}" + (f" password={target.password}" if target.password else "")
    settings.write_text(
        f"[databases]\nransen = host={host} port={target.port or 5432} dbname={target.path[1:]} {login}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
    )
    arguments = [installed("pgbouncer"), reachable]
    program = Program("PgBouncer", arguments, folder / "pgbouncer.log", signal.SIGTERM, account)
    with running(program, lambda: accepts(port)):
        yield f"postgresql://ransen@127.0.0.1:{port}/ransen"
    for descriptor in account.folders:
        os.close(descriptor)


def roll_and_read(fight, key):
    version = ok(fight.send(ROLL, key=key))["version"]
    assert fight.read()["version"] >= version
    assert fight.read("/grid")["version"] >= version
    assert ok(fight.send(ROLL, key=key))["version"] == version
    return version


def test_any_worker_of_any_node_serves_any_request(start_server, database_url, tmp_path):
    with pgbouncer(tmp_path, database_url) as pooled:
        settings = {"database_url": pooled, "database_statement_cache": False}
        nodes = [start_server(workers=2, **settings), start_server(**settings)]
        with nginx(tmp_path, nodes) as proxy:
            table = Table(proxy)
            fight = duel(table)
            address = f"wss://127.0.0.1:{proxy.port}{fight.path}/socket?after=1"
            options = {"ssl": proxy.trust, "additional_headers": table.gm.headers, "proxy": None}
            with fight.stream(after=1) as messages, connect(address, max_queue=None, **options) as websocket:
                with ThreadPoolExecutor(8) as clients:
                    versions = sorted(
                        clients.map(lambda number: roll_and_read(fight, str(number)), range(80))
                    )
                assert versions == list(range(2, 82))
                assert [next(messages)["version"] for _ in versions] == versions
                frames = (frame for frame in map(json.loads, websocket) if frame["type"] == "commit")
                assert [next(frames)["commit"]["version"] for _ in versions] == versions

            counts = [commands_served(node) for node in nodes]
            assert sum(counts) == 160 and min(counts) > 0
            nodes[1].kill()
            assert [roll_and_read(fight, f"after {number}") for number in range(4)] == [82, 83, 84, 85]
            assert ok(table.gm.get(f"{table.path}/fights"))["fights"][0]["version"] == 85
        assert [line for node in nodes for line in node.log.splitlines() if '"error"' in line] == []
        nodes[0].stop()


def commands_served(node):
    return node.metric("ransen_request_seconds_count", route="/v1/fights/{fight}/commands", status="200")
