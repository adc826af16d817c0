"""`/readyz` fails whenever commands would, even though Postgres still answers."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.backends import sql
from tests.support.client import Table, ok
from tests.support.fights import ROLL, duel
from tests.support.server import RANSEN, Server, wait_until


def test_a_server_on_a_full_disk_is_not_ready_until_there_is_room(tmp_path):
    disk = tmp_path / "data"
    disk.mkdir()
    # Only the server sees this small disk, which is in a mount namespace of its own.
    mount = 'mount -t tmpfs -o size=120m,mode=700 none "$0"; exec "$@"'
    on_small_disk = ["unshare", "--mount", "sh", "-ec", mount, disk]
    if (
        not shutil.which("unshare")
        or subprocess.run([*on_small_disk, "true"], capture_output=True).returncode
    ):
        pytest.skip("needs root, to mount a small disk")
    with Server(tmp_path, program=[*on_small_disk, RANSEN], rate_limit=0) as server:
        fight = duel(Table(server))
        filler = Path(f"/proc/{server.process.pid}/root{disk}/filler")
        with filler.open("wb", buffering=0) as file, pytest.raises(OSError, match="No space"):
            for _ in range(121 * 16):
                file.write(bytes(65_536))
        wait_until(lambda: fight.send(ROLL).status_code == 503)
        assert server.http.get("/readyz").status_code == 503
        assert "disk is full" in server.http.get("/readyz").json()["detail"]
        assert server.http.get("/healthz").status_code == 200
        for _ in range(5):
            fight.send(ROLL)
        assert server.log.count("DiskFullError") == 1

        filler.unlink()
        wait_until(server.is_ready)
        ok(fight.send(ROLL))


def test_a_server_on_a_read_only_database_is_not_ready(start_server, postgres_url):
    server = start_server()
    name = sql(server.database_url, "SELECT current_database()")[0][0]
    sql(postgres_url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    sql(postgres_url, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1", name)
    wait_until(lambda: not server.is_ready() and "ReadOnlySQLTransactionError" in server.log)
    assert not server.is_ready()
