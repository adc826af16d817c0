"""A commit as a short entry of the log."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from ransen.domain.explain.phrases import tell
from ransen.domain.explain.plain_text import chat_line
from ransen.domain.explain.reading import Reading
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.engine.context import Sender, SenderRole
from ransen.domain.kernel.engine.ruling import RulingMade
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.rulings.disputes import DisputeRaised, DisputeSettled
from ransen.domain.kernel.rulings.rewind import Rewound

_HEADLINE = Words("{sender}: {command}", "{sender}：{command}")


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


class Told(Struct, frozen=True, kw_only=True):
    """`round` is the one that the commit ends in. `chat` is one line that is safe to paste anywhere."""

    version: int
    hash: str
    at: datetime
    by: Sender
    round: int
    headline: str
    chat: str


class LogEntry(Told, frozen=True, kw_only=True):
    """`lines` is empty where the reader sees nothing of what happened."""

    lines: list[str]
    mark: Mark | None


def narrate(voice: Voice, commit: Reading, after: Fight) -> LogEntry:
    """Details are left to the explanation, unless there is nothing else to tell."""
    lines = _lines(voice, commit, details=False) or _lines(voice, commit, details=True)
    headline = _headline(voice, commit)
    tags = {event["type"] for event in commit.events}
    return LogEntry(
        version=commit.version,
        hash=after.record.hash.hex(),
        at=commit.at,
        by=commit.by,
        round=after.play.round,
        headline=headline,
        chat=chat_line(commit.version, f"{headline} — {voice.language.prose(lines)}" if lines else headline),
        lines=lines,
        mark=next((mark for tag, mark in _MARKS.items() if tag in tags), None),
    )


def _lines(voice: Voice, commit: Reading, details: bool) -> list[str]:
    return [text for event in commit.events if (text := tell(voice, event, details))]


def _headline(voice: Voice, commit: Reading) -> str:
    sender = voice.term(SenderRole.SERVER) if commit.by.role is SenderRole.SERVER else commit.by.name
    if commit.command is None:
        return sender
    return voice.say(_HEADLINE, sender=sender, command=voice.term(commit.command["type"]))
