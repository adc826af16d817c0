"""Seeded fights with abilities composed at random. ABILITY_FIGHTS sets how many."""

import json
import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from ransen.domain.explain.explanation import explain
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import SERVER
from ransen.domain.kernel.log.decide import decide
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import GM, PLAYER, Given, only
from tests.domain.sword_world.abilities.whole_fights.composing import Composer
from tests.domain.sword_world.board import CLUB, sheet
from tests.domain.sword_world.test_random_play import twin_of

FIGHTS = int(os.environ.get("ABILITY_FIGHTS", "12"))
COMMANDS = 60
SAMPLES = 400
PLACES = {"A": [1, 1], "B": [1, 2], "C": [0, 2], "a": [2, 1], "b": [2, 2], "lurker": [4, 4]}
WINGED = {
    "parts": [{"id": "wing", "hp": 8, "mp": 3}],
    "weapons": [CLUB, {**CLUB, "id": "flap", "part": "wing"}],
}


def new_fight(seed, **options):
    chance = Random(seed)
    content = Composer(chance).content(4 * len(PLACES))
    ids, sheets = [each["id"] for each in content["abilities"][1:]], []
    for place, (mark, position) in enumerate(PLACES.items()):
        own = {
            "level": 4,
            "mp": 9,
            "spells": ["flint-dart", "knit"],
            "pack": [{"item": "card-1", "count": 3}],
        }
        own |= {"abilities": ["stove", *ids[4 * place : 4 * place + 4]], "hidden": mark == "lurker"}
        if mark == "a":
            own |= {**WINGED, "tags": ["undead"]}
            own["abilities"][1] = {"id": own["abilities"][1], "part": "wing"}
        sheets.append(sheet(mark, position, **own))
    given = Given(SWORD_WORLD, sheets, size=(5, 5), dice="server", content=content, options=options)
    given.send("StartFight")
    return given, chance


def sender_of(given, actor):
    return PLAYER if actor in given.fight.record.seats else GM


def any_action(given, chance):
    """One of the legal actions, with any of its targets and feats, and who sends it."""
    actor = given.prompt.combatant if given.prompt else chance.choice(given.play.actors)
    by = sender_of(given, actor)
    offers = [
        each for each in given.actions(actor, by) if each["command"]["type"] not in ("Surrender", "Move")
    ]
    offer = chance.choice([each for each in offers if "End" not in each["command"]["type"]] * 3 + offers)
    command = dict(offer["command"])
    if offer["feats"] and chance.random() < 0.5:
        command["feats"] = [chance.choice(offer["feats"])["id"]]
    elif offer["choose"] == "at":
        command["at"] = chance.choice(offer["cells"])
    elif offer["choose"]:
        target = chance.choice(offer["targets"])
        command[offer["choose"]] = target if offer["choose"] == "target" else [target]
    return command, by


def meddle(given, chance):
    who, reason = chance.choice(list(given.play.combatants)), {"reason": "x"}
    prompt = {"prompt": given.prompt.id if given.prompt else "none"}
    type, fields = chance.choice(
        [
            ("Rewind", {"to_version": max(given.version - chance.randint(1, 3), 2), **reason}),
            ("Redo", {"version": given.version, **reason}),
            ("Remove", {"combatant": who}),
            ("SetState", {"combatant": who, "state": chance.choice(["down", "active"]), **reason}),
            ("CancelPrompt", {**prompt, "abandon": chance.random() < 0.5, **reason}),
            ("ExpirePrompt", prompt),
            (
                "SetOrders",
                {"actor": who, "reactions": chance.choice(["ask", "if_decisive", "ask_if_decisive"])},
            ),
        ]
    )
    with suppress(Refusal):
        given.send(type, SERVER if type == "ExpirePrompt" else GM, **fields)


def check_secrets(given, used):
    """Players hear of no hidden combatant, and of no concealed ability that has not been used."""
    used.update(
        each.get("ability") or each.get("entry")
        for each in only(given.full["events"], "AbilityTriggered", "AbilityDeclared", "AbilityUsed")
    )
    told = json.dumps([given.public, given.view(PLAYER)])
    lurker = given.play.combatants.get("lurker")
    if all(
        each is not None and each.hidden for each in (lurker, given.history[-2].play.combatants.get("lurker"))
    ):
        assert "lurker" not in told or only(given.full["events"], "Rewound")
    for who in given.play.combatants.values():
        for each in () if given.fight.visibility.knows(who.id) else given.play.kit_of(who).owned.values():
            ability = each[0].ability
            # A passive shows when it changes the numbers of a known sheet.
            if (
                ability.id.startswith("secret")
                and ability.id not in used
                and not any(
                    it.stat.startswith("other.") or it.stat == "out_of_reach" for it in ability.modifiers
                )
            ):
                assert ability.id not in told


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_a_fight_with_random_abilities_keeps_every_guarantee(seed):
    (given, chance), used = new_fight(seed), set()
    check_secrets(given, used)
    while given.version < COMMANDS and (given.play.status == "running" or given.prompt):
        before = given.version
        if chance.random() < (0.3 if given.prompt else 0.08):
            meddle(given, chance)
        else:
            command, by = any_action(given, chance)
            if before % 5 == 0:
                given.preview(by=by, **command)
            given.send(by=by, **command)
        if given.version > before:
            check_secrets(given, used)
            for half, language in (
                (given.commits[-1].full, Language.EN),
                (given.commits[-1].public, Language.JA),
            ):
                explain(SWORD_WORLD, language, half, *given.history[-2:], language is Language.EN)
    assert twin_of(given) == given.fight


@pytest.mark.parametrize("seed", range(FIGHTS // 3))
def test_a_preview_agrees_with_sampled_play(seed):
    given, chance = new_fight(seed, open_sheets=True)
    for who in given.play.combatants:
        with suppress(Refusal):
            given.send("SetOrders", actor=who, reactions="if_decisive")
    while given.prompt:
        given.answer("Decline")
    attacks = (each["command"] for actor in given.play.actors for each in given.actions(actor))
    if (fields := next((each for each in attacks if each.pop("type") == "DeclareAttack"), None)) is None:
        pytest.skip("The opening left nobody able to attack.")
    target = given.preview("DeclareAttack", **fields)["targets"][0]
    command, sums = given._command("DeclareAttack", fields), Counter()
    context = replace(
        given.context(command, GM), draw=lambda _secret, _index, sides: chance.randint(1, sides)
    )
    for _ in range(SAMPLES):
        events = decide(SWORD_WORLD, given.fight, command, context).events
        wounds = [
            it
            for it in events
            if it.tag() == "DamageDealt" and (it.target, it.part) == (target["combatant"], target["part"])
        ]
        amount = sum(each.amount for each in wounds)
        sums.update({"amount": amount, "square": amount**2})
    mean = sums["amount"] / SAMPLES
    error = (max(sums["square"] / SAMPLES - mean**2, 0) / SAMPLES) ** 0.5
    assert target["odds"]["expected_damage"] == pytest.approx(mean, abs=5 * error + 0.05)
