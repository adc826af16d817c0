"""`ransen serve` as an operator meets it, on its embedded Postgres and Redis."""

import re
import socket
import stat
from datetime import UTC, datetime, timedelta

import httpx
import psutil
import pytest

from ransen.services.access.auth import link_token
from tests.support.backends import sql
from tests.support.client import Table, ok
from tests.support.server import Server, free_port, ransen, wait_until


def descendants(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def have_ended(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(is_alive, processes))


def test_a_start_prints_a_link_that_only_creates_tables_and_never_the_admin_token(tmp_path):
    with Server(tmp_path, "--public-url", "https://table.example/", admin_token=None) as server:
        file = tmp_path / "data" / "admin-token"
        server.admin_token = ransen("token", "--data-dir", tmp_path / "data").stdout.strip()
        table = Table(server)
        assert server.admin_token == file.read_text().strip()
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert str(file) in server.output
        link = re.search(r"https://table.example/#admin=(\w+)\n", server.output)[1]
        stale = link_token(server.admin_token, datetime.now(UTC).date() - timedelta(days=2))

        def status(method, token):
            headers = {"Authorization": f"Bearer {token}"}
            body = {"name": "Friday"} if method == "POST" else None
            return httpx.request(method, f"{server.url}/v1/tables", json=body, headers=headers).status_code

        assert [status("POST", link), status("GET", link), status("POST", stale)] == [201, 401, 401]

        children = descendants(server)
        assert server.stop() == 0
        assert have_ended(children)
        server.start()
        assert server.admin_token not in server.output + server.log
        assert ok(table.gm.get("/v1/me"))["table"] == table.id


def test_a_database_that_cannot_be_reached_is_named_without_its_password(tmp_path, redis_url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        for url in (f"postgresql://ransen:hunter2@{place}/ransen", f"postgresql://ransen:hunter2/@{place}"):
            result = ransen(
                "serve", port=free_port(), data_dir=tmp_path, database_url=url, redis_url=redis_url
            )
            assert result.returncode == 1
            assert "RANSEN_DATABASE_URL" in result.stderr
            assert "hunter2" not in result.stderr
            assert "Traceback" not in result.stderr


def test_a_database_user_without_rights_is_told_so(postgres_url, database_url):
    sql(postgres_url, "CREATE ROLE guest LOGIN PASSWORD 'guest'")
    result = ransen("rebuild", database_url=re.sub("//.*@", "//guest:guest@", database_url))
    assert "may not create tables" in result.stderr


@pytest.mark.parametrize("workers", [1, 2])
def test_a_killed_server_leaves_no_orphan_and_starts_again_with_its_data(tmp_path, workers):
    with Server(tmp_path, workers=workers) as server:
        table = Table(server)
        children = descendants(server)
        server.restart()
        wait_until(lambda: have_ended(children), timeout_s=10)
        assert ok(table.gm.get("/v1/me"))["table"] == table.id


def test_workers_that_are_still_starting_free_the_port_when_their_server_is_killed(
    tmp_path, database_url, redis_url
):
    with Server(tmp_path, workers=2, database_url=database_url, redis_url=redis_url) as server:
        server.stop()
        server.launch()
        wait_until(lambda: len(descendants(server)) > 2)  # the workers, and Python's resource tracker
        children = descendants(server)
        server.restart()
        wait_until(lambda: have_ended(children), timeout_s=10)
        assert ok(Table(server).gm.get("/v1/me"))["role"] == "gm"


def test_a_killed_embedded_database_is_started_again(tmp_path):
    with Server(tmp_path) as server:
        table = Table(server)
        children = psutil.Process(server.process.pid).children()
        for child in children:
            child.kill()
        wait_until(lambda: table.gm.get(f"{table.path}/seats").status_code == 200)
        wait_until(lambda: len(psutil.Process(server.process.pid).children()) == len(children))


def test_the_embedded_servers_open_no_port_and_only_private_sockets(tmp_path):
    deep = tmp_path / ("a folder too long for a socket, " * 3).strip()
    deep.mkdir(mode=0o755)
    with Server(tmp_path, data_dir=deep) as server:
        assert [child.net_connections("inet") for child in psutil.Process(server.process.pid).children()] == [
            [],
            [],
        ]
        assert stat.S_IMODE((deep / "postgres").stat().st_mode) == 0o700
        assert stat.S_IMODE((deep / "redis.sock").stat().st_mode) == 0o600

        second = ransen("serve", "--data-dir", deep, "--port", free_port())
        assert second.returncode == 1
        assert "Another Ransen is using" in second.stderr


def test_a_port_in_use_is_reported_before_anything_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = ransen("serve", "--port", taken.getsockname()[1], "--data-dir", tmp_path / "data")
    assert result.returncode == 1
    assert "Choose another --host or --port" in result.stderr
    assert not (tmp_path / "data").exists()


def test_data_of_a_postgres_that_is_not_installed_is_left_alone(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres" / "PG_VERSION").write_text("99\n")
    result = ransen("serve", "--data-dir", tmp_path, "--port", free_port())
    assert "Postgres 99, which made this data folder, was not found" in result.stderr
    assert [file.name for file in (tmp_path / "postgres").iterdir()] == ["PG_VERSION"]


def test_code_in_the_working_folder_is_never_imported(tmp_path, database_url, redis_url):
    for name in ("api", "multiprocessing"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    with Server(tmp_path, workers=2, database_url=database_url, redis_url=redis_url) as server:
        assert "shadowed" not in server.log
