"""A commit as a short entry of the log."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import asdict

from ransen.domain.explain.inferring import with_inferred
from ransen.domain.explain.phrases import tell
from ransen.domain.explain.plain_text import chat_line
from ransen.domain.explain.reading import Reading
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.abilities.effects import Reminded
from ransen.domain.kernel.abilities.moments import AbilityOffered
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.engine.context import Sender, SenderRole
from ransen.domain.kernel.engine.prompts import PromptOpened
from ransen.domain.kernel.engine.ruling import RulingMade
from ransen.domain.kernel.model.revisions import Revisions, Standing
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.rulings.disputes import DisputeRaised, DisputeSettled
from ransen.domain.kernel.rulings.free_roll import DiceRolled, DiceRolledInSecret
from ransen.domain.kernel.rulings.rewind import Rewound

_AUTOPLAYED = Words("{sender} (autoplay)", "{sender}（自動操作）")
_HEADLINE = Words("{sender}: {command}", "{sender}：{command}")
_OVERTURNED = Words("overturned", "裁決で取り消し")
_REWOUND = Words("rewound", "巻き戻し済み")
_REPLAYED = Words("played again in #{version}", "#{version} で再実行")
_ASKING = frozenset({AbilityOffered.tag(), PromptOpened.tag()})
NOTHING_REVISED = Standing(Revisions())


class Mark(StrEnum):
    DISPUTE = "dispute"
    VERDICT = "verdict"
    REWIND = "rewind"
    RULING = "ruling"


_MARKS = {
    DisputeRaised.tag(): Mark.DISPUTE,
    DisputeSettled.tag(): Mark.VERDICT,
    Rewound.tag(): Mark.REWIND,
    RulingMade.tag(): Mark.RULING,
}


class Fate(Struct, frozen=True, kw_only=True):
    """What later commits have done to a commit. `notice` says it in words, and is null if it stands.

    `rewound_by` went back past it, and with `replayed` also played it again. `overturned_by` is a verdict.
    """

    rewound_by: int | None = None
    replayed: bool = False
    overturned_by: int | None = None
    notice: str | None = None


_STANDS = Fate()


class Told(Fate, frozen=True, kw_only=True):
    """`round` is the one that the commit ends in. `chat` is one line that is safe to paste anywhere."""

    version: int
    hash: str
    at: datetime
    by: Sender
    round: int
    headline: str
    chat: str


class LogEntry(Told, frozen=True, kw_only=True):
    """`lines` is empty where the reader sees nothing of what happened. `total` is that of a free roll.

    `asking` has the places in `lines`, from 0, of those that only offer a choice or wait for an answer.
    """

    lines: list[str]
    asking: list[int]
    mark: Mark | None
    total: int | None = None


def narrate(voice: Voice, commit: Reading, after: Fight, standing: Standing = NOTHING_REVISED) -> LogEntry:
    """`standing` is that of the fight's head. Without it, no entry is marked as rewound or overturned."""
    lines, asking = _short_lines(voice, commit)
    headline, fate = headline_of(voice, commit), fate_of(voice, commit, standing)
    title = headline if fate.notice is None else f"({fate.notice}) {headline}"
    tags = {event["type"] for event in commit.events}
    rolled = commit.first(DiceRolled) or commit.first(DiceRolledInSecret)
    return LogEntry(
        **asdict(fate),
        version=commit.version,
        hash=after.record.hash.hex(),
        at=commit.at,
        by=commit.by,
        round=after.play.round,
        headline=headline,
        chat=chat_line(commit.version, f"{title} — {voice.language.prose(lines)}" if lines else title),
        lines=lines,
        asking=asking,
        mark=next((mark for tag, mark in _MARKS.items() if tag in tags), None),
        total=rolled["total"] if rolled else None,
    )


def fate_of(voice: Voice, commit: Reading, standing: Standing) -> Fate:
    rewound_by, overturned_by = standing.rewound_by(commit.version), standing.overturned_by(commit.version)
    # No rewind touches a dispute or a verdict, though it can take back the verdict's correction.
    if rewound_by and (commit.first(DisputeRaised) or commit.first(DisputeSettled)):
        rewound_by = rewound_by if commit.first(RulingMade) else None
    if rewound_by is None and overturned_by is None:
        return _STANDS
    replayed = rewound_by is not None and standing.was_replayed(commit.version)
    notices = [] if overturned_by is None else [_OVERTURNED]
    if rewound_by is not None:
        notices.append(_REPLAYED if replayed else _REWOUND)
    notice = voice.language.listed(voice.say(words, version=rewound_by) for words in notices)
    return Fate(rewound_by=rewound_by, replayed=replayed, overturned_by=overturned_by, notice=notice)


def lines_of(voice: Voice, commit: Reading) -> list[str]:
    return _short_lines(voice, commit)[0]


def _short_lines(voice: Voice, commit: Reading) -> tuple[list[str], list[int]]:
    """Leaves out the sentences that are marked as details, unless the commit has no others."""
    lines, asking = _lines(voice, commit, details=False)
    return (lines, asking) if lines else _lines(voice, commit, details=True)


def _lines(voice: Voice, commit: Reading, details: bool) -> tuple[list[str], list[int]]:
    """The lines, and the places of those that ask something.

    Several parts or targets can each set off the same reminder. It is told once.
    """
    lines: list[str] = []
    asking: list[int] = []
    for event in with_inferred(voice, commit.events):
        text = tell(voice, event, details)
        if text and not (event["type"] == Reminded.tag() and text in lines):
            if event["type"] in _ASKING:
                asking.append(len(lines))
            lines.append(text)
    return lines, asking


def headline_of(voice: Voice, commit: Reading) -> str:
    sender = voice.term(SenderRole.SERVER) if commit.by.role is SenderRole.SERVER else commit.by.name
    if commit.by.autoplay is not None:
        sender = voice.say(_AUTOPLAYED, sender=sender)
    if commit.command is None:
        return sender
    return voice.say(_HEADLINE, sender=sender, command=voice.term(commit.command["type"]))
