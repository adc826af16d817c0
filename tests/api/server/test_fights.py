"""Making fights, and reading them: views, the past, projections and history."""

import asyncio

import asyncpg
import pytest

from tests.api.server.sheets import duel, end_turn, hero, hp_of, problem, roll, sheet
from tests.support.backends import sql
from tests.support.client import Table, ok
from tests.support.server import PATIENT_S, ransen, wait_until

BODY = {"ruleset": "elona", "name": "Fight", "map": {"width": 4, "height": 4}, "combatants": [hero()]}
WAITING_FOR_A_LOCK = (
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)
PROJECTIONS = "SELECT * FROM fight_projections ORDER BY fight_id"


def versions(page):
    return [commit["version"] for commit in page["commits"]]


def test_a_creation_with_a_key_makes_one_fight(table):
    def create(body):
        return table.gm.post(f"{table.path}/fights", body, headers={"Idempotency-Key": "k"})

    assert ok(create(BODY)) == ok(create(BODY))
    assert problem(create(BODY | {"name": "Another"})) == (409, "idempotency_conflict")
    assert len(ok(table.gm.get(f"{table.path}/fights"))["fights"]) == 1


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"ruleset": "chess"}, 400, "elona"),
        ({"combatants": [hero(sped=3)]}, 400, "sped"),
        ({"map": {"width": 257, "height": 4}}, 400, "width"),
        ({"combatants": [hero(), hero(position=[1, 1])]}, 422, "already"),
        ({"combatants": [hero(seat="nobody")]}, 422, "nobody"),
        ({"combatants": [{"from_fight": "gone", "id": "hero", "position": [0, 0]}]}, 404, "fight"),
    ],
)
def test_a_bad_creation_names_its_cause_and_makes_nothing(table, change, status, cause):
    response = table.gm.post(f"{table.path}/fights", BODY | change)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text
    assert ok(table.gm.get(f"{table.path}/fights"))["fights"] == []


def test_a_combatant_carries_over_its_wounds_and_its_seat_if_that_is_still_there(server, table):
    player = table.seat()
    first = duel(table, player)
    first.do("SetHp", combatant="hero", hp=7, reason="A trap")
    carried = {"from_fight": first.id, "id": "hero", "position": [2, 2]}
    [entered] = table.fight("elona", [carried]).read()["combatants"]
    assert [entered[field] for field in ("hp", "max_hp", "seat", "position")] == [7, 500, player.id, [2, 2]]
    ok(table.gm.delete(f"{table.path}/seats/{player.id}"))
    third = table.fight("elona", [])
    joined = ok(third.send({"type": "Join", "combatant": carried}, key="k"))
    assert (hp_of(third, "hero"), third.read()["combatants"][0]["seat"]) == (7, None)
    first.do("Remove", combatant="hero")
    assert ok(third.send({"type": "Join", "combatant": carried}, key="k")) == joined
    stranger = Table(server)
    assert stranger.gm.post(f"{stranger.path}/fights", BODY | {"combatants": [carried]}).status_code == 404


def test_the_list_of_fights_is_current_and_comes_in_pages(table):
    fights = [duel(table) for _ in range(3)]
    fights[2].do("CloseFight")
    first = ok(table.gm.get(f"{table.path}/fights", limit=2))
    last = ok(table.gm.get(f"{table.path}/fights", limit=2, after=first["next"]))
    listed = [(each["id"], each["status"], each["origin"]) for each in first["fights"] + last["fights"]]
    statuses = ["running", "running", "closed"]
    assert listed == [(fight.id, status, "live") for fight, status in zip(fights, statuses, strict=True)]
    assert last["next"] is None
    older = ok(table.gm.get(f"{table.path}/fights", order="newest", after=fights[2].id))
    assert older["fights"] == first["fights"][::-1]


def test_any_past_version_reads_as_it_did_then_on_a_warm_or_a_cold_node(table, twin):
    fight = duel(table)
    parts, seen = ("", "/initiative", "/grid"), {}
    for _ in range(70):
        version = fight.do("EndTurn", actor=fight.read()["turn"]["actors"][0])["version"]
        if version % 16 < 2:
            seen[version] = [fight.read(part) for part in parts]
    for gm in (table.gm, table.gm.on(twin)):
        assert {at: [fight.read(part, gm, at=at) for part in parts] for at in seen} == seen
    assert problem(fight.gm.get(fight.path, at=73)) == (404, "no_such_version")


def test_a_tie_has_one_order_for_every_viewer_node_and_rebuild(server, twin, table):
    sides = {"foe": "hostile", "ann": "friendly", "cat": "neutral", "bob": "friendly"}
    sheets = [sheet(id, side, x, speed=13) for x, (id, side) in enumerate(sides.items())]
    fight = table.fight("elona", sheets, dice="supplied", options={"open_sheets": True})
    fight.do("StartFight", faces=[1, 1] * 4)
    order = fight.read("/initiative")
    assert [turn["combatant"] for turn in order["order"][:4]] == ["ann", "bob", "cat", "foe"]
    assert ransen("rebuild", database_url=server.database_url).returncode == 0
    for seat in (table.gm, table.seat(), table.seat("spectator")):
        assert fight.read("/initiative", seat.on(twin)) == fight.read("/initiative", seat) == order
    assert fight.read()["turn"]["actors"] == ["ann", "bob"]
    fight.do("BeginTurn", actor="bob")


async def test_projections_equal_a_rebuild_when_appends_commit_out_of_order(start_server):
    server = start_server(database_timeout_s=PATIENT_S)
    table = Table(server)
    held, later, rolled_back = duel(table), duel(table), duel(table)
    holder, quitter = [await asyncpg.connect(server.database_url) for _ in range(2)]
    await holder.execute(f"BEGIN; SELECT FROM fights WHERE id = '{held.id}' FOR NO KEY UPDATE")
    await quitter.execute(f"BEGIN; INSERT INTO commits VALUES ('{rolled_back.id}', 3, '', '', '')")
    waiting = asyncio.create_task(asyncio.to_thread(held.send, end_turn()))
    await asyncio.to_thread(wait_until, lambda: sql(server.database_url, WAITING_FOR_A_LOCK))
    ok(later.send(end_turn()))
    assert ok(table.gm.get(f"{table.path}/fights"))["fights"][1]["version"] == 3
    assert not waiting.done()
    await holder.close()
    await quitter.close()
    ok(await waiting)

    def checkpoints():
        return {row["fight_id"]: row["version"] for row in sql(server.database_url, PROJECTIONS)}

    wait_until(lambda: checkpoints() == {held.id: 3, later.id: 3, rolled_back.id: 2})
    live = sql(server.database_url, PROJECTIONS)
    assert ransen("rebuild", database_url=server.database_url).returncode == 0
    assert sql(server.database_url, PROJECTIONS) == live


def test_history_comes_in_pages_and_by_round_type_and_combatant(table):
    fight = table.fight("elona", [hero(speed=0), sheet("imp", "hostile", 1)], dice="supplied")
    fight.do("StartFight", faces=[3, 3, 1, 1])
    fight.do("SetHp", combatant="imp", hp=3, reason="x")
    fight.do("EndTurn", actor="hero")
    fight.do("EndTurn", actor="imp", faces=[3, 3, 1, 1])
    fight.do("SetHp", combatant="hero", hp=3, reason="x")
    page = fight.read("/commits", after=1, limit=2)
    assert (versions(page), page["next"]) == ([2, 3], 3)
    assert fight.read("/commits", after=6) == {"commits": [], "next": None}
    assert versions(fight.read("/commits", round=2)) == [5, 6]
    assert versions(fight.read("/commits", type="HpChanged,FightCreated")) == [1, 3, 6]
    assert versions(fight.read("/commits", type="HpChanged", combatant="imp")) == [3]
    assert fight.read("/commits", type="HpChanged", limit=1)["next"] == 3
    assert problem(table.gm.get(f"{fight.path}/commits", type="HpChange")) == (400, "malformed")


def test_a_filter_finds_nothing_of_the_hidden_until_the_fight_is_disclosed(table):
    player = table.seat()
    fight = table.fight("elona", [hero(), sheet("lurker", "hostile", 5, hidden=True)])
    fight.do("SetHp", combatant="lurker", hp=3, reason="x")
    ok(fight.send(roll()))
    assert versions(fight.read("/commits", combatant="lurker")) == [1, 2]
    assert versions(fight.read("/commits", player, combatant="lurker")) == []
    assert versions(fight.read("/commits", player, type="HpChanged")) == []
    fight.do("CloseFight")
    fight.do("DiscloseFight")
    assert fight.commits(player) == fight.commits()
    assert fight.read(by=player, at=2) == fight.read(at=2)
