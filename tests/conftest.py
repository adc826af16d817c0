"""Fixtures that all tests share: real Postgres, real Redis, and real `ransen serve` processes."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support.backends import fresh_database, postgres_server, redis_server
from tests.support.client import Table
from tests.support.server import PATIENT_S, Server

pytest_plugins = [
    "tests.support.in_process",
    "tests.support.nodes",
    "tests.support.other_origins",
    "tests.support.served",
]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres_url(tmp_path_factory):
    with postgres_server(tmp_path_factory.mktemp("postgres")) as url:
        yield url


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("redis")) as url:
        if url is None:
            pytest.skip("no Redis on this machine")
        yield url


@pytest.fixture
def database_url(postgres_url):
    """An empty database for this test alone."""
    with fresh_database(postgres_url) as url:
        yield url


@pytest.fixture(scope="session")
def server(postgres_url, redis_url, tmp_path_factory):
    """One server for all tests that neither stop it nor need settings of their own. It has no rate limit."""
    with fresh_database(postgres_url) as url:
        folder = tmp_path_factory.mktemp("server")
        # At low priority, a simulation would get no time beside other tests.
        settings = {"rate_limit": 0, "simulation_low_priority": False, "simulation_workers": 2}
        # Tests hold commands behind locks for as long as they need, and a busy disk can stall a commit.
        settings |= {"database_timeout_s": PATIENT_S}
        with Server(folder, database_url=url, redis_url=redis_url, **settings) as shared:
            yield shared


@pytest.fixture
def table(server):
    return Table(server)


@pytest.fixture
def start_server(database_url, redis_url, tmp_path_factory):
    """Starts servers with the given settings. Those of one test share a database, as nodes do."""
    with ExitStack() as servers:

        def start(*arguments, **overrides):
            chosen = {"database_url": database_url, "redis_url": redis_url, **overrides}
            return servers.enter_context(Server(tmp_path_factory.mktemp("server"), *arguments, **chosen))

        yield start


@pytest.fixture(scope="session")
def shared_data():
    """Others' test files, which are kept beside the repository and not in it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside test files in ../shared/data are absent")
    return folder


@pytest.fixture(scope="module")
def chromium():
    if (executable := shutil.which("chromium")) is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)
