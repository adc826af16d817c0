"""Work on a table's content and library leaves the event loop free, and what is cached of it is bounded."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ransen.api.server.routes.fights import abilities, pieces
from ransen.api.server.routes.tables import library
from ransen.services.base.cache_shares import CacheShare
from ransen.services.commands import deciding
from ransen.services.imports.keeping import numbers, packs
from ransen.services.tables import content, entries, proposals
from ransen.services.tables.placing import Floor
from tests.support.client import Table, ok
from tests.support.costly import SWORD_WORLD, crowd
from tests.support.in_process import InProcess

CONTENT = f"/content/{SWORD_WORLD.id}"
HERO = crowd(SWORD_WORLD, 1, {"spells": ["s0"]})[0]


def spells(*ids):
    dart = {"shape": "point", "range_m": 9, "effects": [{"type": "damage", "formula": "1D6"}]}
    return {"spells": [{"id": each, **dart} for each in ids]}


MANY = spells(*(f"s{n}" for n in range(300)))


def send(table, method, part, body=None):
    return ok(table.gm.request(method, table.path + part, json=body))


def stocked(server):
    table = Table(server)
    send(table, "PUT", CONTENT, MANY)
    send(table, "POST", "/library", {"ruleset": SWORD_WORLD.id, "sheet": HERO})
    return table


@pytest.fixture
def table(in_process):
    return stocked(in_process)


def test_every_kind_of_edit_is_decoded_and_checked_off_the_loop(in_process, table, watch):
    checked = watch(content, "checked_change")
    others = watch(SWORD_WORLD.codec, "content"), watch(content, "_opened"), watch(entries, "renamed")
    send(table, "PUT", CONTENT, MANY)
    assert others[0].pop() is not in_process.thread
    send(table, "PATCH", CONTENT, spells("new"))
    send(table, "PUT", f"{CONTENT}/entries/spells?id=s0", spells("renamed"))
    send(table, "DELETE", f"{CONTENT}/entries/spells?id=new")
    assert len(checked) == 4 and in_process.thread not in checked + others[1] + others[2]
    assert send(table, "GET", "/library")["entries"][0]["sheet"]["spells"] == ["renamed"]


def test_edits_that_come_together_are_each_checked_once(table, watch):
    checked = watch(content, "checked_change")
    with ThreadPoolExecutor(20) as senders:
        list(senders.map(lambda n: send(table, "PATCH", CONTENT, spells(f"new{n}")), range(20)))
    assert len(checked) == 20
    assert len(send(table, "GET", CONTENT)["spells"]) == 320


@pytest.mark.parametrize("save", ["false", "true"])
def test_a_pack_is_checked_once_and_off_the_loop(in_process, table, watch, save):
    checked, others = watch(content, "checked_change"), [watch(packs, it) for it in ("_packed", "_arrivals")]
    assert send(Table(in_process), "POST", f"/files?save={save}", send(table, "GET", "/pack"))["ready"]
    assert len(checked) == 1 and in_process.thread not in checked + others[0] + others[1]


def test_a_pack_locks_nothing_while_it_is_checked_and_keeps_a_change_that_overtakes_it(
    in_process, table, start_server, monkeypatch
):
    pack, other = send(table, "GET", "/pack"), Table(in_process)
    elsewhere, original, overtaken = other.gm.on(start_server()), content.checked_change, threading.Event()

    def overtaking(*arguments):
        if not overtaken.is_set():
            overtaken.set()
            ok(elsewhere.request("PATCH", other.path + CONTENT, json=spells("s0", "meanwhile")))
            sheet = {"ruleset": SWORD_WORLD.id, "sheet": HERO | {"id": "other"}}
            ok(elsewhere.post(f"{other.path}/library", sheet))
        return original(*arguments)

    monkeypatch.setattr(content, "checked_change", overtaking)
    send(other, "POST", "/files?save=true", pack)
    assert len(send(other, "GET", CONTENT)["spells"]) == 301
    assert len(send(other, "GET", "/library")["entries"]) == 2


def test_sheets_are_checked_placed_and_exported_off_the_loop(in_process, table, watch):
    watched = [
        watch(library, "require_joinable"),
        watch(proposals, "require_well_formed"),
        watch(proposals, "require_joinable"),
        watch(Floor, "take_cell"),
        watch(numbers, "Matcher"),
        watch(abilities, "readable_content"),
        watch(pieces, "piece_of"),
    ]
    kept = {"ruleset": SWORD_WORLD.id, "sheet": HERO}
    picks = [{"entry": send(table, "POST", "/library", kept)["id"]}]
    proposal = ok(table.seat().post(f"{table.path}/proposals", kept))
    send(table, "POST", f"/proposals/{proposal['id']}/accept")
    send(table, "POST", "/library/copies", {"map": {"width": 9, "height": 9}, "picks": picks})
    send(table, "GET", f"/waiting/{SWORD_WORLD.id}")
    fight = table.fight(SWORD_WORLD.id, [HERO])
    fight.read("/content")
    fight.read("/ccfolia", combatant="c0")
    assert [bool(threads) and in_process.thread not in threads for threads in watched] == [True] * 7


def test_cached_content_keeps_within_its_share_of_the_setting(database_url):
    cache_bytes = 15 * 2**20
    with InProcess(database_url, cache_bytes=cache_bytes) as server:
        tables = [stocked(server) for _ in range(6)]
        cached = list(server.services.contents._cached.values())
        assert 1 < len(cached) < len(tables)
        assert sum(each.size_bytes for each in cached) <= CacheShare.CONTENT.of(cache_bytes)
        assert len(send(tables[0], "GET", CONTENT)["spells"]) == 300


def test_a_small_set_up_is_decided_off_the_loop(in_process, table, watch):
    decided = watch(deciding, "decide")
    table.fight(SWORD_WORLD.id, [HERO])
    assert decided and in_process.thread not in decided
