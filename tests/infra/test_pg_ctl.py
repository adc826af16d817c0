"""The way that Postgres is started on Windows, run on this system."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest

from ransen.infra.embedded import postgres
from ransen.infra.embedded.folder import DataFolder
from tests.support.backends import sql
from tests.support.server import wait_until


def test_postgres_under_pg_ctl_is_restarted_if_it_dies_and_stops_with_us(tmp_path, monkeypatch):
    folder = DataFolder(tmp_path)
    account = postgres._account(folder.path / postgres.CLUSTER)
    # An unprivileged user may not be able to reach the Python that runs the tests.
    monkeypatch.setattr(sys, "executable", "/usr/bin/python3")
    try:
        read = [sys.executable, "-I", "-c", f"open({str(postgres.PG_CTL_SUPERVISOR)!r})"]
        subprocess.run(read, check=True, **account.popen_options())
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("the user that runs Postgres cannot reach the system's Python or this checkout")
    monkeypatch.setattr(postgres, "THROUGH_PG_CTL", True)
    pid_file = tmp_path / postgres.CLUSTER / "postmaster.pid"

    with postgres.embedded_postgres(folder, connections=23) as url:
        assert sql(url, "SHOW max_connections")[0][0] == "23"
        first = int(pid_file.read_text().split()[0])
        os.kill(first, signal.SIGQUIT)
        wait_until(lambda: (text := read_or_empty(pid_file)) and int(text.split()[0]) != first)
        wait_until(lambda: asyncio.run(postgres._has_database(url)))
    assert not pid_file.exists()


def read_or_empty(file):
    try:
        return file.read_text()
    except FileNotFoundError:
        return ""
