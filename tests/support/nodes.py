"""More nodes on the shared server's database."""

import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def twin(server, tmp_path_factory):
    """A test may kill it, if it starts it again. It hears of others' commits in time only through Redis."""
    urls = {"database_url": server.database_url, "redis_url": server.redis_url}
    with Server(tmp_path_factory.mktemp("twin"), **urls, rate_limit=0, feed_check_s=600) as node:
        yield node


@pytest.fixture(scope="session")
def strict_node(server, tmp_path_factory):
    """It has tight limits, and shares no Redis with the others."""
    limits = {"max_streams": 1, "rate_limit": 1, "rate_burst": 3, "heartbeat_s": 0.05, "feed_check_s": 0.2}
    with Server(tmp_path_factory.mktemp("strict"), database_url=server.database_url, **limits) as node:
        yield node
