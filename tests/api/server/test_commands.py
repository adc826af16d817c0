"""Commands over HTTP: their order, their keys and versions, and their refusals."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.server.sheets import START, duel, end_turn, hero, problem, roll, sheet
from tests.support.client import Table, ok


def test_the_initiative_example_of_the_rules_comes_out_in_its_order(table):
    counts = {"A": 16, "B": 11, "C": 7, "D": 5, "E": 24}
    sides = ["friendly", "hostile"] * 3
    sheets = [sheet(id, sides[x], x, speed=counts[id] - 2) for x, id in enumerate(counts)]
    fight = table.fight("elona", sheets, dice="supplied")
    fight.do("StartFight", faces=[1, 1] * 5)
    expected = ["E24", "A16", "E14", "B11", "C7", "A6", "D5", "E4", "B1"]
    assert [f"{turn['combatant']}{turn['count']}" for turn in fight.read("/initiative")["order"]] == expected
    played = []
    for left in reversed(range(len(expected))):
        view = fight.read()
        [actor] = view["turn"]["actors"]
        played += [f"{actor}{each['initiative']}" for each in view["combatants"] if each["id"] == actor]
        fight.do("EndTurn", actor=actor, faces=[] if left else [1, 1] * 5)
    assert played == expected
    assert fight.read()["round"] == 2


def test_a_missing_die_is_asked_for_by_name(table):
    fight = table.fight("elona", [hero(), sheet("imp", "hostile", 1)], dice="supplied")
    response = fight.send(START | {"faces": [3, 4]})
    assert problem(response) == (422, "dice_needed")
    assert response.json()["roll"] == {"purpose": "initiative", "combatant": "imp", "count": 2, "sides": 10}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "empty"),
        (b"[]", 400, "object"),
        (b'{"type": "Dance"}', 400, "Dance"),
        (b'{"type": "EndTurn"}', 400, "actor"),
        (b'{"type": "EndTurn", "actor": "hero", "hurry": true}', 400, "hurry"),
        (b'{"type": "Move", "actor": "hero", "to": ["1", 1]}', 400, "$.to[0]"),
        (b'{"type": "Move", "actor": "hero", "to": [1e400, 1]}', 400, "$.to[0]"),
        (b'{"type": "EndTurn", "actor": "he\\u0000ro"}', 400, "actor"),
        (b'{"type": "EndTurn", "actor": "\\ud800"}', 400, ""),
        (b'{"type": "EndTurn", "actor": "\xff"}', 400, "UTF-8"),
        (b'{"x":' + b"[" * 30_000 + b"]" * 30_000 + b', "type": "EndTurn"}', 400, "deep"),
        (b'{"type": "Join", "combatant": {"from_fight": 3}}', 400, "from_fight"),
        (b'{"type": "EndTurn", "actor": "hero"}' + b" " * 65_536, 413, "65,536"),
        (b'{"type": "EndTurn", "actor": "imp"}', 422, "turn"),
        (b'{"type": "EndTurn", "actor": "nobody"}', 422, "nobody"),
        (b'{"type": "EndTurn", "actor": "hero", "faces": [1]}', 422, "faces"),
        (b'{"type": "Rewind", "to_version": 99, "reason": "x"}', 422, "version"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_bad_command_gets_its_4xx_and_stores_nothing(table, body, status, cause):
    fight = duel(table)
    before = fight.commits()
    response = table.gm.request("POST", f"{fight.path}/commands", content=body)
    assert problem(response)[0] == status
    assert cause in response.json()["detail"]
    assert fight.commits() == before


def test_only_its_seat_or_the_gm_commands_a_combatant(server, table):
    owner, other, spectator, revoked = table.seat(), table.seat(), table.seat("spectator"), table.seat("gm")
    fight = duel(table, owner)
    ok(revoked.get("/v1/me"))
    ok(table.gm.delete(f"{table.path}/seats/{revoked.id}"))
    before = fight.commits()
    assert problem(fight.send(end_turn(), by=other)) == (403, "forbidden")
    assert problem(fight.send(end_turn(), by=spectator)) == (403, "forbidden")
    assert problem(fight.send({"type": "CloseFight"}, by=owner)) == (403, "forbidden")
    assert problem(fight.send(end_turn(), by=revoked)) == (401, "unauthorized")
    assert problem(fight.send(end_turn(), by=Table(server).gm)) == (404, "not_found")
    assert fight.commits() == before
    ok(fight.send(end_turn(), by=owner))


def test_a_refusal_by_a_rule_names_the_rule_and_is_not_remembered(table):
    fight = duel(table)
    far = {"type": "DeclareAttack", "actor": "hero", "target": "imp"}
    fight.do("SetPosition", combatant="imp", position=[9, 9], reason="It runs")
    assert fight.send(far, key="k").json()["rule"] == "E16"
    fight.do("SetPosition", combatant="imp", position=[1, 0], reason="It returns")
    ok(fight.send(far, key="k"))


def test_of_six_clients_that_expect_one_version_one_takes_effect(server, twin, table):
    nodes = [server, twin]
    fight = duel(table)

    def send(client):
        return fight.send(end_turn(), table.gm.on(nodes[client % 2]), f"client {client}", version)

    for version in range(2, 7):
        with ThreadPoolExecutor(6) as clients:
            answers = list(clients.map(send, range(version * 6, version * 6 + 6)))
        assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409, 409, 409]
        assert fight.read()["version"] == version + 1


def test_commands_that_race_on_two_nodes_each_take_effect_once(server, twin, table):
    nodes = [server, twin]
    fight = duel(table)

    def send(number):  # Each key goes to both nodes.
        return ok(fight.send(roll(), table.gm.on(nodes[number % 2]), f"key {number // 2}"))

    with ThreadPoolExecutor(8) as clients:
        receipts = list(clients.map(send, range(80)))
    assert receipts[::2] == receipts[1::2]
    assert sorted(receipts[::2], key=lambda receipt: receipt["version"]) == fight.commits()[2:]


def test_a_retry_after_a_restart_gets_the_first_answer_and_rolls_nothing(twin):
    fight = duel(Table(twin))
    first = fight.send(roll(), key="once", expected_version=2)
    fight.do("CloseFight")
    twin.restart()
    for expected_version in (None, 2, 4):
        assert fight.send(roll(), key="once", expected_version=expected_version).content == first.content
    assert problem(fight.send(roll("3D6"), key="once")) == (409, "idempotency_conflict")
    assert fight.read()["version"] == 4


def test_a_key_belongs_to_one_seat_and_ignores_the_layout_of_the_json(table):
    fight = duel(table)
    first = ok(fight.send(roll(), key="k"))
    respaced = json.dumps(dict(reversed(roll().items())), indent=2)
    again = table.gm.request("POST", f"{fight.path}/commands", {"Idempotency-Key": "k"}, content=respaced)
    assert ok(again) == first
    assert ok(fight.send(roll(), by=table.seat("gm"), key="k"))["version"] == first["version"] + 1


def test_a_node_with_a_stale_cache_neither_refuses_nor_shows_the_past(table, twin):
    fight = table.fight("elona", [hero(), sheet("imp", "hostile", 1)])
    ok(fight.send(START, by=table.gm.on(twin)))
    assert ok(fight.send(end_turn(), expected_version=2))["version"] == 3
    assert fight.read(by=table.gm.on(twin))["version"] == 3
