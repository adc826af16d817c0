"""`ransen piece`: fetch a combatant as a piece for another tool."""

from typing import BinaryIO
from urllib.parse import quote

import click

from ransen.api.cli.remote import Remote, server_option, token_option


@click.command()
@click.argument("tool", type=click.Choice(["ccfolia", "udonarium"]))
@click.argument("fight")
@click.argument("combatant")
@click.option("-o", "--output", type=click.File("wb"), default="-", help="Write to this file.")
@server_option
@token_option
def piece(tool: str, fight: str, combatant: str, output: BinaryIO, server: str, token: str | None) -> None:
    """Export a combatant: JSON to paste into CCFOLIA, or a zip to drop on Udonarium."""
    if tool == "udonarium" and output.name == "<stdout>" and output.isatty():
        raise click.UsageError("Udonarium takes a zip. Name one with --output.")
    path = f"/v1/fights/{quote(fight, safe='')}/{tool}"
    # Fetched first, so that a refusal leaves an existing file as it was.
    response = Remote(server, token).call("GET", path, {"combatant": combatant})
    output.write(response.content)
