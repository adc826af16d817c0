"""An open prompt is stored state: it outlives a crash, and has one outcome."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from tests.api.server.sheets import evade_prompt, hp_of, problem
from tests.support.client import Table, ok
from tests.support.server import wait_until


def decline(prompt):
    return {"type": "Decline", "actor": "hero", "prompt": prompt["id"]}


def endings(fight):
    events = [event for commit in fight.commits() for event in commit["events"]]
    return [event["ending"] for event in events if event["type"] == "PromptClosed"]


def test_a_killed_server_restarts_with_its_prompt_and_every_acknowledged_command(twin):
    table = Table(twin)
    owner = table.seat()
    fight, prompt = evade_prompt(table, owner)
    view, commits, hp = fight.read(), fight.commits(), hp_of(fight, "hero")
    twin.restart()
    assert (fight.read(), fight.commits()) == (view, commits)
    assert problem(fight.send(decline(prompt), by=table.seat())) == (403, "forbidden")
    assert hp_of(fight, "hero") == hp
    ok(fight.send(decline(prompt), by=owner))
    assert hp - hp_of(fight, "hero") in (3, 4)


def test_a_prompt_expires_once_though_the_node_that_opened_it_is_killed(twin):
    table = Table(twin)
    fight, _ = evade_prompt(table, table.seat(), options={"prompt_deadline_s": 1})
    twin.restart()
    wait_until(lambda: fight.read()["prompt"] is None)
    assert endings(fight) == ["expired"]
    assert fight.commits()[-1]["by"]["role"] == "server"


def test_an_answer_that_races_the_expiry_gives_one_outcome(table):
    owner = table.seat()

    def race(late_s):
        fight, prompt = evade_prompt(table, owner, options={"prompt_deadline_s": 1})
        time.sleep(max(0, datetime.fromisoformat(prompt["deadline"]).timestamp() + late_s - time.time()))
        return fight, fight.send(decline(prompt), by=owner)

    with ThreadPoolExecutor(8) as players:
        outcomes = list(players.map(race, [tenths / 10 for tenths in range(8)]))
    for fight, answer in outcomes:
        assert (answer.status_code, endings(fight)) in [(200, ["declined"]), (422, ["expired"])]
