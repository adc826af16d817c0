"""The pieces of a fight's transcript, in Markdown."""

from ransen.domain.explain.narration import fate_of, headline_of, lines_of
from ransen.domain.explain.plain_text import markdown
from ransen.domain.explain.reading import Reading
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.model.revisions import Standing
from ransen.domain.kernel.model.state import Fight

_ABOUT = Words(
    "{ruleset}, up to commit {version}, whose hash is `{hash}`.",
    "{ruleset}。コミット{version}まで。そのハッシュは `{hash}`。",
)
_UNNAMED = Words("A fight", "戦闘")
_SETUP = Words("Before the first round", "戦闘準備")
_ROUND = Words("Round {round}", "第{round}ラウンド")
_NOTICE = Words(" *({notice})*", " *（{notice}）*")
_FORK = Words("{name} (fork)", "{name}（分岐）")


def title(voice: Voice, fight: Fight, is_fork: bool) -> str:
    record = fight.record
    about = voice.say(_ABOUT, ruleset=voice.ruleset.name, version=record.version, hash=record.hash.hex())
    name = markdown(record.name) or voice.say(_UNNAMED)
    return f"# {voice.say(_FORK, name=name) if is_fork else name}\n\n{about}\n"


def round_name(voice: Voice, number: int) -> str:
    return voice.say(_ROUND, round=number) if number else voice.say(_SETUP)


def round_heading(voice: Voice, number: int) -> str:
    return f"\n## {round_name(voice, number)}\n\n"


def item(voice: Voice, commit: Reading, standing: Standing) -> str:
    """Empty if the reader sees nothing of the commit."""
    if not (lines := lines_of(voice, commit)):
        return ""
    notice = fate_of(voice, commit, standing).notice
    note = "" if notice is None else voice.say(_NOTICE, notice=notice)
    text = markdown(f"{headline_of(voice, commit)} — {voice.language.prose(lines)}")
    return f"- **{commit.version}**{note} {text}\n"
