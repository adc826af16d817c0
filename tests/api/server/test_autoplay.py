"""Orders and standing autoplay, on a real server."""

from tests.api.server.sheets import problem
from tests.support.client import Table, ok
from tests.support.server import ransen, wait_until

CLUB = {"id": "club", "accuracy": 30, "damage": "1D6"}
IMPS = [f"imp{number}" for number in range(8)]


def skirmish(table, player=None, imps=IMPS, dice="server", **hero):
    """It is the imps' phase, and the hero is within a move of each."""
    pc = {"side": "friendly", "pc": True, "hp": 500, "move_m": 9, "weapons": [CLUB]}
    imp = {"side": "hostile", "fixed": True, "hp": 9, "move_m": 30, "initiative": 99, "weapons": [CLUB]}
    sheets = [
        pc | {"id": "hero", "position": [5, 5], "seat": player and player.id, **hero},
        pc | {"id": "squire", "position": [9, 9], "hp": 400},
        *(imp | {"id": each, "position": [number + 2, 2]} for number, each in enumerate(imps)),
    ]
    fight = table.fight("sword-world", sheets, dice=dice)
    fight.do("StartFight", **({"faces": [3, 3] * 2} if dice == "supplied" else {}))
    return fight


def autoplay(fight, by=None, path="", headers=None, **order):
    return (by or fight.gm).post(f"{fight.path}/autoplay{path}", order, headers=headers)


def states(fight):
    return {each["id"]: each["autoplay"] for each in fight.read()["combatants"] if each["autoplay"] != "off"}


def attacked(fight):
    events = [event for commit in fight.commits() for event in commit["events"]]
    return [event["target"] for event in events if event["type"] == "AttackDeclared"]


def test_one_call_plays_a_side_and_one_undo_takes_it_back(table, tmp_path):
    fight = skirmish(table)
    before = fight.read()
    played = ok(autoplay(fight, side="hostile"))
    after = fight.read()
    assert (played["version"], played["stopped"]) == (after["version"], "turn")
    assert after["turn"]["actors"] == ["hero", "squire"]
    marks = [commit["by"].get("autoplay") for commit in fight.commits(table.seat())]
    assert marks == [None] * before["version"] + [before["version"] + 1] * played["commits"]
    fight.do("Undo")
    assert fight.read()["combatants"] == before["combatants"]
    assert fight.read()["turn"] == before["turn"]
    (tmp_path / "log").write_bytes(table.gm.get(f"{fight.path}/export").content)
    assert ransen("verify", tmp_path / "log").returncode == 0


def test_two_orders_take_two_undos(table):
    fight = skirmish(table)
    ok(autoplay(fight, actors=IMPS[:2]))
    between = fight.read()["turn"]
    ok(autoplay(fight, actors=IMPS[2:4]))
    fight.do("Undo")
    assert fight.read()["turn"] == between == {"actors": IMPS[2:], "begun": False}


def test_a_group_order_is_played_as_it_was_planned(table):
    fight = skirmish(table)
    order = {
        "actors": IMPS[:6],
        "target": "hero",
        "instructions": {"imp5": {"to": [9, 8], "target": "squire"}},
    }
    plan = ok(autoplay(fight, path="/plan", **order))
    assert plan["version"] == fight.read()["version"]
    ok(autoplay(fight, **order))
    sent = [commit["command"] for commit in fight.commits()[plan["version"] :]]
    assert sent == [command for turn in plan["turns"] for command in turn["commands"]]
    assert attacked(fight) == ["hero"] * 5 + ["squire"]
    assert plan["turns"][-1]["path"][-1] == [9, 8]


def test_an_order_that_could_have_no_effect_is_refused(table):
    player = table.seat()
    fight = skirmish(table, player)
    assert problem(autoplay(fight, player, side="hostile")) == (403, "forbidden")
    assert problem(autoplay(fight, actors=["imp9"])) == (422, "unknown_combatant")
    for order in (
        {},
        {"side": "hostile", "actors": IMPS},
        {"side": "hostile", "target": "imp1"},
        {"actors": ["imp0"], "instructions": {"imp1": {"target": "hero"}}},
    ):
        assert problem(autoplay(fight, **order)) == (422, "bad_target")
    assert ok(autoplay(fight, side="friendly")) == {"version": 2, "commits": 0, "stopped": "turn"}


def test_an_order_that_is_sent_again_with_its_key_plays_no_more(table):
    fight = skirmish(table)
    first = ok(autoplay(fight, side="hostile", headers={"Idempotency-Key": "once"}))
    fight.do("EndSideTurn")
    again = ok(autoplay(fight, side="hostile", headers={"Idempotency-Key": "once"}))
    assert (again["version"], again["commits"]) == (first["version"] + 1, 0)


def test_with_supplied_dice_each_roll_waits_for_a_person(table):
    fight = skirmish(table, dice="supplied")
    assert ok(autoplay(fight, side="hostile"))["stopped"] == "prompt"
    assert fight.read()["prompt"]["kind"] == "roll"


def test_a_player_is_told_a_turn_in_their_language_and_can_send_it(table):
    player = table.seat()
    fight = skirmish(table, player, name="勇者")
    fight.do("EndSideTurn")
    asking = {"params": {"actor": "hero"}, "headers": {"Accept-Language": "ja"}}
    told = ok(player.request("GET", f"{fight.path}/suggestion", **asking))
    assert told["why"].startswith("勇者は")
    assert told["version"] == fight.read()["version"]
    for command in told["commands"]:
        ok(fight.send(command, player))
    assert fight.read("/suggestion", player, actor="hero")["commands"] == []


def test_standing_autoplay_goes_on_after_an_answer_and_a_restart(start_server):
    server = start_server()
    table = Table(server)
    player = table.seat()
    fight = skirmish(table, player, IMPS[:2], reactions="ask", hp=100)
    fight.do("SetAutoplay", side="hostile")
    first = wait_until(lambda: fight.read()["prompt"])
    fight.do("Evade", player, actor="hero", prompt=first["id"])
    server.restart()
    second = wait_until(lambda: fight.read()["prompt"])
    assert second["id"] != first["id"]
    fight.do("Evade", player, actor="hero", prompt=second["id"])
    assert fight.read()["turn"]["actors"] == ["hero", "squire"]


def test_undo_pauses_standing_autoplay_until_it_is_resumed(table):
    fight = skirmish(table, imps=IMPS[:2])
    fight.do("SetAutoplay", side="hostile")
    wait_until(lambda: "hero" in fight.read()["turn"]["actors"])
    fight.do("Undo")
    assert fight.read()["turn"]["actors"] == IMPS[:2]
    assert states(fight) == dict.fromkeys(IMPS[:2], "paused")
    fight.do("SetAutoplay", side="hostile")
    wait_until(lambda: "hero" in fight.read()["turn"]["actors"])


def test_a_player_may_leave_only_their_own_on_autoplay_and_a_fight_can_play_itself(table):
    player = table.seat()
    fight = skirmish(table, player, IMPS[:1])
    assert problem(fight.send({"type": "SetAutoplay", "actors": ["squire"]}, player)) == (403, "forbidden")
    fight.do("SetAutoplay", player, side="friendly")
    assert states(fight) == {"hero": "playing"}
    fight.do("SetAutoplay", actors=["squire", "imp0"])
    wait_until(lambda: fight.read()["winner"] == "friendly")
