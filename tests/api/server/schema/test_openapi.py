"""The API's description is true: held against real play, a generated client and a fuzzer."""

import importlib
import json
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import jsonschema_rs
import msgspec
import pytest

from ransen.api.server.routes import ROUTES
from ransen.api.server.schema.examples import GM, commit
from ransen.api.server.schema.shapes import Shape
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.log.commit import wire
from ransen.domain.kernel.views import projections
from ransen.domain.kernel.views.legal import legal_actions
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.by_offers import next_command as autoplay
from tests.api.server.feeds.test_socket import ROLL, socket_of
from tests.support.client import ok
from tests.support.sample_fights import awaited, duel, next_command, sample_fight


@pytest.fixture(scope="module")
def document(server):
    return ok(server.http.get("/openapi.json"))


def validator(server, ruleset, shape):
    """Stricter than the schema: a field that it does not list is a fault, though clients must allow one."""
    schema = ok(server.http.get(f"/v1/rulesets/{ruleset}/schemas/{shape}"))
    for definition in schema["$defs"].values():
        if "properties" in definition:
            definition["additionalProperties"] = False
    return jsonschema_rs.validator_for(schema)


def test_every_route_is_described_with_a_name_of_its_own(document):
    names = [each["operationId"] for item in document["paths"].values() for each in item.values()]
    assert len(set(names)) == len(names)
    for route in ROUTES:
        paths = [route.path, *(route.path.replace("{ruleset}", ruleset) for ruleset in RULESETS)]
        assert any(route.method.lower() in document["paths"].get(path, ()) for path in paths), route.path
    codes = document["components"]["responses"]
    assert {"dice_needed", "no_such_dispute"} < set(codes["Problem422"]["x-codes"])
    assert codes["Problem409"]["x-codes"] == ["idempotency_conflict", "picture_in_use", "version_conflict"]


def test_every_example_fits_its_schema(document):
    checked = 0
    for item in document["paths"].values():
        for operation in item.values():
            for holder in (operation.get("requestBody", {}), *operation["responses"].values()):
                for content in holder.get("content", {}).values():
                    if "examples" in content:
                        fits = jsonschema_rs.validator_for(
                            content["schema"] | {"components": document["components"]}
                        )
                        for example in content["examples"].values():
                            fits.validate(example["value"])
                            checked += 1
    assert checked > 10


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_all_that_random_play_shows_to_either_audience_fits_the_schemas(server, ruleset):
    fits = {shape: validator(server, ruleset.id, shape).validate for shape in Shape}
    chance = Random(1)
    fight, script = (
        ruleset.blank,
        [ruleset.codec.creation(ruleset.demo.creation), *map(ruleset.codec.command, ruleset.demo.opening)],
    )
    while fight.record.version < 150:
        if (command := script.pop(0) if script else autoplay(ruleset, fight, chance, whim=0.5)) is None:
            break
        sealed = commit(ruleset, fight, command)
        fight = sealed.fight
        for for_gm in (True, False):
            fits[Shape.COMMIT](json.loads(wire(fight.record.hash, sealed.public, sealed.full, for_gm)))
            fits[Shape.VIEW](plain(projections.view(ruleset, "id", fight, for_gm)))
            fits[Shape.GRID](plain(projections.grid(ruleset, fight, for_gm)))
            fits[Shape.INITIATIVE](plain(projections.initiative(ruleset, fight, for_gm)))
        if actor := fight.play.holder:
            fits[Shape.ACTIONS](plain(legal_actions(ruleset, fight, actor, Context(GM, None))))
    assert fight.record.version > 30


def plain(value):
    return json.loads(msgspec.json.encode(value))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_schemas_refuse_what_the_server_refuses(server, ruleset):
    command, sheet = (validator(server, ruleset, shape).is_valid for shape in ("command", "sheet"))
    friend = duel(ruleset)["combatants"][0]
    assert sheet(friend) and command(
        {"type": "Join", "combatant": {"from_fight": "f", "id": "a", "position": [0, 0]}}
    )
    assert not any(map(sheet, [friend | {"hp": None}, friend | {"luck!": 1}, friend | {"id": "a\n"}]))
    assert not any(map(command, [{"type": "Dance"}, {"type": "EndTurn"}, {"type": "CloseFight", "x": 1}]))


def test_the_sockets_frames_fit_their_schemas(server, table):
    fight = sample_fight(table)
    ruleset, frame = fight.read()["ruleset"], {"type": "command", "id": 1, "command": ROLL}
    validator(server, ruleset, "client-frame").validate(frame)
    with socket_of(fight, table.seat(), "?view=true&proof=true") as feed:
        feed.send(**frame)
        feed.send(type="nonsense")
        frames = [json.loads(feed.connection.recv(timeout=20)) for _ in range(5)]
    assert {each["type"] for each in frames} == {"snapshot", "heartbeat", "commit", "receipt", "problem"}
    fits = validator(server, ruleset, "server-frame")
    assert all(map(fits.is_valid, frames))


def test_the_reference_page_shows_and_calls_routes_with_nothing_from_elsewhere(server, chromium):
    page = chromium.new_page()
    complaints, asked = [], []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: asked.append(request.url))
    policy = page.goto(f"{server.url}/docs").headers["content-security-policy"]
    page.click("#operations-commands-send_command .opblock-summary-control")
    page.get_by_text("Idempotency-Key").first.wait_for()
    page.get_by_role("tab", name="Schema").first.click()
    page.locator("#operations-commands-send_command .json-schema-2020-12").first.wait_for()
    page.click("#operations-health-check_health .opblock-summary-control")
    page.locator("#operations-health-check_health").get_by_text("Try it out").click()
    page.get_by_text("Execute").click()
    page.locator(".live-responses-table").get_by_text('"ok"').wait_for()
    schemas = page.locator("section.models")
    schemas.get_by_text("AbilityDeclared", exact=True).click()
    schemas.get_by_text("combatant", exact=True).wait_for()
    page.close()
    assert complaints == [] and "unsafe" not in policy
    assert all(url.startswith((server.url, "data:")) for url in asked)


@pytest.fixture(scope="module")
def generated(document, tmp_path_factory):
    """Imports a module of the client that openapi-python-client makes, unedited."""
    folder = tmp_path_factory.mktemp("generated")
    (folder / "openapi.json").write_text(json.dumps(document))
    (folder / "config.json").write_text('{"post_hooks": []}')  # Formatting it would only take time.
    arguments = [
        "generate",
        "--path=openapi.json",
        "--config=config.json",
        "--meta=none",
        "--output-path=generated_client",  # By default it would take the name of our own client.
        "--fail-on-warning",
    ]
    generator = Path(sys.executable).with_name("openapi-python-client")
    made = subprocess.run([generator, *arguments], cwd=folder, capture_output=True, text=True)
    assert made.returncode == 0, made.stdout + made.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: importlib.import_module(f"generated_client.{name}")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_generated_client_plays_a_whole_fight(server, generated, ruleset):
    models, prefix = generated("models"), ruleset.title().replace("-", "")

    @cache
    def client(token):
        return generated("client").AuthenticatedClient(server.url, token, httpx_args={"trust_env": False})

    def call(operation, token, *arguments, **options):
        answer = generated(f"api.{operation}").sync(*arguments, client=client(token), **options)
        assert not isinstance(answer, models.Problem), answer
        return answer

    def send(command):
        kind = getattr(models, prefix + command["type"], None) or getattr(models, command["type"])
        return call("commands.send_command", table.gm_token, fight.id, body=kind.from_dict(command))

    table = call("tables.create_table", server.admin_token, body=models.NewTable(name="Generated"))
    seat = models.NewSeat.from_dict({"name": "Player", "role": "player"})
    player = call("seats.create_seat", table.gm_token, table.id, body=seat)
    creation = getattr(models, f"{prefix}CreateFight").from_dict(duel(ruleset))
    fight = call("fights.create_fight", table.gm_token, table.id, body=creation)
    send({"type": "StartFight"})
    while (view := call("fights.get_fight", table.gm_token, fight.id)).status == "running":
        actions = call("commands.list_actions", table.gm_token, fight.id, actor=awaited(view.to_dict())[0])
        assert send(next_command(view.to_dict(), actions.to_dict())).version == view.version + 1

    assert type(view).__name__.startswith(prefix) and view.winner is not None
    seen = call("history.list_commits", player.token, fight.id, limit=1000)
    assert any(isinstance(event, models.FightEnded) for event in seen.commits[-1].events)
