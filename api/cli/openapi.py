"""`ransen openapi`: the API's description, with no server running."""

import click
import msgspec

from ransen.api.server.routes import ROUTES
from ransen.api.server.schema.openapi import openapi as describe
from ransen.domain.rulesets import RULESETS


@click.command()
def openapi() -> None:
    """Print the OpenAPI document, for a code generator. It covers every installed ruleset."""
    click.echo(msgspec.json.encode(describe(ROUTES, list(RULESETS.values()))))
