"""The page in Chromium, on a phone's network: its first load, a later one, and from a click to its result."""

import asyncio
import shutil
from statistics import median

from playwright.sync_api import sync_playwright

from tests.api.web.screen import PHONE, duel, link
from tests.bench.report import Row
from tests.support.client import Table

ROUND_TRIP_MS = 60
NETWORK = {"latency": ROUND_TRIP_MS, "downloadThroughput": 1_250_000, "uploadThroughput": 625_000}
LOADS, CLICKS = 3, 9
# Resolves once the page shows that version. Playwright's own waiting polls too seldom to time it.
SHOWS = """version => new Promise(done => {
    const ready = `.fight[data-version="${version}"] .dock[aria-busy="false"]`;
    const look = () => document.querySelector(ready) ? done(performance.now()) : setTimeout(look, 2);
    look();
})"""


def _load(page, url, version):
    """The milliseconds until the fight can be played, and the bytes that the network carried."""
    network, carried = page.context.new_cdp_session(page), []
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", {"offline": False, **NETWORK})
    network.on("Network.loadingFinished", lambda event: carried.append(event["encodedDataLength"]))
    page.goto(url, wait_until="domcontentloaded")
    return page.evaluate(SHOWS, version), sum(carried)


def _click_ms(page, fight):
    version = fight.read()["version"]
    button = page.locator("[data-command=EndTurn]")
    began = button.evaluate("button => { const now = performance.now(); button.click(); return now }")
    return page.evaluate(SHOWS, version + 1) - began


def _rows(server):
    table = Table(server)
    fight = duel(table, "elona")
    fight.do("StartFight")
    firsts, laters = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(LOADS):
            context = browser.new_context(locale="ja", reduced_motion="reduce", **PHONE)
            for loads in (firsts, laters):
                page = context.new_page()
                loads.append(_load(page, link(table.gm, fight), 2))
        click_ms = median(_click_ms(page, fight) for _ in range(CLICKS))
    for what, loads in (("first load", firsts), ("later load", laters)):
        took_ms, size = map(median, zip(*loads, strict=True))
        yield _row(what, took_ms, f", {size / 1000:,.0f} kB")
    yield _row("click to result", click_ms, "")


def _row(what, took_ms, besides):
    measured = f"{took_ms:,.0f} ms{besides}; {ROUND_TRIP_MS} ms"
    return Row(f"The page's {what} at 10 Mbit/s, against a round trip", measured, took_ms / ROUND_TRIP_MS)


async def page(backends):
    async with backends.stage() as stage:
        for row in await asyncio.to_thread(list, _rows(stage.server)):
            yield row
