"""How smoothly a large fight scrubs in Chromium: `uv run python -m tests.api.web.scrubbing`."""

import asyncio
import shutil
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from ransen.domain.rulesets import RULESETS
from ransen.infra.logs import configure_logs
from tests.bench.recording import GM, record
from tests.bench.stage import Backends
from tests.support.backends import postgres_server, redis_server

COMBATANTS, COMMITS, SIDE_CELLS = 200, 5000, 40

# Drags the timeline from end to start in five seconds, moving it at each frame.
DRAG = """async () => {
    const [slider, fight] = [".timeline input", ".fight"].map((each) => document.querySelector(each));
    const [boards, start] = [new Set(), performance.now()];
    let frames = 0;
    for (let share = 0; share < 1; frames++) {
        share = Math.min((performance.now() - start) / 5000, 1);
        slider.value = slider.max - share * (slider.max - 1);
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
        boards.add(fight.dataset.version);
    }
    const released = performance.now();
    while (fight.dataset.version !== "1") await new Promise(requestAnimationFrame);
    return [frames / 5, boards.size / 5, performance.now() - released];
}"""


async def measure(backends):
    async with backends.stage() as stage, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for ruleset_id in RULESETS:
            fight = await stage.install(record(ruleset_id, COMMITS, COMBATANTS, SIDE_CELLS), COMMITS)
            page = await browser.new_page(viewport={"width": 1360, "height": 820})
            await page.goto(f"{stage.server.url}/#token={GM.seat}&fight={fight}")
            await page.locator(".log").wait_for()
            frames, boards, lag_ms = await page.evaluate(DRAG)
            print(
                f"{ruleset_id}: {frames:.0f} frames/s, {boards:.0f} boards/s, at rest after {lag_ms:.0f} ms"
            )
            await page.close()


if __name__ == "__main__":
    configure_logs("error")
    with (
        tempfile.TemporaryDirectory() as name,
        postgres_server(Path(name)) as postgres_url,
        redis_server(Path(name)) as redis_url,
    ):
        asyncio.run(measure(Backends(Path(name), postgres_url, redis_url, scale=1)))
