"""docs/integration.md, run as written, but for its ports and the token that it says to paste."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.support.server import environment, free_port, wait_until

ROOT = Path(__file__).parents[3]


def blocks(language, server, receiver_port):
    page = (ROOT / "docs" / "integration.md").read_text()
    page = page.replace("9000", str(receiver_port)).replace(":8000", f":{server.port}")
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def shell(script, server, **variables):
    env = environment(admin_token=server.admin_token) | variables | {"NO_PROXY": "*"}
    return json.loads(subprocess.run(["bash", "-c", script], cwd=ROOT, env=env, capture_output=True).stdout)


def test_the_tutorial_plays_a_fight_and_each_way_in_hears_of_it(start_server, foreign_page, tmp_path):
    server, port = start_server(webhook_allow_private=True), free_port()
    create_table, register_webhook = blocks("sh", server, port)
    table = shell(create_table, server)
    webhook = shell(register_webhook, server, TABLE_ID=table["id"], GM_TOKEN=table["gm_token"])
    (receiver,), heard = blocks("python", server, port), tmp_path / "heard"
    script = "".join(blocks("js", server, port)).replace("PASTE_THE_GM_TOKEN", table["gm_token"])
    printed = []
    foreign_page.on("console", lambda message: printed.append(message.text))

    env = os.environ | {"SECRET": webhook["secret"]}
    with (
        heard.open("w") as output,
        subprocess.Popen([sys.executable, "-c", receiver], env=env, stdout=output) as process,
    ):
        try:
            foreign_page.add_script_tag(content=script, type="module")
            expect(foreign_page.locator("pre")).to_contain_text("ended", timeout=60_000)
            wait_until(lambda: "DiceRolled" in heard.read_text())
        finally:
            process.kill()

    expect(foreign_page.locator("pre")).to_contain_text("rat: ? HP")

    def console():
        foreign_page.evaluate("0")  # Playwright hands over events only during a call.
        return "\n".join(printed)

    wait_until(lambda: all(words in console() for words in ("forbidden ", "rolled ", "fight: The cellar")))
    assert "FightEnded" in heard.read_text()
