"""What a bridge to another tabletop needs: its own ids, its own commits, and versions that stay fresh."""

import pytest

from ransen.domain.rulesets import RULESETS
from tests.api.server.sheets import duel, end_turn, hero, problem, roll, sheet
from tests.support.client import ok
from tests.support.served import Served, send_import


def ids_in(answer, name):
    return [each["id"] for each in ok(answer)[name]]


def test_a_seat_is_found_by_its_external_id_which_no_other_may_have(table):
    path, body = f"{table.path}/seats", {"name": "Mika", "role": "player", "external_id": "user/1"}
    made = ok(table.gm.post(path, body))
    assert ids_in(table.gm.get(path, external_id="user/1"), "seats") == [made["id"]]
    assert ids_in(table.gm.get(path, external_id="user/2"), "seats") == []
    assert problem(table.gm.post(path, body)) == (422, "external_id_taken")
    assert problem(table.gm.post(path, body | {"external_id": "x" * 201})) == (400, "malformed")
    assert "space" in table.gm.post(path, body | {"external_id": "user/1 "}).json()["detail"]


def test_fights_are_listed_by_external_id_and_by_status(table):
    waiting = table.fight("elona", [hero()], external_id="scene")
    running, other = duel(table, external_id="scene"), duel(table)
    fork = ok(table.gm.post(f"{running.path}/forks"))["id"]

    def listed(**params):
        return ids_in(table.gm.get(f"{table.path}/fights", **params), "fights")

    assert listed(external_id="scene") == [waiting.id, running.id]
    assert listed(status="running") == [running.id, other.id, fork]
    assert listed(status="running", limit=1, after=running.id) == [other.id]
    assert listed(status="setup", external_id="scene") == [waiting.id]
    assert problem(table.gm.get(f"{table.path}/fights", status="runing")) == (400, "malformed")


def test_a_sheet_is_found_by_its_external_id_unless_it_is_hidden(table):
    lurker = sheet("lurker", "hostile", 5, hidden=True, external_id="token/2")
    fight, player = table.fight("elona", [hero(external_id="token/1"), lurker]), table.seat()

    def found(seat, external_id):
        return ids_in(seat.get(f"{fight.path}/combatants", external_id=external_id), "combatants")

    assert (found(player, "token/1"), found(player, "token/2")) == (["hero"], [])
    assert found(table.gm, "token/2") == ["lurker"]
    assert [each["external_id"] for each in fight.read(by=player)["combatants"]] == ["token/1"]
    library = f"{table.path}/library"
    kept = [ok(table.gm.post(library, {"ruleset": "elona", "sheet": it}))["id"] for it in (hero(), lurker)]
    assert ids_in(table.gm.get(library, external_id="token/2"), "entries") == kept[1:]


def test_a_commit_carries_its_key_to_whoever_may_see_its_command(table):
    player = table.seat()
    fight = duel(table, player)
    ok(fight.send(roll(), key="the-gms"))
    ok(fight.send(roll(), player, key="the-players"))
    for seat, expected in [(table.gm, ["the-gms", "the-players"]), (player, [None, "the-players"])]:
        with fight.stream(seat, after=2) as feed:
            assert [next(feed).get("idempotency_key") for _ in expected] == expected
    ok(send_import(table, table.gm.get(f"{fight.path}/export").content))  # which verifies it


def test_free_rolls_do_not_make_an_action_stale_but_anything_else_does(table):
    player = table.seat()
    fight = duel(table, player)
    fight.do("RollDice", player, formula="2D6")
    fight.do("RollDice", formula="2D6", secret=True)
    assert problem(fight.send(roll(), player, expected_version=2)) == (409, "version_conflict")
    assert problem(fight.send(end_turn(), player, expected_version=9)) == (409, "version_conflict")
    assert ok(fight.send(end_turn(), player, expected_version=2))["version"] == 5
    fight.do("RollDice", formula="2D6")
    assert problem(fight.send(end_turn(), player, expected_version=2)) == (409, "version_conflict")


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_actions_without_an_actor_are_those_of_every_combatant_that_the_seat_commands(table, ruleset):
    served = Served(table, ruleset)
    served.add_lurker()
    fight, everyone = served.fight, [each["id"] for each in served.fight.read()["combatants"]]

    def offers(seat, actors):
        return [offer for actor in actors for offer in fight.read("/actions", seat, actor=actor)["actions"]]

    assert fight.read("/actions")["actions"] == offers(table.gm, everyone) != []
    assert fight.read("/actions", served.player)["actions"] == offers(served.player, [served.friend])
    assert fight.read("/actions", table.seat("spectator"))["actions"] == []
