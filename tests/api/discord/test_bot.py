"""`ransen discord` as a process of its own, between a stand-in for Discord and a real server."""

import asyncio
import os
import signal
import sys

import pytest

from ransen.api.discord.store import Store
from tests.api.discord.stand_in import Discord, buttons
from tests.api.web.screen import DUELS
from tests.support.client import Table, ok
from tests.support.server import ransen

GM, ANN, BOB = 101, 102, 103
POINTED_AT_THE_STAND_IN = """
import sys, discord, yarl
from ransen.api.cli import main
discord.http.Route.BASE = f"http://{sys.argv[1]}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{sys.argv[1]}/")
main(sys.argv[2:])
"""
# With fixed values no check fumbles, so each attack opens its prompt.
HERO, IMP = (each | {"fixed": True} for each in DUELS["sword-world"])
LURKER = IMP | {"id": "lurker", "name": "Lurker", "position": [9, 9], "hidden": True}


async def until(condition):
    async with asyncio.timeout(60):
        while not (value := condition()):
            await asyncio.sleep(0.03)
    return value


class BotProcess:
    def __init__(self, discord, state):
        self.discord, self.state, self.process = discord, state, None

    async def start(self, server):
        self.discord.socket = None
        options = ["discord", "--server", server.url, "--state", self.state]
        command = [sys.executable, "-c", POINTED_AT_THE_STAND_IN, self.discord.address, *options]
        self.process = await asyncio.create_subprocess_exec(*command, env=os.environ | {"DISCORD_TOKEN": "t"})
        await until(lambda: self.discord.socket is not None or self.process.returncode is not None)

    async def kill(self):
        self.process.kill()
        await self.process.wait()

    async def set_up(self, table, *combatants):
        await self.start(table.server)
        fight = table.fight("sword-world", list(combatants))
        assert "now your table" in (await self.discord.slash(GM, "link", token=table.gm.token)).text
        assert (await self.discord.slash(GM, "fight", name="test")).text == "Done."
        await until(lambda: "not started" in self.discord.text)
        assert (await self.discord.slash(GM, "assign", combatant="hero", user=ANN)).text == "Done."
        return fight


@pytest.fixture
async def discord():
    async with Discord() as stand_in:
        yield stand_in
    assert stand_in.breaches == []


@pytest.fixture
async def bot(discord, tmp_path):
    running = BotProcess(discord, tmp_path / "state")
    yield running
    await running.kill()


async def test_a_fight_is_played_over_a_crash_in_mid_prompt_and_keeps_its_secrets(table, discord, bot):
    fight = await bot.set_up(
        table, HERO | {"initiative": -30}, IMP | {"position": [2, 1], "initiative": 30}, LURKER
    )
    assert discord.channel[0]["file"].startswith(b"\x89PNG") and bot.state.stat().st_mode & 0o077 == 0
    assert "Lurker" in await discord.suggest(GM, "assign", combatant="")
    assert list(await discord.suggest(ANN, "assign", combatant="")) == ["Hero", "Imp"]
    assert "Only the GM" in (await discord.slash(ANN, "assign", combatant="imp", user=ANN)).text
    assert "7777" in (await discord.slash(GM, "play", line="S1d1+7776")).text
    boards = [(await discord.slash(who, "board")).messages[0]["file"] for who in (GM, ANN)]
    assert boards[0] != boards[1]
    fight.do("Remove", combatant="lurker")

    await discord.slash(GM, "play", line="start")
    await until(lambda: discord.text.endswith("To act: Imp."))
    # The bot dies before it learns that its post has arrived.
    discord.silent = True
    await discord.slash(GM, "play", line="imp attack hero end")
    await until(lambda: buttons(discord.channel[-1]))
    await bot.kill()
    discord.silent = False
    await bot.start(table.server)

    asked = await until(lambda: next((each for each in discord.channel if buttons(each)), None))
    assert asked["allowed_mentions"]["users"] == [ANN] and asked["content"].endswith(f"<@{ANN}>")
    evade = next(iter(buttons(asked).values()))
    assert (await discord.press(BOB, evade)).text and fight.read()["prompt"]
    assert (await discord.press(ANN, evade)).text == "" and not fight.read()["prompt"]
    await until(lambda: not buttons(asked))
    version = fight.read()["version"]
    assert (await discord.press(ANN, evade)).text and fight.read()["version"] == version

    while (view := fight.read())["status"] == "running":
        if view["awaiting"][0]["combatant"] == "imp":
            await discord.slash(GM, "play", line="end")
        else:
            (line, *_) = (await discord.suggest(ANN, "play", line="att")).values() or ["attack"]
            await discord.slash(ANN, "play", line=f"{line} end")
    await until(lambda: "The fight is over." in discord.text)
    assert discord.text.count("against Imp?") == 1
    assert not any(secret in discord.text for secret in ("Lurker", "7777", table.gm.token))


async def test_the_gm_answers_for_a_concealed_monster_in_private(table, discord, bot):
    imp = IMP | {"position": [2, 1], "reactions": "ask"}
    fight = await bot.set_up(table, HERO | {"name": "@everyone <@103> **x**"}, imp)
    await discord.slash(GM, "play", line="start")
    if fight.read()["awaiting"][0]["combatant"] == "imp":
        await discord.slash(GM, "play", line="end")
    assert "分かりません" in (await discord.slash(ANN, "play", "ja", line="xyzzy")).text
    assert buttons((await discord.slash(ANN, "play", line="help")).messages[-1])
    await discord.slash(ANN, "play", line="attack imp")

    asked = await until(lambda: next((each for each in discord.channel if buttons(each)), None))
    assert list(buttons(asked)) == ["Answer"] and asked["allowed_mentions"]["users"] == [GM]
    assert not buttons((await discord.press(ANN, buttons(asked)["Answer"])).messages[0])
    answers = buttons((await discord.press(GM, buttons(asked)["Answer"])).messages[0])
    await discord.press(GM, list(answers.values())[-1])
    assert fight.read()["prompt"] is None
    assert "everyone" in discord.text and not any(it in discord.text for it in ("@everyone", "<@103>", "**"))


async def test_news_waits_out_a_rate_limit_and_then_comes_in_few_messages(table, discord, bot):
    fight = await bot.set_up(table, HERO, IMP)
    discord.limited, before = True, len(discord.channel)
    for number in range(30):
        fight.do("RollDice", formula=f"1D1+{5000 + number}")
    await until(lambda: discord.refused_posts)
    discord.limited = False
    await until(lambda: "5029" in discord.text)
    assert [line.count("1D1") for line in discord.text.splitlines() if "1D1" in line] == [1] * 30
    assert len(discord.channel) - before <= 5


async def test_it_acknowledges_while_the_server_hangs_and_stops_when_revoked(start_server, discord, bot):
    server = start_server(feed_check_s=0.2)
    table = Table(server)
    await bot.set_up(table, HERO, IMP)
    server.process.send_signal(signal.SIGSTOP)
    answer = await discord.begin(ANN, 2, discord.slash_data("play", line="1d1+4320"))
    await until(answer.acknowledged.is_set)
    assert await discord.suggest(ANN, "play", line="") == {}
    server.process.send_signal(signal.SIGCONT)
    await until(lambda: "4321" in discord.text)

    assert "not a GM" in (await discord.slash(BOB, "link", token=table.seat().token)).text
    ok(table.gm.post(f"{table.path}/seats/{ok(table.gm.get('/v1/me'))['seat']}/token"))
    await until(lambda: "no longer follows" in discord.text)
    await discord.slash(GM, "unlink")
    assert "no table" in (await discord.slash(ANN, "play", line="help")).text


async def test_a_japanese_channel_outlasts_its_spectator_seat_and_a_changed_history(table, discord, bot):
    fight = await bot.set_up(table, HERO, IMP)
    await discord.slash(GM, "link", "ja", token=f" {table.gm.token} ")
    assert "/fight" in (await discord.slash(ANN, "play", "ja", line="2d6")).text
    await discord.slash(GM, "fight", name=(await discord.suggest(GM, "fight", name=""))["Test fight"])
    await until(lambda: "始まっていません" in discord.text)
    (seat,) = ok(table.gm.get(f"{table.path}/seats", external_id="discord-channel"))["seats"]
    ok(table.gm.delete(f"{table.path}/seats/{seat['id']}"))
    fight.do("RollDice", formula="1D1+4320")
    await until(lambda: "4321" in discord.text)

    await bot.kill()
    store = Store(bot.state)
    (link,) = store.links()
    link.told = {"version": 99, "hash": "0" * 64}
    store.save(link)
    await bot.start(table.server)
    await until(lambda: "履歴が変わりました" in discord.text and discord.text.count("始まっていません") == 2)


def test_it_says_that_it_needs_a_token(monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    assert "Set DISCORD_TOKEN" in ransen("discord").stderr
