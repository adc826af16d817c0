"""The files of frozen logs: one for each ruleset and set of versions, written by `freeze` and never again."""

import json
import lzma
from functools import cache
from pathlib import Path

FROZEN = Path(__file__).parent / "frozen"
# The paused steps in the GM's view of a prompt. Their shape is no promise to clients.
OPAQUE = {"pending"}


def save(name, frozen):
    (FROZEN / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(frozen, ensure_ascii=False).encode()))


@cache
def load(file):
    """`logs` have both exports, and the views at each version. `steps` are samples of what a prompt holds."""
    return json.loads(lzma.decompress(file.read_bytes()))


def files(ruleset_id="*"):
    return sorted(FROZEN.glob(f"{ruleset_id}-k*.json.xz"))


def features(value, fields, owner=""):
    """What a document shows of the stored format: its tags, and each field that holds something."""
    if isinstance(value, list):
        for item in value:
            yield from features(item, fields, owner)
    elif isinstance(value, dict):
        if isinstance(value.get("type"), str):
            owner = value["type"]
            yield owner, "type"
        for name, held in value.items():
            if held not in (None, [], {}, ""):
                if name in fields:
                    yield owner, name
                yield from features(held, fields, name if name in fields else owner)


def tags(commit):
    """Of its command, its events, and the kinds and paused steps of the prompts that it opens."""
    yield "command", commit["command"]["type"]
    for event in commit["events"]:
        yield "event", event["type"]
        if event["type"] == "PromptOpened":
            yield "prompt", event["prompt"]["kind"]
            yield from (("paused", step["type"]) for step in event["prompt"]["pending"]["steps"])


def missing_from(now, held, path=""):
    """What a frozen JSON value held that today's lacks or gives otherwise. Today's may have more members."""
    if isinstance(held, dict) and isinstance(now, dict):
        for name in held.keys() - OPAQUE:
            yield from missing_from(now.get(name, "(absent)"), held[name], f"{path}.{name}")
    elif isinstance(held, list) and isinstance(now, list) and len(held) == len(now):
        for place, pair in enumerate(zip(now, held, strict=True)):
            yield from missing_from(*pair, f"{path}[{place}]")
    elif now != held:
        yield f"{path} was {held!r}, and is {now!r}"
