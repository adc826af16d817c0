"""A table's content over HTTP, and the sample fights."""

import re
from urllib.parse import parse_qsl

from tests.api.server.sheets import duel, problem
from tests.support.client import Fight, Seat, ok


def conditions(*ids):
    return {"conditions": [{"id": id} for id in ids]}


def test_put_replaces_and_patch_adds_and_only_a_gm_may_look(table):
    path = f"{table.path}/content/elona"
    assert ok(table.gm.get(path)) == {}
    ok(table.gm.put(path, conditions("wet", "cold")))
    assert ok(table.gm.put(path, conditions("wet"))) == conditions("wet")
    assert ok(table.gm.request("PATCH", path, json=conditions("dry"))) == conditions("wet", "dry")
    assert {"dazed", "dry"} < {each["id"] for each in ok(table.gm.get(path, starter=True))["conditions"]}
    assert table.seat().get(path).status_code == 403
    assert table.gm.get(f"{table.path}/content/chess").status_code == 404


def test_a_json_file_that_was_saved_on_windows_loads(table):
    saved = '{"conditions":\r\n[{"id": "wet"}]}\r\n'.encode("utf-8-sig")
    assert ok(table.gm.request("PUT", f"{table.path}/content/elona", content=saved)) == conditions("wet")


def test_bad_content_is_refused_by_entry_and_changes_nothing(table):
    path = f"{table.path}/content/elona"
    ok(table.gm.put(path, conditions("wet")))
    assert "'dry'" in table.gm.put(path, conditions("dry", "dry")).json()["detail"]
    unknown_stat = {"conditions": [{"id": "dry", "modifiers": [{"stat": "charm", "value": 1}]}]}
    assert table.gm.put(path, unknown_stat).status_code == 422
    assert ok(table.gm.get(path)) == conditions("wet")


def test_a_running_fight_takes_up_new_content_when_told_to(table):
    fight = duel(table)
    soak = {"type": "SetCondition", "combatant": "imp", "condition": "wet", "reason": "Rain"}
    assert problem(fight.send(soak)) == (422, "unknown_content")
    ok(table.gm.put(f"{table.path}/content/elona", conditions("wet")))
    ok(fight.send(soak))
    ok(table.gm.put(f"{table.path}/content/elona", {"conditions": [{"id": "wet", "name": "Soaked"}]}))
    assert "Soaked" not in str(fight.read("/content"))
    fight.do("LoadContent")
    assert "Soaked" in str(fight.read("/content"))


def test_a_power_table_loads_whole_or_in_part_in_the_encoding_that_is_named(table):
    path = f"{table.path}/content/sword-world/power-table"

    def load(method, power, saved_as="utf-8-sig", **params):
        text = f"威力,3,4,5,6,7,8,9,10,11,12\r\n{power},1,1,2,3,3,4,5,5,6,7\r\n"
        return table.gm.request(method, path, content=text.encode(saved_as), params=params)

    def count(response):
        [entries] = ok(response).values()
        return len(entries)

    assert count(load("PUT", 10)) == 1
    assert count(load("PATCH", 11, "cp932", encoding="shift_jis")) == 2
    assert "encoding" in load("PATCH", 12, "cp932").json()["detail"]
    assert count(load("PUT", 13)) == 1
    assert table.gm.request("PUT", f"{path}s", content=b"").status_code == 404


def test_each_ruleset_lists_an_example_that_makes_a_fight(server, table):
    rulesets = ok(server.http.get("/v1/rulesets"))["rulesets"]
    assert [ruleset["id"] for ruleset in rulesets] == ["elona", "sword-world"]
    for ruleset in rulesets:
        ok(table.gm.post(f"{table.path}/fights", ruleset["example"]))


def test_the_demo_is_made_once_and_its_links_outlive_a_restart(start_server):
    server = start_server("--demo")
    server.restart()
    links = re.findall(r"/#(token=\S+)", server.output)
    assert links[:6] == links[6:]
    opened = []
    for link in map(dict, map(parse_qsl, links[:6])):
        seat = Seat(server, link["token"])
        view = Fight(link["fight"], seat).read()
        opened.append((view["ruleset"], view["status"], ok(seat.get("/v1/me"))["role"]))
    kinds = [("running", "gm"), ("running", "player"), ("closed", "gm")]
    assert opened == [(ruleset, *kind) for ruleset in ("elona", "sword-world") for kind in kinds]
    assert len(ok(seat.get("/v1/tables/demo/fights"))["fights"]) == 4
