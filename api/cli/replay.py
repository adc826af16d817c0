"""`ransen replay`: show an export in the terminal."""

import sys
from collections import deque
from collections.abc import Iterable
from io import TextIOWrapper
from pathlib import Path
from typing import cast

import click
from rich.console import Console
from rich.text import Text

from ransen.api.cli.board import Board
from ransen.api.cli.verify import EXPORT
from ransen.domain.explain.explanation import explain
from ransen.domain.explain.narration import Told, narrate
from ransen.domain.explain.plain_text import one_line
from ransen.domain.explain.reading import read
from ransen.domain.explain.transcript import round_name
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.views.projections import view
from ransen.services.audit.log_file import BadLog, LogFile
from ransen.services.audit.playback import Moment, Playback

LEADING_COMMITS = 8


@click.command()
@click.argument("file", type=EXPORT)
@click.option(
    "--at", metavar="VERSION", type=click.IntRange(min=1), help="Explain this commit, with its board."
)
@click.option(
    "--step", is_flag=True, help="Show the board after each commit, from --at on, and wait for a key."
)
@click.option("--players", is_flag=True, help="Show only what the players saw.")
@click.option("--lang", type=click.Choice([each.value for each in Language]), default="en", show_default=True)
def replay(file: Path, at: int | None, step: bool, players: bool, lang: str) -> None:
    """Show an export: its log, with the board as each round begins and at the end."""
    # Redirected output on Windows has a code page that lacks most of what names are written in.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    try:
        with file.open("rb") as opened:
            playback = Playback(LogFile(opened))
            if at is not None and at > playback.commits:
                raise click.BadParameter(f"the export ends at version {playback.commits}.", param_hint="--at")
            screen = Screen(playback, Language(lang), for_gm=not players)
            if step:
                screen.step_from(at or 1)
            elif at is not None:
                screen.show_one(at)
            else:
                screen.show_all()
    except BadLog as fault:
        raise click.ClickException(one_line(str(fault))) from None


class Screen:
    def __init__(self, playback: Playback, language: Language, for_gm: bool) -> None:
        self._playback, self._ruleset = playback, playback.ruleset
        self._language, self._for_gm = language, for_gm
        self._standing = playback.standing()
        self._console = Console()

    def show_all(self) -> None:
        for moment in self._playback.moments():
            self._entry(moment)
            if (
                moment.after.play.round != moment.before.play.round
                or moment.version == self._playback.commits
            ):
                self._board(moment)

    def show_one(self, version: int) -> None:
        *leading, moment = deque(self._playback.moments(version), LEADING_COMMITS + 1)
        for earlier in leading:
            self._entry(earlier)
        self._explanation(moment)
        self._board(moment)

    def step_from(self, version: int) -> None:
        for moment in self._playback.moments():
            if moment.version >= version:
                self._explanation(moment)
                self._board(moment)
                click.pause("Any key for the next commit; Ctrl-C to stop.")

    def _entry(self, moment: Moment) -> None:
        entry = narrate(self._voice(moment), read(self._half(moment)), moment.after, self._standing)
        if entry.lines:
            click.echo(one_line(f"{_title(entry)} — {self._language.prose(entry.lines)}"))

    def _explanation(self, moment: Moment) -> None:
        told = explain(
            self._ruleset,
            self._language,
            self._half(moment),
            moment.before,
            moment.after,
            self._for_gm,
            self._standing,
        )
        click.secho(one_line(f"\n{_title(told)}  ({told.at:%Y-%m-%d %H:%M:%S %Z})"), bold=True)
        _indented(roll.text for roll in told.rolls)
        _indented(step.text + (f" [{step.rule}]" if step.rule else "") for step in told.steps)
        _indented(
            f"[{rule.id}] {each.gist} ({each.basis_text})" for rule in told.rules for each in rule.clauses
        )
        _indented(change.text for change in told.changes)

    def _board(self, moment: Moment) -> None:
        voice, seen = self._voice(moment), view(self._ruleset, "", moment.after, self._for_gm)
        parts = (seen.name, round_name(voice, seen.round), voice.term(seen.status), f"#{seen.version}")
        heading = Text(one_line(" · ".join(filter(None, parts))), "bold")
        self._console.print("", heading, Board(seen, voice, self._console.width), "", sep="\n")

    def _voice(self, moment: Moment) -> Voice:
        return Voice(self._ruleset, self._language, (moment.after, moment.before), self._for_gm)

    def _half(self, moment: Moment) -> bytes:
        return moment.commit.full if self._for_gm else moment.commit.public


def _title(told: Told) -> str:
    return f"{told.version:>5}  {told.headline}" + (f" ({told.notice})" if told.notice else "")


def _indented(texts: Iterable[str]) -> None:
    for text in texts:
        click.echo(f"       {one_line(text)}")
