"""With `Ransen-Seat`, a GM's token has exactly the rights and the sight of another seat."""

import pytest

from tests.api.server.feeds.test_socket import socket_of
from tests.api.server.feeds.test_table_feed import events_of
from tests.api.server.sheets import end_turn, hero, problem, roll, sheet
from tests.support.client import Seat, Table, ok

EXTERNAL_ID = "discord:ミカ"


def acting(gm, wanted):
    seat = Seat(gm.server, gm.token)
    seat.headers["Ransen-Seat"] = wanted.encode()
    return seat


@pytest.fixture
def player(table):
    made = ok(
        table.gm.post(f"{table.path}/seats", {"name": "Mika", "role": "player", "external_id": EXTERNAL_ID})
    )
    return Seat(table.server, made["token"], made["id"])


@pytest.fixture
def fight(table, player):
    lurker = sheet("lurker", "hostile", 5, hidden=True)
    made = table.fight("elona", [hero(seat=player.id), sheet("imp", "hostile", 1), lurker])
    made.do("StartFight")
    return made


def test_the_gm_reads_and_acts_as_a_seat_and_the_commit_records_both(table, player, fight):
    for wanted in (player.id, EXTERNAL_ID):
        bot = acting(table.gm, wanted)
        assert fight.read(by=bot) == fight.read(by=player) != fight.read()
        assert ok(bot.get("/v1/me")) == ok(player.get("/v1/me"))
        assert problem(bot.get(f"{table.path}/seats")) == (403, "forbidden")
        assert problem(fight.send(end_turn("imp"), bot)) == (403, "forbidden")
    receipt = ok(fight.send(end_turn(), bot, key="once"))
    gm_seat = ok(table.gm.get("/v1/me"))["seat"]
    assert receipt["by"] == {"seat": player.id, "name": "Mika", "role": "player", "via": gm_seat}
    assert receipt == fight.commits(player)[-1] == ok(fight.send(end_turn(), player, key="once"))


def test_only_a_gm_acts_and_only_for_a_seat_of_the_same_table(server, table, player, fight):
    stranger = Table(server).seat()
    assert problem(fight.send(roll(), acting(table.gm, stranger.id))) == (404, "no_such_seat")
    assert problem(fight.send(roll(), acting(table.gm, ""))) == (404, "no_such_seat")
    assert problem(fight.send(roll(), acting(table.seat(), player.id))) == (403, "forbidden")
    assert problem(acting(table.admin, player.id).get("/v1/tables")) == (403, "forbidden")


def test_a_socket_acts_for_the_seat_in_its_first_frame(table, player, fight):
    with socket_of(fight, table.gm, header=False) as feed:
        feed.send(type="authenticate", token=table.gm.token, seat=EXTERNAL_ID)
        assert feed.next("snapshot")["view"] == fight.read(by=player)
        feed.send(**end_turn())
        assert feed.next("receipt")["commit"]["by"]["seat"] == player.id


@pytest.mark.parametrize("removed", ["seat", "gm"])
def test_a_tickets_stream_shows_the_seats_view_and_ends_with_either_seat(
    server, table, player, fight, removed
):
    gm = table.seat("gm")
    ticket = ok(acting(gm, player.id).post("/v1/tickets"))["ticket"]
    with events_of(server, f"{fight.path}/stream", {}, ticket=ticket) as events:
        assert next(events).json() == fight.read(by=player)
        ok(table.gm.delete(f"{table.path}/seats/{(gm if removed == 'gm' else player).id}"))
        assert [(event.event, event.json()["status"]) for event in events] == [("end", 401)]
    assert server.http.get(f"{fight.path}/stream", params={"ticket": ticket}).status_code == 401
