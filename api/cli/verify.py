"""`ransen verify`: check an export, with no server."""

import re
from collections.abc import Iterable
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from ransen.domain.explain.plain_text import one_line
from ransen.services.audit.log_file import BadLog, LogFile
from ransen.services.audit.verifying.verification import Verification

EXPORT = click.Path(exists=True, dir_okay=False, path_type=Path)
PROGRESS_EVERY_COMMITS = 500
LOGGED_EVERY_COMMITS = 10_000


def _hashes(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> list[bytes]:
    if not all(re.fullmatch("[0-9a-fA-F]{64}", text.strip()) for text in texts):
        raise click.BadParameter("a hash is 64 hexadecimal digits, as a receipt or the feed gives it.")
    return [bytes.fromhex(text) for text in texts]


@click.command()
@click.argument("file", type=EXPORT)
@click.option(
    "--head",
    "kept",
    metavar="HASH",
    multiple=True,
    callback=_hashes,
    help="The hash of any commit, as a player kept it. The log must hold it.",
)
def verify(file: Path, kept: list[bytes]) -> None:
    """Check an export's hashes, dice and rulings, offline. Exits with 0 only if it holds."""
    try:
        with file.open("rb") as opened:
            log = LogFile(opened)
            verification = Verification(log, kept)
            _show_progress(verification.steps(), log.header.commits)
    except (BadLog, OSError) as fault:
        click.echo(f"FAILED. {one_line(str(fault))}")
        raise SystemExit(1) from None
    unchecked = list(verification.report.unchecked())
    if not kept:
        unchecked.append("That this is the log that players saw. Give --head a hash that one of them kept.")
    _list("OK. Checked:", verification.report.checked())
    if unchecked:
        _list("Not checked:", unchecked)


def _show_progress(steps: Iterable[int], commits: int) -> None:
    """A bar in a terminal, and a line now and then anywhere else."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Verifying", total=commits)
        for done in filter(None, steps):
            if done % PROGRESS_EVERY_COMMITS == 0:
                progress.update(task, completed=done)
            if done % LOGGED_EVERY_COMMITS == 0 and not console.is_terminal:
                click.echo(f"Verified {done:,} of {commits:,} commits", err=True)


def _list(heading: str, items: Iterable[str]) -> None:
    click.echo(heading)
    for item in items:
        click.echo(f"  - {one_line(item)}")
