"""`ransen simulate`: play a set-up or an export many times, with no server."""

import json
import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import msgspec
from rich.console import Console
from rich.progress import Progress

from ransen import BadLog, Fight
from ransen.api.cli.simulation_tables import print_result, print_win_chances
from ransen.domain.explain.plain_text import one_line
from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.base.wording import WordedError
from ransen.domain.tactics.pilot import Tactics
from ransen.services.audit.log_file import FORMAT
from ransen.services.base.requests import decoding
from ransen.services.simulation.local import MAX_WORKERS
from ransen.services.simulation.requests import MAX_RUNS, Lever, Risk
from ransen.services.simulation.runs.processes import usable_cores
from ransen.services.simulation.runs.runner import OnProgress

Json = dict[str, Any]

EXAMPLES = ("typical", "worst", "best")
HEADER_BYTES = 200


def _pair(text: str, example: str) -> tuple[str, str]:
    name, equals, value = unicodedata.normalize("NFKC", text).lower().partition("=")
    if not equals:
        raise click.BadParameter(f"write it as in {example}.")
    return name.strip(), value.strip()


def _tactics(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> Json:
    chosen: Json = {}
    for side, name in (_pair(each, "hostile=simple") for text in texts for each in text.split(",")):
        click.Choice([each.value for each in Side]).convert(side, option, context)
        click.Choice([each.value for each in Tactics]).convert(name, option, context)
        if chosen.setdefault(side, name) != name:
            raise click.BadParameter(f"{side} is given twice.")
    return chosen


def _balance(context: click.Context, option: click.Parameter, text: str | None) -> Json | None:
    if text is None:
        return None
    risk, chance = _pair(text, "defeat=20%")
    click.Choice([each.value for each in Risk]).convert(risk, option, context)
    number = click.FLOAT(chance.removesuffix("%"), option, context) / (100 if "%" in chance else 1)
    if not 0 < number < 1:
        raise click.BadParameter("the chance is between 0 and 1, or between 0% and 100%.")
    return {"risk": risk, "chance": number}


def _variants(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[Json]:
    variants = []
    for lever, value in (_pair(text, "count=8 or hp=150") for text in texts):
        click.Choice([each.value for each in Lever]).convert(lever, option, context)
        number = click.INT(value.removesuffix("%") if lever == Lever.HP else value, option, context)
        variants.append({"name": f"{lever}={value}", "adjust": {"by": lever, "value": number}})
    return variants


def _number_or(*words: str) -> Any:
    def read(context: click.Context, option: click.Parameter, text: str | None) -> int | str | None:
        if text is None or text in words:
            return text
        if not text.isdecimal():
            raise click.BadParameter(f"give a number, or one of: {', '.join(words)}.")
        return int(text)

    return read


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--runs", type=click.IntRange(1, MAX_RUNS), help="How often to play it.  [default: 1000]")
@click.option("--seed", help="The same seed gives the same answer.  [default: a random one]")
@click.option("--workers", type=click.IntRange(1, MAX_WORKERS), help="Processes.  [default: one a core]")
@click.option("--tactics", metavar="SIDE=NAME", multiple=True, callback=_tactics, help="smart or simple.")
@click.option("--at", metavar="VERSION", callback=_number_or("setup"), help="Where to start in an export.")
@click.option("--max-rounds", type=int, help="Cut a run off after so many rounds.  [default: 50]")
@click.option("--balance", metavar="RISK=CHANCE", callback=_balance, help="Such as defeat=20% or pc_dies=5%.")
@click.option("--by", type=click.Choice([each.value for each in Lever]), help="What --balance changes.")
@click.option(
    "--compare", "variants", metavar="LEVER=N", multiple=True, callback=_variants, help="A variant."
)
@click.option("--combatant", "combatants", metavar="ID", multiple=True, help="Whom those two change.")
@click.option(
    "--replay", type=click.Path(dir_okay=False, path_type=Path), help="Export one run to this file."
)
@click.option("--run", callback=_number_or(*EXAMPLES), help="Which: a number, typical, worst or best.")
@click.option("--win-chances", is_flag=True, help="Chart an export's chance to win, with its turning points.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def simulate(
    file: Path,
    workers: int | None,
    by: str | None,
    combatants: tuple[str, ...],
    replay: Path | None,
    run: int | str | None,
    win_chances: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Play a fight many times, and say how it goes.

    FILE is the body that creates a fight, with an optional `content` beside its fields, or an export.
    """
    request = _request(options, by, combatants)
    if run is not None and replay is None:
        raise click.UsageError("--run chooses the run for --replay. Give that too.")
    if win_chances and (replay or request.keys() & {"at", "balance", "variants"}):
        raise click.UsageError("--win-chances goes with none of --at, --balance, --compare and --replay.")
    try:
        fight = _open(file)
        with _progress() as on_progress:
            study = fight.win_chances if win_chances else fight.simulate
            answer = study(**request, workers=workers or usable_cores(), on_progress=on_progress)
        if as_json:
            click.echo(json.dumps(answer, ensure_ascii=False).encode())
        elif win_chances:
            print_win_chances(answer, fight)
        else:
            print_result(answer)
        if replay is not None:
            number = run if isinstance(run, int) else answer["examples"][run or "typical"]["run"]
            replay.write_bytes(fight.replay_run(answer, number).export())
    except (WordedError, BadLog, OSError) as fault:
        raise click.ClickException(one_line(str(fault))) from None


def _request(options: Json, by: str | None, combatants: tuple[str, ...]) -> Json:
    request = {name: value for name, value in options.items() if value not in (None, [], {})}
    if by and "balance" not in request:
        raise click.UsageError("--by says what --balance changes. Give that too.")
    adjustments = [each["adjust"] for each in request.get("variants", ())]
    if "balance" in request:
        request["balance"]["by"] = by or Lever.COUNT
        adjustments.append(request["balance"])
    if combatants and not adjustments:
        raise click.UsageError("--combatant says whom --balance or --compare changes. Give one of those too.")
    for each in adjustments:
        each["combatants"] = combatants
    if re.fullmatch("0|-?[1-9][0-9]{0,14}", request.get("seed", "")):
        request["seed"] = int(request["seed"])
    return request


def _open(file: Path) -> Fight:
    text = file.read_bytes().removeprefix(BOM_UTF8)
    if f'"{FORMAT}"'.encode() in text.lstrip()[:HEADER_BYTES]:
        return Fight.load(text)
    with decoding():
        setup = msgspec.json.decode(text, type=Json)
    return Fight(setup)


@contextmanager
def _progress() -> Iterator[OnProgress]:
    """It has no thread of its own, which would make it unsafe to fork the workers."""
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Simulating", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
