"""The feed over server-sent events, and on Redis."""

import hashlib
import json
import shutil
import subprocess
from itertools import islice

import pytest
from httpx_sse import connect_sse

from tests.api.server.sheets import duel, problem, roll, sheet
from tests.support.client import Table, ok


def events_of(fight, seat, headers=None, **params):
    path = f"{fight.path}/stream"
    return connect_sse(seat.server.http, "GET", path, headers=seat.headers | (headers or {}), params=params)


def messages(source):
    return (message for message in source.iter_sse() if message.data)


def play_to_the_end(fight):
    while (view := fight.read())["status"] == "running":
        actor = view["turn"]["actors"][0]
        attack = {"type": "DeclareAttack", "actor": actor, "target": "a" if actor == "b" else "b"}
        if not fight.send(attack).is_success:
            fight.do("EndTurn", actor=actor)


@pytest.mark.skipif(not shutil.which("redis-cli"), reason="redis-cli is not installed")
def test_a_stream_and_redis_cli_both_watch_a_whole_fight(server, table):
    fighters = [
        sheet(id, side, x, hp=5, skills={"tactics": 80})
        for id, side, x in (("a", "friendly", 0), ("b", "hostile", 1))
    ]
    fight, spectator = table.fight("elona", fighters), table.seat("spectator")
    scheme, _, path = server.redis_url.partition("://")
    address = ["-s", path] if scheme == "unix" else ["-u", server.redis_url]
    command = ["redis-cli", *address, "--raw", "SUBSCRIBE", f"ransen:fight:{fight.id}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as cli, fight.stream(spectator, after=1) as feed:
        try:
            assert next(cli.stdout).strip() == b"subscribe"
            fight.do("StartFight")
            play_to_the_end(fight)
            public = fight.commits(spectator)[1:]
            published = (json.loads(line) for line in cli.stdout if line.startswith(b"{"))
            assert list(islice((each for each in published if each["version"] > 1), len(public))) == public
        finally:
            cli.kill()
        assert list(islice(feed, len(public))) == public
    assert fight.read()["winner"] in ("friendly", "hostile")


def test_with_no_cursor_a_stream_opens_with_a_snapshot(table):
    fight = duel(table)
    with events_of(fight, table.gm) as source:
        feed = messages(source)
        snapshot = next(feed)
        assert (snapshot.event, snapshot.id, snapshot.json()) == ("snapshot", "2", fight.read())
        receipt = ok(fight.send(roll()))
        commit = next(feed)
        assert (commit.event, commit.id, commit.json()) == ("message", "3", receipt)


def test_last_event_id_comes_before_the_cursor_in_the_url(table):
    fight = duel(table)
    ok(fight.send(roll()))
    with events_of(fight, table.gm, {"Last-Event-ID": "2"}, after=0) as source:
        assert next(messages(source)).id == "3"
    path = f"{fight.path}/stream"
    assert problem(table.gm.request("GET", path, {"Last-Event-ID": "x"})) == (400, "malformed")
    assert problem(table.gm.get(path, after=4)) == (404, "no_such_version")


def test_each_message_can_carry_the_view_after_its_commit(table):
    player = table.seat()
    fight = duel(table, player)
    with fight.stream(player, after=0, view=True) as feed:
        fight.do("EndTurn", actor="hero")
        assert [message["view"] for message in islice(feed, 3)] == [
            fight.read(by=player, at=at) for at in (1, 2, 3)
        ]


def test_a_player_can_recompute_the_chain_from_proofs(table):
    fight, head = duel(table), bytes(32)
    for commit in fight.read("/commits", table.seat(), proof=True)["commits"]:
        public = hashlib.sha256(commit["proof"]["public"].encode()).digest()
        head = hashlib.sha256(head + public + bytes.fromhex(commit["proof"]["full_digest"])).digest()
        assert head.hex() == commit["hash"]
    assert head.hex() == fight.read()["hash"]


def test_another_node_relays_commits_as_redis_wakes_it(table, twin):
    fight = duel(table)
    with fight.stream(table.gm.on(twin), after=2) as feed:
        for _ in range(5):
            assert ok(fight.send(roll())) == next(feed)


def test_a_node_that_redis_does_not_reach_relays_commits_and_ends_a_revoked_stream(table, strict_node):
    fight, player = duel(table), table.seat()
    with events_of(fight, player.on(strict_node), after=2) as source:
        feed = messages(source)
        versions = [str(ok(fight.send(roll()))["version"]) for _ in range(5)]
        assert [message.id for message in islice(feed, 5)] == versions
        ok(table.gm.delete(f"{table.path}/seats/{player.id}"))
        assert [(message.event, message.json()["status"]) for message in feed] == [("end", 401)]


def test_a_quiet_stream_has_heartbeats_and_a_seat_has_few_streams(strict_node):
    table = Table(strict_node)
    fight = duel(table)
    with events_of(fight, table.gm, after=2) as source:
        lines = filter(None, source.response.iter_lines())
        assert list(islice(lines, 3)) == [": alive"] * 3
        assert problem(table.gm.get(f"{fight.path}/stream")) == (429, "too_many_streams")
