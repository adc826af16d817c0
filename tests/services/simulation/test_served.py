"""Simulations on real servers: two nodes, limits, cancelling, and who may see them."""

import os
import sys

import psutil

from tests.services.simulation.fights import SIMPLE, fight, hero, imp, setup
from tests.support.client import Fight, Table, ok
from tests.support.server import wait_until

ENDLESS = {"runs": 1_000_000}


def duel(table):
    return Fight(ok(table.gm.post(f"{table.path}/fights", setup(hero(hp=20), imp(hp=20))))["id"], table.gm)


def start(served, request):
    return f"{served.path}/simulations/" + ok(served.gm.post(f"{served.path}/simulations", request))["id"]


def ended(seat, path):
    wait_until(lambda: ok(seat.get(path))["status"] != "running", 90)
    return ok(seat.get(path))


def problem(response):
    return response.status_code, response.json()["code"]


def test_a_server_gives_the_librarys_answer_and_any_node_replays_a_run(table, twin):
    served, player = duel(table), table.seat()
    request = {"runs": 40, "seed": 7, "variants": [{"name": "Two", "adjust": {"by": "count", "value": 2}}]}
    path, elsewhere = start(served, request), table.gm.on(twin)
    job = ended(elsewhere, path)
    assert (job["status"], job["done"], job["total"]) == ("done", 80, 80)
    assert job["result"] == fight(hero(hp=20), imp(hp=20)).simulate(**request)
    assert [each["id"] for each in served.read("/simulations")["simulations"]] == [job["id"]]

    worst = job["result"]["variants"][0]["examples"]["worst"]
    replay = Fight(ok(table.gm.post(f"{path}/replays", {"run": worst["run"], "variant": 1}))["id"], elsewhere)
    view = replay.read()
    assert (view["status"], view["winner"], view["round"]) == ("closed", worst["winner"], worst["rounds"])
    ok(
        table.gm.request(
            "POST", f"{table.path}/imports", content=table.gm.get(f"{replay.path}/export").content
        )
    )
    assert player.get(replay.path).status_code == 404
    assert problem(table.gm.post(f"{path}/replays", {"run": 41})) == (404, "not_found")
    assert served.read()["version"] == 1


def test_a_tables_limit_holds_across_nodes_and_cancelling_frees_a_place(start_server):
    first, second = (start_server(max_simulations=1, simulation_workers=1) for _ in range(2))
    table = Table(first)
    served, elsewhere = duel(table), table.gm.on(second)
    path = start(served, ENDLESS)
    assert problem(elsewhere.post(f"{served.path}/simulations", {})) == (429, "too_many_simulations")

    def lowly():
        children = psutil.Process(first.process.pid).children(recursive=True)
        return [each for each in children if each.nice() == 19]

    if sys.platform == "linux":
        wait_until(lowly)
        [worker] = lowly()
        wait_until(lambda: os.sched_getscheduler(worker.pid) == os.SCHED_IDLE)
    assert problem(elsewhere.post(f"{path}/replays", {"run": 1})) == (422, "simulation_not_done")
    ok(elsewhere.delete(path))
    assert ok(table.gm.get(path))["status"] == "cancelled"
    if sys.platform == "linux":
        worker.wait(90)
    path = start(served, ENDLESS)
    first.stop()
    assert ended(elsewhere, path)["error"]["code"] == "simulation_interrupted"


def test_a_simulation_that_takes_too_long_is_stopped(start_server):
    table = Table(start_server(simulation_timeout_s=0.5))
    job = ended(table.gm, start(duel(table), ENDLESS))
    assert (job["status"], job["error"]["code"]) == ("failed", "simulation_too_long")


def test_win_chances_are_the_gms_until_the_fight_is_disclosed(table):
    served, player = duel(table), table.seat()
    chart = f"{served.path}/win-chances"
    assert problem(table.gm.post(chart, {})) == (422, "not_started")
    served.do("StartFight")
    simulation = start(served, {"runs": 1})
    served.do("CloseFight")
    path = f"{served.path}/simulations/" + ok(table.gm.post(chart, {"runs": 5}))["id"]
    assert ended(table.gm, path)["id"] == ok(table.gm.post(chart, {"runs": 5}))["id"]
    assert problem(player.post(chart, {})) == problem(player.get(path)) == (403, "forbidden")
    served.do("DiscloseFight")
    own = ok(player.post(chart, {"tactics": SIMPLE}))["id"]
    assert len(ended(player, f"{served.path}/simulations/{own}")["win_chances"]["moments"]) == 2
    assert problem(player.post(chart, {"runs": 10_000})) == (403, "forbidden")
    assert problem(player.get(simulation)) == (404, "not_found")
    assert Table(table.server).gm.get(path).status_code == 404
