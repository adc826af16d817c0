"""Why a commit came out as it did: its dice, each step, the rules that it cites, and what changed."""

import re

from msgspec import Struct
from msgspec.structs import asdict

from ransen.domain.explain.changes import Change, changes
from ransen.domain.explain.inferring import with_inferred
from ransen.domain.explain.narration import NOTHING_REVISED, Told, narrate
from ransen.domain.explain.phrases import tell
from ransen.domain.explain.reading import Reading, read
from ransen.domain.explain.unused_abilities import unused_abilities
from ransen.domain.explain.voice import CitedClause, Voice
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.base.values import RollRequest
from ransen.domain.kernel.dice.sources import Roll, Source
from ransen.domain.kernel.engine.prompts import PromptClosed
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.revisions import Standing
from ransen.domain.kernel.model.state import Fight

_ROLL = Words(
    "{purpose}: {count}D{sides} → {faces}, {origin}.", "{purpose}：{count}D{sides}→{faces}（{origin}）。"
)
_WHOSE = Words("{name}, {purpose}", "{name}の{purpose}")
_ORIGINS = {
    Source.OPEN: Words("from die {index} of the open seed", "公開用シードの{index}番から"),
    Source.SECRET: Words("from die {index} of the secret seed", "秘匿用シードの{index}番から"),
    Source.SUPPLIED: Words("supplied by {sender}", "{sender}が入力"),
    Source.REDO: Words("kept or set by the GM's redo", "GMのやり直しで引き継ぎ、または変更"),
}


class ToldStep(Struct, frozen=True):
    event: str
    text: str
    rule: str | None


class ToldRoll(Roll, frozen=True):
    text: str


class CitedRule(Struct, frozen=True):
    id: str
    clauses: list[CitedClause]


class Explanation(Told, frozen=True, kw_only=True):
    """`follows` is the commit that opened the prompt which this one closes."""

    lang: Language
    follows: int | None
    steps: list[ToldStep]
    rolls: list[ToldRoll]
    rules: list[CitedRule]
    changes: list[Change]


def explain(
    ruleset: Ruleset,
    language: Language,
    half: bytes,
    before: Fight,
    after: Fight,
    for_gm: bool,
    standing: Standing = NOTHING_REVISED,
) -> Explanation:
    """`half` is the half of the commit that the reader may see. `standing` is that of the fight's head."""
    commit, voice = read(half), Voice(ruleset, language, (after, before), for_gm)
    entry = asdict(narrate(voice, commit, after, standing))
    told = []
    for each in with_inferred(voice, commit.events):
        told.append(ToldStep(each["type"], tell(voice, each, details=True), each.get("rule")))
        for text in unused_abilities(voice, each, before, for_gm):
            told.append(ToldStep(each["type"], text, ruleset.ability_rules.rule))
    steps = [step for step in told if step.text]
    cited = dict.fromkeys(step.rule for step in steps if step.rule)
    return Explanation(
        **{name: entry[name] for name in Told.__struct_fields__},
        lang=language,
        follows=_asked_at(commit),
        steps=steps,
        rolls=[ToldRoll(**asdict(roll), text=_roll_text(voice, roll, commit)) for roll in commit.rolls],
        rules=[CitedRule(rule, voice.clauses(rule)) for rule in cited],
        changes=list(changes(voice, before, after, for_gm)),
    )


def purpose_of(voice: Voice, roll: Roll | RollRequest) -> str:
    """Who rolls, and what for."""
    purpose = voice.term(roll.purpose)
    if roll.combatant is None:
        return purpose
    return voice.say(_WHOSE, name=voice.name(roll.combatant), purpose=purpose)


def _roll_text(voice: Voice, roll: Roll, commit: Reading) -> str:
    purpose = purpose_of(voice, roll)
    origin = voice.say(_ORIGINS[roll.source], index=roll.index, sender=commit.by.name)
    dice = {"count": len(roll.faces), "sides": roll.sides, "faces": list(roll.faces)}
    return voice.say(_ROLL, purpose=purpose, origin=origin, **dice)


def _asked_at(commit: Reading) -> int | None:
    """The version that opened the prompt which this commit closes. It is the number in the prompt's id."""
    closed = commit.first(PromptClosed)
    number = re.search(r"\d+", closed["prompt"]) if closed else None
    return int(number[0]) if number and int(number[0]) < commit.version else None
