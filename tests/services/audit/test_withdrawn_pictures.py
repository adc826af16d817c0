"""The GM can delete a picture that fights have used. Those fights lose nothing else."""

import pytest

from tests.api.web.screen import DUELS
from tests.services.audit.test_exported_pictures import PORTRAIT, exported, keep
from tests.support.client import Table, ok
from tests.support.served import send_import

HERO, IMP = DUELS["elona"]


@pytest.fixture
def portrait(table):
    return keep(table, PORTRAIT)


@pytest.fixture
def fight(table, portrait):
    return table.fight("elona", [HERO | {"portrait": portrait}, IMP])


def withdraw(table, picture):
    return table.gm.delete(f"{table.path}/pictures/{picture}?force=true")


def test_the_fight_is_unchanged_plays_on_and_exports_a_log_that_verifies(server, table, fight, portrait):
    before = fight.read()
    assert "force=true" in table.gm.delete(f"{table.path}/pictures/{portrait}").json()["detail"]

    assert withdraw(table, portrait).status_code == 204

    assert table.seat().get(f"{table.path}/pictures/{portrait}").status_code == 404
    assert ok(table.gm.get(f"{table.path}/pictures"))["pictures"] == []
    assert fight.read() == before
    fight.do("StartFight")
    ok(send_import(Table(server), exported(fight)))


def test_an_earlier_export_brings_the_picture_back(table, fight, portrait):
    saved = exported(fight)
    withdraw(table, portrait)
    ok(send_import(table, saved))
    assert table.gm.get(f"{table.path}/pictures/{portrait}").content == PORTRAIT


def test_its_owner_is_still_carried_over_to_the_next_fight(table, fight, portrait):
    withdraw(table, portrait)
    following = table.fight("elona", [{"from_fight": fight.id, "id": "hero", "position": [1, 1]}])
    assert [each["id"] for each in following.read()["combatants"]] == ["hero"]


@pytest.mark.parametrize("picture", ["0" * 32, "%"])
def test_a_picture_that_no_fight_ever_had_is_still_refused(fight, picture):
    refused = fight.send({"type": "EditMap", "map": {"width": 9, "height": 9, "picture": picture}})
    assert refused.json()["code"] == "unknown_picture"


def test_a_library_sheet_must_let_go_of_it_first(table, portrait):
    ok(table.gm.post(f"{table.path}/library", {"ruleset": "elona", "sheet": HERO | {"portrait": portrait}}))
    assert withdraw(table, portrait).json()["code"] == "picture_in_use"
