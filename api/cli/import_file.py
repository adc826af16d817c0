"""`ransen import`: turn another tool's sheet or map into Ransen's JSON, and perhaps keep it on a table."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click
import msgspec

from ransen.api.cli.import_report import Say, report
from ransen.api.cli.operator.options import read_settings
from ransen.api.cli.remote import Remote, server_option, token_option
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.rulesets import RULESETS
from ransen.services.base.errors import Failure
from ransen.services.imports.formats import Answers, Format, ImportedFile, Upload, read_file
from ransen.services.imports.interview import ImportQuestion

UNANSWERED = 3


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("-a", "--answer", "given", metavar="ID=VALUE", multiple=True, help="Answer a question.")
@click.option("--ruleset", type=click.Choice(list(RULESETS)), help="The rules that the sheets are for.")
@click.option(
    "--picture", type=click.Path(dir_okay=False, path_type=Path), help="Write a map's picture here."
)
@click.option("--save", is_flag=True, help="Keep what the file holds on the GM token's table.")
@click.option("--preview", is_flag=True, help="Say what --save would change, and save nothing.")
@server_option
@token_option
@click.option("--lang", type=click.Choice([each.value for each in Language]), default="en", show_default=True)
def import_file(
    file: BinaryIO,
    given: tuple[str, ...],
    ruleset: str | None,
    picture: Path | None,
    save: bool,
    preview: bool,
    server: str,
    token: str | None,
    lang: str,
) -> None:
    """Read a sheet, a map, a spreadsheet of spells or a pack, and print it as JSON.

    It reads ytsheet2, キャラクター保管所, Udonarium, CCFOLIA, Universal VTT and CSV.
    The report and the questions go to standard error. With questions open and no terminal to ask at,
    the exit status is 3.
    """
    if save + preview + bool(picture) > 1:
        raise click.UsageError("Give only one of --save, --preview and --picture.")
    limit = read_settings().max_file_bytes
    data = file.read(limit + 1)
    if len(data) > limit:
        raise click.ClickException(f"The file is over the limit of {limit:,} bytes.")
    if save or preview:
        read = partial(_read_on_table, Remote(server, token), data, ruleset, save)
    else:
        read = partial(_read_here, picture, limit, data, ruleset)
    say = Language(lang).of
    result = _interview(read, dict(map(_answer, given)), say)
    for line in report(result, say, with_changes=save or preview):
        click.echo(line, err=True)
    wanted = {
        "ruleset": result.ruleset,
        "combatants": result.sheets,
        "map": result.map,
        "content": None if result.sheets else msgspec.json.decode(result.content),
        "saved": result.saved,
    }
    click.echo(msgspec.json.encode({name: value for name, value in wanted.items() if value}))


def _answer(given: str) -> tuple[str, str]:
    question_id, equals, value = given.rpartition("=")
    if not equals:
        raise click.BadParameter(f"{given!r} is not ID=VALUE.", param_hint="--answer")
    return question_id, value


def _interview(read: Callable[[Answers], ImportedFile], answers: dict[str, str], say: Say) -> ImportedFile:
    while not (result := read(answers)).ready:
        for question in result.questions:
            if question.blocking or not sys.stdin.isatty():
                _show(question, say)
            if question.blocking and sys.stdin.isatty():
                answers[question.id] = click.prompt(question.id, question.suggestion, err=True)
        if not sys.stdin.isatty():
            click.echo("Answer each * with --answer ID=VALUE.", err=True)
            raise click.exceptions.Exit(UNANSWERED)
    return result


def _show(question: ImportQuestion, say: Say) -> None:
    click.echo(f"{'*' if question.blocking else ' '} {question.id}: {say(question.text)}", err=True)
    if question.blocking and question.choices:
        choices = [dict.fromkeys([choice.value, say(choice.text)]) for choice in question.choices]
        click.echo("    " + " | ".join(": ".join(choice) for choice in choices), err=True)
    if question.problem:
        click.echo(f"    {question.answer!r}: {say(question.problem)}", err=True)


def _read_here(
    path: Path | None, limit: int, data: bytes, ruleset: str | None, answers: Answers
) -> ImportedFile:
    starters = {each.id: each.starter for each in RULESETS.values()}
    try:
        result, pictures, *_ = read_file(Upload(data, answers, ruleset, starters, limit))
        if result.format is Format.PACK:
            raise click.UsageError("A pack goes onto a table. Give --preview or --save.")
        picture = next((each for each in pictures if result.map and each.id == result.map.picture), None)
        if picture and path:
            path.write_bytes(picture.data)
    except (Failure, OSError) as error:
        raise click.ClickException(str(error)) from None
    if picture and not path:
        click.echo("The map's picture is not kept without --save or --picture.", err=True)
    return result


def _read_on_table(
    remote: Remote, data: bytes, ruleset: str | None, save: bool, answers: Answers
) -> ImportedFile:
    query = {"answers": msgspec.json.encode(answers).decode(), "ruleset": ruleset, "save": str(save).lower()}
    response = remote.call("POST", f"{remote.table_path}/files", query, data)
    return msgspec.json.decode(response.content, type=ImportedFile)
