"""The OpenAPI 3.1 document, made from the records that the routes are served from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import msgspec

from ransen.api.server.http.problems import PROBLEM_JSON, Problem, problem_headers
from ransen.api.server.http.route import PerRuleset, Route
from ransen.api.server.schema.components import Components, Schema
from ransen.api.server.schema.error_codes import codes_by_status
from ransen.api.server.schema.operations import Operations
from ransen.api.server.schema.shapes import Shape
from ransen.domain.kernel.engine.ruleset import Ruleset

BASE = "#/components/schemas/"
ABOUT = """A referee for tabletop fights. It checks each command, rolls, and stores the outcome as a commit.

Where a body differs by ruleset, it is that of the fight's ruleset. An error is a problem document (RFC 9457),
whose `code` is fit to branch on. Answers may gain fields, and requests with unknown fields are refused."""
SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "The token of a seat, or the admin's."},
    "ticket": {"type": "apiKey", "in": "query", "name": "ticket", "description": "From /v1/tickets."},
}
SIGNED_HEADERS = {
    "webhook-id": "The same on every attempt, so a receiver can drop repeats.",
    "webhook-timestamp": "When this attempt was made, in Unix seconds.",
    "webhook-signature": "As Standard Webhooks specifies, with the webhook's secret.",
}


def openapi(routes: Sequence[Route], rulesets: Sequence[Ruleset]) -> Schema:
    sent = [*_own_types(route.body for route in routes), *(route.query for route in routes)]
    components = Components(rulesets, BASE, sent, [Problem, *_own_types(route.answer for route in routes)])
    operations = Operations(components, rulesets)
    paths: dict[str, Schema] = defaultdict(dict)
    for route in routes:
        for path, operation in operations.described(route):
            paths[path][route.method.lower()] = operation
    messages = components.of_shape(Shape.WEBHOOK, rulesets)
    document: Schema = {
        "openapi": "3.1.0",
        "info": {"title": "Ransen", "version": version("ransen"), "description": ABOUT},
        "paths": dict(paths),
        "webhooks": {"fight.committed": {"post": _webhook(messages)}},
        "components": {"securitySchemes": SECURITY, "responses": _errors(components.of(Problem))},
    }
    used = sorted(components.reached_from(document))
    document["components"]["schemas"] = {name: _without_defaults(components.schemas[name]) for name in used}
    return document


def _without_defaults(schema: Schema) -> Schema:
    """Moves each field's default into its description.

    Generators such as openapi-typescript make a field with a `default` required, even in a request.
    """
    if "properties" not in schema:
        return schema
    properties = {}
    for name, given in schema["properties"].items():
        field = properties[name] = dict(given)
        if (default := field.pop("default", None)) not in (None, "", (), []):
            sentence = f"Default: `{msgspec.json.encode(default).decode()}`."
            field["description"] = f"{field.get('description', '')} {sentence}".strip()
    return schema | {"properties": properties}


def _own_types(kinds: Iterable[object]) -> list[Any]:
    return [kind for kind in kinds if kind is not None and not isinstance(kind, PerRuleset)]


def _errors(problem: Schema) -> Schema:
    responses = {}
    for status, codes in codes_by_status().items():
        example = Problem(title=HTTPStatus(status).phrase, status=status, code=codes[0], detail="")
        headers = {name.decode(): {"schema": {"type": "string"}} for name, _ in problem_headers(example)}
        responses[f"Problem{status}"] = {
            "description": f"{example.title}. Its `code` is one of: `{'`, `'.join(codes)}`.",
            "headers": headers,
            "content": {PROBLEM_JSON: {"schema": problem}},
            "x-codes": codes,
        }
    return responses


def _webhook(message: Schema) -> Schema:
    headers = [
        {"name": name, "in": "header", "required": True, "description": about, "schema": {"type": "string"}}
        for name, about in SIGNED_HEADERS.items()
    ]
    return {
        "summary": "A commit was made",
        "description": "Each fight's commits come in order, and at least once.",
        "parameters": headers,
        "requestBody": {"required": True, "content": {"application/json": {"schema": message}}},
        "responses": {
            "2XX": {"description": "Taken. Anything else, a redirect too, is tried again later."},
            "410": {"description": "Pause this webhook."},
        },
    }
