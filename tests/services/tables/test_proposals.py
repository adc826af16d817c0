"""A player's character reaches the library only through the GM."""

import base64

from tests.services.imports.samples import PNG, piece, room, upload, zipped
from tests.support.client import ok

MIRA = {"id": "mira", "name": "Mira", "side": "friendly", "position": [0, 0], "hp": 9, "move_m": 15}


def propose(table, player, portrait=None, **fields):
    body = {"ruleset": "sword-world", "sheet": MIRA | fields, "portrait": portrait}
    return player.post(f"{table.path}/proposals", body)


def listed(table, seat):
    return ok(seat.get(f"{table.path}/proposals"))


def test_an_accepted_sheet_is_the_players_and_an_accepted_edit_replaces_it(table):
    player, other = table.seat(), table.seat()
    first = ok(propose(table, player, base64.b64encode(PNG).decode()))
    assert ok(table.gm.get(f"{table.path}/pictures"))["pictures"] == []
    assert other.get(f"{table.path}/proposals/{first['id']}/portrait").status_code == 404
    assert player.post(f"{table.path}/proposals/{first['id']}/accept").status_code == 403
    entry = ok(table.gm.post(f"{table.path}/proposals/{first['id']}/accept"))
    edit = ok(propose(table, player, hp=12))
    assert listed(table, other) == {"proposals": [], "accepted": []}
    ok(table.gm.post(f"{table.path}/proposals/{edit['id']}/accept"))

    [kept] = listed(table, player)["accepted"]
    assert (kept["id"], kept["sheet"]["hp"]) == (entry["id"], 12)
    assert player.get(f"{table.path}/pictures/{kept['sheet']['portrait']}").content == PNG
    wanted = {"picks": [{"entry": entry["id"]}], "map": {"width": 3, "height": 3}}
    assert ok(table.gm.post(f"{table.path}/library/copies", wanted))["combatants"][0]["seat"] == player.id


def test_a_player_removes_a_portrait_and_a_later_edit_does_not_bring_it_back(table):
    player = table.seat()
    first = ok(propose(table, player, base64.b64encode(PNG).decode()))
    ok(table.gm.post(f"{table.path}/proposals/{first['id']}/accept"))
    ok(propose(table, player, ""))
    edit = ok(propose(table, player, hp=12))
    assert (edit["has_portrait"], edit["removes_portrait"]) == (False, True)
    assert not ok(table.gm.post(f"{table.path}/proposals/{edit['id']}/accept"))["sheet"].get("portrait")


def test_the_gm_cannot_accept_a_sheet_that_changed_after_they_read_it(table):
    player = table.seat()
    read = ok(propose(table, player))
    ok(propose(table, player, hp=999))
    assert table.gm.post(f"{table.path}/proposals/{read['id']}/accept").status_code == 404


def test_a_declined_sheet_stays_with_its_player_until_it_is_sent_again(table):
    player = table.seat()
    made = ok(propose(table, player))
    ok(table.gm.post(f"{table.path}/proposals/{made['id']}/decline", {"reason": "Too strong"}))
    assert [each["declined"] for each in listed(table, player)["proposals"]] == ["Too strong"]
    ok(propose(table, player, hp=8))
    assert [each["declined"] for each in listed(table, table.gm)["proposals"]] == [None]


def test_a_proposal_is_checked_but_tells_nothing_of_the_tables_content(table):
    player = table.seat()
    assert propose(table, player, max_hp=1).json()["code"] == "over_maximum"
    assert propose(table, player, side="hostile").json()["code"] == "not_friendly"
    assert propose(table, table.seat("spectator")).status_code == 403
    made = ok(propose(table, player, spells=["no-such-spell"]))
    assert table.gm.post(f"{table.path}/proposals/{made['id']}/accept").json()["code"] == "unknown_content"
    ok(table.gm.post(f"{table.path}/proposals/{made['id']}/accept", {"sheet": MIRA}))


def test_a_player_imports_a_piece_as_a_proposal_but_not_a_room(table):
    player, answers = table.seat(), {"side": "pc", "speed": "10"}
    mira = piece("Mira", {"HP": 9}, image="face")
    save = zipped({"data.xml": mira, "face.png": PNG})
    ok(upload(table, save, answers, player, ruleset="elona", save=True))
    [proposal] = listed(table, table.gm)["proposals"]
    assert (proposal["sheet"]["name"], proposal["has_portrait"]) == ("Mira", True)
    assert ok(table.gm.get(f"{table.path}/library"))["entries"] == []
    assert upload(table, room(mira).encode(), answers, player, ruleset="elona").status_code == 403
