"""The text routes, on a real server."""

import pytest

from ransen.domain.rulesets import RULESETS
from tests.api.web.screen import duel
from tests.support.client import Table, ok


def post(fight, seat, text, key=None, **fields):
    return seat.post(
        f"{fight.path}/text", {"text": text, **fields}, headers={"Idempotency-Key": key} if key else {}
    )


def play(fight, type_in):
    """The imp attacks. The hero waits until he has been asked to evade, and then strikes back."""
    asked = False
    for _ in range(60):
        view = fight.read()
        if view["status"] != "running":
            return view
        if view["prompt"]:
            type_in("hero", "yes")
            asked = True
        elif view["awaiting"][0]["combatant"] == "imp":
            type_in("imp", "attack hero end")
        elif not asked:
            type_in("hero", "end")
        else:
            type_in("hero", "attack imp end")
    raise AssertionError("The fight did not end.")


def adjacent_duel(table, ruleset, player):
    fight = duel(table, ruleset, player)
    fight.do("SetPosition", combatant="imp", position=[2, 1], reason="Closer")
    return fight


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_whole_fight_is_played_by_text_and_the_feed_tells_it(table, ruleset):
    player = table.seat()
    fight, replies = adjacent_duel(table, ruleset, player), []
    ok(post(fight, table.gm, "start"))
    view = play(
        fight, lambda who, line: replies.append(ok(post(fight, player if who == "hero" else table.gm, line)))
    )
    assert view["winner"] == "friendly" and replies[-1]["text"].endswith("The fight is over.")
    with fight.stream(player, after=replies[0]["version"] - 1, lang="en") as messages:
        for reply in replies:
            message = next(messages)
            assert (message["text"], message["prompt"]) == (reply["public_text"], reply["prompt"])
    asked = next(
        each["prompt"] for each in fight.read("/commits", player, lang="ja")["commits"] if each["prompt"]
    )
    assert asked["seat"] == player.id and asked["text"].startswith(
        "Hero：Impに対して回避を行いますか？ 入力：Hero 回避"
    )


def test_a_retry_with_its_key_acts_once_though_the_line_no_longer_applies(table):
    player = table.seat()
    fight = adjacent_duel(table, "sword-world", player)
    fight.do("StartFight")
    first = ok(post(fight, player, "attack", key="a"))
    assert ok(post(fight, player, "attack", key="a")) == first
    assert post(fight, player, "2d6", key="a").json()["code"] == "idempotency_conflict"


def test_a_refusal_is_in_the_language_of_the_line(table):
    fight = duel(table, "elona")
    assert "分かりません" in post(fight, table.gm, "ほげ").json()["detail"]
    assert "分かりません" in post(fight, table.gm, "hoge", lang="ja").json()["detail"]
    assert post(fight, table.gm, "ほげ", lang="en").json()["detail"].startswith("'ほげ' is not")
    assert post(fight, table.gm, "x" * 501).status_code == 400


def test_physical_dice_are_asked_for_with_what_to_type(table):
    fight = duel(table, "sword-world", dice="supplied")
    problem = post(fight, table.gm, "2d6+1d4 dice 3 4").json()
    assert (problem["roll"]["sides"], problem["detail"].endswith("at its end: dice 3 4 N")) == (4, True)
    assert "= 9" in ok(post(fight, table.gm, "2d6+1d4 dice 3 4 2"))["text"]


def test_the_gm_applies_a_secret_roll_and_players_read_none_of_it(table):
    fight = duel(table, "sword-world")
    rolled = ok(post(fight, table.gm, "S1d1+76"))
    assert "77" in rolled["text"] and "77" not in rolled["public_text"]
    ok(post(fight, table.gm, f"damage hero #{rolled['version']}"))
    assert fight.read()["combatants"][0]["hp"] == 900 - 77
    assert post(fight, table.gm, "damage hero #1").json()["code"] == "no_such_roll"


def test_a_line_is_read_on_the_latest_state_whichever_node_gets_it(start_server):
    one, other = start_server(), start_server()
    table = Table(one)
    player = table.seat()
    fight = duel(table, "sword-world", player)
    assert "not started" in ok(post(fight, player.on(other), "status"))["text"]
    fight.do("StartFight")
    assert ok(post(fight, player.on(other), "help"))["choices"][0]["text"].startswith("Hero move")
    assert fight.read("/completions", player, text="su")["choices"] == [
        {"label": "Hero surrender", "text": "Hero surrender"}
    ]
    ok(table.gm.delete(f"{table.path}/seats/{player.id}"))
    assert post(fight, player.on(other), "status").status_code == 401
