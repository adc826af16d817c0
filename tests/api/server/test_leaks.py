"""Secrets carry marker values, and a player reads all that can be read: every route, at every version."""

import asyncio
import io
import itertools
import json
import re
import zipfile
from dataclasses import dataclass

import httpx
import pytest
import redis
from msgspec import inspect

from ransen.api.server.app import create_app
from ransen.api.server.http.route import Access
from ransen.api.server.routes import ROUTES
from ransen.domain.rulesets import RULESETS
from ransen.infra.settings import Settings
from tests.api.server.feeds.test_socket import socket_of
from tests.api.server.feeds.test_table_feed import events_of
from tests.support.client import Fight, Seat, Table, ok
from tests.support.sample_fights import awaited, duel, play_on, roll

HIDDEN, ABSENT = "zqx-lurker", "zqy-nobody"
LAIR, SECOND_LAIR = [97, 89], [96, 88]
# Words with "zqx", six-digit numbers from 876000 up that stand alone, and the hidden one's cells.
MARKER = re.compile(r"zqx[- ]|(?<![\w.])(87[6-9]|987),?\d{3}(?!\w)|\b9[67], ?8[89]\b", re.IGNORECASE)
STATIC_FILES = {"/", "/docs", "/web/{rest:path}", "/clients/{rest:path}", "/static/{digest}/{rest:path}"}


@dataclass
class Scene:
    table: Table
    fight: Fight
    player: Seat
    ruleset: str
    friend: str
    foe: str
    published: list
    head: int = 0


@pytest.fixture(scope="module", params=RULESETS)
def scene(request, server):
    table, ruleset = Table(server), request.param
    player, creation = table.seat(), duel(ruleset)
    friend, foe = creation["combatants"]
    friend |= {"seat": player.id, "hp": 500, "max_hp": 500}
    foe |= {"hp": 987_654, "max_hp": 987_655, "mp": 876_543, "max_mp": 876_544}
    lurker = foe | {"id": HIDDEN, "name": "Zqx Lurker", "kind": "zqx-kind", "position": LAIR, "hidden": True}
    for field in ("kind", "fame"):  # A lucky check of monster knowledge would reveal it, and rightly.
        foe.pop(field, None)
    creation |= {"map": {"width": 100, "height": 100}, "combatants": [friend, foe, lurker]}
    ok(
        table.gm.put(
            f"{table.path}/content/{ruleset}", {"conditions": [{"id": "zqx-curse", "name": "Zqx curse"}]}
        )
    )
    ok(table.gm.post(f"{table.path}/library", {"ruleset": ruleset, "sheet": lurker}))
    fight = Fight(ok(table.gm.post(f"{table.path}/fights", creation))["id"], table.gm)
    with redis.Redis.from_url(server.redis_url) as client, client.pubsub() as channel:
        channel.subscribe(f"ransen:fight:{fight.id}")
        channel.get_message(timeout=20)
        head = play_with_secrets(fight, player, foe, lurker)
        published = []
        while not published or json.loads(published[-1])["version"] < head:
            published.append(channel.get_message(timeout=20)["data"].decode())
    return Scene(table, fight, player, ruleset, friend["id"], foe["id"], published, head)


def play_with_secrets(fight, player, foe, lurker):
    fight.do("StartFight")
    play_on(fight, 14)
    roll(fight, secret=True, label="zqx roll")
    fight.do("Join", combatant=lurker | {"id": "zqx-second", "position": SECOND_LAIR})
    fight.do("SetHp", combatant=HIDDEN, hp=987_001, reason="zqx reason")
    fight.do("SetCondition", combatant=HIDDEN, condition="zqx-curse", reason="zqx reason")
    fight.do("EditCombatant", combatant=foe["id"], sheet=foe | {"max_hp": 987_700}, reason="A slip")
    before = fight.do("SetMp", combatant=foe["id"], mp=876_001, reason="A slip")["version"]
    fight.do("Remove", combatant="zqx-second")
    fight.do("Rewind", to_version=before, reason="Once more")
    dispute = fight.do("RaiseDispute", player, version=3, comment="Was that right?")["version"]
    correction = {"type": "SetHp", "combatant": HIDDEN, "hp": 987_002, "reason": "zqx reason"}
    fight.do("SettleDispute", dispute=dispute, verdict="overturned", reason="No", correction=correction)
    fight.do("RotateSeed")
    for _ in range(40):  # until it is the player's move, so that there are actions to list and preview
        view = fight.read()
        if (
            any(each["seat"] and each["id"] in awaited(view) for each in view["combatants"])
            and not view["prompt"]
        ):
            return view["version"]
        play_on(fight, 1)
    raise AssertionError("the player never got a turn")


def queries(route, scene):
    """Every combination of the values that could show something else."""
    combatants = [scene.friend, scene.foe, HIDDEN]
    by_name = {"at": range(1, scene.head + 1), "actor": combatants, "combatant": combatants, "round": [1]}
    by_name["id"] = ["zqx-curse"]
    choices = {}
    for field in inspect.type_info(route.query).fields:
        if field.name == "ticket":
            continue
        values = [*by_name.get(field.name, ()), *listed_values(field.type)]
        choices[field.name] = values if field.required else [None, *values]
        assert choices[field.name], f"give this test values for `{field.name}` of {route.path}"
    for values in itertools.product(*choices.values()):
        yield {name: value for name, value in zip(choices, values, strict=True) if value is not None}


def listed_values(info):
    match info:
        case inspect.Metadata():
            return listed_values(info.type)
        case inspect.UnionType():
            return [value for part in info.types for value in listed_values(part)]
        case inspect.EnumType():
            return [member.value for member in info.cls]
    return [True] if isinstance(info, inspect.BoolType) else getattr(info, "values", ())


def paths(route, scene):
    names = re.findall(r"{(\w+)}", route.path)
    known = {
        "table": [scene.table.id],
        "fight": [scene.fight.id],
        "ruleset": [scene.ruleset],
        "shape": ["view"],
    }
    known["version"] = range(1, scene.head + 1)
    for values in itertools.product(*(known.get(name, ["other"]) for name in names)):
        yield route.path.format(**dict(zip(names, values, strict=True)))


def bodies(route, scene):
    if route.body is None or route.access in (Access.GM, Access.ADMIN, Access.ADMIN_OR_LINK):
        return [None]
    actor = {"actor": scene.friend}
    refused = [
        {"type": "DeclareAttack", **actor, "target": HIDDEN},
        {"type": "EndTurn", "actor": HIDDEN},
        {"type": "SetOrders", "actor": HIDDEN, "reactions": "never"},
        {"type": "Loot", **actor, "targets": [HIDDEN]},
        {"type": "Loot", **actor, "targets": [scene.foe]},
    ]
    offers = scene.fight.read("/actions", scene.player, **actor)["actions"]
    attack = {"type": "DeclareAttack", **actor, "target": scene.foe}
    cursed = duel(scene.ruleset)["combatants"][0] | {"conditions": ["curse"]}
    by_route = {
        "send_command": refused,
        "roll_by_form": [None],  # It needs a dice bot's key, and has its own test of secrets.
        "send_text": [{"text": line} for line in ("help", "status", f"attack {HIDDEN}", f"{HIDDEN} end")],
        "chart_win_chances": [{"runs": 1}, {"dispute": 1}],
        "import_file": [{"characterName": "Mira"}],
        "propose_sheet": [{"ruleset": scene.ruleset, "sheet": cursed}],
        "preview_command": [*refused, attack, *(each["command"] for each in offers)],
    }
    assert route.handler.__name__ in by_route, f"give this test bodies for {route.path}"
    return by_route[route.handler.__name__]


def text_of(response):
    headers = "\n".join(response.headers.values())
    if not response.content.startswith(b"PK"):
        return f"{headers}\n{response.text}"
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        return headers + "".join(name + archive.read(name).decode() for name in archive.namelist())


def read_route(route, scene, seat):
    """The text of each answer. To a player, the hidden combatant's id must be like one that names nobody."""
    for path, query, body in itertools.product(
        paths(route, scene), queries(route, scene), bodies(route, scene)
    ):
        if route.answer_media == "text/event-stream":
            yield from read_stream(scene, seat, path, query)
        elif route.status == 101:
            yield from read_socket(scene, seat, query)
        elif HIDDEN in json.dumps([query, body]) and seat is not scene.table.gm:
            real = seat.request(route.method, path, params=query, json=body)
            query, body = json.loads(json.dumps([query, body]).replace(HIDDEN, ABSENT))
            other = seat.request(route.method, path, params=query, json=body)
            assert real.text.replace(HIDDEN, ABSENT) == other.text, path
            yield text_of(other)
        else:
            response = seat.request(route.method, path, params=query, json=body)
            assert response.status_code < 500, path
            yield text_of(response)


def read_stream(scene, seat, path, query):
    last = str(scene.head if scene.fight.id in path else 1)
    for cursor in ({}, {"after": 0}):
        with events_of(seat.server, path, seat.headers, **query, **cursor) as events:
            for event in events:
                yield event.data
                if event.id == last:
                    break


def read_socket(scene, seat, query):
    with socket_of(scene.fight, seat, f"?{httpx.QueryParams(after=0, **query)}") as feed:
        yield from (json.dumps(feed.next("commit")) for _ in range(scene.head))
    with socket_of(scene.fight, seat) as feed:
        yield json.dumps(feed.next("snapshot"))


def markers_in(texts):
    return {
        text[max(found.start() - 60, 0) : found.end() + 20]
        for text in texts
        if (found := MARKER.search(text))
    }


def test_the_app_serves_nothing_but_the_listed_routes_and_static_files():
    served = {route.path.replace(":str", "") for route in create_app(Settings(), asyncio.Event()).routes}
    assert served - STATIC_FILES == {route.path for route in ROUTES}


def test_no_route_shows_a_player_a_secret(scene):
    leaks = {
        (route.method, route.path): markers_in(read_route(route, scene, scene.player)) for route in ROUTES
    }
    assert {route: found for route, found in leaks.items() if found} == {}
    assert scene.fight.read()["version"] == scene.head


def test_redis_carries_no_secret(scene):
    assert len(scene.published) >= scene.head - 1
    assert markers_in(scene.published) == set()


def test_the_same_reads_show_the_gm_the_markers(scene):
    telling = {"get_fight", "get_grid", "list_commits", "stream_commits", "open_socket", "get_content"}
    for route in ROUTES:
        if route.handler.__name__ in telling:
            assert any(map(MARKER.search, read_route(route, scene, scene.table.gm))), route.path
            telling.remove(route.handler.__name__)
    assert not telling
