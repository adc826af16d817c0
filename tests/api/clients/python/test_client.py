"""The Python client, both sync and async, against a real server."""

import asyncio
import inspect
import re
import subprocess
import sys
from pathlib import Path
from typing import is_typeddict

import httpx
import pytest

from ransen_client import AsyncRansen, Problem, Ransen, Unreachable, shapes
from tests.api.web.screen import DUELS, duel
from tests.support.client import Table, ok
from tests.support.server import free_port, wait_until

ROOT = Path(__file__).parents[4]
ROLL = {"type": "RollDice", "formula": "2D6"}
SETUP = {"ruleset": "elona", "name": "Duel", "map": {"width": 8, "height": 3}, "combatants": DUELS["elona"]}


async def done(result):
    return await result if inspect.isawaitable(result) else result


async def take(feed):
    return await (anext(feed) if inspect.isasyncgen(feed) else asyncio.to_thread(next, feed))


@pytest.fixture(params=[Ransen, AsyncRansen])
async def connect(request):
    made = []
    yield lambda *args, **options: made.append(request.param(*args, **options)) or made[-1]
    for client in made:
        await done(client.close())


def spoil(client, *failures):
    """The next requests reach the server, but their answers are replaced by these. Gives all requests."""
    waiting, requests = list(failures), []

    def hook(response):
        requests.append(response.request)
        failure = waiting.pop(0) if waiting else None
        if isinstance(failure, Exception):
            raise failure
        if failure:
            response.status_code, response.headers["content-type"] = failure, "text/html"

    async def async_hook(response):
        hook(response)

    client._http.event_hooks["response"] = [async_hook if isinstance(client, AsyncRansen) else hook]
    return requests


async def test_a_table_is_set_up_and_a_seat_is_acted_for(server, connect):
    made = await done(connect(server.url, server.admin_token).create_table("Friday"))
    gm = connect(server.url, made["gm_token"])
    table = gm.table(made["id"])
    seat = await done(table.add_seat("Ann", external_id="chat:あん"))
    fight = gm.fight((await done(table.create_fight(SETUP)))["id"])
    assert [each["id"] for each in await done(table.seats(external_id="chat:あん"))] == [seat["id"]]
    assert (await done(table.fights(status="setup")))["fights"][0]["id"] == fight.id
    assert (await take(table.follow(after=0)))["id"] == fight.id

    anns = gm.as_seat("chat:あん", language="ja").fight(fight.id)
    assert (await done(anns.send(ROLL)))["by"]["seat"] == seat["id"]
    assert [each["hp"] for each in (await done(anns.view()))["combatants"]] == [900, None]
    with pytest.raises(Problem, match=r"[ぁ-ん]") as refusal:
        await done(anns.send({"type": "StartFight"}))
    assert (refusal.value.status, refusal.value.code) == (403, "forbidden")

    assert (await done(fight.say("start")))["committed"]
    with pytest.raises(Problem) as refusal:
        await done(fight.send({"type": "Hide", "combatant": "imp"}, expected_version=1))
    assert refusal.value.code == "version_conflict"
    offer = (await done(fight.actions()))["actions"][0]
    assert await done(fight.preview(offer["command"])) and await done(fight.completions(""))
    assert (await done(fight.situation(lang="en")))["text"].startswith("To act")
    assert [each["version"] for each in (await done(fight.commits(after=1)))["commits"]] == [2, 3]
    assert await done(gm.request("DELETE", f"{table.path}/seats/{seat['id']}")) is None


async def test_a_command_whose_answers_are_lost_acts_once(table, connect):
    fight, client = duel(table, "elona"), connect(table.server.url, table.gm.token)
    requests = spoil(client, httpx.ReadError("lost"), 502)
    assert (await done(client.fight(fight.id).send(ROLL)))["version"] == 2
    assert (len(requests), fight.read()["version"]) == (3, 2)


async def test_a_post_without_a_key_is_not_repeated(table, connect):
    fight, client = duel(table, "elona"), connect(table.server.url, table.gm.token)
    spoil(client, httpx.ReadError("lost"))
    with pytest.raises(Unreachable):
        await done(client.request("POST", f"{fight.path}/commands", ROLL))
    assert fight.read()["version"] == 2


async def test_it_gives_up_on_a_server_that_is_not_there(connect):
    with pytest.raises(Unreachable, match="did not answer"):
        await done(connect(f"http://127.0.0.1:{free_port()}", "token", retry_for_s=0.3).me())


async def test_a_request_that_can_never_be_sent_is_not_tried_again(table, connect):
    with pytest.raises(ValueError, match="must begin with http"):
        await take(connect(table.server.url.removeprefix("http://"), "token").fight("f").follow())
    with pytest.raises(ValueError, match="must be one line"):
        await done(connect(table.server.url, table.gm.token).as_seat("two\nlines").me())


async def test_feeds_resume_after_the_server_is_killed_and_end_with_their_token(start_server):
    server = start_server(feed_check_s=0.2)
    table = Table(server)
    player, fight = table.seat(), duel(table, "elona")
    with Ransen(server.url, player.token) as blocking:
        async with AsyncRansen(server.url, player.token) as waiting:
            feeds = [each.fight(fight.id).follow(after=fight.read()) for each in (blocking, waiting)]
            fight.do(**ROLL)
            assert [(await take(feed))["version"] for feed in feeds] == [2, 2]
            server.restart()
            fight.do(**ROLL)
            fight.do(**ROLL)
            assert [(await take(feed))["version"] for feed in feeds * 2] == [3, 3, 4, 4]
            ok(table.gm.delete(f"{table.path}/seats/{player.id}"))
            for feed in feeds:
                with pytest.raises(Problem) as ended:
                    await take(feed)
                assert ended.value.status == 401


async def test_a_feed_refuses_another_history(table, connect):
    fight = connect(table.server.url, table.gm.token).fight(duel(table, "elona").id)
    with pytest.raises(Problem) as refusal:
        await take(fight.follow(after={"version": 1, "hash": "0" * 64}))
    assert refusal.value.code == "history_changed"


def test_the_types_name_only_what_the_server_describes(server):
    schemas = server.http.get("/openapi.json").json()["components"]["schemas"]
    names = {"Bookmark": "Created", "Combatant": "ElonaFighterView", "Offer": "ElonaOfferOf"}
    for name, shape in inspect.getmembers(shapes, is_typeddict):
        schema = schemas.get(f"Elona{name}") or schemas[names.get(name, name)]
        assert set(shape.__annotations__) <= set(schema["properties"]), name


def test_it_imports_no_server_code():
    code = "import sys, ransen_client; assert not {'ransen', 'litestar', 'msgspec'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_bot_in_the_docs_wins_a_fight(table, tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python-client.md").read_text("utf-8"), re.S)
    player, printed = table.seat(), tmp_path / "printed"
    fight = duel(table, "sword-world", player)
    fight.do("SetPosition", combatant="imp", position=[2, 1], reason="Closer")
    fight.do("StartFight")
    command = [sys.executable, "-c", code, table.server.url, player.token, fight.id]
    with (
        printed.open("w") as output,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, text=True, bufsize=1) as bot,
    ):
        bot.stdin.write("xyzzy\n")
        while (view := fight.read())["status"] == "running":
            if view["awaiting"][0]["combatant"] == "imp":
                fight.do("EndTurn", actor="imp")
            else:
                bot.stdin.write("attack imp end\n")
                wait_until(lambda: fight.read()["version"] > view["version"])
        wait_until(lambda: "The fight is over." in printed.read_text())
    assert "'xyzzy' is not" in printed.read_text()
