"""A fork is the GM's until it is shared, and is marked as a fork."""

import json

import pytest

from tests.api.server.feeds.test_table_feed import events_of
from tests.support.client import Fight, ok
from tests.support.served import fights_of

READS = [
    "",
    "/origin",
    "/grid",
    "/initiative",
    "/log",
    "/commits",
    "/stream",
    "/statistics",
    "/export?audience=table",
]


def listed_for(served, seat):
    return [fight["id"] for fight in ok(seat.get(f"{served.table.path}/fights"))["fights"]]


def test_to_a_player_a_fork_does_not_exist_until_it_is_shared(served):
    fork, player = served.fork(), served.player
    fork.do("SetHp", combatant=served.friend, hp=1, reason="What if")
    roll = {"type": "RollDice", "formula": "1D6"}

    refused = [player.request("GET", fork.path + part) for part in READS]
    refused += [player.post(fork.path + part, roll) for part in ("/commands", "/preview")]
    assert {(each.status_code, each.json()["code"]) for each in refused} == {(404, "not_found")}
    assert listed_for(served, player) == [served.fight.id]
    assert ok(player.get(f"{served.table.path}/rulings", fight=fork.id))["entries"] == []
    assert player.post(f"{fork.path}/share", {}).status_code == 403

    ok(served.gm.post(f"{fork.path}/share", {}))

    assert ok(player.post(f"{fork.path}/commands", roll))["version"] == fork.read()["version"]
    assert listed_for(served, player) == [served.fight.id, fork.id]
    assert fork.read("/origin", player)["shared"] is True


def test_a_fork_is_marked_as_one_and_can_be_shared_from_the_start(served):
    private, shared = served.fork(), served.fork(shared=True)

    assert [(each["origin"], each["shared"]) for each in fights_of(served.table)] == [
        ("live", True),
        ("fork", False),
        ("fork", True),
    ]
    assert private.read("/origin") == {"origin": "fork", "parent": served.fight.id, "shared": False}
    assert served.player.get(f"{shared.path}/transcript").text.splitlines()[0].endswith("(fork)")


def test_the_tables_stream_tells_the_gm_of_a_fork_when_it_is_made_and_a_player_when_it_is_shared(served):
    fork = served.fork()
    second = served.fork(shared=True)
    ok(served.gm.post(f"{fork.path}/share", {}))
    last = served.fork(shared=True)

    for seat, expected in ((served.gm, [fork, second, last]), (served.player, [second, fork, last])):
        headers = {"Authorization": f"Bearer {seat.token}"}
        with events_of(seat.server, f"{served.table.path}/stream", headers, after=1) as events:
            assert [json.loads(next(events).data)["id"] for _ in expected] == [each.id for each in expected]


def test_a_forks_chat_lines_say_that_it_is_a_fork(served):
    fork = served.fork()
    live = served.fight.read("/log")["entries"][0]["chat"]
    assert fork.read("/log")["entries"][0]["chat"] == live.replace("▶ #1 ", "▶ #1 (fork) ")
    assert fork.read("/commits/1/explanation", lang="ja")["chat"].startswith("▶ #1 （分岐） ")


@pytest.mark.parametrize("origin", ["fork", "import"])
def test_what_the_party_learns_in_a_copy_stays_out_of_the_tables_other_fights(table, origin):
    common = {"hp": 10, "move_m": 9}
    sheets = [
        {"id": "sage", "side": "friendly", "pc": True, "position": [1, 1], "lore": 3, **common},
        {"id": "eel", "kind": "eel", "side": "hostile", "position": [5, 5], "fame": 9, **common},
    ]

    def checks_lore(fight):
        return "LoreChecked" in [event["type"] for event in fight.do("StartFight")["events"]]

    live = table.fight("sword-world", sheets)
    if origin == "fork":
        copy = table.gm.post(f"{live.path}/forks", {})
    else:
        export = table.gm.get(f"{live.path}/export").content
        copy = table.gm.request("POST", f"{table.path}/imports", content=export)

    assert checks_lore(Fight(ok(copy)["id"], table.gm))
    assert checks_lore(live)
    assert not checks_lore(table.fight("sword-world", sheets))
