"""The pieces of a fight's transcript, in Markdown."""

from ransen.domain.explain.narration import LogEntry, Mark
from ransen.domain.explain.plain_text import markdown
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.state import Fight

_ABOUT = Words(
    "{ruleset}, up to commit {version}, whose hash is `{hash}`.",
    "{ruleset}。コミット{version}まで。そのハッシュは `{hash}`。",
)
_UNNAMED = Words("A fight", "戦闘")
_SETUP = Words("Before the first round", "戦闘準備")
_ROUND = Words("Round {round}", "第{round}ラウンド")
_UNDONE = Words(" *(rewound)*", " *（巻き戻し済み）*")


def title(voice: Voice, fight: Fight) -> str:
    record = fight.record
    about = voice.say(_ABOUT, ruleset=voice.ruleset.name, version=record.version, hash=record.hash.hex())
    return f"# {markdown(record.name) or voice.say(_UNNAMED)}\n\n{about}\n"


def round_name(voice: Voice, number: int) -> str:
    return voice.say(_ROUND, round=number) if number else voice.say(_SETUP)


def round_heading(voice: Voice, number: int) -> str:
    return f"\n## {round_name(voice, number)}\n\n"


def item(voice: Voice, entry: LogEntry, undone: bool) -> str:
    if not entry.lines:
        return ""
    # No rewind touches a dispute or its verdict.
    note = voice.say(_UNDONE) if undone and entry.mark not in (Mark.DISPUTE, Mark.VERDICT) else ""
    text = markdown(f"{entry.headline} — {voice.language.prose(entry.lines)}")
    return f"- **{entry.version}**{note} {text}\n"
