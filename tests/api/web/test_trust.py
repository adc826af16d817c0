"""Users' text stays text, tokens stay private, and a changed history is noticed."""

import json
import re

from playwright.sync_api import expect

from tests.api.web.screen import DUELS, duel, link

MARKUP = "<img src=x onerror=alert(1)>"


def test_markup_in_a_name_shows_as_text(table, visit):
    hero, imp = DUELS["elona"]
    fight = table.fight("elona", [hero | {"name": MARKUP}, imp], name=MARKUP)
    gm = visit(link(table.gm, fight))
    gm.select("hero")
    gm.page.locator("[data-entry='1'] button").click()
    for place in ("h1", "[data-card=hero]", ".sheet h2", ".log", ".explanation", ".board"):
        expect(gm.page.locator(place)).to_contain_text(MARKUP)
    assert gm.page.locator("img").count() == 1  # the logo


def test_the_page_may_run_only_the_servers_own_scripts(server):
    policy = server.http.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy and "script-src 'self';" in policy and "unsafe" not in policy
    assert server.http.get("/web/%2e%2e/page.py").status_code == 404


def test_only_a_file_under_the_current_digest_is_kept_for_good(server):
    index = server.http.get("/")
    [script] = re.findall(r'src="(static/\w+/web/main.js)"', index.text)
    current, stale = server.http.get(script), server.http.get("/static/0/web/main.js")
    assert "immutable" in current.headers["cache-control"] and current.headers["content-encoding"] == "gzip"
    assert index.headers["cache-control"] == stale.headers["cache-control"] == "no-cache"
    plain = server.http.get("/web/main.js", headers={"Accept-Encoding": "identity"})
    assert current.content == stale.content == plain.content and "content-encoding" not in plain.headers
    assert server.http.get("/", headers={"If-None-Match": index.headers["etag"]}).status_code == 304
    assert server.http.get(script.replace("web/main.js", "%2e%2e/server/page.py")).status_code == 404


def test_public_answers_are_compressed_and_those_for_a_seat_are_not(server, table):
    assert server.http.get("/v1/words?lang=ja").headers["content-encoding"] == "gzip"
    content = table.gm.get(f"/v1/tables/{table.id}/content/elona?starter=true")
    assert len(content.content) > 4096 and "content-encoding" not in content.headers


def test_the_token_leaves_the_address_lasts_a_reload_and_ends_when_revoked(table, visit):
    seat = table.seat()
    player = visit(link(seat, duel(table, "elona", seat)))
    player.reaches(1)
    assert seat.token not in player.page.url
    player.page.reload()
    player.reaches(1)
    table.gm.delete(f"{table.path}/seats/{seat.id}")
    player.sees("Ask the table's GM for a new one")


def test_a_hash_that_differs_from_the_one_kept_raises_the_alarm(table, visit):
    fight = duel(table, "elona")
    gm = visit(link(table.gm, fight))
    gm.reaches(1)
    kept = json.dumps([{"version": 1, "hash": "ab" * 32}])
    gm.page.evaluate(
        "([name, text]) => localStorage.setItem(name, text)", [f"ransen:receipts:{fight.id}", kept]
    )
    gm.page.reload()
    gm.sees("differs from what this browser saw")
    gm.tab("Audit")
    gm.press("Check in this browser")
    gm.sees("#1: Its hash is not the one that this browser saw.")
