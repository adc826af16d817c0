"""The BCDice-API endpoint. `Chat` stands in for Yutochat, and makes the requests that it was seen to make."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from ransen.domain.rulesets import RULESETS
from tests.api.server.chat.test_text import adjacent_duel, play, post
from tests.api.web.screen import DUELS
from tests.support.client import Seat, Table, ok

HERO, IMP = DUELS["sword-world"]


class Chat:
    def __init__(self, table, **fields):
        created = ok(table.gm.post(f"{table.path}/dice-bots", {"name": "Chat", **fields}))
        self.id, self.url, self.http = created["id"], created["url"], table.server.http
        (system,) = ok(self.http.get(f"{self.url}/v2/game_system"))["game_system"]
        self.system = f"{self.url}/v2/game_system/{system['id']}"
        self.pattern = re.compile(ok(self.http.get(self.system))["command_pattern"], re.IGNORECASE)

    def type(self, line):
        """The bot's answer, or None if the line is posted as mere talk."""
        if not self.pattern.match(line):
            return None
        response = self.http.post(f"{self.system}/roll", files={"command": (None, line)})
        assert response.headers["access-control-allow-origin"] == "*"
        assert response.is_success or response.json() == {"ok": False, "reason": "unsupported command"}
        return response.json() if response.is_success else None

    def get(self, line):
        return self.http.get(f"{self.system}/roll", params={"command": line})


@pytest.fixture
def chat(table):
    return Chat(table)


@pytest.fixture
def fight(table, chat):
    """The hero is a player's, and can strike twice."""
    player = table.seat()
    ok(
        table.gm.put(
            f"{table.path}/content/sword-world", {"abilities": [{"id": "twice", "template": "extra_attack"}]}
        )
    )
    claw = {"weapons": [{"id": "claw", "accuracy": 20, "damage": "1D6"}]}
    hero = HERO | claw | {"seat": player.id, "abilities": ["twice"], "initiative": 99}
    imp = IMP | claw | {"position": [2, 1], "hp": 876_543}
    lurker = imp | {"id": "zqx", "name": "Zqx", "position": [9, 9], "hidden": True}
    made = table.fight("sword-world", [hero, imp, lurker])
    made.do("StartFight", skip_lore=["hero"])
    if made.read()["phase"] != "friendly":
        made.do("EndSideTurn")
    return made


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fight_is_played_from_a_chat_which_hears_each_thing_once(table, chat, ruleset):
    fight, heard = adjacent_duel(table, ruleset, chat), []
    fight.do("StartFight")

    def type_in(who, line):
        if who == "hero":
            # He may have two turns in a row, and the same line again would be taken for a retry.
            heard.append(chat.type(f"Hero {line} // {len(heard)}")["text"])
        else:
            ok(post(fight, table.gm, line))
            heard.append(chat.type("status")["text"])

    assert play(fight, type_in)["winner"] == "friendly"
    assert any(re.search(r"Hero: .*\? Type: Hero evade .*#p\d+ / Hero decline", each) for each in heard)
    assert "\n".join(heard).count("The fight begins.") == 1


def test_a_line_with_no_verb_is_heard_whether_the_chat_was_opened_before_the_fight_or_after(
    table, chat, fight
):
    later = Chat(table)
    assert not later.pattern.match("what a day")
    for each in (chat, later):
        assert each.type("ready") is each.type("what a day") is None
        assert "Hero attacks" in each.type("her claw imp")["text"]


def test_a_blind_retry_acts_once_and_tells_the_same_news(chat, fight):
    before = fight.read()["version"]
    with ThreadPoolExecutor(4) as pool:
        answers = [ok(each) for each in pool.map(chat.get, ["hero attack imp"] * 4)]
    assert fight.read()["version"] == before + 1
    assert all(
        "The fight begins." in each["text"] and each["rands"] == answers[0]["rands"] for each in answers
    )
    assert "came twice" in ok(chat.get("hero attack imp"))["text"]
    assert chat.http.head(f"{chat.system}/roll", params={"command": "hero end"}).status_code == 400
    ok(chat.get("rs.hero.attack.imp.//.2"))
    assert fight.read()["version"] == before + 2


def test_it_commands_only_players_who_are_named_and_reads_only_what_they_see(table, chat, fight):
    before = fight.do("RollDice", formula="1d1+876542", secret=True)["version"]
    texts = [
        chat.type(line)["text"] for line in ("status", "hero help", "imp attack hero", "attack imp", "S2d6")
    ]
    assert "not a player's" in texts[2] and "name of your character" in texts[3] and "Only the GM" in texts[4]
    assert not re.search("zqx|876", " ".join(texts), re.IGNORECASE)
    assert chat.type("hero attack zqx")["text"].replace("zqx", "zqy") == chat.type("hero attack zqy")["text"]
    for talk in ("Hero is brave", "let us go home", "what a day", "今日は攻撃が当たらないね", "undo"):
        assert chat.get(talk).status_code == 400, talk
    assert fight.read()["version"] == before
    assert Seat(table.server, chat.url.rpartition("/")[2]).get(fight.path).status_code == 401
    chat.type("Heroがimpを攻撃")
    assert fight.commits()[-1]["by"] | {"seat": None} == {
        "seat": None,
        "name": "Player",
        "role": "player",
        "via": chat.id,
    }


def test_a_roll_has_the_flags_and_dice_of_bcdice_and_users_text_stays_text(chat, fight):
    answer = ok(chat.http.post(f"{chat.system}/roll", data={"command": "3d1>=3 <b>@everyone"}))
    assert (answer["success"], answer["rands"]) == (True, [{"kind": "normal", "sides": 1, "value": 1}] * 3)
    assert "＜b＞＠everyone" in answer["text"]
    assert chat.http.get(f"{chat.url}/v2/game_system/Cthulhu").json()["reason"] == "unsupported game system"
    assert ok(chat.http.get(f"{chat.url}/v2/version")).keys() == {"api", "bcdice"}


def test_a_key_is_never_logged_and_stops_when_revoked(start_server):
    server = start_server(log_level="debug")
    table = Table(server)
    chat = Chat(table, lang="ja")
    assert "戦闘がありません" in chat.type("2d6")["text"]
    broken = chat.http.post(
        f"{chat.system}/roll", content=b"--x", headers={"Content-Type": "multipart/form-data; boundary=x"}
    )
    assert broken.status_code == 400
    assert chat.http.post(f"{chat.system}/roll", files={"command": (None, b"\xff\xfe")}).status_code == 400
    assert ok(table.gm.get(f"{table.path}/dice-bots")) == {
        "dice_bots": [{"id": chat.id, "name": "Chat", "lang": "ja"}]
    }
    ok(table.gm.delete(f"{table.path}/dice-bots/{chat.id}"))
    assert chat.get("2d6").status_code == 404
    metrics = server.http.get("/metrics", headers={"Authorization": f"Bearer {server.admin_token}"}).text
    assert chat.url.rpartition("/")[2] not in server.log + metrics
