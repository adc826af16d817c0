"""Two real nodes, while the processes that they depend on are hurt."""

import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from redis import Redis

from tests.faults.cluster import Cluster
from tests.faults.run import fault_run
from tests.support.client import Table, ok
from tests.support.fights import ROLL, duel
from tests.support.server import Server, wait_until


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


def test_a_short_fault_run_breaks_no_promise(tmp_path):
    with Cluster(tmp_path) as cluster:
        counts, violations = fault_run(cluster, commands=1000, faults=11, seed=1, longest_freeze_s=1)
    assert +violations == {}
    assert counts["accepted"] >= 1000
    assert counts["retries"] and counts["refused"] and counts["reconnects"]


def test_while_redis_is_frozen_and_restarted_another_nodes_feed_has_each_commit(cluster):
    first, second = cluster.nodes
    fight = duel(Table(first))

    def arrives():
        assert ok(fight.send(ROLL)) == next(messages)
        return True

    with fight.stream(fight.gm.on(second), after=1) as messages:
        assert arrives()
        with cluster.redis.frozen():
            assert arrives() and arrives()
        cluster.redis.end(signal.SIGKILL)
        assert arrives()

        # The feed's timer would hide a node that had gone deaf or mute, so Redis itself is asked.
        channel = f"ransen:fight:{fight.id}"
        with Redis.from_url(first.redis_url) as redis, redis.pubsub() as outsider:
            wait_until(lambda: redis.pubsub_numsub(channel)[0][1] == 1)
            outsider.subscribe(channel)
            wait_until(
                lambda: arrives() and outsider.get_message(ignore_subscribe_messages=True, timeout=0.1)
            )


def test_while_postgres_is_frozen_every_call_gets_a_503_and_then_all_goes_on(cluster):
    node = cluster.nodes[0]
    fight = duel(Table(node))
    with fight.stream(after=1) as messages:
        with cluster.postgres.frozen(), ThreadPoolExecutor(40) as threads:
            calls = [threads.submit(fight.send, ROLL, key=f"key {number}") for number in range(30)]
            calls += [threads.submit(fight.gm.get, path) for path in (fight.path, "/readyz")]
            answers = [call.result() for call in calls]
            assert node.http.get("/healthz").status_code == 200
        assert {(answer.status_code, answer.headers["retry-after"]) for answer in answers} == {(503, "1")}

        cluster.wait_until_whole()
        versions = [ok(fight.send(ROLL, key=f"key {number}"))["version"] for number in range(30)]
        assert sorted(versions) == [next(messages)["version"] for _ in versions] == list(range(2, 32))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_sigterm_stops_a_node_and_its_workers_with_a_stream_open_and_postgres_frozen(cluster, tmp_path):
    urls = {"database_url": cluster.database_url, "redis_url": cluster.nodes[0].redis_url}
    with Server(tmp_path, workers=2, **urls) as node:
        fight = duel(Table(node))
        workers = psutil.Process(node.process.pid).children()
        with fight.stream(after=1) as messages, cluster.postgres.frozen():
            node.stop()  # It returns while the client is still connected, and Postgres still frozen.
            wait_until(lambda: not any(map(is_alive, workers)))
            assert [message["code"] for message in messages] == ["stopping"]
