"""The JavaScript client, as `npm pack` gives it to others."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.api.web.screen import DUELS, duel

ROOT = Path(__file__).parents[3]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    if shutil.which("npm") is None or not (ROOT / "node_modules").is_dir():
        pytest.skip("needs Node.js and `npm ci`")
    folder = tmp_path_factory.mktemp("client")
    run("npm", "pack", "--pack-destination", folder, cwd=ROOT / "api/clients/js")
    (folder / "node_modules").mkdir()
    run("tar", "-xzf", next(folder.glob("*.tgz")), cwd=folder / "node_modules")
    return (folder / "node_modules/package").rename(folder / "node_modules/ransen-client")


def test_the_packed_client_passes_its_own_tests_in_node(package, server, table):
    creation = {
        "ruleset": "elona",
        "name": "Duel",
        "map": {"width": 9, "height": 9},
        "combatants": DUELS["elona"],
    }
    given = {"URL": server.url, "TOKEN": table.gm.token, "CREATION": json.dumps(creation)}
    given["CLIENT"] = (package / "index.js").as_uri()
    run("node", Path(__file__).with_name("client.test.js"), env=os.environ | given)


def test_the_manuals_example_plays(package, server, table):
    fight = duel(table, "elona")
    fight.do("StartFight")
    [example] = re.findall(r"```js\n(.*?)```", (ROOT / "docs/table.md").read_text(), re.DOTALL)
    script = package.parents[1] / "example.mjs"
    script.write_text(example)
    run("node", script, server.url, table.gm.token, fight.id)
    assert fight.commits()[-1]["command"]["type"] == "Move"


def test_typescript_reads_the_packed_types(package):
    project = package.parents[1]
    (project / "use.mts").write_text("""
        import { Ransen, type View } from "ransen-client";
        const view: View = await new Ransen({ url: "" }).fight("f").view();
        // @ts-expect-error
        const round: string = view.round;
    """)
    run(
        ROOT / "node_modules/.bin/tsc", "--strict", "--noEmit", "--module", "nodenext", "use.mts", cwd=project
    )


def test_requests_compile_against_what_openapi_typescript_makes_by_default(package, server):
    project, programs = package.parents[1], ROOT / "node_modules/.bin"
    (project / "openapi.json").write_bytes(server.http.get("/openapi.json").content)
    run(programs / "openapi-typescript", "openapi.json", "--output", "api.d.mts", cwd=project)
    (project / "requests.mts").write_text("""
        import type { paths } from "./api.mjs";
        type Json<Operation extends { requestBody?: { content: { "application/json": unknown } } }> =
            NonNullable<Operation["requestBody"]>["content"]["application/json"];
        type Command = Json<paths["/v1/fights/{fight}/commands"]["post"]>;
        const commands: Command[] = [{ type: "StartFight" }, { type: "Move", actor: "aria", to: [1, 2] }];
        const creation: Json<paths["/v1/tables/{table}/fights"]["post"]> = {
            ruleset: "elona",
            name: "Ambush",
            map: { width: 9, height: 9 },
            combatants: [{ id: "aria", side: "friendly", position: [0, 0], hp: 10, speed: 10 }],
        };
        // @ts-expect-error
        const nobodys: Command = { type: "EndTurn" };
    """)
    run(programs / "tsc", "--strict", "--noEmit", "--module", "nodenext", "requests.mts", cwd=project)
