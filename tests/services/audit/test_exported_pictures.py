"""An export holds the pictures that its fight names, and a picture in use cannot be deleted."""

import os

import pytest

from tests.api.web.screen import DUELS
from tests.services.audit.logs import failure, parsed, verified, written
from tests.services.imports.samples import MIB, PNG
from tests.support.client import Table, ok
from tests.support.served import send_import

MAP, PORTRAIT = PNG + os.urandom(MIB + 17), PNG + b"a face"


def keep(table, data):
    return ok(table.gm.request("POST", f"{table.path}/pictures", content=data))["id"]


@pytest.fixture
def pictured(table):
    """A fight with a map picture and a portrait, at a table that also has a picture in no use."""
    keep(table, PNG + b"unused")
    hero, imp = DUELS["elona"]
    grid = {"width": 9, "height": 9, "picture": keep(table, MAP)}
    return table.fight("elona", [hero, imp | {"portrait": keep(table, PORTRAIT)}], map=grid)


def exported(fight, **params):
    return fight.gm.get(f"{fight.path}/export", **params).content


def test_an_import_at_another_table_brings_the_map_picture_and_the_portraits(pictured, server):
    other = Table(server)

    ok(send_import(other, exported(pictured)))

    kept = ok(other.gm.get(f"{other.path}/pictures"))["pictures"]
    assert [other.gm.get(f"{other.path}/pictures/{each['id']}").content for each in kept] == [MAP, PORTRAIT]


def test_the_tables_export_and_one_that_asks_for_none_hold_only_commits(pictured):
    for params in ({"audience": "table"}, {"pictures": "false"}):
        header, *lines = parsed(exported(pictured, **params))
        assert "pictures" not in header and len(lines) == header["commits"]


def test_a_picture_that_was_changed_or_cut_off_fails_verification(pictured, server):
    lines = parsed(exported(pictured))
    assert verified(written(lines)).header.pictures == 2

    assert "1 of its 2 pictures" in str(failure(written(lines[:-1])))
    changed = written([*lines[:-1], lines[-1] | {"data": "AAAA"}])
    assert "was changed" in str(failure(changed))
    other = Table(server)
    assert send_import(other, changed).json()["code"] == "verification_failed"
    assert ok(other.gm.get(f"{other.path}/pictures"))["pictures"] == []


def test_a_picture_that_a_fight_names_at_any_version_cannot_be_deleted(pictured, table):
    pictured.do("EditMap", map={"width": 9, "height": 9})
    pictures = ok(table.gm.get(f"{table.path}/pictures"))["pictures"]

    unused, *used = [table.gm.delete(f"{table.path}/pictures/{each['id']}") for each in pictures]

    assert unused.status_code == 204
    assert [each.json()["code"] for each in used] == ["picture_in_use"] * 2


def test_the_portrait_of_a_library_sheet_cannot_be_deleted(table):
    portrait = keep(table, PORTRAIT)
    entry = {"ruleset": "elona", "sheet": DUELS["elona"][0] | {"portrait": portrait}}
    ok(table.gm.post(f"{table.path}/library", entry))

    assert table.gm.delete(f"{table.path}/pictures/{portrait}").json()["code"] == "picture_in_use"
