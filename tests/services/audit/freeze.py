"""Freezes logs for the running versions: `python -m tests.services.audit.freeze`. Run it before a release.

It records every fight that the rule tests play, and keeps a small set that covers every tag and field.
"""

import json
import sys
from collections import defaultdict

import msgspec
import pytest
from msgspec import inspect

from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Step
from ransen.domain.rulesets import RULESETS
from ransen.services.audit.log_file import Audience, BadLog, commit_lines, header_line
from tests.domain.given import GM, SPECTATOR, Given
from tests.services.audit import frozen_logs
from tests.services.audit.logs import eventful, stored, verified

RULE_TESTS = "tests/domain"
# A log costs its bytes, and a fixed amount besides, so that a few longer logs beat many short ones.
LOG_COST_BYTES = 20_000
MAX_COMMITS = 120


class Recorder:
    def __init__(self):
        self.fights = defaultdict(list)
        self.steps = defaultdict(dict)

    def record(self, patch):
        create, then = Given.__init__, Draft.then

        def recording_create(given, ruleset, *arguments, **options):
            create(given, ruleset, *arguments, **options)
            self.fights[ruleset].append(given)

        def recording_then(draft, *steps):
            # A step that waits for triggers is stored inside theirs. One without a tag is never stored.
            waiting = [each.then for each in steps if isinstance(getattr(each, "then", None), Step)]
            for step in (each for each in (*steps, *waiting) if each.tag()):
                filled = tuple(map(bool, msgspec.structs.astuple(step)))
                self.steps[draft.ruleset].setdefault((step.tag(), filled), step)
            then(draft, *steps)

        patch.setattr(Given, "__init__", recording_create)
        patch.setattr(Draft, "then", recording_then)


def field_names(shape, seen):
    """Of every struct within a type. Other keys of a JSON object are data, such as the ids of combatants."""
    if isinstance(shape, tuple):
        return set().union(*(field_names(each, seen) for each in shape))
    if not isinstance(shape, inspect.Type | inspect.Field) or id(shape) in seen:
        return set()
    seen.add(id(shape))
    own = {shape.encode_name} if isinstance(shape, inspect.Field) else set()
    return own | field_names(msgspec.structs.astuple(shape), seen)


def prefixes(given, fields):
    """Each start of a fight that shows something new: its length, its cost and what it covers."""
    covered, cost = frozenset(), LOG_COST_BYTES
    for length, sealed in enumerate(given.commits, 1):
        commit = json.loads(sealed.full)
        cost += len(sealed.full) * (1 + length // MAX_COMMITS)
        shown = {*frozen_logs.tags(commit), *frozen_logs.features(commit, fields)}
        if not shown <= covered:
            covered |= shown
            yield given, length, cost, covered


def export(given, length, audience):
    commits = [stored(sealed) for sealed in given.commits[:length]]
    return header_line(audience, given.ruleset.id, length, commits[-1].hash) + commit_lines(commits, audience)


def covering(ruleset, fights):
    """Greedy set cover. A fight whose test changed the rules, or the state by hand, does not verify."""
    fields = field_names(inspect.multi_type_info([ruleset.codec.commit_type, *ruleset.types.steps]), set())
    candidates = [prefix for given in fights for prefix in prefixes(given, fields)]
    covered = frozenset()
    while candidates := [each for each in candidates if not each[3] <= covered]:
        best = max(candidates, key=lambda each: len(each[3] - covered) / each[2])
        given, length, _, shown = best
        try:
            verified(export(given, length, Audience.GM))
        except BadLog:
            candidates = [each for each in candidates if each[0] is not given or each[1] < length]
            continue
        covered |= shown
        yield given, length


def frozen_log(given, length):
    history, views = given.history, []
    for version in range(1, length + 1):
        given.history = history[: version + 1]
        views.append({"gm": given.view(GM), "table": given.view(SPECTATOR), "initiative": given.initiative()})
    given.history = history
    exports = {audience.value: export(given, length, audience).decode() for audience in Audience}
    return exports | {"views": views}


def name_of(ruleset):
    first = json.loads(eventful(ruleset).commits[0].full)
    return f"{ruleset.id}-k{first.get('kernel', 1)}-r{first['rules']}"


def main():
    recorder = Recorder()
    with pytest.MonkeyPatch.context() as patch:
        recorder.record(patch)
        if pytest.main(["-q", RULE_TESTS]) != pytest.ExitCode.OK and "--anyway" not in sys.argv:
            sys.exit("The rule tests fail, so nothing was frozen. `--anyway` freezes the fights that verify.")
    for ruleset in RULESETS.values():
        name = name_of(ruleset)
        if (frozen_logs.FROZEN / f"{name}.json.xz").exists():
            print(f"{name} is frozen already. Delete its file only if those versions were never released.")
            continue
        chosen = dict.fromkeys([(eventful(ruleset), eventful(ruleset).version)])
        chosen |= dict.fromkeys(covering(ruleset, recorder.fights[ruleset]))
        steps = json.loads(msgspec.json.encode(list(recorder.steps[ruleset].values())))
        frozen_logs.save(name, {"logs": [frozen_log(*each) for each in chosen], "steps": steps})
        print(f"Froze {name}: {len(chosen)} logs, {sum(length for _, length in chosen)} commits.")


if __name__ == "__main__":
    main()
