"""A command typed as a line, against the same command in JSON."""

from statistics import median

import msgspec

from ransen.domain.chat.grammar.naming import Speaker
from ransen.domain.chat.grammar.writing import Writer, fields_of
from ransen.domain.chat.offered import choice_of
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.log.sealing import replay
from ransen.domain.local.driver import NOON
from ransen.domain.rulesets import RULESETS
from tests.bench.load import in_turns
from tests.bench.recording import Step
from tests.bench.report import Row
from tests.bench.stage import commands
from tests.bench.writes import PASSES, WARM_UP, recorded

FIGHTS = 16
SCRIPTS = 4


def typed(recording):
    """Its steps from `StartFight` on, each as its sender would type it, by name and in Japanese."""
    ruleset = RULESETS[recording.ruleset_id]
    fight, steps = ruleset.blank, []
    for step in recording.steps:
        if fight.record.version:
            speaker = Speaker(ruleset, fight, Context(step.sender, NOON))
            fields = fields_of(ruleset.codec.command(step.body))
            body = msgspec.json.encode(
                {"text": choice_of(speaker, Writer(speaker, Language.JA), fields).text}
            )
            steps.append(Step(body, step.sender, step.actor, step.commit, step.events))
        fight = replay(ruleset, fight, [step.commit.full], step.commit.hash)
    return steps


async def text(backends):
    for ruleset_id in RULESETS:
        scripts = [recorded(ruleset_id, WARM_UP + backends.scaled(250), seed=it) for it in range(SCRIPTS)]
        pairs = [(each, typed(each)) for each in scripts] * (FIGHTS // SCRIPTS)
        async with backends.stage() as stage:
            as_json = [commands(await stage.install(each, 1), each.steps[1:]) for each, _ in pairs]
            as_text = [commands(await stage.install(each, 1), steps, "text") for each, steps in pairs]
            runs = await in_turns(
                {"json": (stage.port, as_json), "text": (stage.port, as_text)}, WARM_UP, PASSES
            )
        rates = {name: median(run.per_second for run in passes) for name, passes in runs.items()}
        what = f"A text command against the same in JSON, {FIGHTS} fights, {ruleset_id}"
        yield Row(
            what, "{text:,.0f}/s; JSON {json:,.0f}".format(**rates), rates["json"] / rates["text"], at_most=2
        )
