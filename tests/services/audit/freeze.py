"""Adds a frozen log for each ruleset whose rules version has none."""

import json
from pathlib import Path

from ransen.domain.rulesets import RULESETS
from tests.services.audit.logs import eventful, export

FROZEN = Path(__file__).parent / "frozen"


def outline(fight):
    """What must never change of a moment. It is not the whole state, to which a release may add fields."""
    play = fight.play
    combatants = [
        f"{it.id} {it.state} {it.hp} {it.mp} {list(it.position)} {[each.id for each in it.conditions]}"
        for it in play.combatants.values()
    ]
    turn = [play.holder, *play.offered, fight.prompt and fight.prompt.id]
    return [fight.record.hash.hex(), fight.status, play.round, turn, combatants]


def freeze(ruleset):
    log = FROZEN / f"{ruleset.id}-{ruleset.version}.jsonl"
    if not log.exists():
        given = eventful(ruleset, commands=10)
        log.write_bytes(export(given))
        moments = "".join(json.dumps(outline(fight)) + "\n" for fight in given.history[1:])
        log.with_suffix(".states").write_text(moments, "utf-8")
        print(f"Wrote {log}")


if __name__ == "__main__":
    FROZEN.mkdir(exist_ok=True)
    for each in RULESETS.values():
        freeze(each)
