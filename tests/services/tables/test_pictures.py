"""A map's picture is kept on its table, and served only as a picture and only to that table."""

import os

from tests.services.imports.samples import MIB, PNG, upload, uvtt
from tests.support.client import Table, ok


def test_an_imported_picture_is_kept_once_and_reaches_the_tables_players_whole(table):
    picture = PNG + os.urandom(2 * MIB + 17)
    first, again = (ok(upload(table, uvtt(picture=picture)))["map"] for _ in range(2))
    assert first == again
    assert ok(table.gm.get(f"{table.path}/pictures"))["pictures"] == [
        {"id": first["picture"], "media_type": "image/png", "size_bytes": len(picture)}
    ]
    served = table.seat().get(f"{table.path}/pictures/{first['picture']}")
    assert served.content == picture
    assert served.headers["content-type"] == "image/png"
    assert served.headers["x-content-type-options"] == "nosniff"
    assert "sandbox" in served.headers["content-security-policy"]


def test_only_the_gm_adds_lists_and_deletes_pictures_and_no_other_table_sees_them(table, server):
    path = f"{table.path}/pictures"
    picture_id = ok(table.gm.request("POST", path, content=PNG))["id"]
    player, stranger = table.seat(), Table(server)
    refused = [
        player.get(path),
        player.request("POST", path, content=PNG),
        player.delete(f"{path}/{picture_id}"),
    ]
    assert {response.status_code for response in [*refused, upload(table, uvtt(), by=player)]} == {403}
    assert stranger.gm.get(f"{path}/{picture_id}").status_code == 404
    assert stranger.gm.get(f"{stranger.path}/pictures/{picture_id}").status_code == 404
    ok(table.gm.delete(f"{path}/{picture_id}"))
    assert player.get(f"{path}/{picture_id}").status_code == 404


def test_a_picture_that_could_hold_a_script_is_refused(table):
    svg = b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>"
    refused = table.gm.request("POST", f"{table.path}/pictures", content=svg)
    assert (refused.status_code, refused.json()["code"]) == (400, "unreadable_file")


def test_nothing_is_stored_while_a_question_is_open(table):
    assert ok(upload(table, uvtt(windows=[[(1, 0), (1, 1)]])))["ready"] is False
    assert ok(table.gm.get(f"{table.path}/pictures"))["pictures"] == []


def test_a_readers_refusal_reaches_the_client_by_its_code(table):
    refused = upload(table, uvtt(size=(300, 3)))
    assert (refused.status_code, refused.json()["code"]) == (413, "too_large")


def test_a_map_or_a_sheet_that_names_an_unknown_picture_is_refused_with_a_suggestion(table):
    picture = ok(table.gm.request("POST", f"{table.path}/pictures", content=PNG))["id"]
    grid = {"width": 4, "height": 4}
    body = {"ruleset": "elona", "name": "Cave", "map": grid | {"picture": picture[:-1]}}
    refused = table.gm.post(f"{table.path}/fights", body).json()
    assert (refused["code"], refused["params"]["meant"]) == ("unknown_picture", picture)

    fight = table.fight("elona", [], map=grid | {"picture": picture})
    sheet = {"id": "imp", "side": "hostile", "position": [0, 0], "hp": 1, "speed": 1, "portrait": "imp.png"}
    assert fight.send({"type": "Join", "combatant": sheet}).json()["code"] == "unknown_picture"
    assert fight.send({"type": "EditMap", "map": grid | {"picture": "cave"}}).status_code == 422
