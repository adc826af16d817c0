"""Webhooks, from real servers to a receiver on loopback."""

import json
from datetime import UTC, datetime, timedelta

import pytest
import standardwebhooks

from ransen.infra.webhooks.sender import retry_after_s
from ransen.services.webhooks.dispatcher import backoff_s
from tests.support.backends import fresh_database
from tests.support.client import Fight, Seat, Table, ok
from tests.support.sample_fights import roll, sample_fight
from tests.support.server import Server, wait_until


@pytest.fixture(scope="module")
def nodes(postgres_url, redis_url, tmp_path_factory):
    with fresh_database(postgres_url) as url:
        settings = {"database_url": url, "redis_url": redis_url, "webhook_allow_private": True}
        with (
            Server(tmp_path_factory.mktemp("a"), **settings) as first,
            Server(tmp_path_factory.mktemp("b"), **settings) as second,
        ):
            yield first, second


@pytest.fixture
def hooked(nodes):
    """A table, whose webhooks do not outlive their receiver."""
    table = Table(nodes[0])
    yield table
    for webhook in webhooks(table):
        ok(table.gm.delete(f"{table.path}/webhooks/{webhook['id']}"))


def register(table, url, **fields):
    return ok(table.gm.post(f"{table.path}/webhooks", {"url": url, **fields}))


def webhooks(table):
    return ok(table.gm.get(f"{table.path}/webhooks"))["webhooks"]


def test_each_audience_gets_its_own_commits_signed_from_registration_on(hooked, receiver):
    fight, player = sample_fight(hooked), hooked.seat()
    secrets = {
        "/gm": register(hooked, f"{receiver.url}/gm", audience="gm")["secret"],
        "/default": register(hooked, f"{receiver.url}/default")["secret"],
    }
    roll(fight, secret=True)
    later = sample_fight(hooked)

    for message in receiver.wait_for(4):
        data = standardwebhooks.Webhook(secrets[message.path]).verify(message.body, message.headers)["data"]
        source = {fight.id: fight, later.id: later}[data["fight"]]
        assert data["commit"] == source.commits(by=None if message.path == "/gm" else player)[-1]
    assert (receiver.versions(fight), receiver.versions(later)) == ([2, 2], [1, 1])
    assert len({message.headers["webhook-id"] for message in receiver.received}) == 4


def test_a_failed_message_is_sent_again_after_a_delay_and_holds_back_the_rest(hooked, receiver):
    fight = sample_fight(hooked)
    register(hooked, receiver.url)
    receiver.statuses, receiver.prompt_answers = [204, 500], 2
    receiver.open.clear()  # The failure shows only until the retry is answered.
    roll(fight, times=3)
    failing = wait_until(lambda: [each for each in webhooks(hooked) if each["failures"]])[0]
    assert (failing["pending"], failing["last_error"]) == (2, "The receiver answered 500.")

    receiver.open.set()
    _, failed, again, _ = receiver.wait_for(4)
    assert receiver.versions(fight) == [2, 3, 3, 4]
    assert (again.headers["webhook-id"], again.body) == (failed.headers["webhook-id"], failed.body)
    assert again.at_s - failed.at_s >= 0.8
    assert wait_until(lambda: [each for each in webhooks(hooked) if not each["pending"]])[0]["failures"] == 0


@pytest.mark.parametrize(("asked", "hours"), [("7200", 2), ("9" * 400, 24)], ids=["two hours", "for ever"])
def test_retry_after_postpones_the_next_attempt_by_up_to_a_day(hooked, receiver, asked, hours):
    fight = sample_fight(hooked)
    register(hooked, receiver.url)
    receiver.statuses, receiver.answer_headers = [429], {"Retry-After": asked}
    roll(fight)
    retry_at = wait_until(lambda: webhooks(hooked)[0]["retry_at"])
    made_at = datetime.fromisoformat(fight.commits()[-1]["at"])
    assert round((datetime.fromisoformat(retry_at) - made_at) / timedelta(hours=1)) == hours


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("Fri, 01 Jan 2027 00:01:30 GMT", 90),
        ("Fri Jan  1 00:01:30 2027", 90),
        ("Thu, 31 Dec 2026 00:00:00 GMT", 0),
        *[(text, 0) for text in ("", "-5", "nan", "soon", "²")],
    ],
)
def test_retry_after_is_read_as_seconds_or_as_a_date(header, seconds):
    assert retry_after_s(header, datetime(2027, 1, 1, tzinfo=UTC)) == seconds


def test_the_delay_doubles_up_to_an_hour():
    for failures, ceiling_s in [(0, 1), (1, 2), (5, 32), (12, 3600), (10_000, 3600)]:
        assert 0.8 * ceiling_s <= backoff_s(failures) <= ceiling_s


def test_two_nodes_deliver_each_commit_once_and_in_order(nodes, hooked, receiver):
    fight = sample_fight(hooked)
    register(hooked, receiver.url)
    receiver.delay_s = 0.02
    for _ in range(20):
        for node in nodes:
            roll(Fight(fight.id, hooked.gm.on(node)))
    wait_until(lambda: not webhooks(hooked)[0]["pending"])
    assert receiver.versions(fight) == list(range(2, 42))


def test_a_receiver_that_is_gone_pauses_its_webhook_until_the_gm_resumes_it(hooked, receiver):
    fight = sample_fight(hooked)
    created = register(hooked, receiver.url)
    receiver.statuses = [410]
    roll(fight, times=2)
    wait_until(lambda: webhooks(hooked)[0]["paused"])
    ok(hooked.gm.post(f"{hooked.path}/webhooks/{created['id']}/resume"))
    receiver.wait_for(3)
    assert receiver.versions(fight) == [2, 2, 3]


def test_revoking_a_token_stops_the_webhooks_that_it_registered(hooked, receiver):
    fight, second_gm = sample_fight(hooked), hooked.seat("gm")
    ok(second_gm.post(f"{hooked.path}/webhooks", {"url": f"{receiver.url}/revoked", "audience": "gm"}))
    register(hooked, f"{receiver.url}/kept")
    ok(hooked.gm.post(f"{hooked.path}/seats/{second_gm.id}/token"))
    roll(fight)
    wait_until(lambda: not webhooks(hooked)[1]["pending"])
    assert [message.path for message in receiver.received] == ["/kept"]
    assert [each["paused"] for each in webhooks(hooked)] == [True, False]


def test_a_table_has_at_most_ten_and_cannot_touch_another_tables(nodes, hooked, receiver):
    first, *_ = [register(hooked, receiver.url) for _ in range(10)]
    assert (
        hooked.gm.post(f"{hooked.path}/webhooks", {"url": receiver.url}).json()["code"] == "too_many_webhooks"
    )
    other = Table(nodes[0])
    assert other.gm.delete(f"{other.path}/webhooks/{first['id']}").status_code == 404
    assert hooked.seat().get(f"{hooked.path}/webhooks").status_code == 403


def test_another_node_takes_over_from_one_that_was_killed_in_mid_delivery(start_server, receiver):
    # These timeouts make up the lease, which has to run out.
    settings = {"webhook_allow_private": True, "webhook_timeout_s": 3, "database_timeout_s": 3}
    nodes = [start_server(**settings) for _ in range(2)]
    hooked = Table(nodes[0])
    fight = sample_fight(hooked)
    register(hooked, receiver.url)
    receiver.open.clear()
    roll(fight, times=2)
    receiver.wait_for(1)
    nodes[0].kill()
    receiver.open.set()
    hooked.gm = Seat(nodes[1], hooked.gm.token)
    wait_until(lambda: not webhooks(hooked)[0]["pending"], timeout_s=60)
    assert receiver.versions(fight) in ([2, 2, 3], [2, 3])  # by which node held the lease


def test_by_default_a_loopback_address_is_refused(table, receiver):
    refusal = table.gm.post(f"{table.path}/webhooks", {"url": receiver.url})
    assert (refusal.status_code, refusal.json()["code"]) == (422, "destination_refused")
    assert webhooks(table) == []


def test_a_private_fork_reaches_the_tables_webhook_only_once_it_is_shared(hooked, receiver):
    fight = sample_fight(hooked)
    register(hooked, receiver.url)
    fork = Fight(ok(hooked.gm.post(f"{fight.path}/forks", {}))["id"], hooked.gm)
    roll(fork)
    roll(fight)
    receiver.wait_for(1)
    assert (receiver.versions(fight), receiver.versions(fork)) == ([2], [])

    ok(hooked.gm.post(f"{fork.path}/share", {}))

    origins = [json.loads(message.body)["data"]["origin"] for message in receiver.wait_for(3)]
    assert (origins, receiver.versions(fork)) == (["live", "fork", "fork"], [1, 2])


def test_a_refused_destination_is_explained_in_japanese(hooked):
    body, japanese = {"url": "no address"}, {"Accept-Language": "ja"}
    refused = hooked.gm.post(f"{hooked.path}/webhooks", body, headers=japanese)
    assert refused.json()["detail"].endswith("URL を指定してください。")
