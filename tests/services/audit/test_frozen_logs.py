"""Stored fights outlive changes to the rules. If one fails here, see docs/stored-format.md."""

import json
from functools import cache
from io import BytesIO
from random import Random

import msgspec
import pytest

from ransen.domain.explain.explanation import explain
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import SERVER, Context
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.prompts import Question
from ransen.domain.kernel.log import catalogue
from ransen.domain.kernel.log.sealing import Sealed
from ransen.domain.kernel.views import legal, projections
from ransen.domain.local.driver import GM, NOON, Driver
from ransen.domain.rulesets import RULESETS
from ransen.services.audit.log_file import LogFile
from ransen.services.audit.playback import Playback
from ransen.testing import plain
from tests.services.audit import frozen_logs, independent
from tests.services.audit.frozen_logs import FROZEN, missing_from
from tests.services.audit.logs import each_ruleset, export, parsed, verified

each_file = pytest.mark.parametrize("file", frozen_logs.files(), ids=lambda file: file.name.split(".")[0])


def playback(data):
    return Playback(LogFile(BytesIO(data)))


@cache
def opened(file):
    """Each frozen log, with its ruleset and its moments."""
    logs = [(log, playback(log["gm"].encode())) for log in frozen_logs.load(file)["logs"]]
    return [(log, played.ruleset, list(played.moments())) for log, played in logs]


def promised(views):
    """A later release may tell players less about a combatant whose sheet they do not know."""
    seen = ("id", "side", "state", "position", "hp", "sheet")
    combatants = [
        it if it["known"] else {name: it[name] for name in seen} for it in views["table"]["combatants"]
    ]
    return views | {"table": views["table"] | {"combatants": combatants}}


@each_file
def test_every_view_still_holds_what_it_held(file):
    for log, ruleset, moments in opened(file):
        for moment, held in zip(moments, log["views"], strict=True):
            views = {
                "gm": projections.view(ruleset, "fight", moment.after, for_gm=True),
                "table": projections.view(ruleset, "fight", moment.after, for_gm=False),
                "initiative": projections.initiative(ruleset, moment.after, for_gm=True),
            }
            assert list(missing_from(plain(views), promised(held))) == []


@each_file
def test_upcasts_leave_nothing_that_today_s_structs_lack(file):
    """Storage is read leniently, so a renamed field without an upcast would otherwise be lost in silence."""
    for _, ruleset, moments in opened(file):
        codec = ruleset.codec
        for moment in moments:
            commit = codec.commit_shape.decode_strictly(moment.commit.full)
            stored = json.loads(moment.commit.full)["events"]
            for event, fields in zip(plain(commit.events), stored, strict=True):
                assert fields.keys() <= event.keys(), f"{event['type']} has lost a field"
            for prompt in moment.after.play.prompts:
                codec.pending_shape.decode_strictly(prompt.pending)


@each_file
def test_every_step_can_be_read_from_a_prompt(file):
    log, ruleset, _ = opened(file)[0]
    first = json.loads(parsed(log["gm"])[1]["full"])
    for step in frozen_logs.load(file)["steps"]:
        opening = {"type": "PromptOpened", "prompt": {"pending": {"steps": [step]}}}
        (event,) = json.loads(ruleset.codec.upcast_full(msgspec.json.encode(first | {"events": [opening]})))[
            "events"
        ]
        pending = event["prompt"]["pending"]
        decoded = ruleset.codec.pending_shape.decode_strictly(msgspec.json.encode(pending))
        for now, fields in zip(decoded.steps, pending["steps"], strict=True):
            assert fields.keys() - {"type"} <= set(now.__struct_encode_fields__), f"{now.tag()} lost a field"


@each_file
def test_every_commit_is_explained_to_the_gm_and_to_players(file):
    for _, ruleset, moments in opened(file):
        for moment in moments:
            for half, language in ((moment.commit.full, Language.EN), (moment.commit.public, Language.JA)):
                for_gm = half is moment.commit.full
                assert explain(ruleset, language, half, moment.before, moment.after, for_gm).headline


@each_file
def test_both_exports_verify_and_most_commands_are_still_decided_alike(file):
    alike = commits = 0
    for log in frozen_logs.load(file)["logs"]:
        report = verified(log["gm"].encode())
        assert verified(log["table"].encode()).header.head == report.header.head
        alike += report.rules.same + report.rules.older
        commits += report.header.commits
    # A fix of a rule changes a few. A wrong upcast of a sheet or a command changes many.
    assert alike > 0.85 * commits


def at_prompts(file):
    """A driver at one of each different prompt, by its kind and the steps that wait behind it."""
    seen = set()
    for _, ruleset, moments in opened(file):
        driver = Driver(ruleset, b"another server's key")
        for moment in moments:
            stored = moment.commit.as_stored()
            driver.append(Sealed(moment.after, stored.full, stored.public))
            if (prompt := moment.after.prompt) is not None:
                steps = frozenset(step.tag() for step in ruleset.codec.pending(prompt.pending).steps)
                if (prompt.kind, steps) not in seen:
                    seen.add((prompt.kind, steps))
                    yield driver.fork()


def send(driver, command, by=GM):
    """Rolls whatever faces a fight with supplied dice asks for."""
    chance, faces = Random(0), []
    while True:
        try:
            body = command | {"faces": faces} if faces else command
            return driver.perform(driver.ruleset.codec.command(json.dumps(body)), by)
        except Refusal as refusal:
            if refusal.roll is None:
                raise
            faces += [chance.randint(1, refusal.roll.sides) for _ in range(refusal.roll.count)]


def ways_past(driver):
    prompt = driver.fight.prompt
    offers = legal.legal_actions(driver.ruleset, driver.fight, prompt.combatant, Context(GM, NOON)).actions
    answers = [(plain(offer.command), GM) for offer in offers]
    if prompt.roll is None:
        assert {answer["type"] for answer, _ in answers} >= set(prompt.options)
        answers.append(({"type": "ExpirePrompt", "prompt": prompt.id}, SERVER))
    else:
        answers.append(({"type": "SupplyDice", "prompt": prompt.id}, GM))
    cancel = {"type": "CancelPrompt", "prompt": prompt.id, "reason": "Away"}
    return [*answers, (cancel, GM), (cancel | {"abandon": True}, GM)]


@each_file
def test_an_open_prompt_can_be_answered_declined_cancelled_rewound_and_redone(file):
    kinds = set()
    for waiting in at_prompts(file):
        prompt, asked_at = waiting.fight.prompt, waiting.version
        kinds.add(prompt.kind)
        for command, by in ways_past(waiting):
            driver = waiting.fork()
            send(driver, command, by)
            assert prompt.id not in [each.id for each in driver.fight.play.prompts]
            send(driver, {"type": "Redo", "version": driver.version, "reason": "Again"})
            send(driver, {"type": "Rewind", "to_version": asked_at, "reason": "Back"})
            assert driver.fight.prompt.kind == prompt.kind
            send(driver, *ways_past(driver)[0])
        assert verified(export(driver)).rules.same >= 4
        if not waiting.ruleset.codec.commit(waiting.commits[-1].full).command.looks_back():
            send(waiting, {"type": "Redo", "version": asked_at, "reason": "The asking again"})
    assert "roll" in kinds and len(kinds) > 1


@cache
def frozen_tags(ruleset):
    found = set()
    for file in frozen_logs.files(ruleset.id):
        frozen = frozen_logs.load(file)
        found |= {("step", step["type"]) for step in frozen["steps"]}
        for log in frozen["logs"]:
            for line in parsed(log["gm"])[1:]:
                found |= set(frozen_logs.tags(json.loads(line["full"])))
    return found | {("step", tag) for what, tag in found if what == "paused"}


@each_ruleset
def test_every_tag_has_a_frozen_log(ruleset):
    """A tag that no rule test produces stays missing after a freeze. Write a test for it."""
    steps = (*catalogue.STEPS, *ruleset.types.steps)
    wanted = {
        *(("event", kind.tag()) for kind in (*catalogue.EVENTS, *ruleset.types.events)),
        *(("step", kind.tag()) for kind in steps),
        *(("prompt", kind.kind) for kind in steps if issubclass(kind, Question)),
        ("prompt", "roll"),
    }
    # The kernel's events and steps may be frozen in either ruleset.
    kernel = {kind.tag() for kind in (*catalogue.EVENTS, *catalogue.STEPS)}
    shared = {tag for each in RULESETS.values() for tag in frozen_tags(each) if tag[1] in kernel}
    missing = wanted - frozen_tags(ruleset) - shared
    versions = ruleset.codec.versions
    advice = "Run `python -m tests.services.audit.freeze`."
    assert not missing, f"{advice} Missing: {sorted(missing)}"
    assert (FROZEN / f"{ruleset.id}-k{versions.kernel}-r{versions.rules}.json.xz").exists(), advice


def outline(fight):
    play = fight.play
    combatants = [
        f"{it.id} {it.state} {it.hp} {it.mp} {list(it.position)} {[each.id for each in it.conditions]}"
        for it in play.combatants.values()
    ]
    turn = [play.holder, *play.offered, fight.prompt and fight.prompt.id]
    return [fight.record.hash.hex(), fight.status, play.round, turn, combatants]


def assert_same_states(log):
    moments = playback(log.read_bytes()).moments()
    assert [outline(moment.after) for moment in moments] == parsed(log.with_suffix(".states").read_bytes())


@pytest.mark.parametrize("log", sorted(FROZEN.glob("*.jsonl")), ids=lambda log: log.stem)
def test_a_frozen_export_has_sound_dice_and_folds_to_the_same_states_and_hashes(log):
    data = log.read_bytes()
    assert verified(data).dice.checked == independent.check_dice(independent.check_chain(data))
    assert_same_states(log)


@each_ruleset
def test_after_a_change_of_rules_the_states_stand_and_verify_lists_what_would_differ(ruleset, monkeypatch):
    log, roll = FROZEN / f"{ruleset.id}-1.jsonl", Draft.roll
    data = log.read_bytes()
    before = verified(data).rules.differences.keys()
    monkeypatch.setattr(Draft, "roll", lambda *asked, **how: tuple(1 for _ in roll(*asked, **how)))
    assert_same_states(log)
    report = verified(data)
    rolled = {line["version"] for line in parsed(data)[1:] if json.loads(line["full"])["rolls"]}
    assert report.dice.checked and report.rules.older + report.rules.differing == report.header.commits
    assert len(report.rules.differences) > 3 and report.rules.differences.keys() - before <= rolled
    assert any("would now come out differently" in note for note in report.unchecked())
